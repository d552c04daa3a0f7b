// Runs the package on Pyodide, and answers one request at a time.

import BUILD from "./build.js";
import { addressOf, importAll, nextFiles } from "./supplies.js";
import { typeset } from "./typesetting.js";

const ENVIRONMENT = { PYTHONDONTWRITEBYTECODE: "1" };

function report(error) {
  console.warn(error);
  const words = { CompileError: "tooOld", PythonError: "failed" };
  postMessage({ failure: words[error.name] ?? "loadFailed" });
}

const python = boot();
python.catch(report);

async function boot() {
  const folder = BUILD.runtimes.python;
  const scripts = importAll([`${folder}/pyodide.js`, `${folder}/pyodide.asm.js`]);
  const [files, [{ loadPyodide }, runtime]] = await Promise.all([nextFiles(), scripts]);
  // Only a teacher's worker has the whole of Python's library.
  files[`${folder}/python_stdlib.zip`] ??= files[`${BUILD.release}/library.zip`];
  globalThis.fetch = async (url) => {
    const name = String(url).split("/").pop();
    const headers = name.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
    return new Response(files[`${folder}/${name}`], { headers });
  };
  // Pyodide would wait for ever for a file that does not compile.
  const pyodide = await new Promise((resolve, reject) => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(reject);
    const options = {
      indexURL: addressOf(folder),
      createPyodideModule: runtime.default,
      env: ENVIRONMENT,
    };
    loadPyodide(options).then(resolve, reject);
  });
  for (const name of ["make24", "tables"]) {
    const archive = files[`${BUILD.release}/${name}.zip`];
    if (archive) pyodide.unpackArchive(archive, "zip");
  }
  const routes = pyodide.pyimport("make24.web.page.routes");
  postMessage({ isReady: true });
  return routes;
}

async function replyTo({ route, body, language }) {
  const reply = JSON.parse((await python).answer(route, body, language));
  return reply.content?.template ? { content: await typeset(reply.content) } : reply;
}

self.onmessage = ({ data }) =>
  data.route && replyTo(data).then((reply) => postMessage({ reply }), report);
