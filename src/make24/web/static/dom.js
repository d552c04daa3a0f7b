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
