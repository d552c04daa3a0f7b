"""The site's pages. The first brings its first screen in few round trips of a slow line."""

import posixpath
import re

from make24.web.page import POLICY
from make24.web.site.hashes import hash_of

_CHARSET = '<meta charset="utf-8">'
_CHECK = '  <script src="static/core/check.js" defer></script>\n'
_STYLE = re.compile(r'  <link rel="stylesheet" href="static/([^"]+)">\n')
_IMPORT = re.compile(r'from "(\.[^"]+)";')
# These screens show something before Python has loaded.
_FIRST_SCREENS = {
    "learn": "learn/learn.js",
    "solve": "solve/solve.js",
    "play": "play/practice.js",
    "set": "play/sets.js",
}
_DATA = ("words.json", "answers.json", "lessons.json")


def joined_styles(page: str, files: dict[str, bytes]) -> dict[str, bytes]:
    """The files, with one sheet of styles in place of the page's several."""
    names = _STYLE.findall(page)
    others = {name: content for name, content in files.items() if name not in names}
    return others | {"styles.css": b"".join(files[name] for name in names)}


def index_page(page: str, script: str, check: str, files: dict[str, bytes]) -> str:
    """With both scripts in it, for when no other file comes. Its files are still under static/."""
    shared = _with_imports("core/main.js", files)
    screens = " ".join(
        f'data-{screen}="{_addresses(_with_imports(name, files), without=shared)}"'
        for screen, name in _FIRST_SCREENS.items()
    )
    hashes = " ".join(f"'{hash_of(each.encode())}'" for each in (script, check))
    scripts = f"script-src 'self' 'wasm-unsafe-eval' {hashes}"
    policy = POLICY.replace("script-src 'self'", scripts).replace(
        "connect-src 'self'", "connect-src 'self' blob:"
    )
    head = [
        _CHARSET,
        _policy_tag(f"{policy}; worker-src 'self'; manifest-src 'self'"),
        f'<script data-hashes="static/hashes.json" {screens}>{script}</script>',
        '<meta name="referrer" content="no-referrer">',
        '<meta name="theme-color" content="#14613f">',
        '<link rel="manifest" href="manifest.json">',
        '<link rel="apple-touch-icon" href="static/icon-192.png">',
        '<link rel="stylesheet" href="static/styles.css">',
        *(f'<link rel="preload" as="fetch" crossorigin href="static/{name}">' for name in _DATA),
        *(f'<link rel="modulepreload" href="static/{name}">' for name in shared),
    ]
    page = page.replace(_CHECK, "").replace("</body>", f"  <script>{check}</script>\n</body>")
    return _STYLE.sub("", page).replace(_CHARSET, "\n  ".join(head))


def missing_page(page: str, script: str) -> str:
    """It may be shown at any address, so it names no other file."""
    (style,) = re.findall("<style>(.*)</style>", page, re.DOTALL)
    policy = (
        f"default-src 'none'; script-src '{hash_of(script.encode())}'; "
        f"style-src '{hash_of(style.encode())}'; connect-src 'self'; base-uri 'none'"
    )
    page = page.replace(_CHARSET, f"{_CHARSET}\n  {_policy_tag(policy)}")
    return page.replace("</body>", f'  <script type="module">{script}</script>\n</body>')


def _policy_tag(policy: str) -> str:
    return f'<meta http-equiv="Content-Security-Policy" content="{policy}">'


def _addresses(names: list[str], without: list[str]) -> str:
    return " ".join(f"static/{name}" for name in names if name not in without)


def _with_imports(script: str, files: dict[str, bytes]) -> list[str]:
    """The browser would find each import only after a round trip."""
    names = [script]
    for name in names:
        relative = _IMPORT.findall(files.get(name, b"").decode())
        imported = [posixpath.normpath(f"{name}/../{each}") for each in relative]
        names += [each for each in dict.fromkeys(imported) if each not in names]
    return names
