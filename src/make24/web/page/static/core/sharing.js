// Passing on a link: by the clipboard, or as a QR code to scan.

import { request } from "./connection.js";
import { h, redraw } from "./dom.js";
import { dialog, linkButton } from "./parts.js";
import { HAS_SERVER } from "./transport.js";
import { config, word } from "./words.js";

// `code` is null for a link that is too long for one, and missing until Python has answered.
let box = { isOpen: false, text: "" };

export const isLoopback = () => /^(localhost$|127\.|0\.0\.0\.0|\[::1?\])/.test(location.hostname);

// This page's address for other devices, as far as the server knows one.
export const pageAddress = () => (isLoopback() && config.address) || location.href.split("#")[0];

export const addressOf = (screen, link) => `${pageAddress()}#${screen}?${link}`;

export function qrCode(code) {
  if (!code) return code === null && h("p.note", word("noQr"));
  const { size, path } = code;
  return h(
    "svg.qr",
    { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": word("qrCode") },
    h("rect", { width: size, height: size }),
    h("path", { d: path }),
  );
}

export function share(text, title = "") {
  const shared = { isOpen: true, text, title };
  const learn = (changes) => {
    Object.assign(shared, changes);
    redraw();
  };
  box = shared;
  // The clipboard is closed to pages on a classroom's plain HTTP, so the text is shown as well.
  navigator.clipboard?.writeText(text).then(
    () => learn({ isCopied: true }),
    () => {},
  );
  if (text.startsWith("http")) request("qr", { link: text }).then(learn, () => {});
}

export function sharingBox() {
  const { isOpen, text, title, isCopied, code } = box;
  const set = text.match(/#set\?(.*)/)?.[1];
  const heading = isCopied ? [title, word("copied")].filter(Boolean).join(" · ") : title;
  const onclick = () => {
    box.isOpen = false;
  };
  const input = { value: text, readonly: true, "aria-label": word("share"), autofocus: true };
  return dialog(
    "sharing",
    box,
    heading || word("copyThis"),
    isOpen && [
      qrCode(code),
      isLoopback() && !config.address && h("p.note#link-note", word("onlyHere")),
      h("input#link", { ...input, mounted: (node) => node.select() }),
      set &&
        h(
          "div.actions",
          linkButton(word("present"), `#present?${set}`, { onclick }),
          HAS_SERVER && linkButton(word("hostRace"), `#host?${set}`, { onclick }),
        ),
    ],
  );
}
