"""The page's scripts and styles, at addresses that change when any of them does.

So a browser keeps them without asking again, and an upgrade never mixes old and new scripts.
"""

import hashlib
import mimetypes
from pathlib import Path

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from make24.web.page import STATIC

# Some Windows registries call scripts plain text, and browsers then refuse to run them.
mimetypes.add_type("text/javascript", ".js")


def _digest() -> str:
    paths = sorted(path for path in STATIC.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(map(Path.read_bytes, paths))).hexdigest()[:12]


FOLDER = f"static/{_digest()}"
INDEX = (STATIC / "index.html").read_bytes().replace(b'"static/', f'"{FOLDER}/'.encode())


class PageFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response
