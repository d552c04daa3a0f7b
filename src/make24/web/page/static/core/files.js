// Files between the page and Python.

import { Refusal } from "./connection.js";
import { config, word } from "./words.js";

export const packed = (file) =>
  new Promise((resolve, reject) => {
    if (file.size > config.megabytes * 2 ** 20) return reject(new Refusal(word("tooLarge")));
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split("base64,")[1] });
    reader.onerror = () => reject(new Refusal(word("unreadableFile")));
    reader.readAsDataURL(file);
  });

export const unpacked = (data) => new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))]);

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
