// Runs the package on Pyodide, and answers one request at a time.

import BUILD from "./build.js";
import { addressOf, asResponse, load } from "./loading.js";
import { typeset } from "./typesetting.js";

const ENVIRONMENT = { PYTHONDONTWRITEBYTECODE: "1" };

const python = boot();
let tables = null;
python.catch(() => {}); // the first request reports it

async function boot() {
  const folder = BUILD.runtimes.python;
  const files = load("play", (path) => path.startsWith(folder) ? !path.endsWith(".js") : path.endsWith(".zip"));
  const scripts = ["pyodide.js", "pyodide.asm.js"].map((name) => import(addressOf(`${folder}/${name}`)));
  globalThis.fetch = async (url) => asResponse(String(url), await files[`${folder}/${String(url).split("/").pop()}`]);
  // Pyodide would wait for ever for a file that does not arrive or does not compile.
  const pyodide = await new Promise((resolve, reject) => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(reject);
    Promise.all(Object.values(files)).catch(reject);
    Promise.all(scripts)
      .then(([{ loadPyodide }, module]) => loadPyodide({ indexURL: addressOf(folder), createPyodideModule: module.default, env: ENVIRONMENT }))
      .then(resolve, reject);
  });
  pyodide.unpackArchive(await files[`${BUILD.release}/make24.zip`], "zip");
  return { pyodide, answer: pyodide.pyimport("make24.web.page.routes").answer };
}

async function unpackTables() {
  const [{ pyodide }, archive] = await Promise.all([python, ...Object.values(load("tables"))]);
  pyodide.unpackArchive(archive, "zip");
}

async function replyTo({ route, body, language }) {
  if (BUILD.routes[route].isTeaching) await (tables ??= unpackTables());
  const reply = JSON.parse((await python).answer(route, body, language));
  return route === "worksheet" && reply.content ? { content: await typeset(reply.content) } : reply;
}

onmessage = async ({ data }) => {
  try {
    postMessage({ reply: await replyTo(data) });
  } catch (error) {
    console.warn(error);
    postMessage({ failure: error instanceof WebAssembly.CompileError ? "tooOld" : "loadFailed" });
  }
};
