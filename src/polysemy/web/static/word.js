// A word's senses beside its ego network.

import { go, link, redraw } from "./address.js";
import { get, url } from "./client.js";
import { byId, counted, element, fill, whenSettled } from "./dom.js";
import {
  PARTS_OF_SPEECH,
  example,
  heading,
  meaning,
  nameOf,
  senseLink,
  spaced,
  suitsSamples,
} from "./sense.js";

const SAMPLES = ["mouse", "bank", "python", "bass", "table", "cell"];
const COLOURED = 8;
const NARROWEST = 280;
const WIDEST = 1600;

const input = byId("word");
const hint = byId("word-hint");
const entry = byId("entry");
const picture = byId("picture");
const list = byId("senses");

/** The word, the sense and the width of what is on the page. */
let drawn = {};

export async function showWord({ word, pos, sense: id }, model, signal) {
  const isNewWord = word !== drawn.word;
  const isReturning = !drawn.isShown;
  if (isNewWord) input.value = spaced(word);
  const all = word ? await get("senses", { word }, signal) : [];
  const senses = all.filter((sense) => !pos || !sense.pos || sense.pos === pos);
  entry.hidden = !senses.length;
  if (!senses.length) {
    drawn = { word };
    return fill(hint, word ? `The model has no senses for “${word}”.` : samples(model));
  }

  const chosen = senses.find((sense) => id && [sense.id, sense.synset].includes(id));
  const view = { word, pos, sense: chosen?.id };
  const width = Math.min(Math.max(picture.clientWidth, NARROWEST), WIDEST);
  const [svg, similar] = await Promise.all([
    get("plot", { ...view, width, legend: false }, signal),
    chosen && get("similar", { sense: chosen.id, count: 8 }, signal),
  ]);

  const hadFocus = document.activeElement.closest("#entry, #word-hint");
  fill(hint, counted(senses.length, "sense"), filters(all, view));
  fill(picture, linked(svg));
  fill(byId("caption"), caption(model, view, chosen, senses.length));
  fill(list, senses.map((sense, place) => card(sense, place, view, sense === chosen && similar)));
  const chosenCard = list.children[senses.indexOf(chosen)];
  // Redrawing removes the link that was followed; the keyboard must not lose its place.
  if (hadFocus) (chosenCard ?? list).querySelector("a").focus({ preventScroll: true });

  if (isNewWord) scrollTo(0, 0);
  if (isNewWord || view.sense !== drawn.sense || isReturning) reveal(chosenCard, isNewWord);
  drawn = { ...view, width: picture.clientWidth, isShown: true };
}

/** Another view takes over, which will scroll the page its own way. */
export function leaveWord() {
  drawn.isShown = false;
}

/** Takes away the last word's entry after a failed request, so that it is not taken for this one's. */
export function clearWord(model, { word }) {
  if (word !== drawn.word) input.value = spaced(word);
  drawn = { word };
  entry.hidden = true;
  fill(hint);
}

/** Scrolls until the picture and the chosen sense's card, if there is one, are in sight. */
function reveal(chosenCard, isNewWord) {
  const isBesidePicture = getComputedStyle(list).display !== "contents";
  if (chosenCard) chosenCard.scrollIntoView({ block: isBesidePicture ? "nearest" : "start" });
  else if (!isNewWord) picture.parentElement.scrollIntoView({ block: "nearest" });
}

const chip = (href, text, properties) =>
  element("a", { className: "chip", href, ...properties }, text);

const samples = (model) => [
  `The model has ${counted(model.senses, "sense")} of ${counted(model.words, "word")}.`,
  (suitsSamples(model) ? SAMPLES : [model.examples.word]).map((word) => chip(link({ word }), word)),
];

function filters(senses, { word, pos: chosen }) {
  const present = Object.entries(PARTS_OF_SPEECH).filter(([pos]) =>
    senses.some((sense) => sense.pos === pos),
  );
  const filter = ([pos, name]) =>
    chip(link({ word, pos }), name, { ariaCurrent: String(pos === chosen) });
  return present.length > 1 && [[undefined, "all"], ...present].map(filter);
}

/** The picture, with a link around each neighbour that has senses of its own. */
function linked(source) {
  const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  for (const node of svg.querySelectorAll("[data-word]")) {
    const anchor = document.createElementNS(svg.namespaceURI, "a");
    anchor.setAttribute("href", link({ word: node.dataset.word, sense: node.dataset.sense }));
    node.replaceWith(anchor);
    anchor.append(node);
  }
  return svg;
}

function caption(model, view, chosen, count) {
  const subject = model.dictionary ? "The generated network" : "The nearest words";
  const all = count > COLOURED ? `the ${COLOURED} likeliest senses` : "each sense";
  const scope = chosen
    ? [element("strong", {}, nameOf(chosen)), " (", element("bdi", {}, chosen.label), ")"]
    : all;
  const download = `${view.word}.svg`;
  const dashed = picture.querySelector("[stroke-dasharray]") && " Dashed words are from the gloss.";
  return [
    element("span", {}, `${subject} of `, scope, ".", dashed),
    view.sense && count > 1 && element("a", { href: link({ ...view, sense: null }) }, "All senses"),
    element("a", { href: url("plot", view), download }, "Save SVG"),
  ];
}

/** `similar` is given for the chosen sense alone. */
function card(sense, place, view, similar) {
  const href = link({ ...view, sense: similar ? null : sense.id });
  const neighbour = (other) => chip(senseLink(other), spaced(other.word), { title: other.label });
  const made = element(
    "li",
    { className: `sense card hue-${Math.min(place, COLOURED)}`, ariaCurrent: String(!!similar) },
    heading(sense, sense.prior, href),
    meaning(sense, similar ? 20 : 8),
    similar
      ? sense.examples.map((text) => example(text, sense.word))
      : sense.examples.slice(0, 2).map((text) => example(text, sense.word, 50)),
    similar?.length && element("p", { className: "hint" }, "Similar", similar.map(neighbour)),
  );
  for (const type of ["pointerenter", "focusin"]) made.addEventListener(type, () => light(sense.id));
  for (const type of ["pointerleave", "focusout"]) made.addEventListener(type, () => light());
  return made;
}

/** Fades the neighbours of the other senses, if this one is in the picture. */
function light(id) {
  const clusters = [...picture.querySelectorAll(".cluster")];
  const lit = clusters.find((cluster) => cluster.dataset.of === id);
  for (const cluster of clusters) cluster.classList.toggle("faded", !!lit && cluster !== lit);
}

byId("search").addEventListener("submit", (event) => {
  event.preventDefault();
  go({ word: input.value.trim() });
});

let suggesting;

async function suggest() {
  suggesting?.abort(); // a slow answer must not replace that for a longer prefix
  suggesting = new AbortController();
  const { signal } = suggesting;
  const prefix = input.value.trimStart();
  const words = prefix ? await get("words", { prefix }, signal).catch(() => []) : [];
  if (signal.aborted) return;
  fill(byId("suggestions"), words.map((value) => element("option", { value })));
}

input.addEventListener("input", whenSettled(suggest, 100));

// The picture is laid out for its width, so that its words stay legible on a phone.
addEventListener(
  "resize",
  whenSettled(() => {
    const width = picture.clientWidth;
    if (width && Math.abs(width - drawn.width) > 40) redraw();
  }),
);
