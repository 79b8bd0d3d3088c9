// The message about a failed request. It stays in sight, and offers to try again.

import { redraw } from "./address.js";
import { byId } from "./dom.js";

/** Shows a message, or with an empty one takes it away. */
export function showProblem(message) {
  byId("problem-text").textContent = message;
  byId("problem").hidden = !message;
}

byId("retry").addEventListener("click", redraw);
