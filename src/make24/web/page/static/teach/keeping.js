// How the classes are kept safe, which differs between a server and the static site.

import { HAS_SERVER } from "../core/transport.js";
import * as copies from "./copies.js";
import * as key from "./teachers_key.js";

if (HAS_SERVER) key.watchFirstClass();
else copies.watchCopies();

// When Classes has loaded.
export function checkKeeping(connection, isJustMade) {
  if (!HAS_SERVER) copies.checkCopies();
  else if (isJustMade) key.showNewKey(connection);
}

export const markingFinished = () => HAS_SERVER || copies.markingFinished();

// What the teacher must see or answer first.
export const keepingQuestion = (connection) =>
  HAS_SERVER ? key.keyPanel(connection) : copies.copyQuestion();

// Where the classes are, and when they were last safe.
export const keepingStatus = (connection) =>
  HAS_SERVER ? key.keptOnServer(connection) : copies.keptInBrowser();
