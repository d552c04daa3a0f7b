// Small pieces that several screens share.

import { h } from "./dom.js";
import { withIcons } from "./icons.js";
import { word } from "./words.js";

export const button = (text, onclick, props = {}) =>
  h("button", { type: "button", onclick, ...props }, text);

export const linkButton = (text, href, props = {}) => h("a.button", { href, ...props }, text);

export const stat = (name, value, props = {}) =>
  h("div.stat", { key: name }, h("small", word(name)), h("b", props, value));

export const stars = (level) =>
  h(
    "span.stars",
    { role: "img", "aria-label": word("levelOf", { level }) },
    withIcons("★".repeat(level).padEnd(5, "☆")),
  );

// `box.isOpen` is its state, which closing it changes.
export function dialog(id, box, title, ...children) {
  const close = () => {
    box.isOpen = false;
  };
  return h(
    "dialog",
    {
      id,
      modal: Boolean(box.isOpen),
      "aria-labelledby": `${id}-title`,
      oncancel: close,
      onclose: ({ target }) => target.open || close(),
    },
    h(
      "div.line",
      h("h2", { id: `${id}-title`, "aria-live": "polite" }, title),
      button(word("dismiss"), close),
    ),
    children,
  );
}

// These cannot be seen, but a formula that is copied or read aloud keeps its meaning.
const copied = (text) => h("span.copied", text);

// Text with raised exponents and root signs.
export const formula = (pieces) =>
  pieces.map((piece) => {
    if (piece.raised) return h("sup", copied("^("), formula(piece.raised), copied(")"));
    if (!piece.root) return piece;
    return h("span.root", "√", copied("("), h("span", formula(piece.root)), copied(")"));
  });

export function clockText(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

// The local date, which is the one on the user's wall.
export const today = () =>
  new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 10);

export const scrollToTop = (node) => node.scrollIntoView({ block: "start" });
export const scrollIntoSight = (node) => node.scrollIntoView({ block: "nearest" });

// A screen that is no longer shown leaves the address alone.
export function showInAddressBar(connection, screen, link) {
  const hash = link ? `#${screen}?${link}` : `#${screen}`;
  if (connection.isShown && location.hash !== hash) history.replaceState(null, "", hash);
}

export const meter = (have, need) =>
  h(
    "span.meter",
    { role: "img", "aria-label": `${have} / ${need}` },
    h("span", { style: { "--share": have / need } }),
  );

// For something to be proud of.
export const moment = (sign, text) =>
  h("div.moment", { role: "status" }, h("span.medal", { "aria-hidden": true }, sign), h("b", text));
