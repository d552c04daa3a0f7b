"""An attempt: one person's play of a set. It holds no verdict, so its reader plays the moves again.

A result link is `v=1&d=` and then JSON, compressed with zlib and written in Base32. Chat programs
leave such letters alone, and zlib's checksum shows any that were changed or cut off.
"""

import base64
import json
import zlib
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from make24.game.links import VERSION, link_fields
from make24.game.round import MOST_MOVES, Round
from make24.game.saved import is_count, read_move, replayed
from make24.game.sets import PuzzleSet, read_set
from make24.language import _
from make24.model.budget import Budget
from make24.model.errors import InputError
from make24.model.puzzle import Puzzle

MAX_NAME_LENGTH = 40
HINT_SECONDS, SKIP_SECONDS = 10, 30  # added to the time of a run
_MOST_BYTES = 500_000


@dataclass
class Entry:
    """What was done with one question."""

    moves: list[Any] = field(default_factory=list)  # the last may have been refused
    hints: int = 0
    tenths: int = 0  # of a second
    rungs: dict[str, Any] = field(default_factory=dict)  # of its hints. A link leaves these out.

    def round(self, puzzle: Puzzle, budget: Budget) -> Round:
        state = Round(puzzle, rungs=self.rungs, hints=self.hints)
        for move in self.moves:
            state = replayed(state, [move], budget) if state.outcome == "playing" else state
        return state

    def keep(self, state: Round) -> None:
        self.moves = [*state.moves, *filter(None, [state.attempt])]
        self.hints, self.rungs = state.hints, dict(state.rungs)


class Attempt(NamedTuple):
    set: PuzzleSet
    name: str
    entries: list[Entry]

    def rounds(self, budget: Budget) -> list[Round]:
        return [
            entry.round(p, budget) for p, entry in zip(self.set.puzzles, self.entries, strict=True)
        ]

    def times(self, budget: Budget) -> list[int]:
        """In tenths of a second, with what hints and skips add."""
        return [
            entry.tenths
            + 10 * (HINT_SECONDS * entry.hints + SKIP_SECONDS * (state.outcome != "won"))
            for entry, state in zip(self.entries, self.rounds(budget), strict=True)
        ]

    @property
    def link(self) -> str:
        entries = [[entry.tenths, entry.hints, *entry.moves] for entry in self.entries]
        text = json.dumps(
            [self.set.link, self.name, entries], ensure_ascii=False, separators=(",", ":")
        )
        packed = zlib.compress(text.encode(errors="replace"), 9)
        return f"v={VERSION}&d={base64.b32encode(packed).decode().rstrip('=')}"


def read_name(name: object) -> str:
    """On one line, and without characters that could act on a screen."""
    words = "".join(char if char.isprintable() else " " for char in str(name or "")).split()
    if len(text := " ".join(words)) > MAX_NAME_LENGTH:
        raise InputError(
            _("A name may have at most {limit} characters.").format(limit=MAX_NAME_LENGTH)
        )
    return text


def read_result(link: str) -> Attempt:
    letters = link_fields(link, _MOST_BYTES).get("d", "").upper()
    try:
        packed = base64.b32decode(letters + "=" * (-len(letters) % 8))
        unpacker = zlib.decompressobj()
        set_link, name, entries = json.loads(unpacker.decompress(packed, _MOST_BYTES))
        attempt = Attempt(read_set(str(set_link)), read_name(name), list(map(_entry, entries)))
    except (ValueError, TypeError, RecursionError, zlib.error):
        raise _altered() from None
    # The last letter has spare bits, which the checksum does not cover.
    is_whole = (
        unpacker.eof
        and not unpacker.unused_data
        and base64.b32encode(packed).decode().rstrip("=") == letters
    )
    if not is_whole or len(attempt.entries) != len(attempt.set.puzzles):
        raise _altered()
    return attempt


def _entry(row: Any) -> Entry:
    tenths, hints, *moves = row
    if not (is_count(tenths) and is_count(hints)) or len(moves) > MOST_MOVES + 1:
        raise _altered()
    return Entry(list(map(read_move, moves)), hints, tenths)


def _altered() -> InputError:
    return InputError(_("This link was cut short or altered. Ask for it again."))


def time_text(tenths: int) -> str:
    minutes, rest = divmod(tenths, 600)
    return f"{minutes}:{rest // 10:02}.{rest % 10}"
