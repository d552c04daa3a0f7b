"""The hashes with which a browser checks that a file is the one that was published."""

from base64 import b64encode
from hashlib import sha256

_LARGE = (".wasm", ".zip", ".typ", ".ttf", ".otf", "-lock.json")


def hash_of(content: bytes) -> str:
    """As subresource integrity and a content security policy write it."""
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"


def hashes_of(files: dict[str, bytes]) -> dict[str, str]:
    return {path: hash_of(content) for path, content in files.items()}


def large_files(files: dict[str, bytes]) -> dict[str, dict[str, object]]:
    """Those that loading.js downloads, and hands to a worker."""
    return {
        path: {"size": len(content), "hash": hash_of(content)}
        for path, content in files.items()
        if path.endswith(_LARGE)
    }


def loaded_by_the_browser(files: dict[str, bytes]) -> dict[str, bytes]:
    """Those that the page needs and cannot check as they come. repair.js checks them."""
    return {p: c for p, c in files.items() if p.endswith((".js", ".css", "/words.json"))}
