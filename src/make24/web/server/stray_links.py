"""Where to send a visitor who asks for a page that does not exist."""

import re
from urllib.parse import quote

from starlette.types import Scope

_ESCAPED_HASH = re.compile(r"%(?:25){0,3}23")
_FILE = re.compile(r"\.(?!html?$)[A-Za-z0-9]{1,12}$")
_KEPT = "%?=&+,:/@;"  # as they are, in a link


def way_to_the_game(scope: Scope) -> str:
    """The game's address, with the link mended if it can be. A route or a file gets none.

    The address is relative, since a proxy may serve the game under a path of its own.
    """
    path, query = (
        quote(scope["raw_path"].partition(b"?")[0], _KEPT),
        quote(scope["query_string"], _KEPT),
    )
    page, *escaped = _ESCAPED_HASH.split(path, maxsplit=1)
    if f"{page}/".startswith(("/api/", "/static/")) or (_FILE.search(page) and not escaped):
        return ""
    root = "./" + "../" * (path.count("/") - 1)
    # Some programs drop the # altogether, as in /play?v=1&cards=…
    link = escaped[0] if escaped else page.rpartition("/")[2] if "=" in query else ""
    if not link:
        return root
    return f"{root}#{link}?{query}" if query else f"{root}#{link}"
