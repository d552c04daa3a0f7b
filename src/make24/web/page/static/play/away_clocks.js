// The clocks that run on behind another screen. A run and Countdown can each have one.

import { banners } from "../core/banners.js";
import { redraw } from "../core/dom.js";

const clocks = new Map();

// With no `text`, that screen's clock is taken away.
export function showAwayClock(screen, text) {
  clocks.set(screen, text);
  const shown = [...clocks.values()].filter(Boolean).join(" · ");
  if (shown === banners.clock) return;
  banners.clock = shown;
  redraw();
}
