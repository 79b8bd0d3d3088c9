// What the page shows is in its address, after the #, which browsers send to no server.

export const current = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** Query text without the values that are null or undefined. A list repeats its name. */
export function query(values) {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(values)) {
    for (const item of [value ?? []].flat()) parameters.append(name, item);
  }
  return parameters.toString();
}

/** The address of a view, on the present model unless another is given. */
export const link = (state) => `#${query({ model: current().model, ...state })}`;

/** Shows the present address again. */
export const redraw = () => dispatchEvent(new Event("redraw"));

/** Goes to a view as a step of the history. Going to the present one asks the server again. */
export function go(state) {
  const address = link(state);
  if (address === location.hash) redraw();
  else location.assign(address);
}

/** Changes the address in place, and draws nothing. */
export const record = (state) => history.replaceState(null, "", link(state));
