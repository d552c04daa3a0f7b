// The one board: a target, cards and operators. It knows no rules.

import { confetti, goal, table } from "./cards.js";
import { h, redraw } from "./dom.js";
import { sound } from "./sounds.js";
import { status } from "./transport.js";
import { word } from "./words.js";

const SWIPE_PIXELS = 24;
const CONFETTI_MS = 1100;
const PATIENCE_MS = 500; // after which the board says that a tap is waiting
let boardsMade = 0;

export class Board {
  view = null; // from Python
  hand = null; // names the hand, so that a tap on one never acts on the next
  draft = "";
  #picked = {}; // the `slot` of a card, and the `symbol` of an operator
  #remark = ""; // the name of a word
  #waiting = []; // taps and actions whose turn has not come
  #wonAt = -Infinity;
  #isTyping = false;
  #input = null;
  #number = boardsMade++; // keeps its box apart from that of the board before it

  // `act` sends an action to Python, and shows the reply.
  constructor(connection, act) {
    Object.assign(this, { connection, act });
  }

  show(view, hand, { wasWon = false } = {}) {
    const before = this.view;
    const isNewHand = hand !== this.hand;
    const hasMoved = JSON.stringify(before?.table) !== JSON.stringify(view.table);
    Object.assign(this, { view, hand });
    if (!isNewHand && !hasMoved && before.message === view.message) return;
    this.#picked = { slot: view.table[view.selected]?.slot, isAutomatic: true };
    this.#remark = "";
    if (isNewHand) this.draft = "";
    if (!before || (isNewHand && !wasWon)) return;
    if (view.tone === "good") this.#wonAt = performance.now();
    if (view.tone === "good" || view.tone === "bad") sound(view.tone);
    else if (hasMoved) sound("step");
  }

