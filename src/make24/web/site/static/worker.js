// Runs the package on Pyodide, and answers one request at a time.

import BUILD from "./build.js";
import { addressOf, importAll, nextFiles } from "./supplies.js";
import { typeset } from "./typesetting.js";

const ENVIRONMENT = { PYTHONDONTWRITEBYTECODE: "1" };

// Adds to the library that Python has started with, since a package cannot span two archives.
const EXTEND_LIBRARY = `
import sys, zipfile
library = next(path for path in sys.path if path.endswith(".zip"))
with zipfile.ZipFile("/more.zip") as more, zipfile.ZipFile(library, "a") as archive:
    for name in more.namelist():
        archive.writestr(name, more.read(name))
# importlib.invalidate_caches() would import importlib.metadata, which is not there.
for finder in filter(None, sys.path_importer_cache.values()):
    finder.invalidate_caches()
`;

function report(error, word) {
  console.warn(error);
  postMessage({ failure: error.name === "CompileError" ? "tooOld" : word });
}

let hasMore = false;
const python = boot();
// Whatever else kept Python from starting, the page starts it again.
python.catch((error) => report(error, "loadFailed"));

function unpack(pyodide, files) {
  for (const name of ["make24", "more", "tables"]) {
    const archive = files[`${BUILD.release}/${name}.zip`];
    if (archive) pyodide.unpackArchive(archive, "zip");
  }
  hasMore = `${BUILD.release}/more.zip` in files;
}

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
  unpack(pyodide, files);
  const routes = pyodide.pyimport("make24.web.page.routes");
  postMessage({ isReady: true });
  return { pyodide, routes };
}

async function loadMore(pyodide) {
  postMessage({ needs: ["more"] });
  const files = await nextFiles();
  unpack(pyodide, files);
  pyodide.FS.writeFile("/more.zip", files[`${BUILD.release}/more-library.zip`]);
  pyodide.runPython(EXTEND_LIBRARY);
  postMessage({ isReady: true });
}

// Python starts with only what playing needs. A route stores nothing, so it can be run again.
async function answer({ pyodide, routes }, { route, body, language }) {
  try {
    return routes.answer(route, body, language);
  } catch (error) {
    if (hasMore || !["ModuleNotFoundError", "ImportError"].includes(error.type)) throw error;
    await loadMore(pyodide);
    return routes.answer(route, body, language);
  }
}

async function replyTo(request) {
  const started = await python.catch(() => null);
  if (!started) return;
  try {
    const reply = JSON.parse(await answer(started, request));
    const sheet = reply.content?.template && { content: await typeset(reply.content) };
    postMessage({ reply: sheet || reply });
  } catch (error) {
    report(error, error.name === "PythonError" ? "failed" : "loadFailed");
  }
}

self.onmessage = ({ data }) => data.route && replyTo(data);
