// Icons are drawn, since emoji differ from one device to the next and can be missing.

import { h } from "./dom.js";

// Each is one filled path in a square of 24.
const PATHS = {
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
