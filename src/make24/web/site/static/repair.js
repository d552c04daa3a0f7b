// A browser keeps a wrong script or style sheet as long as the host allows, even through a reload.
// So while the page says that it could not load, each is checked, and a wrong one is fetched anew.
// This stands in the page itself, since any other file may be the wrong one.

(() => {
  const LOOK_MS = 500;
  const REPEAT_MS = 8000;
  const list = document.currentScript.dataset.hashes;

  const isRight = (path, integrity, cache) =>
    fetch(path, { integrity, cache })
      .then((response) => response.blob())
      .then(Boolean, () => false);

  // True if it was wrong, and is now right.
  const repair = async ([path, hash]) =>
    !(await isRight(path, hash, "force-cache")) && isRight(path, hash, "reload");

  async function repairAll() {
    const hashes = await (await fetch(list, { cache: "no-store" })).json();
    const repaired = await Promise.all(Object.entries(hashes).map(repair));
    // A page that never started has nothing to lose.
    if (repaired.includes(true) && !document.querySelector("#page")) location.reload();
  }

  async function look() {
    const hasFailed = document.querySelector("#trouble:not([hidden]) #retry");
    if (hasFailed) await repairAll().catch(() => {});
    setTimeout(look, hasFailed ? REPEAT_MS : LOOK_MS);
  }

  look();
})();
