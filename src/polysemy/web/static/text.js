// A text with its ambiguous words marked, and the senses of the one that is chosen.

import { link, record, redraw } from "./address.js";
import { get, post } from "./client.js";
import { correct, correctionOf, corrections, showCorrections, undo } from "./corrections.js";
import { byId, counted, element, fill, whenSettled } from "./dom.js";
import { editDraft, getDraft, setDraft } from "./draft.js";
import { MarkedText } from "./marks.js";
import { hideReview, showReview } from "./review.js";
import { heading, meaning, senseLink, suitsSamples } from "./sense.js";

const SAMPLES = {
  mouse: "Click the left mouse button to open the file in a new window.",
  bank: "The bank raised the interest on our loan, so we sold the plant.",
  bass: "He caught a bass and two trout from a rock by the lake.",
};
const LIKELIEST = 5;
const LONGEST_ADDRESS = 1_000_000; // beyond which browsers refuse to go

const view = byId("text-view");
const input = byId("text");
const hint = byId("text-hint");
const verdict = byId("verdict");
const marked = new MarkedText(byId("reading"), choose);

/** The model, the text and the corrections that the marks belong to. */
let tagged = {};
/** The senses that the corrections named, which the server does not know by their ids. */
let newSenses = [];
/** Whether the reader has typed something that the address does not have yet. */
let isAhead = false;
/** Whether the reader has just chosen a word, and so wants to see it and its senses. */
let wasChosen = false;

export async function showText(state, model, signal) {
  adopt(state, model);
  const { text, at } = getDraft();
  if (input.value !== text) input.value = text;

  showCorrections(model);
  const body = { text, corrections: corrections() };
  const taught = JSON.stringify(body.corrections);
  if (text !== tagged.text || model.name !== tagged.model || taught !== tagged.taught) {
    const { tags, new_senses = [] } = text ? await post("tag", body, signal) : { tags: [] };
    marked.draw(text, tags);
    tagged = { text, model: model.name, taught };
    newSenses = new_senses;
    fill(hint, text && summary(tags.length), (!text || !tags.length) && samples(model));
  }
  const tag = marked.tags.find(({ start, end }) => start <= at && at < end) ?? marked.tags[0];
  if (!tag || !model.corpus) hideReview();
  if (!tag) return fill(verdict);
  if (tag.start === at && !isAhead) setDraft({ ...getDraft(), length: tag.end - tag.start });
  marked.select(tag);
  const senses = await sensesOf(tag, signal);
  showVerdict(tag, senses);
  if (model.corpus) await showReview(senses[0].word, sensesOf, signal);
}

/** Takes away whatever a failed request has left out of date. */
export function clearText(model) {
  fill(verdict);
  hideReview();
  if (tagged.text === getDraft()?.text && tagged.model === model?.name) return;
  marked.draw("", []);
  tagged = {};
  fill(hint);
}

/** A text in the address becomes the draft. An address without one is given the draft. */
function adopt(state, model) {
  const draft = getDraft();
  if ("text" in state && !isAhead) {
    const at = "at" in state ? Number(state.at) : undefined;
    if (state.text === draft?.text && at === draft.at) return;
    setDraft({ text: state.text, at });
    wasChosen = at !== undefined;
  } else if (draft) {
    recordDraft();
  } else {
    setDraft(Object.values(samplesOf(model))[0]);
  }
}

/** Puts the draft into the address, if it fits there. */
function recordDraft() {
  const { text, at } = getDraft();
  const fits = link({ text, at }).length <= LONGEST_ADDRESS;
  record(fits ? { text, at } : {});
  isAhead = false;
}

function choose(tag) {
  if (tagged.text !== getDraft().text) return; // these marks are about to be redrawn
  setDraft({ ...getDraft(), at: tag.start, length: tag.end - tag.start });
  wasChosen = true;
  recordDraft();
  redraw();
}

const summary = (count) =>
  count
    ? `${counted(count, "marked word")}. Choose one, or use the arrow keys. ` +
      "Dotted ones are unsure, and dashed ones fit no sense."
    : "The model knows no ambiguous word in this text.";

/** Texts that suit the model, under the word that each is about. */
function samplesOf(model) {
  const texts = suitsSamples(model) ? SAMPLES : { [model.examples.word]: model.examples.text };
  const sample = ([word, text]) => [word, { text, at: text.indexOf(word) }];
  return Object.fromEntries(Object.entries(texts).map(sample));
}

function samples(model) {
  const chip = ([word, state]) => element("a", { className: "chip", href: link(state) }, word);
  return [element("span", {}, "Try a text with"), Object.entries(samplesOf(model)).map(chip)];
}

