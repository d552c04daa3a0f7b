"""The text of a message, or of everything in an archive, a document or a mail, without media."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZipFile

from make24.engine.model.errors import quoted
from make24.language import _

MOST_BYTES = 20 << 20  # of text
MOST_WITH_MEDIA = 200 << 20  # of the mails and inner archives that are read to reach that text
_MOST_PARTS, _MOST_DEPTH = 50_000, 5
_HEAD = 50_000

_ZIP = b"PK\3\4"
_MAIL_HEADER = re.compile(rb"^(?:content-transfer-encoding|mime-version): ", re.I | re.M)
_MAIL_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:From |[\w-]+: )")
_MEDIA_NAME = re.compile(
    r"\.(jpe?g|png|gif|webp|hei[cf]|avif|bmp|tiff?|dng|[ew]mf|tgs|mp[34]|m4[av]|mov|avi|mkv|webm"
    r"|3gp|opus|og[ag]|wav|aac|amr|silk|flac|caf|ttf|o(dt)?tf|woff2?)$",
    re.I,
)
_MEDIA_START = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....(WEBP|WAVE)|\0...ftyp", re.S)
_WEB_PAGE = re.compile(rb"<(?:!doctype html|html|body|img )", re.I)
_INLINE_MEDIA = re.compile(rb"data:(?:image|audio|video)/[\w.+-]{1,30};base64,[\w+/=]*")


class Unpacked(NamedTuple):
    text: str
    unread: list[str]  # the names of parts that are damaged, locked or nested too deep
    is_whole: bool  # if not, it is past a limit, and the text is only its start


class _TooLargeError(Exception):
    pass


def is_media(name: str) -> bool:
    return bool(_MEDIA_NAME.search(name))


def is_mail(path: Path) -> bool:
    """A table may quote a mail in a cell, but does not start with a header."""
    with path.open("rb") as file:
        head = file.read(_HEAD)
    has_header = _MAIL_HEADER.search(head) or b"content-type: " in head.lower()
    return bool(has_header and _MAIL_START.match(head))


def too_large_to_search(name: str) -> str:
    message = _(
        "{name} is too large to search for hand-ins. It may unpack to at most {limit} MB of text, "
        "in {parts} parts, and the mails and documents in it to {media} MB with their pictures. "
        "Split it, and mark each part."
    )
    limits = {"limit": MOST_BYTES >> 20, "parts": _MOST_PARTS, "media": MOST_WITH_MEDIA >> 20}
    return message.format(name=quoted(name), **limits)


def unpack(source: bytes | Path) -> Unpacked:
    reader, is_whole = _Reader(), True
    with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file:
        try:
            reader.read(file, "", 0)
        except _TooLargeError:
            is_whole = False
    # A link is ASCII, so without zero bytes it reads the same in every encoding, and in a binary
    # file. No encoding need be known, and so any file can be searched without the text extra.
    text = b"\n".join(reader.texts).replace(b"\0", b"").decode(errors="ignore")
    return Unpacked(text, reader.unread, is_whole)


class _Reader:
    """All parts share the limits, however they are nested."""

    def __init__(self) -> None:
        self.texts: list[bytes] = []
        self.unread: list[str] = []
        self._text_bytes = self._bytes = self._parts = 0

    def read(self, file: IO[bytes], name: str, depth: int) -> None:
        head = file.read(_HEAD)
        if head.startswith(_ZIP):
            # The outer archive is read in place, so that its media are never touched.
            self._read_zip(io.BytesIO(self._rest(head, file)) if depth else file, name, depth)
        elif _MAIL_HEADER.search(head) and depth < _MOST_DEPTH:
            self._read_mail(self._rest(head, file), name, depth)
        elif not (depth and _MEDIA_START.match(head)):
            # A saved web page holds its pictures as text.
            if _WEB_PAGE.search(head):
                self._keep(_INLINE_MEDIA.sub(b"", self._rest(head, file)))
            else:
                self._keep(head + file.read(MOST_BYTES))

    def _rest(self, head: bytes, file: IO[bytes]) -> bytes:
        pieces = [head]
        while pieces[-1]:
            self._bytes += len(pieces[-1])
            if self._bytes > MOST_WITH_MEDIA:
                raise _TooLargeError
            pieces.append(file.read(1 << 20))
        return b"".join(pieces)

    def _keep(self, text: bytes) -> None:
        self.texts.append(text[:MOST_BYTES])
        self._text_bytes += len(text)
        if self._text_bytes > MOST_BYTES:
            raise _TooLargeError

    def _count_part(self) -> None:
        self._parts += 1
        if self._parts > _MOST_PARTS:
            raise _TooLargeError

    def _read_zip(self, file: IO[bytes], name: str, depth: int) -> None:
        with self._noting_damage(name), ZipFile(file) as archive:
            if depth >= _MOST_DEPTH:
                self.unread.append(name)
                return
            for member in archive.infolist():
                if not is_media(member.filename):
                    self._count_part()
                    inner = f"{name}/{member.filename}".lstrip("/")
                    with self._noting_damage(inner), archive.open(member) as part:
                        self.read(part, inner, depth + 1)

    def _read_mail(self, content: bytes, name: str, depth: int) -> None:
        from make24.teaching.reading.mails import mail_parts

        # The parser finds no headers unless one comes first.
        for mail in re.split(rb"\A\W+|\n(?=From \S+ )", content):
            try:
                parts = list(mail_parts(mail, self._count_part))
            except (ValueError, LookupError):
                self._keep(mail)
                self.unread.append(name)
                continue
            for own_name, part in parts:
                if not is_media(own_name):
                    self.read(io.BytesIO(part), own_name or name, depth + 1)

    @contextmanager
    def _noting_damage(self, name: str) -> Iterator[None]:
        try:
            yield
        except (_TooLargeError, MemoryError):
            raise
        except Exception:  # zipfile has no one error for damage
            self.unread.append(name)
