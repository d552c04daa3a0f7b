// The one board: a target, cards and operators. It knows no rules.

import { cardButton, confetti, numberNode } from "./cards.js";
import { byId, element, fillList } from "./dom.js";
import { button } from "./parts.js";
import { sound } from "./sounds.js";
import { word } from "./words.js";

const part = (tag, kind, attributes = {}) => element(tag, { class: kind, ...attributes });

// `onMove` gets typed work, or the places of one or two cards with an operator after the first.
export function board(root, onMove, { canType = true } = {}) {
  // The view from Python, the card and the operator that are picked, and the screen's own parts.
  let state = { view: null, place: null, symbol: null, isAutomatic: false, extras: {} };

  const goal = part("h2", "goal");
  const label = part("p", "label");
  const stats = part("div", "stats");
  const cards = part("div", "cards", { role: "group" });
  const operators = part("div", "operators", { role: "group" });
  const message = part("p", "message", { role: "status" });
  const hints = part("ol", "hints", { "aria-live": "polite" });
  const tools = part("div", "tools");
  const panel = part("div", "after");
  const input = part("input", "answer", {
    maxlength: 1000,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    enterkeyhint: "go",
  });
  const form = element("form", { class: "typed" }, input);
  const node = element(
    "div",
    { class: "board" },
    element("div", { class: "status" }, goal, label, stats),
    element("div", { class: "table" }, cards),
    element("div", { class: "saying" }, hints, message),
    operators,
    element("div", { class: "controls" }, tools, ...(canType ? [form] : [])),
    panel,
  );
  root.append(node);

  const isPlaying = () => state.view?.outcome === "playing" && !state.extras.isFrozen;

  function pick(changes) {
    state = { ...state, isAutomatic: false, ...changes };
    sound("pick");
    drawChoice();
  }

  function tapCard(place) {
    const { view, place: first, symbol, isAutomatic } = state;
    if (!isPlaying()) return;
    if (symbol && place !== first) onMove([first, symbol, place]);
    else if (view.table[place].wins) onMove([place]);
    // Someone who taps a result out of habit means to use it, not to let it go.
    else pick({ place: place === first && !isAutomatic ? null : place, symbol: null });
  }

  function tapOperator({ symbol, operands }) {
    if (!isPlaying()) return;
    if (state.place === null) say(word("pickCardFirst"));
    else if (operands === 1) onMove([state.place, symbol]);
    else pick({ symbol });
  }

  function say(text, tone = "plain") {
    if (message.textContent !== text || message.firstChild?.className !== tone) {
      message.replaceChildren(element("span", { class: tone }, text));
    }
  }

  function drawChoice() {
    const { view, place, symbol, isAutomatic } = state;
    for (const card of cards.children) card.ariaPressed = card.value === String(place);
    for (const each of operators.children) each.ariaPressed = each.value === symbol;
    const isUntouched = place === null || isAutomatic;
    if (isUntouched && view.message && view.tone !== "hint") say(view.message, view.tone);
    else if (!isPlaying() || hints.children.length) say("");
    else say(word(symbol ? "pickSecond" : place === null ? "pickCard" : "pickOperator"));
    state.extras.onChoice?.(place);
  }

  function drawCards() {
    const { table, dealt, look } = state.view;
    const buttons = table.map((card, place) => {
      const drawn = cardButton(card, look);
      Object.assign(drawn, { value: place, disabled: !isPlaying() });
      drawn.dataset.key = `card ${card.slot}`;
      drawn.style.setProperty("--slot", card.slot);
      onTap(drawn, () => tapCard(place));
      return drawn;
    });
    cards.style.setProperty("--dealt", dealt);
    cards.dataset.look = look;
    cards.replaceChildren(...buttons.sort((a, b) => table[a.value].slot - table[b.value].slot));
  }

  function drawOperators() {
    const drawn = state.view.operators.map((operator) => {
      const { sign, symbol } = operator;
      const names = { value: symbol, "aria-label": word(symbol), "data-key": symbol };
      return onTap(button(sign, null, { class: "operator", ...names }), () =>
        tapOperator(operator),
      );
    });
    operators.replaceChildren(...drawn);
    operators.classList.toggle("many", drawn.length > 5);
  }

  // `extras` has the screen's own `label`, `stats`, `hints`, `tools` and `after`.
  function show(view, extras = {}) {
    const before = state.view;
    const key = node.contains(document.activeElement) && document.activeElement.dataset.key;
    const hasMoved = JSON.stringify(before?.table) !== JSON.stringify(view.table);
    const isNewHand = extras.hand !== state.extras.hand;
    const fresh = { place: view.selected, symbol: null, isAutomatic: true };
    const isSame = !hasMoved && !isNewHand && before?.message === view.message;
    state = { ...state, ...(isSame ? {} : fresh), view, extras };
    goal.replaceChildren(element("span", {}, word("make")), " ", numberNode(view.target));
    label.textContent = extras.label ?? "";
    stats.replaceChildren(...(extras.stats ?? []));
    tools.replaceChildren(...(extras.tools ?? []).filter(Boolean));
    panel.replaceChildren(...(extras.after ?? []));
    fillList(hints, extras.hints ?? []);
    hints.scrollTop = hints.scrollHeight;
    cards.ariaLabel = word("cards");
    operators.ariaLabel = word("operators");
    input.ariaLabel = input.placeholder = word("answer");
    operators.hidden = form.hidden = view.outcome !== "playing";
    node.classList.toggle("dealt", isNewHand);
    node.classList.toggle("stuck", view.is_stuck);
    drawCards();
    drawOperators();
    drawChoice();
    if (key) (node.querySelector(`[data-key="${key}"]:enabled`) ?? cards.firstChild).focus();
    if (isNewHand) byId("announcer").textContent = `${extras.label ?? ""} ${view.announcement}`;
    if (before && !isSame && (!isNewHand || extras.wasWon)) react(view, hasMoved);
  }

  function react({ tone }, hasMoved) {
    if (tone === "good") confetti(node);
    if (tone === "good" || tone === "bad") sound(tone);
    else if (hasMoved) sound("step");
  }

  // A sign picks its operator while a card is picked. Any other key starts a typed answer.
  function pressKey(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    const isElsewhere = target.closest("input, select, textarea, dialog");
    if (!node.offsetParent || !isPlaying() || isElsewhere || ctrlKey || metaKey || altKey) return;
    const operator = state.view.operators.find(({ symbol }) => symbol === key.replace("x", "*"));
    if (key === "Escape") pick({ place: null, symbol: null });
    else if (operator && state.place !== null) {
      event.preventDefault();
      tapOperator(operator);
    } else if (key.length === 1 && key !== " ") {
      form.classList.add("wanted");
      input.focus();
    }
  }

  if (canType) addEventListener("keydown", pressKey);
  form.onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) onMove(input.value);
  };
  const tapSlot = (slot) => {
    const place = state.view.table.findIndex((card) => card.slot === slot);
    if (place >= 0) tapCard(place);
  };
  const tapSign = (index) => tapOperator(state.view.operators[index]);
  return { node, input, show, tapSlot, tapSign };
}

// A browser makes no click of a touch while another finger is down, as it is in a duel.
export function onTap(target, listener) {
  target.ontouchend = (event) => {
    event.preventDefault();
    listener();
  };
  target.onclick = listener;
  return target;
}

export const tool = (key, text, listener, isEnabled = true) =>
  Object.assign(button(text, listener, { class: key, "data-key": key }), { disabled: !isEnabled });
