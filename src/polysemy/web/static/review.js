// The uses of a word, in the server's corpus, of which the model is least certain.

import { link, redraw } from "./address.js";
import { post } from "./client.js";
import { correct, corrections, quotation } from "./corrections.js";
import { byId, element, fill } from "./dom.js";
import { spaced } from "./sense.js";

const USES = 5;
const CHOICES = 4;

const panel = byId("review");
const list = byId("review-list");

export function hideReview() {
  panel.hidden = true;
}

/** `sensesOf` finds a tag's senses, likeliest first. Nothing is asked while the panel is shut. */
export async function showReview(word, sensesOf, signal) {
  panel.hidden = false;
  fill(byId("review-word"), spaced(word));
  if (!panel.open) return fill(list);
  const body = { word, count: USES, corrections: corrections() };
  const { uses } = await post("uncertain", body, signal);
  const senses = await Promise.all(uses.map((use) => sensesOf(use.tag, signal)));
  const hadFocus = list.contains(document.activeElement);
  fill(
    list,
    uses.map((use, place) => row(use, senses[place])),
    !uses.length && element("li", { className: "faint" }, "The corpus has no more uses to check."),
  );
  if (hadFocus) (list.querySelector("button") ?? panel.firstElementChild).focus();
}

function row({ text, tag }, senses) {
  const choice = (sense, label, isGuess) =>
    element(
      "button",
      {
        className: "chip",
        dir: "auto",
        ariaCurrent: String(isGuess),
        onclick: () => correct(text, tag, sense, label),
      },
      label,
      isGuess && ` (${Math.round(100 * tag.confidence)}%)`,
    );
  const ofSense = (sense) => choice(sense.name, sense.label, sense.id === tag.sense);
  return element(
    "li",
    {},
    quotation({ text, start: tag.start, end: tag.end }),
    element(
      "p",
      { className: "hint" },
      senses.slice(0, CHOICES).map(ofSense),
      choice(null, "none", tag.status === "none"),
      element("a", { href: link({ text, at: tag.start }) }, "Other"),
    ),
  );
}

panel.addEventListener("toggle", () => panel.open && redraw());
