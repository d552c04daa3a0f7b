// A screen describes its elements with `h`, and `render` brings the DOM into line with them.
// Text only ever becomes text nodes, never HTML.

const SVG = "http://www.w3.org/2000/svg";
// The user changes these too, so they are set only when their description changes.
const PROPERTIES = ["value", "checked", "open"];
const NO_ATTRIBUTES = ["key", "modal", "autofocus", "style", "mounted"];
const CONTROLS = "button:enabled, a[href]";

class Description {
  constructor(selector, props, children) {
    Object.assign(this, { selector, props, children });
    this.identity = `${selector} ${props.key ?? props.id ?? props.name ?? ""}`;
  }
}

// Such as h("p.note#first", { lang: "en" }, "text"). Children that are false or null are left out.
// A `key` tells like elements apart. `mounted` is called with a new node once it is in the page.
export function h(selector, ...rest) {
  const props = rest[0]?.constructor === Object ? rest.shift() : {};
  const children = rest.flat(Infinity).filter((child) => child || child === 0);
  return new Description(selector, props, children);
}

const described = new WeakMap();
let afterRender = [];
let drawPage = () => {};
let isDrawing = false;

export function drawWith(draw) {
  drawPage = draw;
}

// Every event listener is followed by this, so only timers and replies need to call it.
export function redraw() {
  if (isDrawing) return;
  isDrawing = true;
  try {
    drawPage();
  } finally {
    isDrawing = false;
  }
}

export function render(root, ...children) {
  const focused = document.activeElement;
  const around = [];
  for (let node = focused; root.contains(node); node = node.parentNode) around.push(node);
  afterRender = [];
  updateChildren(root, h("div", children).children);
  if (around.length) keepFocus(focused, around);
  for (const step of afterRender) step();
}

const isUsable = (node) => node.isConnected && !node.disabled && !node.closest("[hidden]");

// If the control that had the focus is gone, one that is marked `data-first` takes it, or else the
// nearest, or else an area around it that can.
function keepFocus(focused, around) {
  const areas = around.filter(isUsable);
  const find = (area, selector) =>
    [...area.querySelectorAll(selector)].find((node) => node.offsetParent);
  let next = isUsable(focused) && focused;
  for (const area of areas) {
    next ||=
      find(area.closest("dialog, main") ?? area, "[data-first]:enabled") ?? find(area, CONTROLS);
    next ||= area.hasAttribute("tabindex") && area;
  }
  if (next && next !== document.activeElement) next.focus({ preventScroll: true });
}

function updateChildren(parent, children) {
  const spare = new Map();
  for (let node = parent.lastChild; node; node = node.previousSibling) {
    const identity = node.nodeType === Node.TEXT_NODE ? "" : described.get(node)?.identity;
    if (!spare.has(identity)) spare.set(identity, []);
    spare.get(identity).push(node);
  }
  const nodes = children.map((child) => {
    const node = spare.get(child.identity ?? "")?.pop();
    return child instanceof Description ? update(node, child, parent) : updateText(node, child);
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function updateText(node, text) {
  if (!node) return new Text(text);
  if (node.data !== String(text)) node.data = text;
  return node;
}

function create({ selector, props }, parent) {
  const [tag] = selector.split(/[.#]/);
  const isShape = tag === "svg" || parent.namespaceURI === SVG;
  const node = isShape ? document.createElementNS(SVG, tag) : document.createElement(tag);
  const id = selector.match(/#([^.]+)/)?.[1];
  if (id) node.id = id;
  if (props.autofocus) afterRender.push(() => node.focus({ preventScroll: true }));
  if (props.mounted) afterRender.push(() => props.mounted(node));
  return node;
}

function update(existing, description, parent) {
  const node = existing ?? create(description, parent);
  const before = described.get(node);
  if (before === description) return node;
  described.set(node, description);
  // A list can take its value only once it has its options.
  updateChildren(node, description.children);
  const [was, is] = [before ? withClasses(before) : {}, withClasses(description)];
  for (const name of Object.keys({ ...was, ...is })) {
    if (was[name] !== is[name]) setProp(node, name, is[name]);
  }
  return node;
}

function withClasses({ selector, props }) {
  const classes = [...(selector.match(/(?<=\.)[^.#]+/g) ?? []), props.class].flat(Infinity);
  return { ...props, class: classes.filter(Boolean).join(" ") || null };
}

function setProp(node, name, value) {
  if (name.startsWith("on")) node.addEventListener(name.slice(2), listen);
  else if (name === "style") {
    for (const [property, text] of Object.entries(value ?? {}))
      node.style.setProperty(property, text);
  } else if (name === "modal") afterRender.unshift(() => (value ? node.showModal() : node.close()));
  else if (PROPERTIES.includes(name)) {
    if (value !== undefined && node[name] !== value) node[name] = value;
  } else if (NO_ATTRIBUTES.includes(name)) return;
  else if (value === undefined || value === null) node.removeAttribute(name);
  else if (typeof value === "boolean" && !name.startsWith("aria-"))
    node.toggleAttribute(name, value);
  else node.setAttribute(name, value);
}

function listen(event) {
  described.get(event.currentTarget).props[`on${event.type}`]?.(event);
  redraw();
}
