// Runs the package on Pyodide, and answers one request at a time.

import BUILD from "./build.js";
import { addressOf, asResponse, imported, load } from "./loading.js";
import { typeset } from "./typesetting.js";

const ENVIRONMENT = { PYTHONDONTWRITEBYTECODE: "1" };

const IS_TEACHING = self.name === "teaching";

const python = boot();
python.catch(() => {}); // the first request reports it

async function boot() {
  const folder = BUILD.runtimes.python;
  const files = load("play", (path) => path.startsWith(folder) ? !path.endsWith(".js") : path.endsWith(".zip"));
  files[`${folder}/python_stdlib.zip`] = files[`${BUILD.release}/library.zip`];
  if (IS_TEACHING) Object.assign(files, load("tables"));
  const scripts = ["pyodide.js", "pyodide.asm.js"].map((name) => imported(`${folder}/${name}`));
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
  for (const name of IS_TEACHING ? ["make24", "tables"] : ["make24"]) pyodide.unpackArchive(await files[`${BUILD.release}/${name}.zip`], "zip");
  return pyodide.pyimport("make24.web.page.routes");
}

async function replyTo({ route, body, language }) {
  const reply = JSON.parse((await python).answer(route, body, language));
  return reply.content?.template ? { content: await typeset(reply.content) } : reply;
}

onmessage = async ({ data }) => {
  try {
    postMessage({ reply: await replyTo(data) });
  } catch (error) {
    console.warn(error);
    postMessage({ failure: error instanceof WebAssembly.CompileError ? "tooOld" : "loadFailed" });
  }
};
