// The map of the stages, with where the learner is.

import { h } from "../core/dom.js";
import { linkButton, meter, scrollIntoSight } from "../core/parts.js";
import { profileName } from "../core/storage.js";
import { word } from "../core/words.js";
import { stageStars, tableChooser } from "./rewards.js";

function stageLink({ number, title, is_passed, is_current, stars, wins }) {
  const props = {
    href: `#learn?stage=${number}`,
    class: is_passed && "passed",
    "aria-current": is_current && "step",
    mounted: is_current ? scrollIntoSight : null,
  };
  return h(
    "li",
    h(
      "a.stop",
      props,
      h("span.disc", number),
      h(
        "span",
        h("b", title),
        stars > 0 && stageStars(stars),
        is_current && [h("small", word("youAreHere")), meter(...wins)],
      ),
    ),
  );
}

const chapter = ({ number, title, can_test, stages }) =>
  h(
    "div.chapter",
    { style: { "--hue": 105 + 48 * number } },
    h("div.line", h("h3", title), can_test && linkButton(word("testOut"), `#learn?test=${number}`)),
    h("ol", stages.map(stageLink)),
  );

export const stageMap = ({ chapters, day, tables }, chooseTable) => [
  h(
    "div.felt#continue",
    h("p", profileName() ? word("pathOf", { name: profileName() }) : word("yourPath")),
    h("h2", day.heading),
    linkButton(word("goOn"), `#learn?stage=${day.stage}&new=1`, { class: "gold" }),
  ),
  tableChooser(tables, chooseTable),
  h("div.chapters", chapters.map(chapter)),
];
