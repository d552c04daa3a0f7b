// A browser keeps a wrong script or style sheet as long as the host allows, even through a reload.
// So while the page says that it could not load, each is checked, and a wrong one is fetched anew.
// This stands in the page itself, since any other file may be the wrong one.

(() => {
  const LOOK_MS = 500;
  const REPEAT_MS = 8000;
  const RELOADS = "make24.reloads"; // in a row, with no screen shown
  const MOST_RELOADS = 3;
  const list = document.currentScript.dataset.hashes;

  const isRight = (path, integrity, cache) =>
    fetch(path, { integrity, cache })
      .then((response) => response.blob())
      .then(Boolean, () => false);

  async function repair([path, hash]) {
    if (await isRight(path, hash, "force-cache")) return "right";
    return (await isRight(path, hash, "reload")) ? "repaired" : "wrong";
  }

  // False if there have been too many, and null if the browser lets nothing be stored.
  function countReload() {
    try {
      const count = Number(sessionStorage.getItem(RELOADS)) + 1;
      sessionStorage.setItem(RELOADS, count);
      return count <= MOST_RELOADS;
    } catch {
      return null;
    }
  }

  // A browser never asks again for a script that failed, so only a reload can use the right one.
  async function repairAll() {
    const hashes = await (await fetch(list, { cache: "no-store" })).json();
    const files = await Promise.all(Object.entries(hashes).map(repair));
    const isRepaired = files.includes("repaired");
    if (files.includes("wrong") && !isRepaired) return;
    const mayReload = document.querySelector("#trouble[data-may-reload]");
    if (mayReload && (countReload() ?? isRepaired)) location.reload();
  }

  async function look() {
    const hasFailed = document.querySelector("#trouble:not([hidden]) #retry");
    try {
      if (hasFailed) await repairAll();
      else if (document.querySelector("section:not([hidden]) > *"))
        sessionStorage.removeItem(RELOADS);
    } catch {
      // The host is still out of reach, or nothing can be stored.
    }
    setTimeout(look, hasFailed ? REPEAT_MS : LOOK_MS);
  }

  look();
})();
