"""A player as a link or a file, which take her to another device.

The link is packed as a result link is. It leaves out whatever would not fit a QR code.
"""

import base64
import json
import re
import zlib
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.notation.names import read_name
from make24.language import _
from make24.play.player import saved
from make24.play.player.log import MOST_DAYS, record_of
from make24.play.player.saved import Progress, read_progress
from make24.play.sets.attempts import from_base32

LINK_VERSION = FILE_VERSION = 1
MOST_IDS = 6
_FORMAT = "make24 player"
_MOST_BYTES, _MOST_ESCAPES = 100_000, 4
_IN_LINK = (
    "language", "theme", "muted", "is_introduced", "sums", "table", "settings", "score", "logs",
    "bests", "calendar", "dailies", "path",
)  # fmt: skip
_LINK = re.compile(r"(?:^|player\?)v=(\d{1,9})&(?:amp;|#0?38;)*d=([A-Z2-7]*)", re.IGNORECASE)
# What mail and chat programs put into a long link: line breaks, quote marks and hyphens.
_BREAKS = re.compile(r"[\s>\-\u00ad\u200b-\u200d\u2060\ufeff]")


@dataclass
class Player:
    """Her `items` are named as in the page's table of what is stored, as in "attempt.HASH"."""

    name: str = ""
    items: dict[str, Any] = field(default_factory=dict)

    @property
    def ids(self) -> list[str]:
        """She has more than one after two players were merged."""
        ids = self.items.get("ids")
        given = ids if isinstance(ids, list) else []
        return [each for each in given if isinstance(each, str) and len(each) <= 16][:MOST_IDS]

    @property
    def is_newer(self) -> bool:
        stored = self.items.get("progress")
        version = stored.get("version") if isinstance(stored, dict) else None
        return isinstance(version, int) and version > saved.VERSION

    def progress(self, budget: Budget) -> tuple[Progress, str]:
        """With the notice of any damage."""
        if self.is_newer:
            raise InputError(_("This player's progress needs a newer version of make24."))
        return read_progress(self.items.get("progress"), budget)


def link_of(player: Player, budget: Budget) -> str:
    whole = player.progress(budget)[0]
    since = min(list(record_of(whole.logs).days)[-MOST_DAYS:], default="")
    whole.logs = {device: log.summed(since=since) for device, log in whole.logs.items()}
    stored, usual = whole.stored(), Progress().stored()
    stored["path"] |= {"recent": [], "test": 0, "test_wins": 0}
    stored["settings"] = {
        name: value
        for name, value in stored["settings"].items()
        if value != usual["settings"][name]
    }
    progress = {name: stored[name] for name in ("version", *_IN_LINK)}
    text = json.dumps(
        [read_name(player.name), player.ids, progress], ensure_ascii=False, separators=(",", ":")
    )
    return f"v={LINK_VERSION}&d={_base32(zlib.compress(text.encode(errors='replace'), 9))}"


def _base32(packed: bytes) -> str:
    return base64.b32encode(packed).decode().rstrip("=")


def file_of(player: Player, budget: Budget) -> str:
    items = player.items | {"progress": player.progress(budget)[0].stored()}
    name = read_name(player.name)
    return json.dumps({"format": _FORMAT, "version": FILE_VERSION, "name": name, "items": items})


def read_player(text: str, budget: Budget) -> Player:
    """From her file, her link, or a message that holds the link. Nothing damaged is mended."""
    text = text.lstrip("\ufeff").strip()
    is_file = text.startswith("{")
    try:
        player = _read_file(text) if is_file else _read_link(text)
        if "progress" in player.items and not player.progress(budget)[1]:
            return player
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, RecursionError, zlib.error):
        pass
    if is_file:
        raise InputError(_("This is not a player's file, or it is damaged. Nothing was changed."))
    raise InputError(
        _("This is not a player's whole link. It may be cut short or damaged. Nothing was changed.")
    )


def _read_file(text: str) -> Player:
    content = json.loads(text, parse_constant=int)  # which refuses NaN
    if content["format"] != _FORMAT or content["version"] < FILE_VERSION:
        raise ValueError
    if content["version"] > FILE_VERSION:
        raise InputError(_("This player's progress needs a newer version of make24."))
    return Player(read_name(content["name"]), dict(content["items"]))


def _read_link(text: str) -> Player:
    text = text[:_MOST_BYTES]
    for _escape in range(_MOST_ESCAPES):
        text = unquote(text)
    found = _LINK.search(_BREAKS.sub("", text))
    if not found or int(found[1]) < LINK_VERSION:
        raise ValueError
    if int(found[1]) > LINK_VERSION:
        raise InputError(_("This link needs a newer version of make24."))
    # Words after the link may have run into it, but zlib knows where its data ends.
    letters, unpacker = found[2].upper(), zlib.decompressobj()
    packed = from_base32(letters)
    name, ids, progress = json.loads(unpacker.decompress(packed, _MOST_BYTES), parse_constant=int)
    used = packed[: len(packed) - len(unpacker.unused_data)]
    if not (unpacker.eof and letters.startswith(_base32(used)) and isinstance(progress, dict)):
        raise ValueError
    return Player(read_name(name), {"progress": progress, "ids": ids})
