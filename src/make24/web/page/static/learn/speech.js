// Reading aloud. Only a voice on the device is used, so that nothing is sent anywhere.

import { redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { button } from "../core/parts.js";
import { language, word } from "../core/words.js";

const LOCALES = { en: /^en/i, "zh-Hans": /^(zh|cmn)(?!.(HK|MO))/i, "zh-Hant": /^(zh|cmn|yue)/i };
const PREFERRED = { "zh-Hans": /CN/, "zh-Hant": /TW/ };
const SIGNS = { "+": "+", "−": "-", "×": "*", "÷": "/" };

function voice() {
  const voices = (globalThis.speechSynthesis?.getVoices() ?? []).filter(
    ({ lang, localService }) => localService && LOCALES[language()].test(lang),
  );
  const isBest = (each) => PREFERRED[language()]?.test(each.lang) ?? each.default;
  return voices.find(isBest) ?? voices[0];
}

function speak(texts) {
  const text = texts.filter(Boolean).join(" ");
  const spoken = text.replace(/[+−×÷]/g, (sign) => ` ${word(SIGNS[sign])} `);
  const utterance = new SpeechSynthesisUtterance(spoken);
  Object.assign(utterance, { lang: voice().lang, rate: 0.9 });
  speechSynthesis.cancel();
  utterance.voice = voice();
  speechSynthesis.speak(utterance);
}

export const readAloud = (...texts) =>
  voice() &&
  button(icon("speaker"), () => speak(texts), {
    id: "read-aloud",
    "aria-label": word("readAloud"),
  });

// A browser learns of its voices late.
globalThis.speechSynthesis?.addEventListener?.("voiceschanged", redraw);
