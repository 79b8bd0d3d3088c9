// Shows the view that the address names.

import { current, go, link, redraw } from "./address.js";
import { request } from "./client.js";
import { byId, element, fill } from "./dom.js";
import { showProblem } from "./problem.js";
import { clearText, showText } from "./text.js";
import { clearWord, leaveWord, showWord } from "./word.js";

const VIEWS = {
  text: { show: showText, clear: clearText },
  word: { show: showWord, clear: clearWord },
};
const main = document.querySelector("main");
const modelChoice = byId("model");
let models;
let lastWord = { word: "" };
let running;

async function show() {
  running?.abort();
  running = new AbortController();
  const { signal } = running;
  const { model: name, ...state } = current();
  const view = "word" in state ? "word" : "text";
  if (view === "word") lastWord = state;
  else leaveWord();
  showNavigation(view);
  document.title = state.word ? `${state.word} · polysemy` : "polysemy";

  main.ariaBusy = "true";
  let model;
  let problem = "";
  try {
    models ??= await listModels();
    signal.throwIfAborted();
    // An unknown name is sent as it is, so that the server says which names there are.
    model = models.find((each) => each.name === name) ?? { ...models[0], ...(name && { name }) };
    modelChoice.value = model.name;
    await VIEWS[view].show(state, model, signal);
  } catch (error) {
    problem = error.message;
  }
  if (signal.aborted) return; // a later call has taken over
  if (problem) VIEWS[view].clear(model, state);
  showProblem(problem);
  main.ariaBusy = "false";
}

function showNavigation(view) {
  for (const other of Object.keys(VIEWS)) {
    byId(`${other}-view`).hidden = other !== view;
    byId(`to-${other}`).ariaCurrent = other === view ? "page" : null;
  }
  byId("to-text").href = link({}); // the text view keeps its own text
  byId("to-word").href = link(lastWord);
  byId("to-api").href = `docs${link({})}`;
}

async function listModels() {
  const listed = await request("api/models");
  fill(modelChoice, listed.map(({ name }) => element("option", { value: name }, name)));
  return listed;
}

modelChoice.addEventListener("change", () => {
  // One model's senses mean nothing to another.
  lastWord = { word: lastWord.word };
  go({ ...current(), model: modelChoice.value, sense: null, pos: null });
});

// A link to the present address changes nothing by itself, but the reader expects another try.
addEventListener("click", ({ target }) => {
  if (target.closest("a")?.getAttribute("href") === location.hash) redraw();
});

// The views scroll to what is chosen, and Back must not undo that.
history.scrollRestoration = "manual";
addEventListener("hashchange", show);
addEventListener("redraw", show);
show();
