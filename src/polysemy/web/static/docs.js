// The OpenAPI description as a page, with a form to try each operation.

import { current, go, link, query } from "./address.js";
import { exchange, request } from "./client.js";
import { byId, element, fill } from "./dom.js";
import { showProblem } from "./problem.js";

const modelChoice = byId("model");
const nameOf = (reference) => reference.$ref.split("/").pop();
const code = (text) => element("code", {}, text);
const isList = (schema) => schema.type === "array" || !!schema.anyOf?.some(isList);

/** Draws the page, with examples for the model that the address names. */
async function show() {
  byId("to-text").href = `./${link({})}`;
  byId("to-word").href = `./${link({ word: "" })}`;
  let description;
  let models;
  try {
    [description, models] = await Promise.all([request("openapi.json"), request("api/models")]);
  } catch (error) {
    return showProblem(error.message);
  }
  showProblem("");

  const model = models.find(({ name }) => name === current().model) ?? models[0];
  fill(modelChoice, models.map(({ name }) => element("option", { value: name }, name)));
  modelChoice.value = model.name;
  const examples = model === models[0] ? model.examples : { ...model.examples, model: model.name };

  const { schemas } = description.components;
  const wasOpen = [...document.querySelectorAll("details")].map((details) => details.open);
  const operationsOf = ([path, methods]) =>
    Object.entries(methods).map(([method, details]) =>
      operation({ path, method, ...details }, schemas, examples),
    );
  fill(byId("operations"), Object.entries(description.paths).map(operationsOf));
  const answers = Object.entries(schemas).filter(([name]) => !name.endsWith("Request"));
  fill(byId("shapes"), answers.map(shape));
  for (const [place, details] of document.querySelectorAll("details").entries()) {
    details.open = wasOpen[place];
  }
}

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

function shape([name, schema]) {
  return section(code(name), fieldsOf(schema).map((field) => row({ ...field, required: false })));
}

function operation(details, schemas, examples) {
  const { path, method, description, parameters = [], requestBody, responses } = details;
  const body = requestBody && schemas[nameOf(requestBody.content["application/json"].schema)];
  const [[mediaType, { schema }]] = Object.entries(responses[200].content);
  const answer = element("output");
  const form = element(
    "form",
    {},
    body
      ? bodyFields(fieldsOf(body), examples)
      : parameters.map((parameter) => queryField(parameter, examples)),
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
    fill(answer, "Waiting for the server…");
    fill(answer, await send(details, form).catch((error) => error.message));
  });
  // Ids are given instead of a word, so the example word makes way for them.
  const idField = form.elements.namedItem("id");
  idField?.addEventListener("input", () => {
    if (form.elements.word.value === examples.word) form.elements.word.value = "";
  });
  const title = [element("b", { className: method }, method), code(path)];
  return section([title, element("span", { className: "faint" }, description)], form);
}

/** The description says which fields have an example, and the model says what it is. */
function exampleOf({ name, schema }, examples) {
  return schema.examples || name === "model" ? examples[name] : undefined;
}

function bodyFields(fields, examples) {
  const example = fields.map((field) => [field.name, exampleOf(field, examples)]);
  const value = JSON.stringify(Object.fromEntries(example), null, 2);
  const requiredFirst = fields.sort((a, b) => b.required - a.required);
  return [
    requiredFirst.map((field) => row(field)),
    element("textarea", { name: "body", ariaLabel: "Body", rows: 6, spellcheck: false, value }),
  ];
}

function queryField(field, examples) {
  const value = exampleOf(field, examples) ?? "";
  const properties = { name: field.name, value, autocapitalize: "none" };
  const control = isList(field.schema)
    ? element("textarea", { ...properties, rows: 2, placeholder: "One on each line" })
    : element("input", properties);
  return row(field, control);
}

async function send({ path, method, parameters = [] }, form) {
  const given = {};
  for (const { name, schema } of parameters) {
    const { value } = form.elements.namedItem(name);
    const values = isList(schema) ? value.split("\n").map((line) => line.trim()) : [value];
    given[name] = values.filter(Boolean);
  }
  const address = `${path.slice(1)}?${query(given)}`.replace(/\?$/, "");
  const headers = { "content-type": "application/json" };
  const body = form.elements.body?.value;
  const { ok, status, isJson, content } = await exchange(address, { method, headers, body });
  return [
    element("p", {}, code(`${method.toUpperCase()} /${address}`), ` → ${status}`),
    ok && !isJson
      ? element("img", { src: address, alt: "The answer" })
      : element("pre", { tabIndex: 0 }, isJson ? JSON.stringify(content, null, 2) : content),
  ];
}

const section = (summary, content) =>
  element("details", { className: "card" }, element("summary", {}, summary), content);

modelChoice.addEventListener("change", () => go({ model: modelChoice.value }));
addEventListener("hashchange", show);
addEventListener("redraw", show);
show();
