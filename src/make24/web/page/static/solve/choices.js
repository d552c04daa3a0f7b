// The target and the rules of the Solve screen: their names, and the controls that set them.

import { h } from "../core/dom.js";
import { choices, fold, houseRuleTicks, labelled, list, textBox } from "../core/forms.js";
import { config, word } from "../core/words.js";

export const rulesName = ({ rules }) =>
  Object.hasOwn(config.presets, rules) ? rules : config.choices.rules[0];

export const presetOf = (values) => config.presets[rulesName(values)];

// The game's name, and each change that was made to its rules.
export function rulesText(values) {
  const ticked = [...config.choices.allow, "in_order"].filter((name) => values[name]);
  return [
    word(`rules ${rulesName(values)}`),
    ...ticked.map((name) => word(name)),
    ...(values.ops ? [`${word("operators")} ${values.ops}`] : []),
    ...(values.faces ? [`${word("faces")} ${values.faces}`] : []),
  ].join(" · ");
}

const ownTarget = (values) => presetOf(values).hasOwnTarget && presetOf(values).target;

// A target that was typed after the cards gives way too.
function setTarget(values, target) {
  const [cards] = values.numbers.split(new RegExp(config.targetMark, "iu"));
  Object.assign(values, { target, numbers: cards.trimEnd() });
}

// A game brings its own target. Hers stays between two games that share one, such as 24.
function setRules(values, rules) {
  const before = ownTarget(values);
  values.rules = rules;
  if (ownTarget(values) && ownTarget(values) !== before) setTarget(values, "");
}

// `target` is the one in force, wherever it was given.
export function choicesFold({ values, folds }, target, listeners) {
  const sets = (set) => ({ oninput: (event) => set(values, event.target.value) });
  const box = { placeholder: target, enterkeyhint: "go", ...sets(setTarget) };
  const content = [
    h(
      "div.fields.wide",
      labelled(word("targets"), textBox(values, "target", box)),
      labelled(word("rules"), list(values, "rules", choices("rules"), sets(setRules))),
    ),
    fold(
      folds,
      "house",
      word("houseRules"),
      h(
        "div.fields",
        houseRuleTicks(values),
        labelled(word("operators"), list(values, "ops", choices("ops"))),
        labelled(word("faces"), list(values, "faces", choices("faces"))),
      ),
    ),
  ];
  const summary = `${word("make")} ${target} · ${rulesText(values)}`;
  return h("div#solve-choices", listeners, fold(folds, "rules", summary, content));
}
