// Shows the view that the address names.

import { current, go, link } from "./address.js";
import { request } from "./client.js";
import { byId, element, fill } from "./dom.js";
import { showText } from "./text.js";
import { showWord } from "./word.js";

const VIEWS = { text: showText, word: showWord };
const lastSeen = { text: {}, word: { word: "" } };
const main = document.querySelector("main");
let models;
let running;

async function show() {
  running?.abort();
  const { signal } = (running = new AbortController());
  const { model: name, ...state } = current();
  const view = "word" in state ? "word" : "text";
  lastSeen[view] = state;
  for (const other of Object.keys(VIEWS)) {
    byId(`${other}-view`).hidden = other !== view;
    byId(`to-${other}`).ariaCurrent = other === view ? "page" : null;
    byId(`to-${other}`).href = link(lastSeen[other]);
  }
  document.title = state.word ? `${state.word} · polysemy` : "polysemy";
  main.ariaBusy = "true";
  let problem = "";
  try {
    models ??= await listModels();
    signal.throwIfAborted();
    byId("model").value = name ?? models[0].name;
    await VIEWS[view](state, models.find((model) => model.name === name) ?? models[0], signal);
  } catch (error) {
    problem = error.message;
  }
  if (signal.aborted) return;
  Object.assign(byId("problem"), { textContent: problem, hidden: !problem });
  main.ariaBusy = "false";
}

async function listModels() {
  const listed = await request("api/models");
  fill(byId("model"), listed.map(({ name }) => element("option", { value: name }, name)));
  return listed;
}

byId("model").addEventListener("change", ({ target }) => {
  // One model's senses mean nothing to another.
  delete lastSeen.word.sense;
  delete lastSeen.word.pos;
  go({ ...current(), model: target.value, sense: null, pos: null });
});
addEventListener("hashchange", show);
addEventListener("redraw", show);
show();
