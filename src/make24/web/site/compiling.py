"""Runs inside Pyodide while the site is built. See bytecode.py."""

import marshal
import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_SOURCE, _UNPACKED = "/build/source.zip", "/package"
_FOR_PLAYING = (
    "make24.web.page.playing",
    "make24.web.page.solving",
    # These are imported only when they are first used.
    "make24.engine.search.construction",
    "copy",
    "encodings.ascii",
    "encodings.cp437",
    "encodings.latin_1",
    "locale",
)
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # a .pyc that is never compared with its source
_AS_WRITTEN, _WITHOUT_DOCSTRINGS = 0, 2


def main() -> None:
    with ZipFile(_SOURCE) as package:
        package.extractall(_UNPACKED)
        names = set(package.namelist())
    library = next(path for path in sys.path if path.endswith(".zip"))
    sys.path.insert(0, _UNPACKED)
    routes = import_module("make24.web.page.routes")
    for name in _FOR_PLAYING:
        import_module(name)
    routes.answer("act", '{"action": {"do": "daily", "today": "2027-01-01"}}', "zh-Hans")
    data = {name for name in names if name.startswith(("make24/engine/", "make24/locale/"))}
    first_package = _imported(_UNPACKED) | {name for name in data if not name.endswith(".py")}
    first_library = _imported(library)

    import_module("_strptime")
    for name, route in routes.ROUTES.items():
        if route.kind in ("play", "search", "book"):
            routes.handler_of(name)
    _compile(_SOURCE, first_package, "make24.zip", _AS_WRITTEN)
    _compile(_SOURCE, names - first_package, "more.zip", _AS_WRITTEN)
    _compile(library, first_library, "library.zip", _WITHOUT_DOCSTRINGS)
    _compile(library, _imported(library) - first_library, "more-library.zip", _WITHOUT_DOCSTRINGS)


def _imported(root: str) -> set[str]:
    """The files that have been imported from there. A frozen module has none."""
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    files = (spec.origin for spec in specs if spec and spec.origin)
    return {file.removeprefix(f"{root}/") for file in files if file.startswith(f"{root}/")}


def _compile(archive: str, names: Iterable[str], output: str, optimize: int) -> None:
    with ZipFile(archive) as sources, ZipFile(f"/build/{output}", "w") as compiled:
        for name in sorted(names):
            content = sources.read(name)
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
                name, content = f"{name}c", MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
            compiled.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)
