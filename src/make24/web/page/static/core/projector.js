// What the projector shows, for Present and for the host of a race.

import { h } from "./dom.js";

export const ideaInSteps = (steps, caption, props = {}) =>
  h(
    "li",
    props,
    caption && h("small", caption),
    steps.map((step) => h("div", step)),
  );

export function toggleFullScreen() {
  // A browser may refuse, and the stage fills its window even so.
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen?.();
  change?.catch(() => {});
}

export const ranking = (players) =>
  h(
    "ol.ranking",
    players.map(({ name, points, place }) =>
      h("li", { "data-place": place }, h("span", name), h("b", points)),
    ),
  );
