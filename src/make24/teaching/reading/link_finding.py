"""Result links in other people's messages.

Mail and chat wrap a link in ways that have no end. So this looks only for `d=` and the Base32
letters after it, and zlib says where they stop and whether they are whole.
"""

import html
import io
import re
import zlib
from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import unquote
from zipfile import ZipFile

from make24.play.sets.attempts import from_base32

MOST_BYTES = 20 << 20  # of a chat, and of all that an archive unpacks to
_MOST_DEPTH, _MOST_ESCAPES = 3, 3
_MOST_UNPACKED = 500_000
_LINK_HEAD = 40  # characters from "result?" to the letters, at most

# A mail filter may write a sign as its code, after a mark of its own.
_EQUALS = r"(?:=(?:3d)?|[-*]3d)"
_MARKER = re.compile(r"result(?<=[#3*]result)(?:\?|[-*%](?:25)*3f)")
# zlib's header makes the first letters PA to PD.
_LETTERS = re.compile(rf"d(?<![a-z]d){_EQUALS}(p[a-d][a-z2-7]{{8,}})")
_VERSION = re.compile(rf"v{_EQUALS}(\d+?)(?:\W26|\W)*$")
_MAIL_HEADER = re.compile(rb"^(?:content-transfer-encoding|mime-version): ", re.I | re.M)
_JSON_ESCAPE = re.compile(r"\\u00([0-7][0-9a-fA-F])|\\[nr]")
# Tags that hold no link, quote marks, spaces and invisible characters.
_FILLING = re.compile(
    r"</?[a-zA-Z:]{1,20}(?: [^<>?]{0,200})?/?>|[\s>|\\\u00ad\u200b-\u200f\u2060]+"
)
_MEDIA = re.compile(r"\.(jpe?g|png|gif|webp|heic|mp[34]|m4a|mov|opus|ogg)$", re.I)


class FoundLink(NamedTuple):
    line: int
    before: str  # the words that lead up to a damaged link, such as who sent it
    link: str


def link_text(content: bytes) -> str:
    """The text of a message, or of everything in an archive, a workbook or a mail."""
    parts, room = [content], MOST_BYTES
    for _depth in range(_MOST_DEPTH):
        opened = []
        for part in parts:
            inside = _parts_of(part, room)
            room -= sum(map(len, inside))
            opened += inside or [part]
        parts = opened
    # A link is ASCII, so without zero bytes it reads the same in every encoding, and in a binary
    # file. No encoding need be known, and so any file can be searched without the text extra.
    return b"\n".join(parts).replace(b"\0", b"").decode(errors="ignore")


def _parts_of(content: bytes, room: int) -> list[bytes]:
    """There are none in plain text, or in a container that is damaged or too large."""
    with suppress(Exception):  # neither library has one error for damage
        if content.startswith(b"PK\3\4"):
            with ZipFile(io.BytesIO(content)) as archive:
                members = [each for each in archive.infolist() if not _MEDIA.search(each.filename)]
                fits = sum(each.file_size for each in members) <= room
                return list(map(archive.read, members)) if fits else []
        if _MAIL_HEADER.search(content[:50_000]):
            return list(_mail_parts(content))
    return []


def _mail_parts(content: bytes) -> Iterator[bytes]:
    from email import message_from_bytes

    # The parser finds no headers unless one comes first.
    for mail in re.split(rb"\A\W+|\n(?=From \S+ )", content):
        for part in message_from_bytes(mail).walk():
            yield str(part.get("subject", "")).encode(errors="ignore")
            if isinstance(payload := part.get_payload(decode=True), bytes):
                yield payload


def has_hand_ins(text: str) -> bool:
    text = text.lower()
    return bool(_MARKER.search(text)) or "&d=pdn" in text or "%26d%3dpdn" in text


def links_in(text: str) -> list[FoundLink]:
    """Whatever looks like a result link, in order. One that is not whole is given too."""
    lines = text.split("\n")
    plain = list(map(cache(_plain), lines))
    joined, ends = "".join(plain), list(accumulate(map(len, plain)))
    places, whole = dict[int, str](), list[str]()
    for match in _LETTERS.finditer(joined):
        version = _VERSION.search(joined[max(match.start() - _LINK_HEAD, 0) : match.start()])
        letters = _whole_letters(match[1])
        places[match.start()] = f"v={version[1] if version else 1}&d={letters or match[1]}"
        if letters:
            whole.append(places[match.start()])
    starts = list(places)
    for marker in _MARKER.finditer(joined):
        following = bisect(starts, marker.start())
        if following == len(starts) or starts[following] > marker.end() + _LINK_HEAD:
            version = re.match(r"v=(\d+)&", joined[marker.end() : marker.end() + _LINK_HEAD])
            places[marker.start()] = f"v={version[1] if version else 1}&d="
    found, known = [], set(whole)
    for start, link in sorted(places.items()):
        line = bisect(ends, start)
        if link in known:
            found.append(FoundLink(line + 1, "", link))
        elif not _is_shortened(link, joined, start, found):
            found.append(FoundLink(line + 1, _lead(lines[line], start - ends[line]), link))
    return found


def _is_shortened(link: str, joined: str, start: int, found: list[FoundLink]) -> bool:
    """A mail may show the start of the link just before it, with dots for the rest."""
    end = start + len(link.partition("&")[2])
    is_dotted = joined.startswith(("…", "..."), end)
    return is_dotted and bool(found) and found[-1].link.startswith(link)


def _lead(line: str, from_end: int) -> str:
    """About the words before a link that starts `from_end`, a negative count, in its line."""
    lead = line[:from_end][-500:]
    return (lead.rpartition("http")[0] if "http" in lead else lead.partition("#")[0]).strip()[-40:]


def _plain(line: str) -> str:
    """Without escapes and filling, and in lower case."""
    line = _JSON_ESCAPE.sub(lambda match: chr(int(match[1], 16)) if match[1] else "", line)
    for _escape in range(_MOST_ESCAPES):
        line = html.unescape(unquote(line)) if re.search(r"%|&#|&\w+;", line) else line
    line = _FILLING.sub("", line)
    # Quoted-printable mail ends a broken line with an equals sign.
    return (line if line.endswith("d=") else line.removesuffix("=")).lower()


def _whole_letters(letters: str) -> str:
    """Those that zlib takes for one whole stream, without any words that follow."""
    letters = letters[:_MOST_UNPACKED]
    packed = from_base32(letters)
    unpacker = zlib.decompressobj()
    with suppress(zlib.error):
        unpacker.decompress(packed, _MOST_UNPACKED)
    count = -(-(len(packed) - len(unpacker.unused_data)) * 8 // 5)
    return letters[:count] if unpacker.eof and count <= len(letters) else ""
