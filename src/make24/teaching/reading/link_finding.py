"""Result links in other people's messages.

Mail and chat wrap a link in ways that have no end. So this looks only for `d=` and the Base32
letters after it, and zlib says where they stop and whether they are whole.
"""

import html
import re
import zlib
from array import array
from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import accumulate, islice
from typing import NamedTuple
from urllib.parse import unquote

from make24.engine.model.errors import InputError
from make24.play.sets.attempts import from_base32
from make24.teaching.reading.unpacking import too_large_to_search, unpack

MOST_DAMAGED = 100  # links that are named one by one
_MOST_ESCAPES = 3
_MOST_UNPACKED = 500_000
_LINK_HEAD = 40  # characters from "result?" to the letters, at most

# A mail filter may write a sign as its code, after a mark of its own.
_EQUALS = r"(?:=(?:3d)?|[-*]3d)"
# Markdown has "**result?**" too, so a bare question mark needs an address before it or v= after it.
_MARKER = re.compile(
    r"result(?<=[#3*]result)"
    r"(?:[-*%](?:25)*3f|\?(?:(?=[vd][-=*%]|v$)|(?<=/#result\?)|(?<=html#result\?)|(?<=%23result\?)))"
)
# zlib's header makes the first letters PA to PD.
_LETTERS = re.compile(rf"d(?<![a-z]d){_EQUALS}(p[a-d][a-z2-7]{{8,}})")
_VERSION = re.compile(rf"v{_EQUALS}(\d+?)(?:\W26|\W)*$")
# No character has so long a code, and `html` fails on one of thousands of digits.
_LONG_CODE = re.compile(r"&#\d{20,};?")
_JSON_ESCAPE = re.compile(r"\\u00([0-7][0-9a-fA-F])|\\[nr]")
# Tags that hold no link, quote marks, spaces and invisible characters.
_FILLING = re.compile(
    r"</?[a-zA-Z:]{1,20}(?: [^<>?]{0,200})?/?>|[\s>|\\\u00ad\u200b-\u200f\u2060]+"
)


class FoundLink(NamedTuple):
    line: int
    before: str  # the words that lead up to a damaged link, such as who sent it
    link: str


def link_text(content: bytes) -> str:
    """The text in which to look for links. Raises InputError past a limit."""
    text, _unread, is_whole = unpack(content)
    if not is_whole:
        raise InputError(too_large_to_search("…"))
    return text


def has_hand_ins(text: str) -> bool:
    text = text.lower()
    return bool(_MARKER.search(text)) or "&d=pdn" in text or "%26d%3dpdn" in text


def links_in(text: str) -> list[FoundLink]:
    """Whatever looks like a result link, in order.

    Those that are not whole are given too, up to one more than MOST_DAMAGED.
    """
    lines = text.split("\n")
    plain = list(map(cache(_plain), lines))
    joined, ends = "".join(plain), array("q", accumulate(map(len, plain)))
    places, whole = _links_with_letters(joined)
    places |= islice(_links_without_letters(joined, list(places)), MOST_DAMAGED + 1)
    found, damaged = [], 0
    for start, link in sorted(places.items()):
        line = bisect(ends, start)
        if link in whole:
            found.append(FoundLink(line + 1, "", link))
        elif damaged <= MOST_DAMAGED and not _is_shortened(link, joined, start, found):
            damaged += 1
            found.append(FoundLink(line + 1, _lead(lines[line], start - ends[line]), link))
    return found


def _links_with_letters(joined: str) -> tuple[dict[int, str], set[str]]:
    """Each by its place, and those that are whole."""
    places, whole, whole_letters = dict[int, str](), set[str](), cache(_whole_letters)
    for match in _LETTERS.finditer(joined):
        version = _VERSION.search(joined[max(match.start() - _LINK_HEAD, 0) : match.start()])
        letters = whole_letters(match[1])
        places[match.start()] = f"v={version[1] if version else 1}&d={letters or match[1]}"
        if letters:
            whole.add(places[match.start()])
    return places, whole


def _links_without_letters(joined: str, starts: list[int]) -> Iterator[tuple[int, str]]:
    for marker in _MARKER.finditer(joined):
        following = bisect(starts, marker.start())
        if following == len(starts) or starts[following] > marker.end() + _LINK_HEAD:
            version = re.match(r"v=(\d+)&", joined[marker.end() : marker.end() + _LINK_HEAD])
            yield marker.start(), f"v={version[1] if version else 1}&d="


def _is_shortened(link: str, joined: str, start: int, found: list[FoundLink]) -> bool:
    """A mail may show the start of the link just before it, with dots for the rest."""
    end = start + len(link.partition("&")[2])
    is_dotted = joined.startswith(("…", "..."), end)
    return is_dotted and bool(found) and found[-1].link.startswith(link)


def _lead(line: str, from_end: int) -> str:
    """About the words before a link that starts `from_end`, a negative count, in its line."""
    lead = line[from_end - 500 : from_end]
    return (lead.rpartition("http")[0] if "http" in lead else lead.partition("#")[0]).strip()[-40:]


def _plain(line: str) -> str:
    """Without escapes and filling, and in lower case."""
    line = _JSON_ESCAPE.sub(lambda match: chr(int(match[1], 16)) if match[1] else "", line)
    for _escape in range(_MOST_ESCAPES):
        if re.search(r"%|&#|&\w+;", line):
            line = html.unescape(_LONG_CODE.sub("\ufffd", unquote(line)))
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
