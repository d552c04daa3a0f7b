// The screen that a teacher's link opens.

export { connection, open, view } from "./classes.js";
