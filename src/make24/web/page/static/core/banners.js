// What the page says around a screen: trouble, downloads, and a clock that runs elsewhere.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { button, linkButton } from "./parts.js";
import { damage, isUnsaved } from "./storage.js";
import { CAN_RUN, status } from "./transport.js";
import { word } from "./words.js";

// An app on an iPhone's home screen starts with empty storage, and no link can open it.
const IS_APP = navigator.standalone || matchMedia("(display-mode: standalone)").matches;

// The first that applies: its `text`, how to `dismiss` it, and any `retry`.
function trouble(connection, failedScreen, isExplained) {
  const clear = (owner, changes) => () => Object.assign(owner, changes);
  if (!CAN_RUN) return { text: word("tooOld") };
  if (failedScreen)
    return { text: word("loadFailed"), retry: () => location.reload(), ...failedScreen };
  if (connection?.failure && !connection.isDismissed && !isExplained) {
    const dismiss = clear(connection, { isDismissed: true });
    return { text: word(connection.failure), retry: () => connection.retry(), dismiss };
  }
  if (damage.isNew) {
    const dismiss = () => {
      damage.isNew = false;
      if (connection) connection.notice = "";
    };
    return { text: word("damaged"), dismiss };
  }
  if (banners.notice)
    return { text: word(banners.notice), dismiss: clear(banners, { notice: "" }) };
  return (
    connection?.notice && { text: connection.notice, dismiss: clear(connection, { notice: "" }) }
  );
}

const troubleBanner = ({ text, retry, dismiss, mayReload }) =>
  h(
    "div#trouble",
    { role: "alert", "data-may-reload": mayReload },
    h("span#trouble-text", text),
    retry && button(word("retry"), retry, { id: "retry" }),
    dismiss && button("✕", dismiss, { id: "dismiss", "aria-label": word("dismiss") }),
  );

function loadingBar({ done, total, isKept }) {
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  const sizes = { done: megabytes(done), total: megabytes(total) };
  const text = done < total ? word(isKept ? "loadingOnce" : "loading", sizes) : word("starting");
  return h("label#loading", h("span", text), h("progress", { max: total, value: done }));
}

export const banners = {
  notice: "", // the name of a word, about the address
  clock: "", // of a round that is out of sight

  // With a `failedScreen`, whose script did not come, the static site reloads if it `mayReload`.
  view(connection, frame, failedScreen) {
    const { loading, hasUpdate, isOfflineReady } = status(frame.python ?? "playing");
    // A download that moves again, or a screen's own notice, says more than the failure would.
    const shown = trouble(connection, failedScreen, loading?.isMoving || frame.showsConnection);
    return [
      shown && troubleBanner(shown),
      loading && !(shown && connection?.failure) && loadingBar(loading),
      isOfflineReady && h("p#offline-ready", { role: "status" }, word("offlineReady")),
      hasUpdate &&
        !frame.isInRound &&
        !isUnsaved() &&
        h(
          "p.line#update",
          h("span", word("updateReady")),
          button(word("update"), () => location.reload()),
        ),
      isUnsaved() &&
        h(
          "p.line#unsaved",
          h("span", { role: "status" }, word("unsaved")),
          h("a", { href: "#move" }, word("keepCopy")),
        ),
      IS_APP && frame.isFirstLesson && linkButton(word("bringPlayer"), "#bring"),
      this.clock && h("p.away-clock", icon("clock"), " ", this.clock),
    ];
  },
};
