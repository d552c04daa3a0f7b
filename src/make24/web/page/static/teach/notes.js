// What this browser remembers about the teacher's classes, beside the books themselves.

import { recall, remember, STORED } from "../core/storage.js";

const { key, version } = STORED.classes;

export const notes = () => ({ version, ...recall(key) });
export const note = (changes) => remember(key, { ...notes(), ...changes });
