"""Runs inside Pyodide while the site is built. See bytecode.py."""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# Python imports these only when they are first used.
_LAZY = ("_strptime", "copy", "encodings.ascii", "encodings.cp437", "encodings.latin_1", "locale")
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # a .pyc that is never compared with its source


def main() -> None:
    source = "/build/source.zip"
    with ZipFile(source) as package:
        package.extractall("/package")
        names = package.namelist()
    sys.path.insert(0, "/package")
    routes = import_module("make24.web.page.routes")
    playing = [r.module for r in routes.ROUTES.values() if r.kind in ("play", "search", "book")]
    for name in (
        *_LAZY,
        "make24.engine.search.construction",
        *(f"make24.web.page.{m}" for m in playing),
    ):
        import_module(name)
    routes.answer("act", '{"action": {"do": "daily", "today": "2027-01-01"}}', "zh-Hans")
    library = next(path for path in sys.path if path.endswith(".zip"))
    files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    used = {file.removeprefix(f"{library}/") for file in files if file.startswith(library)}
    _compile(library, sorted(used), "/build/library.zip")
    _compile(source, names, "/build/make24.zip")


def _compile(archive: str, names: list[str], output: str) -> None:
    with ZipFile(archive) as sources, ZipFile(output, "w") as compiled:
        for name in names:
            content = sources.read(name)
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = f"{name}c", MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
            compiled.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)
