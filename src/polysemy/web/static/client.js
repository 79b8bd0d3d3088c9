// Calls to the API, on the model that the address names.

import { current, query } from "./address.js";

export const url = (path, parameters) =>
  `api/${path}?${query({ ...parameters, model: current().model })}`;

export const get = (path, parameters, signal) => request(url(path, parameters), { signal });

export const post = (path, body, signal) =>
  request(`api/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ ...body, model: current().model }),
    signal,
  });

export async function request(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error("The server does not answer. Is polysemy serve still running?");
  });
  const isJson = response.headers.get("content-type")?.includes("json");
  const answer = await (isJson ? response.json() : response.text());
  if (!response.ok) throw new Error(answer.detail ?? `The server answered ${response.status}.`);
  return answer;
}
