// The copy of a text in which its tagged words can be chosen.
//
// A mark is a plain inline span. A button would be a box of its own, which cannot break across
// lines and which reverses the order of Latin words inside right-to-left text.

import { element, fill } from "./dom.js";

const UNSURE = 0.6;

export class MarkedText {
  #container;
  #marks = [];
  /** The pieces of the text, by the offset at which each starts. */
  #pieces = new Map();
  tags = [];

  /** `onChoose` is called with a tag when the reader chooses its word. */
  constructor(container, onChoose) {
    this.#container = container;
    container.addEventListener("click", ({ target }) => {
      const place = this.#marks.indexOf(target.closest(".mark"));
      if (place >= 0) onChoose(this.tags[place]);
    });
    container.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** Draws the text once, cut wherever a tag or a clue starts or ends. */
  draw(text, tags) {
    const characters = Array.from(text); // the API counts code points, and strings count UTF-16
    const spans = tags.flatMap((tag) => [tag, ...tag.clues]);
    const ends = spans.flatMap(({ start, end }) => [start, end]);
    const cuts = [...new Set([0, characters.length, ...ends])].sort((a, b) => a - b);
    this.tags = tags;
    this.#marks = tags.map(markOf);
    this.#pieces = new Map();

    const children = new Set();
    let next = 0; // the first tag that has not ended yet
    for (const [place, start] of cuts.slice(0, -1).entries()) {
      const piece = element("span", {}, characters.slice(start, cuts[place + 1]).join(""));
      this.#pieces.set(start, piece);
      if (tags[next]?.end <= start) next += 1;
      const isInTag = tags[next]?.start <= start;
      if (isInTag) this.#marks[next].append(piece);
      children.add(isInTag ? this.#marks[next] : piece);
    }
    fill(this.#container, [...children]);
  }

  markOf(tag) {
    return this.#marks[this.tags.indexOf(tag)];
  }

  /** Shows a tag as the chosen one, and lights its clues. */
  select(tag) {
    for (const mark of this.#container.querySelectorAll("[aria-pressed=true]")) press(mark, false);
    for (const piece of this.#container.querySelectorAll(".clue")) piece.classList.remove("clue");
    press(this.markOf(tag), true);
    for (const clue of tag.clues) this.#pieces.get(clue.start).classList.add("clue");
  }

  #onKey(event) {
    const place = this.#marks.indexOf(event.target);
    const destinations = {
      ArrowLeft: place - 1,
      ArrowRight: place + 1,
      Home: 0,
      End: -1,
      Enter: place,
      " ": place,
    };
    if (place < 0 || !(event.key in destinations) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const mark = this.#marks.at(destinations[event.key] % this.#marks.length);
    mark.focus();
    mark.click();
  }
}

function markOf(tag) {
  const isNone = tag.status === "none";
  const mark = element("span", { className: "mark", role: "button" });
  mark.title = isNone ? "No listed sense fits" : (tag.label ?? "");
  if (isNone) mark.classList.add("none");
  else if (tag.confidence < UNSURE) mark.classList.add("unsure");
  press(mark, false);
  return mark;
}

/** Tab stops only at the chosen mark, and the arrow keys lead to the others. */
function press(mark, isPressed) {
  mark.ariaPressed = String(isPressed);
  mark.tabIndex = isPressed ? 0 : -1;
}
