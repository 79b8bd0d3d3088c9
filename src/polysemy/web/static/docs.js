// The OpenAPI description as a page, with a form to try each operation.

import { query } from "./address.js";
import { request } from "./client.js";
import { byId, element, fill } from "./dom.js";

const description = await request("openapi.json");
const { schemas } = description.components;
const nameOf = (reference) => reference.$ref.split("/").pop();
const code = (text) => element("code", {}, text);

function typeOf(schema) {
  if (schema.$ref) return nameOf(schema);
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" | ");
  if (schema.prefixItems) return `[${schema.prefixItems.map(typeOf).join(", ")}]`;
  if (schema.items) return `${typeOf(schema.items)}[]`;
  if (schema.additionalProperties) return `{string: ${typeOf(schema.additionalProperties)}}`;
  return "maximum" in schema ? `${schema.type}, ${schema.minimum}–${schema.maximum}` : schema.type;
}

const fieldsOf = ({ properties, required = [] }) =>
  Object.entries(properties).map(([name, schema]) => ({
    name,
    schema,
    required: required.includes(name),
  }));

function row({ name, schema, required }, control) {
  const note = required ? "required" : "default" in schema && `default ${schema.default}`;
  const facts = [typeOf(schema), note].filter(Boolean).join(" · ");
  return element(
    control ? "label" : "div",
    { className: "field" },
    code(name),
    element("span", {}, element("span", { className: "faint" }, facts), " ", schema.description),
    control,
  );
}

function operation(path, method, { description, parameters = [], requestBody, responses }) {
  const body = requestBody && schemas[nameOf(requestBody.content["application/json"].schema)];
  const [[mediaType, { schema }]] = Object.entries(responses[200].content);
  const answer = element("output");
  const form = element(
    "form",
    {},
    body ? bodyFields(fieldsOf(body)) : parameters.map(queryField),
    element(
      "p",
      { className: "hint" },
      element("button", { className: "primary" }, "Send"),
      "Answers with",
      code(schema ? typeOf(schema) : mediaType),
    ),
    answer,
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    fill(answer, await send(path, method, form).catch((error) => error.message));
  });
  const title = [element("b", { className: method }, method), code(path)];
  return section([title, element("span", { className: "faint" }, description)], form);
}

function bodyFields(fields) {
  const shown = fields.filter(({ schema }) => schema.examples);
  const example = Object.fromEntries(shown.map(({ name, schema }) => [name, schema.examples[0]]));
  const value = JSON.stringify(example, null, 2);
  return [
    fields.sort((a, b) => b.required - a.required).map((field) => row(field)),
    element("textarea", { name: "body", ariaLabel: "Body", rows: 6, spellcheck: false, value }),
  ];
}

function queryField(field) {
  const value = field.schema.examples?.[0] ?? "";
  return row(field, element("input", { name: field.name, value, autocapitalize: "none" }));
}

async function send(path, method, form) {
  const { body, ...given } = Object.fromEntries([...new FormData(form)].filter(([, v]) => v));
  const address = `${path.slice(1)}?${query(given)}`.replace(/\?$/, "");
  const headers = { "content-type": "application/json" };
  const response = await fetch(address, { method, headers, body });
  const isJson = response.headers.get("content-type").includes("json");
  return [
    element("p", {}, code(`${method.toUpperCase()} /${address}`), ` → ${response.status}`),
    isJson
      ? element("pre", { tabIndex: 0 }, JSON.stringify(await response.json(), null, 2))
      : element("img", { src: address, alt: "The answer" }),
  ];
}

const section = (summary, content) =>
  element("details", { className: "card" }, element("summary", {}, summary), content);

fill(
  byId("operations"),
  Object.entries(description.paths).map(([path, methods]) =>
    Object.entries(methods).map(([method, details]) => operation(path, method, details)),
  ),
);
fill(
  byId("shapes"),
  Object.entries(schemas)
    .filter(([name]) => !name.endsWith("Request"))
    .map(([name, schema]) =>
      section(code(name), fieldsOf(schema).map((field) => row({ ...field, required: false }))),
    ),
);
