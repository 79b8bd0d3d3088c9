// The reader's corrections. They are kept in this browser, and go with each request to tag.

import { redraw } from "./address.js";
import { post } from "./client.js";
import { byId, counted, element, fill } from "./dom.js";
import { showProblem } from "./problem.js";

/** The characters kept on each side of the word, which are more than the model reads. */
const REACH = 400;

const panel = byId("corrections");
/** By key, the corrections that storage would not take. */
const unstored = new Map();
let key;

/** Turns to this model's corrections, and lists them. */
export function showCorrections(model) {
  key = `polysemy-corrections ${location.pathname} ${model.name}`;
  const corrections = stored();
  panel.hidden = !corrections.length;
  fill(byId("corrections-count"), counted(corrections.length, "correction"));
  fill(byId("corrections-list"), corrections.map(row).reverse());
}

/** The corrections as the API takes them; undefined if there are none. */
export function corrections(all = stored()) {
  const forApi = ({ text, start, end, sense }) => ({ text, start, end, sense });
  return all.length ? all.map(forApi) : undefined;
}

/** The correction that was made for this tag of this text, if there is one. */
export function correctionOf(text, tag) {
  const use = useOf(text, tag);
  return stored().find((other) => isSameUse(use, other));
}

/** Says that a tag has this `sense`: an id, a new name, or null for none. `label` is for people. */
export async function correct(text, tag, sense, label) {
  const ownKey = key;
  const made = { ...useOf(text, tag), sense, label };
  const withIt = () => [...stored(ownKey).filter((other) => !isSameUse(made, other)), made];
  try {
    // One that the server refuses would spoil every later request, so it is tried first.
    await post("tag", { text: "", corrections: corrections(withIt()) });
  } catch (error) {
    return showProblem(error.message.replace(/^Example \d+: /, ""));
  }
  store(withIt(), ownKey);
}

export function undo(correction) {
  store(stored().filter((other) => !isSameUse(correction, other)));
}

/** A use with its word in bold, and at most `reach` characters on each side. */
export function quotation({ text, start, end }, reach = Infinity) {
  const characters = Array.from(text);
  const from = Math.max(start - reach, 0);
  return element(
    "q",
    { dir: "auto" },
    from > 0 && "…",
    characters.slice(from, start).join(""),
    element("strong", {}, characters.slice(start, end).join("")),
    characters.slice(end, end + reach).join(""),
    end + reach < characters.length && "…",
  );
}

/** The word with the text around it. Offsets count code points, as the API does. */
function useOf(text, { start, end, text: word }) {
  const characters = Array.from(text);
  const from = Math.max(start - REACH, 0);
  const around = characters.slice(from, end + REACH).join("");
  return { text: around, word, start: start - from, end: end - from };
}

const isSameUse = (one, other) => one.text === other.text && one.start === other.start;

function stored(ownKey = key) {
  try {
    return unstored.get(ownKey) ?? JSON.parse(localStorage.getItem(ownKey)) ?? [];
  } catch {
    return []; // storage is forbidden
  }
}

function store(all, ownKey = key) {
  try {
    if (all.length) localStorage.setItem(ownKey, JSON.stringify(all));
    else localStorage.removeItem(ownKey);
    unstored.delete(ownKey);
  } catch {
    unstored.set(ownKey, all); // storage is full or forbidden
  }
  redraw();
}

function row(correction) {
  const properties = { className: "chip", onclick: () => undo(correction) };
  return element(
    "li",
    {},
    quotation(correction, 60),
    element(
      "p",
      { className: "hint" },
      element("bdi", {}, correction.label),
      element("button", properties, "Undo"),
    ),
  );
}

byId("download").addEventListener("click", () => {
  const lines = stored().map((correction) => `${JSON.stringify(correction)}\n`);
  const href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
  element("a", { href, download: "corrections.jsonl" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});

byId("forget").addEventListener("click", () => {
  if (confirm(`Forget ${counted(stored().length, "correction")}?`)) store([]);
});

// Another tab has made a correction.
addEventListener("storage", (event) => event.key === key && redraw());

// Leaving the page would lose corrections that could not be stored, so the browser asks first.
addEventListener("beforeunload", (event) => {
  if ([...unstored.values()].some((all) => all.length)) event.preventDefault();
});
