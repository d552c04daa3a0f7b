"""An attempt: one person's play of a set. It holds no verdict, so its reader plays the moves again.

A result link is `v=1&d=` and then JSON, compressed with zlib and written in Base32. Chat programs
leave such letters alone, and zlib's checksum shows any that were changed or cut off.
"""

import base64
import json
import re
import zlib
from dataclasses import dataclass
from string import ascii_uppercase, digits
from typing import Any, NamedTuple

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.notation.names import read_name
from make24.language import _
from make24.play.round.fields import is_count
from make24.play.round.links import VERSION, link_fields
from make24.play.round.moves import RoundRecord, read_move
from make24.play.round.state import MOST_MOVES, Move, Round
from make24.play.sets.puzzle_set import PuzzleSet, read_set

_MOST_BYTES = 500_000
_DIGITS = str.maketrans(ascii_uppercase + "234567", digits + ascii_uppercase[:22])


@dataclass
class Entry(RoundRecord):
    """What was done with one question."""

    tenths: int = 0  # of a second

    @property
    def all_moves(self) -> list[Move]:
        """Links and saved attempts keep a refused move as the last of the moves."""
        return self.moves + self.attempt

    def stored(self) -> dict[str, Any]:
        hints = {"hints": self.hints, "rungs": self.rungs, "purchases": self.purchases}
        return {"moves": self.all_moves, "tenths": self.tenths} | hints


class Attempt(NamedTuple):
    set: PuzzleSet
    name: str
    entries: list[Entry]

    def rounds(self, budget: Budget) -> list[Round]:
        pairs = zip(self.entries, self.set.puzzles, strict=True)
        return [entry.replay(puzzle, budget) for entry, puzzle in pairs]

    def solved(self, budget: Budget) -> int:
        return sum(state.outcome == "won" for state in self.rounds(budget))

    def times(self, budget: Budget) -> list[int]:
        """In tenths of a second, with what hints and skips add."""
        kind, times = self.set.kind, []
        for entry, state in zip(self.entries, self.rounds(budget), strict=True):
            skip = 0 if state.outcome == "won" else kind.skip_seconds
            times.append(entry.tenths + 10 * (kind.hint_seconds * entry.hints + skip))
        return times

    @property
    def link(self) -> str:
        entries = [[entry.tenths, entry.hints, *entry.all_moves] for entry in self.entries]
        return pack([self.set.link, self.name, entries])


def pack(content: object) -> str:
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    packed = zlib.compress(text.encode(errors="replace"), 9)
    return f"v={VERSION}&d={base64.b32encode(packed).decode().rstrip('=')}"


def from_base32(letters: str) -> bytes:
    """With zeros at the end. As one number, they are read many times quicker than by `base64`."""
    if not re.fullmatch("[A-Z2-7]+", letters := letters.upper()):
        raise ValueError
    padded = letters + "A" * (-len(letters) % 8)
    return int(padded.translate(_DIGITS), 32).to_bytes(len(padded) * 5 // 8)


def read_result(link: str) -> Attempt:
    return attempt_of(unpack(link))


def unpack(link: str) -> Any:
    letters = link_fields(link, _MOST_BYTES).get("d", "").upper()
    try:
        packed = from_base32(letters)[: len(letters) * 5 // 8]
        unpacker = zlib.decompressobj()
        content = json.loads(unpacker.decompress(packed, _MOST_BYTES))
    except (ValueError, TypeError, RecursionError, zlib.error):
        raise altered_error() from None
    # The last letter has spare bits, which the checksum does not cover.
    is_exact = len(letters) == -(-len(packed) * 8 // 5) and not any(
        from_base32(letters)[len(packed) :]
    )
    if not unpacker.eof or unpacker.unused_data or not is_exact:
        raise altered_error()
    return content


def attempt_of(content: Any) -> Attempt:
    try:
        set_link, name, entries = content
        attempt = Attempt(read_set(str(set_link)), read_name(name), list(map(_read_entry, entries)))
    except (ValueError, TypeError, RecursionError):
        raise altered_error() from None
    if len(attempt.entries) != len(attempt.set.puzzles):
        raise altered_error()
    return attempt


def _read_entry(row: Any) -> Entry:
    tenths, hints, *moves = row
    if not (is_count(tenths) and is_count(hints)) or len(moves) > MOST_MOVES + 1:
        raise altered_error()
    return Entry(moves=list(map(read_move, moves)), hints=hints, tenths=tenths)


def altered_error() -> InputError:
    return InputError(_("This link was cut short or altered. Ask for it again."))


def time_text(tenths: int) -> str:
    minutes, rest = divmod(tenths, 600)
    return f"{minutes}:{rest // 10:02}.{rest % 10}"
