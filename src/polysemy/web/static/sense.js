// The parts of a sense, as both views show them.

import { link } from "./address.js";
import { element } from "./dom.js";

export const PARTS_OF_SPEECH = { n: "noun", v: "verb", a: "adjective", r: "adverb" };

/** Whether sample words of general English suit the model. */
export const suitsSamples = (model) => model.language === "en" && model.words > 10_000;

export const spaced = (word) => word.replaceAll("_", " ");

export const nameOf = (sense) => sense.synset ?? sense.id;

const percent = (share) => (share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);

/** The sense's name, which leads to `href`, and a share as a number and a bar. */
export function heading(sense, share, href) {
  const bar = element("div", { className: "bar" });
  bar.style.setProperty("--share", share);
  return [
    element(
      "div",
      { className: "heading" },
      element("a", { className: "name", href, title: sense.id }, nameOf(sense)),
      element("span", { className: "faint" }, PARTS_OF_SPEECH[sense.pos]),
      element("span", { className: "share" }, percent(share)),
    ),
    bar,
  ];
}

/** Any label that was written for the sense; and the gloss or, for an induced sense, its related words. */
export function meaning(sense, count) {
  const related = Object.entries(sense.related).sort((a, b) => b[1] - a[1]);
  const words = related.slice(0, count).map(([word]) => spaced(word));
  const description = sense.gloss ?? words.join(", ");
  const label = sense.named && sense.label !== description && element("strong", {}, sense.label);
  return element("p", { dir: "auto" }, label && [label, ": "], description);
}

/** An example with the word in bold, and without a long way to go before it. */
export function example(text, word, lead = Infinity) {
  const plain = spaced(word).replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const found = new RegExp(`(?<!\\p{L})${plain}\\p{L}{0,3}(?!\\p{L})`, "iu").exec(text);
  if (!found) return element("q", { dir: "auto" }, text);
  const before = text.slice(0, found.index);
  const after = text.slice(found.index + found[0].length);
  const start = before.length > lead ? `… ${before.slice(-lead).replace(/^\S* /, "")}` : before;
  return element("q", { dir: "auto" }, start, element("strong", {}, found[0]), after);
}

export const senseLink = (sense) => link({ word: sense.word, sense: sense.id });
