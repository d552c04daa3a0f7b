"""The ways in which a set is played, as data. No code asks for a kind by its name."""

from typing import Literal, NamedTuple

from make24.engine.notation.puzzles import read_yes
from make24.language import N_


class Kind(NamedTuple):
    code: str  # what a set's link has under `timed`
    introduction: str
    has_clock: bool
    hint_seconds: int  # added to the time
    skip_seconds: int
    skips_return: bool  # a skipped hand comes round again, and a finished set can be resumed
    ending: Literal["hand-in", "times"]


HOMEWORK = Kind(
    "", N_("Hands: {count}. You can skip a hand and come back, and stop at any time."),
    has_clock=False, hint_seconds=0, skip_seconds=0, skips_return=True, ending="hand-in",
)  # fmt: skip
RUN = Kind(
    "1", N_("Hands: {count}, against the clock. A hint adds {hint} seconds, and a skip {skip}."),
    has_clock=True, hint_seconds=10, skip_seconds=30, skips_return=False, ending="times",
)  # fmt: skip
KINDS = {kind.code: kind for kind in (HOMEWORK, RUN)}


def read_kind(code: str) -> Kind:
    """A person may write yes or no for the first two."""
    return KINDS.get(code) or (RUN if read_yes(code) else HOMEWORK)
