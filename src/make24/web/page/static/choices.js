// The lists that several forms share. Python says what is in them.

import { element, fillForm, formValues } from "./dom.js";
import { choices } from "./words.js";

export function fillChoices() {
  for (const select of document.querySelectorAll("select[data-choices]")) {
    const kind = select.dataset.choices;
    select.append(...choices[kind].map((value) => element("option", { value, "data-word": `${kind} ${value}` })));
  }
  for (const group of document.querySelectorAll(".house-rules")) {
    const box = (name) =>
      element("label", { class: "tick" }, element("input", { type: "checkbox", name }), element("span", { "data-word": name }));
    group.prepend(...[...choices.allow, "in_order"].map(box));
  }
}

// A form has a box for each house rule, where a puzzle has one list of them.
export function puzzleFields(form) {
  const values = formValues(form);
  const allow = choices.allow.filter((name) => values[name]).join(",");
  for (const name of choices.allow) delete values[name];
  return { ...values, allow };
}

export function showPuzzleFields(form, fields) {
  const allowed = (fields.allow ?? "").split(",").filter((name) => choices.allow.includes(name));
  form.reset();
  fillForm(form, { ...fields, ...Object.fromEntries(allowed.map((name) => [name, true])) });
  for (const part of form.querySelectorAll("details")) {
    const isSet = ({ type, checked, value, selectedIndex }) => (type === "checkbox" ? checked : (selectedIndex ?? value));
    part.open = [...part.querySelectorAll("[name]")].some(isSet);
  }
}
