// Reading one hand-in after another from the camera.

import { h, redraw } from "../core/dom.js";
import { glanceAt, keepHandIns } from "../core/hand_ins.js";
import { button, dialog } from "../core/parts.js";
import { sound } from "../core/sounds.js";
import { loadReader } from "../core/transport.js";
import { word } from "../core/words.js";

const PAUSE_MS = 100;
const CAMERA = { video: { facingMode: "environment", width: 1280, height: 720 } };

// `said` is the name of a word, and `names` are of the hand-ins that were read, the latest first.
let box = { isOpen: false, names: [] };

async function scan(own, video, onHandIn) {
  const tell = (said) => {
    own.said = said;
    redraw();
  };
  let stream;
  try {
    stream = await navigator.mediaDevices.getUserMedia(CAMERA);
  } catch (error) {
    return tell(error.name === "NotAllowedError" ? "cameraForbidden" : "noCamera");
  }
  try {
    video.srcObject = stream;
    const read = await loadReader();
    tell("holdUp");
    const seen = new Set();
    while (own.isOpen && video.isConnected) {
      for (const { text } of await read(frameOf(video))) {
        if (!seen.has(text)) tell(await take(own, text, onHandIn));
        seen.add(text);
      }
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  } catch {
    tell("loadFailed");
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}

function frameOf(video) {
  const [width, height] = [video.videoWidth || 1, video.videoHeight || 1];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.drawImage(video, 0, 0);
  return context.getImageData(0, 0, width, height);
}

async function take(own, text, onHandIn) {
  const handIn = await glanceAt(text);
  if (!handIn) return "notHandIn";
  keepHandIns([handIn.link]);
  own.names.unshift(handIn.name);
  sound("good");
  onHandIn();
  return "holdUp";
}

export const isScanning = () => box.isOpen;

export function stopScanning() {
  box.isOpen = false;
}

export function scanner(onHandIn, onEnd) {
  if (!loadReader) return null;
  const start = () => {
    box = { isOpen: true, names: [], said: "starting" };
  };
  const own = box;
  const isBad = ["cameraForbidden", "noCamera", "loadFailed"].includes(own.said);
  const mounted = (video) => {
    Object.assign(video, { muted: true, autoplay: true, playsInline: true });
    scan(own, video, onHandIn).then(() => own.names.length && onEnd());
  };
  return [
    button(word("scan"), start, { id: "scan", class: "primary" }),
    dialog(
      "scanning",
      own,
      word("scan"),
      own.isOpen && [
        h("video", { mounted, hidden: isBad }),
        h("p#scanned", { role: "status" }, own.names.length > 0 && `✓ ${own.names[0]}`),
        h("p#scan-message", { role: "status", class: isBad && "bad" }, word(own.said)),
        own.names.length > 0 && h("p.note", `${own.names.length}: ${own.names.join(" · ")}`),
      ],
    ),
  ];
}
