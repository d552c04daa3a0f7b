// Building the page. Text only ever becomes text nodes, never HTML.

export const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const element = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const shape = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Items that stay the same are left alone, so that a screen reader announces only the new ones.
export function fillList(list, texts) {
  const changed = [...list.children].findIndex((item, i) => item.textContent !== texts[i]);
  if (changed >= 0) [...list.children].slice(changed).forEach((item) => item.remove());
  list.append(...texts.slice(list.children.length).map((text) => element("li", {}, text)));
}

export const likesMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

// These cannot be seen, but a formula that is copied or read aloud keeps its meaning.
const copied = (text) => element("span", { class: "copied" }, text);

// Text with raised exponents and root signs.
export const formula = (pieces) =>
  pieces.map((piece) => {
    if (piece.raised) return element("sup", {}, copied("^("), ...formula(piece.raised), copied(")"));
    if (piece.root) return element("span", { class: "root" }, "√", copied("("), element("span", {}, ...formula(piece.root)), copied(")"));
    return piece;
  });

// Unlike `disabled`, this lets a button keep the focus.
export function setBusy(area, busy) {
  area.setAttribute("aria-busy", busy);
  for (const button of area.querySelectorAll("button")) button.ariaDisabled = busy || null;
}

export const isBusy = (area) => area.getAttribute("aria-busy") === "true";

// Work that a second click must not start again, however quickly it ends.
export async function once(area, work) {
  if (isBusy(area)) return;
  setBusy(area, true);
  await Promise.allSettled([work(), new Promise((resolve) => setTimeout(resolve, 700))]);
  setBusy(area, false);
}

export function bringIntoView(node, block = "nearest") {
  node?.scrollIntoView({ block });
}

// The local date, which is the one on the user's wall.
export const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 10);

export function showInAddressBar(tab, link) {
  if (!byId(`${tab}-tab`).hidden) history.replaceState(null, "", link ? `#${tab}?${link}` : `#${tab}`);
}

// A form as an object, in which a box that is not ticked is false.
export const formValues = (form) =>
  Object.fromEntries(
    [...form.elements]
      .filter(({ name, type }) => name && type !== "file")
      .map(({ name, type, checked, value }) => [name, type === "checkbox" ? checked : value]),
  );

export function fillForm(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = form.elements.namedItem(name);
    if (!field || field.type === "file") continue;
    // A link may hold a choice that the list lacks.
    if (field.options && ![...field.options].some((option) => option.value === String(value))) field.append(new Option(value));
    if (field.type === "checkbox") field.checked = Boolean(value);
    else field.value = value;
  }
}
