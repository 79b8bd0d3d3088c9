// The reader's text, and the word that is chosen in it.
//
// The address cannot be their only home: it may be too short for the text, and other views and
// pages replace it. So they are also kept in the storage of this tab, which ends with the tab.

const KEY = "polysemy-draft";

/** `text`, and the chosen word's start `at` and `length`, which count code points as the API does. */
let draft = restored();
let isStored = true;

export const getDraft = () => draft;

export function setDraft(changed) {
  draft = changed;
  try {
    sessionStorage.setItem(KEY, JSON.stringify(draft));
    isStored = true;
  } catch {
    isStored = false; // storage is full or forbidden
  }
}

/** Gives the draft an edited text, in which the same word stays chosen. */
export function editDraft(text) {
  if (draft?.at === undefined) return setDraft({ text, isTyped: true });
  setDraft({ ...draft, text, at: movedStart(draft, text), isTyped: true });
}

/** Where the chosen word starts after an edit. */
function movedStart({ text: before, at, length = 1 }, after) {
  const characters = Array.from(before);
  const head = characters.slice(0, at).join("");
  const word = characters.slice(at, at + length).join("");
  const tail = before.slice(head.length + word.length);
  if (after.startsWith(head + word)) return at;
  if (after.endsWith(word + tail)) return at + codePoints(after) - characters.length;
  const isWordEdited = after.startsWith(head) && after.endsWith(tail);
  const found = after.indexOf(word);
  return isWordEdited || found < 0 ? at : codePoints(after.slice(0, found));
}

const codePoints = (text) => Array.from(text).length;

function restored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return null;
  }
}

// Leaving the page would lose a text that could not be stored, so the browser asks first.
addEventListener("beforeunload", (event) => {
  if (!isStored && draft.isTyped && draft.text) event.preventDefault();
});
