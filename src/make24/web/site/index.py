"""The site's first page, made so that a slow line brings the first screen in few round trips."""

import posixpath
import re

from make24.web.page import POLICY

_POLICY = f"{POLICY}; worker-src 'self'; manifest-src 'self'".replace(
    "script-src 'self'", "script-src 'self' 'wasm-unsafe-eval'"
)
_STYLE = re.compile(r'  <link rel="stylesheet" href="static/([^"]+)">\n')
_IMPORT = re.compile(r'from "(\.[^"]+)";')
# These screens show something before Python has loaded.
_FIRST_SCRIPTS = (
    "core/main.js",
    "learn/learn.js",
    "solve/solve.js",
    "play/practice.js",
    "play/sets.js",
)
_DATA = ("words.json", "answers.json", "lessons.json")


def joined_styles(page: str, files: dict[str, bytes]) -> dict[str, bytes]:
    """The files, with one sheet of styles in place of the page's several."""
    names = _STYLE.findall(page)
    others = {name: content for name, content in files.items() if name not in names}
    return others | {"styles.css": b"".join(files[name] for name in names)}


def index_page(page: str, release: str, files: dict[str, bytes]) -> str:
    head = [
        '<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="referrer" content="no-referrer">',
        '<meta name="theme-color" content="#14613f">',
        '<link rel="manifest" href="manifest.json">',
        '<link rel="apple-touch-icon" href="static/icon-192.png">',
        '<link rel="stylesheet" href="static/styles.css">',
        *(f'<link rel="preload" as="fetch" crossorigin href="static/{name}">' for name in _DATA),
        *(f'<link rel="modulepreload" href="static/{name}">' for name in _first_scripts(files)),
    ]
    page = _STYLE.sub("", page).replace(head[0], "\n  ".join(head))
    return page.replace('="static/', f'="{release}/')


def _first_scripts(files: dict[str, bytes]) -> list[str]:
    """With all that they import. The browser would find each only after a round trip."""
    names = list(_FIRST_SCRIPTS)
    for name in names:
        relative = _IMPORT.findall(files.get(name, b"").decode())
        imported = [posixpath.normpath(f"{name}/../{each}") for each in relative]
        names += [each for each in imported if each not in names]
    return names
