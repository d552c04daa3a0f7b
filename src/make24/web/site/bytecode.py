"""Python's bytecode for the static site. To compile it is most of what a visitor would wait for.

Bytecode belongs to one version of Python, so the site's own Pyodide compiles it, under Node.
"""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from make24.engine.model.errors import InputError, printable_text

FIRST_ARCHIVES, LATER_ARCHIVES = ("make24.zip", "library.zip"), ("more.zip", "more-library.zip")

_SECONDS = 600
_HERE = Path(__file__).parent
# Runs compiling.py in a folder that holds Pyodide and the package's source.
_LOADER = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";
// Without the columns of each instruction, which only a traceback would show, bytecode is smaller.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const options = { indexURL: process.cwd(), createPyodideModule, env };
const pyodide = await loadPyodide(options);
pyodide.mountNodeFS("/build", process.cwd());
pyodide.runPython(readFileSync("compiling.py", "utf8") + "\\nmain()");
"""


def compile_python(runtime: dict[str, bytes], package: bytes) -> dict[str, bytes]:
    """Zip files of the package and of Python's library: what playing needs, and the rest."""
    node = shutil.which("node")
    if node is None:
        raise InputError("This needs Node.js, to compile the site's Python.")
    with TemporaryDirectory() as name:
        folder = Path(name)
        files = {Path(path).name: content for path, content in runtime.items()}
        files |= {"source.zip": package, "compiling.py": (_HERE / "compiling.py").read_bytes()}
        files |= {"build.js": _LOADER.encode(), "package.json": b'{"type": "module"}'}
        for file, content in files.items():
            (folder / file).write_bytes(content)
        run = subprocess.run(
            [node, "build.js"],
            cwd=folder,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_SECONDS,
        )
        if run.returncode:
            cause = printable_text(" ".join(run.stderr.split())[-200:])
            raise InputError(f"Node.js could not run Pyodide: {cause}")
        return {file: (folder / file).read_bytes() for file in (*FIRST_ARCHIVES, *LATER_ARCHIVES)}
