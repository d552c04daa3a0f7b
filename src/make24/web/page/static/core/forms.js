// The controls of forms. Each shows one of a screen's `values`, and writes to it.

import { h } from "./dom.js";
import { config, word } from "./words.js";

export function form(selector, submit, props, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h(`form${selector}`, { onsubmit, ...props }, children);
}

export const labelled = (text, control, props = {}) =>
  h("label", { key: control.identity, ...props }, h("span", text), control);

const bound = (values, name) => ({
  name,
  value: String(values[name] ?? ""),
  oninput: ({ target }) => {
    values[name] = target.value;
  },
});

export const textBox = (values, name, props = {}) =>
  h("input", { ...bound(values, name), autocomplete: "off", spellcheck: "false", ...props });

export const textArea = (values, name, props = {}) =>
  h("textarea", { ...bound(values, name), rows: 4, spellcheck: "false", ...props });

// Each option is a value, or a value and its name.
export function list(values, name, options, props = {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option || "–"]));
  const value = String(values[name] || pairs[0][0]);
  // A link may hold a choice that the list lacks.
  if (!pairs.some(([each]) => String(each) === value)) pairs.push([value, value]);
  const drawn = pairs.map(([each, text]) => h("option", { key: each, value: String(each) }, text));
  return h("select", { ...bound(values, name), value, ...props }, drawn);
}

// One of the lists that Python fills.
export const choices = (kind) =>
  config.choices[kind].map((value) => [value, word(`${kind} ${value}`)]);

export function tick(values, name, text, props = {}) {
  const oninput = ({ target }) => {
    values[name] = target.checked;
  };
  const box = h("input", {
    type: "checkbox",
    name,
    checked: Boolean(values[name]),
    oninput,
    ...props,
  });
  return h("label.tick", { key: name }, box, h("span", text));
}

// A part that folds away. `folds[name]` says whether it is open.
export function fold(folds, name, summary, ...children) {
  const ontoggle = ({ target }) => {
    folds[name] = target.open;
  };
  return h(
    "details",
    { key: name, open: Boolean(folds[name]), ontoggle },
    h("summary", summary),
    children,
  );
}

export const houseRuleTicks = (values, props = {}) =>
  [...config.choices.allow, "in_order"].map((name) => tick(values, name, word(name), props));

// A form has a box for each house rule, where a puzzle has one list of them.
export function toPuzzleFields(values) {
  const { allow } = config.choices;
  const others = Object.entries(values).filter(([name]) => !allow.includes(name));
  return { ...Object.fromEntries(others), allow: allow.filter((name) => values[name]).join(",") };
}

export function fromPuzzleFields({ allow = "", ...others }) {
  const allowed = allow.split(",").filter((name) => config.choices.allow.includes(name));
  return { ...others, ...Object.fromEntries(allowed.map((name) => [name, true])) };
}
