// What the page shows is all in its address, after the #, which browsers send to no server.

export const current = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** Query text without the values that are null or undefined. A list repeats its name. */
export function query(values) {
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    [value ?? []].flat().map((item) => [name, item]),
  );
  return new URLSearchParams(pairs).toString();
}

/** The address of a view, on the present model unless another is given. */
export const link = (state) => `#${query({ model: current().model, ...state })}`;

export const go = (state) => location.assign(link(state));

/** Like `go`, for changes too small to be steps of the history. */
export const amend = (state) => location.replace(link(state));
