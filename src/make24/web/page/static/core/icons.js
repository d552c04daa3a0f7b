// Icons are drawn, since emoji differ from one device to the next and can be missing.

import { h } from "./dom.js";

// Each is one filled path in a square of 24.
const PATHS = {
  bulb: "M12 1a8 8 0 0 1 5 14.2V18H7v-2.8A8 8 0 0 1 12 1zM8 19.5h8V21l-2 2h-4l-2-2z",
  clock:
    "M9 0h6v2.5h-2v1.6a10 10 0 1 1-2 0V2.5H9zm3 6.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15zM11 8h2v5.5l3.5 2.5-1.2 1.6-4.3-3.1z",
  cross: "m6 4 6 6 6-6 2 2-6 6 6 6-2 2-6-6-6 6-2-2 6-6-6-6z",
  gear: "M10 1h4l.6 3.2 1.1.5 2.7-1.9 2.8 2.8-1.9 2.7.5 1.1L23 10v4l-3.2.6-.5 1.1 1.9 2.7-2.8 2.8-2.7-1.9-1.1.5L14 23h-4l-.6-3.2-1.1-.5-2.7 1.9-2.8-2.8 1.9-2.7-.5-1.1L1 14v-4l3.2-.6.5-1.1-1.9-2.7 2.8-2.8 2.7 1.9 1.1-.5zm2 7a4 4 0 1 0 0 8 4 4 0 0 0 0-8z",
  left: "M19 3v18L4 12z",
  lock: "M6 10V7a6 6 0 0 1 12 0v3h2v13H4V10zm2.5 0h7V7a3.5 3.5 0 0 0-7 0z",
  phone: "M7 1h10l2 2v18l-2 2H7l-2-2V3zm0 3v14h10V4zm3.5 15.5V21h3v-1.5z",
  right: "M5 3v18l15-9z",
  square: "M3 3h18v18H3z",
  trophy:
    "M6 2h12v2h5v3a6 6 0 0 1-5.8 6 6 6 0 0 1-3.7 2.8V19H18v3H6v-3h4.5v-3.2A6 6 0 0 1 6.8 13 6 6 0 0 1 1 7V4h5zM3 6v1a4 4 0 0 0 3 3.9V6zm15 0v4.9A4 4 0 0 0 21 7V6z",
  check: "M9.5 18.5 3 12l2.3-2.3 4.2 4.2 9.2-9.2L21 7z",
  flame:
    "M13 1c1 5 7 7.5 7 14a8 8 0 0 1-16 0c0-3 1.5-5 3-6.5.3 1.7 1 2.7 2 3.2C8.5 7 10 3.5 13 1zm-1 12c-2 1.7-3 3.2-3 4.7a3 3 0 0 0 6 0c0-1.5-1-3-3-4.7z",
  erase:
    "M8 4h15v16H8l-7-8zm4.4 3.5L11 8.9l3.1 3.1-3.1 3.1 1.4 1.4 3.1-3.1 3.1 3.1 1.4-1.4-3.1-3.1L20 8.9l-1.4-1.4-3.1 3.1z",
  speaker:
    "M2 9h4l6-5v16l-6-5H2zm12.5-1.5a6 6 0 0 1 0 9l-1.2-1.5a4 4 0 0 0 0-6zm2.7-3.2a10 10 0 0 1 0 15.4L16 18.2a8 8 0 0 0 0-12.4z",
  star: "m12 1.5 3.2 6.8 7.3 1-5.4 5.1 1.4 7.3-6.5-3.6-6.5 3.6 1.4-7.3L1.5 9.3l7.3-1z",
};

export const icon = (name, props = {}) =>
  h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true, "data-icon": name, ...props },
    h("path", { d: PATHS[name], "fill-rule": "evenodd" }),
  );

// The icon and the class for each sign that a result may hold, since it is also shared as text.
const SIGNS = {
  "★": ["star"],
  "☆": ["star", "faint"],
  "💡": ["bulb", "hinted"],
  "🔥": ["flame", "hinted"],
  "🟥": ["cross", "missed"],
  "🟩": ["check", "made"],
  "⬛": ["square"],
};
const RUN_OF_SIGNS = new RegExp(`((?:${Object.keys(SIGNS).join("|")})+)`);

const signIcon = (sign) => icon(SIGNS[sign][0], { class: SIGNS[sign][1] });

export const withIcons = (text) =>
  text
    .split(RUN_OF_SIGNS)
    .map((piece, index) =>
      index % 2
        ? h("span.signs", { role: "img", "aria-label": piece }, [...piece].map(signIcon))
        : piece,
    );