  get #isPlaying() {
    return this.view?.outcome === "playing";
  }

  #placeOf(slot) {
    return this.view.table.findIndex((card) => card.slot === slot);
  }

  get pickedPlace() {
    const place = this.#placeOf(this.#picked.slot);
    return place < 0 ? null : place;
  }

  // Runs `work` when all that came before it is done, unless the hand has changed by then.
  #enqueue(tap, work, name) {
    if (name && this.connection.has(name)) return;
    const { hand } = this;
    this.#waiting.push(tap);
    const timer = setTimeout(() => {
      tap.isLate = true;
      redraw();
    }, PATIENCE_MS);
    this.connection.enqueue(async () => {
      try {
        if (hand === this.hand && !tap.isVoid) await work();
      } finally {
        clearTimeout(timer);
        this.#waiting.shift();
      }
    }, name);
  }

  forgetTaps() {
    for (const tap of this.#waiting) tap.isVoid = true;
  }

  // A tap means something only on the table that the moves before it leave. `read` gives its move.
  #tap(tap, read) {
    const play = (move) => move && this.act({ do: "play", move });
    if (this.#waiting.length) return this.#enqueue(tap, () => this.#isPlaying && play(read()));
    const move = this.#isPlaying && read();
    if (move) this.#enqueue(tap, () => play(move));
  }

  // For a button. Only Undo is worth pressing twice.
  run(verb, work) {
    this.#enqueue({ verb }, work, verb !== "undo" && verb);
  }

  press(action) {
    this.run(action.do, () => this.act(action));
  }

  #pick(picked) {
    this.#picked = picked;
    this.#remark = "";
    sound("pick");
  }

  tapCard(slot) {
    this.#tap({ slot }, () => {
      const [first, place] = [this.pickedPlace, this.#placeOf(slot)];
      const { symbol, isAutomatic } = this.#picked;
      if (place < 0) this.#remark = "cardGone";
      else if (symbol && place !== first) return [first, symbol, place];
      else if (this.view.table[place].wins) return [place];
      // Someone who taps a result out of habit means to use it, not to let it go.
      else this.#pick(place === first && !isAutomatic ? {} : { slot });
    });
  }

  tapOperator({ symbol, operands }) {
    this.#tap({ symbol }, () => {
      if (this.pickedPlace === null) this.#remark = "pickCardFirst";
      else if (operands === 1) return [this.pickedPlace, symbol];
      else this.#pick({ slot: this.#picked.slot, symbol });
    });
  }

  // A wrong answer comes back selected, to be mended or typed over.
  submit(event) {
    event?.preventDefault();
    const typed = this.draft;
    if (!typed.trim()) return;
    this.setDraft("");
    this.#enqueue({ typed }, async () => {
      const { hand } = this;
      await this.act({ do: "play", move: typed });
      if (this.view.tone !== "bad" || this.draft || hand !== this.hand || this.view.is_stuck)
        return;
      this.setDraft(typed);
      redraw();
      if (document.activeElement === this.#input) this.#input.select();
    });
  }

  setDraft(text) {
    this.draft = text;
    this.onDraft?.();
  }

  // A sign picks its operator while a card is picked. Any other key starts a typed answer.
  pressKey(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    const isElsewhere = target.closest("input, select, textarea, dialog");
    if (!this.#isPlaying || isElsewhere || ctrlKey || metaKey || altKey) return;
    const operator = this.view.operators.find(({ symbol }) => symbol === key.replace("x", "*"));
    if (key === "Escape") this.#picked = {};
    else if (operator && (this.pickedPlace !== null || this.#waiting.length)) {
      event.preventDefault();
      this.tapOperator(operator);
    } else if (key.length === 1 && key !== " ") {
      this.#isTyping = true;
      redraw();
      this.#input?.focus();
    }
  }

  #isWaiting(name, value) {
    return this.#waiting.some((tap) => tap[name] === value) && "waiting";
  }

  tool(verb, text, { isEnabled = true, action = {}, ...props } = {}) {
    const onclick = () => this.press({ do: verb, ...action });
    const classes = [verb, this.#isWaiting("verb", verb)];
    return h(
      "button",
      { type: "button", key: verb, class: classes, disabled: !isEnabled, onclick, ...props },
      text,
    );
  }

  // Moves that are on their way can be undone too.
  undoTool() {
    return this.tool("undo", word("undo"), {
      isEnabled: this.view.can_undo || this.connection.hasJobs,
    });
  }

  // At a dead end that a hint has named, the way back takes the button's place.
  hintTool({ hint_label, back_label }, isEnabled = Boolean(hint_label)) {
    if (back_label) return this.tool("back", back_label, { key: "hint", class: "back declare" });
    return this.tool("hint", hint_label || word("hint"), { isEnabled });
  }

  // Of the three taps of a move, the one that comes next.
  #nextTap([first, symbol, second]) {
    if (this.#picked.slot !== first) return { slot: first };
    return this.#picked.symbol === symbol ? { slot: second } : { symbol };
  }

  // In place of any other message, which would ask for a tap that she has made already.
  #delay() {
    if (!this.#waiting.some((tap) => tap.isLate)) return null;
    const typed = this.#waiting.findLast((tap) => tap.typed)?.typed;
    const text = word(status("playing").loading ? "waitForLoading" : "pleaseWait");
    return [typed ? `${typed} … ${text}` : text];
  }

  #message(hasHints) {
    const { view } = this;
    const { symbol, isAutomatic } = this.#picked;
    const typed = this.#waiting.findLast((tap) => tap.typed)?.typed;
    if (typed) return [`${typed} …`];
    if (this.#remark) return [word(this.#remark)];
    const isUntouched = this.pickedPlace === null || isAutomatic;
    if (isUntouched && view.message && view.tone !== "hint") return [view.message, view.tone];
    if (!this.#isPlaying || hasHints) return [""];
    if (symbol) return [word("pickSecond")];
    return [word(this.pickedPlace === null ? "pickCard" : "pickOperator")];
  }

  #drawOperators(isFrozen, shortcuts, pointed) {
    const buttons = this.view.operators.map((operator, index) => {
      const { sign, symbol } = operator;
      const props = {
        type: "button",
        key: symbol,
        value: symbol,
        class: [this.#isWaiting("symbol", symbol), pointed.symbol === symbol && "pointed"],
        "aria-label": word(symbol),
        "aria-pressed": symbol === this.#picked.symbol,
        "data-shortcut": shortcuts.operators?.[index],
      };
      return h(
        "button.operator",
        { ...props, ...onTap(() => isFrozen || this.tapOperator(operator)) },
        sign,
      );
    });
    const props = { role: "group", "aria-label": word("operators"), hidden: !this.#isPlaying };
    return h("div.operators", { ...props, class: buttons.length > 5 && "many" }, buttons);
  }

  #drawInput() {
    const input = h("input.answer", {
      key: this.#number,
      value: this.draft,
      maxlength: 1000,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      enterkeyhint: "go",
      placeholder: word("answer"),
      "aria-label": word("answer"),
      oninput: ({ target }) => this.setDraft(target.value),
      mounted: (node) => {
        this.#input = node;
      },
    });
    const props = { class: this.#isTyping && "wanted", hidden: !this.#isPlaying };
    return h("form.typed", { ...props, onsubmit: (event) => this.submit(event) }, input);
  }

  // A screen gives its own parts. While there is a `cover`, that text is shown and no card is.
  // A `keypad` stands in place of the signs, a `picture` of the cards, and `said` of the message.
  draw(parts) {
    const { label, stats, lead, hints = [], tools, after, cover, look, pointAt } = parts;
    const { canType = true, shortcuts = {}, keypad, picture, said, view = this.view } = parts;
    const { hand } = this;
    const isFrozen = Boolean(cover || keypad);
    const pointed = pointAt ? this.#nextTap(pointAt) : {};
    const shown = cover
      ? { ...view, table: view.table.map(({ slot }) => ({ slot, value: "?" })) }
      : view;
    const cardProps = ({ slot }) => ({
      key: `${hand} ${slot}`,
      class: [this.#isWaiting("slot", slot), pointed.slot === slot && "pointed"],
      disabled: !this.#isPlaying || isFrozen,
      "data-first": true,
      "aria-pressed": slot === this.#picked.slot,
      "data-shortcut": shortcuts.cards?.[slot],
      ...onTap(() => this.#isPlaying && !isFrozen && this.tapCard(slot)),
    });
    const [text, tone = "plain"] = cover
      ? [cover]
      : (this.#delay() ?? said ?? this.#message(hints.length > 0));
    const hint = (each) => h("li", { key: each, mounted: showLastHint }, each);
    return h(
      "div.board",
      { class: [look, view.is_stuck && "stuck", cover && "covered", !this.#isPlaying && "over"] },
      h("div.status", goal(view.target), h("p.label", label), h("div.stats", stats)),
      h("div.lead", lead),
      picture ? h("div.table", picture) : table(shown, cardProps),
      h(
        "div.saying",
        h("ol.hints", { "aria-live": "polite" }, cover ? [] : hints.map(hint)),
        h("p.message", { role: "status" }, h("span", { key: text, class: tone }, text)),
      ),
      keypad || this.#drawOperators(isFrozen, shortcuts, pointed),
      h("div.controls", h("div.tools", tools), canType && this.#drawInput()),
      h("div.after", after),
      performance.now() - this.#wonAt < CONFETTI_MS && confetti(this.#wonAt),
    );
  }

  get announcement() {
    return this.view?.announcement ?? "";
  }
}

function showLastHint({ parentNode: list }) {
  list.scrollTop = list.scrollHeight;
}

const touchStarts = new Map();

// A browser makes no click of a touch while another finger is down, as it is in a duel.
export const onTap = (listener) => ({
  onclick: listener,
  ontouchstart: ({ changedTouches }) => {
    for (const touch of changedTouches)
      touchStarts.set(touch.identifier, [touch.clientX, touch.clientY]);
  },
  ontouchend: (event) => {
    if (event.cancelable) event.preventDefault();
    const isOurs = ({ target }) => event.currentTarget.contains(target);
    const { identifier, clientX, clientY } = [...event.changedTouches].find(isOurs);
    const [x, y] = touchStarts.get(identifier) ?? [clientX, clientY];
    if (Math.hypot(clientX - x, clientY - y) < SWIPE_PIXELS) listener();
  },
});
