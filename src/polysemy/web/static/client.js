// Calls to the API, on the model that the address names.

import { current, query } from "./address.js";

const TIMEOUT_SECONDS = 20;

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

/** The answer's content. Any failure is an error whose message is meant for the reader. */
export async function request(address, options) {
  const { ok, status, content } = await exchange(address, options);
  if (!ok) throw new Error(content.detail ?? `The server answered ${status}.`);
  return content;
}

/** The answer, whatever its status. It is an error if the whole of it does not come in time. */
export async function exchange(address, { signal, ...options } = {}) {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), 1000 * TIMEOUT_SECONDS);
  const either = signal ? AbortSignal.any([signal, deadline.signal]) : deadline.signal;
  try {
    const response = await fetch(address, { ...options, signal: either });
    const isJson = response.headers.get("content-type")?.includes("json") ?? false;
    const content = await (isJson ? response.json() : response.text());
    return { ok: response.ok, status: response.status, isJson, content };
  } catch {
    throw new Error(
      deadline.signal.aborted
        ? `The server did not answer within ${TIMEOUT_SECONDS} seconds.`
        : "The server does not answer. Is polysemy serve still running?",
    );
  } finally {
    clearTimeout(timer);
  }
}
