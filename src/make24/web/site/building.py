"""The site's files. docs/site.md describes how they are loaded and replaced.

All but the few at the top are in folders whose content never changes under one name.
"""

import hashlib
import io
import json
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from make24.web.page import STATIC
from make24.web.page.config import config
from make24.web.page.precomputed import PRECOMPUTED
from make24.web.site.bytecode import compile_python
from make24.web.site.index import index_page, joined_styles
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
    page, service = own.pop("index.html").decode(), own.pop("service.js").decode()
    own = joined_styles(page, own)
    library, package = compile_python(
        runtimes["python"], _zip(_package() | _libraries(_FOR_PLAYING))
    )
    own |= {
        "words.json": _json(config()),
        **{f"{name}.json": _json(work()) for name, work in PRECOMPUTED.items()},
        "make24.zip": package,
        "library.zip": library,
    }
    # A teacher's jobs import far more, so their worker gets the whole standard library.
    whole = f"{RUNTIMES['python'].folder}/python_stdlib.zip"
    whole_library = {whole: runtimes["python"].pop(whole)}
    template = _files(_PACKAGE / "teaching/paper", ".typ", ".ttf", ".otf")
    tables = {"tables.zip": _zip(_libraries(LIBRARIES))}
    named = {"page": page.encode(), "service": service.encode(), "pins": repr(RUNTIMES).encode()}
    release = f"release-{_digest(own | template | tables | named)}"

    def within(files: Files) -> Files:
        return {f"{release}/{name}": content for name, content in files.items()}

    parts = {
        "play": within(own) | runtimes["python"] | runtimes["database"],
        "tables": within(tables) | whole_library,
        "typesetting": within(template) | runtimes["compiler"] | runtimes["renderer"],
        "scanning": runtimes["scanner"],
    }
    build = {
        "release": release,
        "runtimes": {role: runtime.folder for role, runtime in RUNTIMES.items()},
        "parts": {name: {path: len(c) for path, c in part.items()} for name, part in parts.items()},
    }
    index = index_page(page, release, own).encode()
    return {
        **{path: content for part in parts.values() for path, content in part.items()},
        **within(
            {"build.js": f"export default {json.dumps(build)};\n".encode(), "page.txt": index}
        ),
        **{f"licences/{name}": text for name, text in _licences().items()},
        "manifest.json": _manifest(release),
        "index.html": index,
        "service.js": f"const BUILD = {json.dumps(build)};\n\n{service}".encode(),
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
