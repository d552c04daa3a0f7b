"""JSON documents of any size: an array of rows, or an object that holds one."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TextIO

_BLOCK = 1 << 20
_DEEPEST = 3
_SPACE = re.compile(r"\s*")
_decode = json.JSONDecoder().raw_decode


class TooDeepError(Exception):
    def __init__(self, row: int) -> None:
        self.row = row


class Piece(NamedTuple):
    path: str
    is_item: bool  # of the array at that path, or else its whole value
    value: Any
    text: str


class Scanner:
    """The standard decoder takes one item at a time from a window of the file."""

    def __init__(self, file: TextIO) -> None:
        self._file, self._text, self._at = file, "", 0
        self._rows_read = 0  # of the array that is being read

    def items(self, path: str | None) -> Iterator[tuple[Any, str]]:
        """Those of the array at a path. With None, the file is one row, or is JSON Lines."""
        if path is not None:
            yield from (piece[2:] for piece in self.pieces() if piece[:2] == (path, True))
        while path is None and self.peek():
            yield self.value()
            self._rows_read += 1

    def pieces(self, path: str = "", depth: int = 0) -> Iterator[Piece]:
        """Those of the next value."""
        opening = self.peek()
        if opening == "[":
            self._rows_read = 0
            for _item in self._members("]"):
                yield Piece(path, True, *self.value())
                self._rows_read += 1
        elif opening == "{" and depth < _DEEPEST:
            for _member in self._members("}"):
                key, _text = self.value()
                self._expect(":")
                if str(key).isdecimal() and self.peek() == "{":  # rows keyed "0", "1", …
                    yield Piece(path, True, *self.value())
                    self._rows_read += 1
                else:
                    yield from self.pieces(f"{path}.{key}".removeprefix("."), depth + 1)
        else:
            yield Piece(path, False, *self.value())

    def members_before(self, last: str) -> tuple[dict[str, Any], bool]:
        """Those of an object up to an array, and whether that has any items."""
        members: dict[str, Any] = {}
        for _member in self._members("}") if self.peek() == "{" else ():
            key, _text = self.value()
            self._expect(":")
            if key == last and self.peek() == "[":
                self._expect("[")
                return members, self.peek() != "]"
            members[key], _text = self.value()
        return members, False

    def value(self) -> tuple[Any, str]:
        """The next value, whole, and its text."""
        self.peek()
        while True:
            try:
                value, end = _decode(self._text, self._at)
            except RecursionError:
                raise TooDeepError(self._rows_read + 1) from None
            except json.JSONDecodeError as error:
                is_cut = error.pos > len(self._text) - 20 or "Unterminated" in error.msg
                if not (is_cut and self._more()):
                    raise ValueError(error.msg) from None
            else:
                if end < len(self._text) - 5 or not self._more():  # a number might go on
                    text, self._at = self._text[self._at : end], end
                    return value, text

    def peek(self) -> str:
        """The next character that is no space; nothing at the end."""
        while space := _SPACE.match(self._text, self._at):
            self._at = space.end()
            if self._at < len(self._text) or not self._more():
                break
        return self._text[self._at : self._at + 1]

    def _members(self, closing: str) -> Iterator[None]:
        self._at += 1
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self._expect(",")
        self._at += 1

    def _expect(self, sign: str) -> None:
        if self.peek() != sign:
            raise ValueError(f"Expecting {sign}")
        self._at += 1

    def _more(self) -> bool:
        if block := self._file.read(max(_BLOCK, len(self._text) - self._at)):
            self._text, self._at = self._text[self._at :] + block, 0
        return bool(block)
