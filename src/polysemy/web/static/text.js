// A text with its ambiguous words marked, and the senses of the one that is chosen.

import { amend, current, link } from "./address.js";
import { get, post } from "./client.js";
import { byId, counted, element, fill, whenSettled } from "./dom.js";
import { heading, meaning, senseLink, suitsSamples } from "./sense.js";

const SAMPLES = {
  mouse: "Click the left mouse button to open the file in a new window.",
  bank: "The bank raised the interest on our loan, so we sold the plant.",
  bass: "He caught a bass and two trout from a rock by the lake.",
};
const LIKELIEST = 5;
const UNCHOSEN = { ariaPressed: "false", tabIndex: -1 };
const UNSURE = 0.6;
const LONGEST_ADDRESS = 1_000_000; // beyond which browsers refuse to go
const [input, reading, verdict] = ["text", "reading", "verdict"].map(byId);
let shown = { tags: [], marks: [] };
let typing = false;

export async function showText(state, model, signal) {
  const { text = "", at } = "text" in state || !suitsSamples(model) ? state : sample("mouse");
  if (!typing && input.value !== text) input.value = text;
  const key = JSON.stringify([current().model, text]);
  if (key !== shown.key) {
    try {
      mark(text, text ? (await post("tag", { text }, signal)).tags : [], key);
    } catch (error) {
      if (!signal.aborted) mark("", []);
      throw error;
    }
    fill(byId("text-hint"), text ? summary(shown.tags.length) : samples(model));
  }
  const place = shown.tags.findIndex((tag) => tag.start === Number(at));
  await choose(Math.max(place, 0), "at" in state && place >= 0, signal);
}

const summary = (count) =>
  count
    ? `${counted(count, "marked word")}. Choose one, or use the arrow keys. Dotted ones are unsure.`
    : "The model knows no ambiguous word in this text.";

const sample = (word) => ({ text: SAMPLES[word], at: SAMPLES[word].indexOf(word) });

function samples(model) {
  const links = Object.keys(SAMPLES).map((word) =>
    element("a", { className: "chip", href: link(sample(word)) }, word),
  );
  return suitsSamples(model) && ["Or try a text with", links];
}

/** Draws the text once, cut wherever a tag or a clue starts or ends. */
function mark(text, tags, key) {
  const characters = Array.from(text); // the API counts code points, and strings count UTF-16
  const spans = tags.flatMap((tag) => [tag, ...tag.clues]);
  const ends = new Set([0, characters.length, ...spans.flatMap(({ start, end }) => [start, end])]);
  const cuts = [...ends].sort((a, b) => a - b);
  const marks = tags.map(markOf);
  const pieces = new Map();
  let next = 0;
  const children = cuts.slice(0, -1).map((start, place) => {
    const piece = element("span", {}, characters.slice(start, cuts[place + 1]).join(""));
    pieces.set(start, piece);
    if (tags[next]?.end <= start) next += 1;
    if (!(tags[next]?.start <= start)) return piece;
    marks[next].append(piece);
    return marks[next];
  });
  fill(reading, children);
  fill(verdict);
  fill(byId("text-hint"));
  shown = { key, text, tags, marks, pieces };
}

function markOf(tag) {
  const className = tag.confidence < UNSURE ? "mark unsure" : "mark";
  const onclick = () => amend({ text: shown.text, at: tag.start });
  return element("button", { className, title: tag.label ?? "", onclick, ...UNCHOSEN });
}

async function choose(place, onPurpose, signal) {
  const tag = shown.tags[place];
  if (!tag) return;
  Object.assign(reading.querySelector("[aria-pressed=true]") ?? {}, UNCHOSEN);
  Object.assign(shown.marks[place], { ariaPressed: "true", tabIndex: 0 });
  for (const piece of reading.querySelectorAll(".clue")) piece.classList.remove("clue");
  for (const clue of tag.clues) shown.pieces.get(clue.start).classList.add("clue");
  const senses = await get("senses", { id: Object.keys(tag.scores) }, signal);
  fill(verdict, explanation(tag, senses.sort((a, b) => tag.scores[b.id] - tag.scores[a.id])));
  verdict.classList.toggle("raised", onPurpose);
  verdict.scrollTop = 0;
  if (onPurpose && !typing) shown.marks[place].scrollIntoView({ block: "nearest" });
}

function explanation(tag, senses) {
  const rows = senses.map((sense) =>
    element(
      "li",
      { className: sense.id === tag.sense ? "sense hue-0" : "sense" },
      heading(sense, tag.scores[sense.id], senseLink(sense)),
      meaning(sense, 8),
    ),
  );
  const rest = rows.slice(LIKELIEST);
  const clues = tag.clues.map((clue) => [" ", element("span", { className: "clue" }, clue.text)]);
  const noClues = rows.length > 1 ? "No single word decided this." : "It has only this sense.";
  return [
    element(
      "div",
      { className: "heading" },
      element("h2", { dir: "auto" }, tag.text),
      element("a", { href: link({ word: senses[0].word }) }, "See its network"),
    ),
    element("p", { className: "faint" }, clues.length ? ["Clues:", clues] : noClues),
    element("ol", {}, rows.slice(0, LIKELIEST)),
    rest.length &&
      element(
        "details",
        {},
        element("summary", {}, counted(rest.length, "less likely sense")),
        element("ol", {}, rest),
      ),
  ];
}

const publish = whenSettled(() => {
  typing = false;
  const state = { text: input.value };
  if (link(state).length > LONGEST_ADDRESS) {
    mark("", []);
    fill(byId("text-hint"), "This text is too long for the explorer. Use the command polysemy tag.");
  } else if (!byId("text-view").hidden) amend(state);
});
input.addEventListener("input", () => {
  typing = true;
  publish();
});

reading.addEventListener("keydown", (event) => {
  const place = shown.marks.indexOf(event.target);
  const moves = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 };
  if (!(event.key in moves) || event.altKey || event.metaKey) return;
  event.preventDefault();
  const mark = shown.marks.at(moves[event.key] % shown.marks.length);
  mark.focus();
  mark.click();
});
