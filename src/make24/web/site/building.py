"""The site's files. docs/site.md describes how they are loaded and replaced.

All but the few at the top are in folders whose content never changes under one name.
"""

import hashlib
import io
import json
import re
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from make24.web.page import STATIC
from make24.web.page.config import config
from make24.web.site.bytecode import LATER_ARCHIVES, compile_python
from make24.web.site.hashes import hashes_of, large_files, loaded_by_the_browser
from make24.web.site.index import index_page, joined_styles, missing_page
from make24.web.site.newcomers import for_newcomers
from make24.web.site.precomputed import PRECOMPUTED
from make24.web.site.runtimes import RUNTIMES, fetch_runtime

Files = dict[str, bytes]

# What Worksheet and Mark import. Each runs as pure Python.
LIBRARIES = ("chardet", "et_xmlfile", "openpyxl", "pypdf", "xlsxwriter")
_FOR_PLAYING = ("segno",)

_HERE = Path(__file__).parent
_PACKAGE = _HERE.parent.parent
_SERVER_SIDE = ("cli/", "web/server/", "web/site/", "research/")


def site_files() -> Files:
    """In the order in which to publish them: the page and its service worker come last."""
    runtimes = {role: fetch_runtime(runtime) for role, runtime in RUNTIMES.items()}
    own = _files(STATIC) | _files(_HERE / "static")

    def text(name: str) -> str:
        # A browser reads any line ending in a page as a line feed, before it checks a hash.
        return own.pop(name).decode().replace("\r\n", "\n")

    page, service = text("index.html"), text("service.js")
    script = text("preloading.js") + text("repair.js")
    check = text("core/check.js")
    missing = missing_page(text("404.html"), text("404.js"))
    own = joined_styles(page, own)
    page = index_page(page, script, check, own)
    data = {name: _json(work()) for name, work in PRECOMPUTED.items()}
    data |= {f"newcomer.{language}": _json(each) for language, each in for_newcomers().items()}
    archives = compile_python(runtimes["python"], _zip(_package() | _libraries(_FOR_PLAYING)))
    more = {name: archives.pop(name) for name in LATER_ARCHIVES}
    own |= {"words.json": _json(config())} | {f"{n}.json": c for n, c in data.items()} | archives
    # A teacher's jobs import far more, so their worker gets the whole standard library.
    whole = f"{RUNTIMES['python'].folder}/python_stdlib.zip"
    whole_library = {whole: runtimes["python"].pop(whole)}
    template = _files(_PACKAGE / "teaching/paper", ".typ", ".ttf", ".otf")
    tables = {"tables.zip": _zip(_libraries(LIBRARIES))}
    named = {"page": page.encode(), "service": service.encode(), "pins": repr(RUNTIMES).encode()}
    release = f"release-{_digest(own | more | template | tables | named)}"
    index = re.sub('(?<=[" ])static/', f"{release}/", page).encode()

    def within(files: Files) -> Files:
        return {f"{release}/{name}": content for name, content in files.items()}

    parts = {
        "play": within(own | {"page.txt": index}) | runtimes["python"] | runtimes["database"],
        "more": within(more),
        "tables": within(tables) | whole_library,
        "typesetting": within(template) | runtimes["compiler"] | runtimes["renderer"],
        "scanning": runtimes["scanner"],
    }
    build = {
        "release": release,
        "runtimes": {role: runtime.folder for role, runtime in RUNTIMES.items()},
    }
    for_page = build | {
        "parts": {name: large_files(part) for name, part in parts.items()},
        "data": hashes_of(data),
    }
    parts["play"] |= within({"build.js": f"export default {json.dumps(for_page)};\n".encode()})
    for_service = build | {"parts": {name: hashes_of(part) for name, part in parts.items()}}
    files = {path: content for part in parts.values() for path, content in part.items()}
    return {
        **files,
        **within({"hashes.json": _json(hashes_of(loaded_by_the_browser(files)))}),
        **{f"licences/{name}": text for name, text in _licences().items()},
        "manifest.json": _manifest(release),
        "404.html": missing.encode(),
        "index.html": index,
        "service.js": f"const BUILD = {json.dumps(for_service)};\n\n{service}".encode(),
    }


def _json(content: object) -> bytes:
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()


def _manifest(release: str) -> bytes:
    icons = [
        {"src": f"{release}/icon-{n}.png", "sizes": f"{n}x{n}", "purpose": "any maskable"}
        for n in (192, 512)
    ]
    names = {"name": "make24", "short_name": "make24", "start_url": ".", "scope": "."}
    look = {"display": "standalone", "theme_color": "#14613f", "background_color": "#f6f3ea"}
    return json.dumps(names | look | {"icons": icons}).encode()


def _package() -> Files:
    files = _files(_PACKAGE, ".py", ".json", ".mo", ".txt")
    return {f"make24/{name}": c for name, c in files.items() if not name.startswith(_SERVER_SIDE)}


def _libraries(names: tuple[str, ...]) -> Files:
    files: Files = {}
    for library in names:
        spec = find_spec(library)
        assert spec and spec.origin
        found = _files(Path(spec.origin).parent, ".py", ".bin")
        files |= {f"{library}/{name}": content for name, content in found.items()}
    return files


def _licences() -> Files:
    texts = _files(_HERE / "licences") | {
        "OFL.txt": (_PACKAGE / "teaching/paper/fonts/OFL.txt").read_bytes()
    }
    lines = [f"{r.package} {r.version}, unchanged from npm: {r.licence}" for r in RUNTIMES.values()]
    for name in ("make24", *_FOR_PLAYING, *LIBRARIES):
        installed = distribution(name)
        paths = [path for path in installed.files or () if path.name.upper().startswith("LICEN")]
        texts[f"{name}.txt"] = b"\n".join(path.read_binary() for path in paths)
        lines.append(f"{name} {installed.version}: {name}.txt")
    lines += [
        "The fonts are subsets of Noto: OFL.txt",
        "Pyodide's source: github.com/pyodide/pyodide",
    ]
    return texts | {"README.txt": "\n".join([*lines, ""]).encode()}


def _files(folder: Path, *suffixes: str) -> Files:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and (not suffixes or path.suffix in suffixes)
    }


def _zip(files: Files) -> bytes:
    """With no dates, so that the same source gives the same release."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)
    return packed.getvalue()


def _digest(files: Files) -> str:
    return hashlib.sha256(repr(files).encode()).hexdigest()[:12]
