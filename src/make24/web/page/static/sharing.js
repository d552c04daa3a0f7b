// Passing on a link: by the clipboard, or as a QR code to scan.

import { byId, element, shape } from "./dom.js";
import { ask } from "./requests.js";
import { HAS_SERVER } from "./transport.js";
import { word } from "./words.js";

export const addressOf = (screen, link) => new URL(`#${screen}?${link}`, location).href;

export const isLoopback = () => /^(localhost$|127\.|0\.0\.0\.0|\[::1?\])/.test(location.hostname);

export async function qrCode(link) {
  const { code } = await ask("qr", { link });
  if (!code) return element("p", { class: "note" }, word("noQr"));
  const { size, path } = code;
  const attributes = {
    class: "qr",
    viewBox: `0 0 ${size} ${size}`,
    role: "img",
    "aria-label": word("qrCode"),
  };
  return shape(
    "svg",
    attributes,
    shape("rect", { width: size, height: size }),
    shape("path", { d: path }),
  );
}

export async function share(text, title = "") {
  const isLink = text.startsWith("http");
  const set = text.match(/#set\?(.*)/)?.[1];
  byId("link-label").textContent = title || word("copyThis");
  byId("link-note").textContent = isLoopback() ? word("onlyHere") : "";
  byId("link-code").replaceChildren();
  byId("link").value = text;
  byId("link-uses").hidden = !set;
  byId("link-uses").onclick = () => byId("sharing").close();
  byId("link-present").href = `#present?${set}`;
  Object.assign(byId("link-race"), { href: `#host?${set}`, hidden: !HAS_SERVER });
  byId("sharing").showModal();
  byId("link").select();
  // The clipboard is closed to pages on a classroom's plain HTTP, so the text is shown as well.
  navigator.clipboard?.writeText(text).then(
    () => byId("link-label").replaceChildren([title, word("copied")].filter(Boolean).join(" · ")),
    () => {},
  );
  const code = isLink ? await qrCode(text).catch(() => "") : "";
  if (byId("link").value === text) byId("link-code").replaceChildren(code);
}