/** A tag's senses, likeliest first, each with the `name` by which a correction knows it. */
async function sensesOf(tag, signal) {
  const added = newSenses.filter((sense) => sense.id in tag.scores);
  const id = Object.keys(tag.scores).filter((id) => !added.some((sense) => sense.id === id));
  const known = id.length ? await get("senses", { id }, signal) : [];
  // A new sense's id depends on the other corrections, so its label stands for it.
  return [
    ...known.map((sense) => ({ ...sense, name: sense.id })),
    ...added.map((sense) => ({ ...sense, name: sense.label })),
  ].sort((a, b) => tag.scores[b.id] - tag.scores[a.id]);
}

function showVerdict(tag, senses) {
  const hadFocus = verdict.contains(document.activeElement);
  fill(verdict, explanation(tag, senses));
  verdict.scrollTop = 0;
  // Redrawing removes the button that was pressed; the keyboard must not lose its place.
  if (hadFocus) (verdict.querySelector("[aria-pressed=true]") ?? verdict).focus();
  if (wasChosen) {
    verdict.dataset.sheet = "open";
    marked.markOf(tag).scrollIntoView({ block: "nearest" });
  }
  wasChosen = false;
}

function explanation(tag, senses) {
  const { text } = tagged;
  const made = correctionOf(text, tag);
  const choice = (caption, isChosen, sense, label) =>
    element(
      "button",
      {
        className: "chip",
        ariaPressed: String(isChosen),
        ariaDescription: label,
        onclick: () => (isChosen ? undo(made) : correct(text, tag, sense, label)),
      },
      caption,
    );
  const rows = senses.map((sense) =>
    element(
      "li",
      { className: sense.id === tag.sense ? "sense hue-0" : "sense" },
      heading(sense, tag.scores[sense.id], senseLink(sense)),
      meaning(sense, 8),
      choice("This is right", !!made && sense.id === tag.sense, sense.name, sense.label),
    ),
  );
  const rest = rows.slice(LIKELIEST);
  const clues = tag.clues.map((clue) => [" ", element("bdi", { className: "clue" }, clue.text)]);
  const noClues = rows.length > 1 ? "No single word decided this." : "It has only this sense.";
  return [
    element(
      "div",
      { className: "heading" },
      element("h2", { dir: "auto" }, tag.text),
      element("a", { href: link({ word: senses[0].word }) }, "See its network"),
      element("button", { className: "close", ariaLabel: "Close", onclick: closeSheet }, "×"),
    ),
    tag.status === "none"
      ? element("p", { className: "none" }, noneFits(tag))
      : element("p", { className: "faint" }, clues.length ? ["Clues:", clues] : noClues),
    element("ol", {}, rows.slice(0, LIKELIEST)),
    rest.length &&
      element(
        "details",
        {},
        element("summary", {}, counted(rest.length, "less likely sense")),
        element("ol", {}, rest),
      ),
    element(
      "div",
      { className: "other" },
      choice("No sense fits", !!made && tag.status === "none", null, "none"),
      naming((name) => correct(text, tag, name, name)),
    ),
  ];
}

/** A form for the name of a new sense. */
function naming(onName) {
  const prompt = "Name a new sense";
  const properties = { placeholder: prompt, ariaLabel: prompt, maxLength: 200, dir: "auto" };
  const field = element("input", properties);
  const onsubmit = (event) => {
    event.preventDefault();
    if (field.value.trim()) onName(field.value.trim());
  };
  return element("form", { onsubmit }, field, element("button", { className: "chip" }, "Add"));
}

const noneFits = (tag) =>
  `No listed sense fits (${Math.round(100 * tag.confidence)}%). It may be a name, or a meaning ` +
  "that the model lacks. If one did fit, these would be the chances.";

/** On a narrow screen the senses are a sheet over the text. Choosing a word opens it again. */
function closeSheet() {
  const hadFocus = verdict.contains(document.activeElement);
  verdict.dataset.sheet = "closed";
  if (hadFocus) view.querySelector(".mark[aria-pressed=true]")?.focus({ preventScroll: true });
}

const tagWhenSettled = whenSettled(() => {
  if (view.hidden) return;
  recordDraft();
  redraw();
});

input.addEventListener("input", () => {
  editDraft(input.value);
  isAhead = true;
  tagWhenSettled();
});

// The sheet must not cover the text while it is typed.
input.addEventListener("focus", () => {
  if (verdict.dataset.sheet === "open") delete verdict.dataset.sheet;
});

view.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeSheet();
});

// Whatever leaves this view starts with one of these, and Back must find the text as it was left.
for (const type of ["click", "change"]) {
  addEventListener(type, () => isAhead && !view.hidden && recordDraft(), { capture: true });
}
