// Short sounds, made on the spot so that there is nothing to download.

import { saved } from "./storage.js";

// The notes of each, in hertz.
const TUNES = { pick: [520], step: [660], bad: [220, 175], good: [523, 659, 784, 1047] };
const NOTE_SECONDS = 0.08;

let context = null;

export function sound(name) {
  if (saved()?.muted || !globalThis.AudioContext) return;
  if (navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  TUNES[name].forEach((frequency, index) => {
    const start = context.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(context, { frequency, type: "triangle" });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  });
}
