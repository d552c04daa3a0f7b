"""The named games, as data. No code asks for a preset's name."""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from make24.engine.model.decks import Deck, copies
from make24.engine.model.numbers import Number
from make24.engine.model.puzzle import DEFAULT_TARGET, Puzzle
from make24.engine.model.rules import CLASSIC, Rules
from make24.language import N_


class Scoring(NamedTuple):
    full: int = 100
    hint: int = 25
    mistake: int = 10
    least: int = 10
    near: tuple[tuple[int, int], ...] = ()  # how far a declared value may be, and its points
    clock: int = 0  # seconds, for players who want one


class Preset(NamedTuple):
    label: str
    rules: Rules
    deck: Deck
    look: str = "cards"  # playing cards, or "tiles" or "plain"
    target: int = DEFAULT_TARGET  # for a hand that is typed
    reach: range = range(1, 101)
    census: Deck | None = None  # what a census deals from, if not the deck
    wants_closest: bool = False
    prefers_order: bool = False
    has_digits: bool = False  # for cards, so a hand may be typed as a number plate
    scoring: Scoring = Scoring()

    @property
    def hand(self) -> tuple[Number, ...]:
        """The one hand that this game is about, if there is one."""
        return self.deck.cards if self.deck.is_one_hand else ()


_CARDS = Deck(copies(4, 1, 13), 4, (DEFAULT_TARGET,))
_LARGE = (25, 50, 75, 100)
_TILES = Deck((*copies(2, 1, 10), *_LARGE), 6, range(100, 1000), _LARGE)
_KRYPTO = Deck(copies(3, 1, 6) + copies(4, 7, 10) + copies(2, 11, 17) + copies(1, 18, 25), 5, ())
_DIGITS = Deck(copies(10, 0, 9), 4, (10,))
_YEAR_GAME_RULES = ("power", "root", "factorial", "double-factorial", "negate", "join", "decimal")
_YEAR = tuple(map(int, str(time.localtime().tm_year)))

PRESETS = {
    preset.rules.name: preset
    for preset in (
        Preset(N_("Classic"), CLASSIC, _CARDS),
        Preset(N_("Whole numbers"), Rules("whole", fractions=False, negatives=False), _CARDS),
        Preset(
            N_("Countdown"),
            Rules("countdown", use_all=False, fractions=False, negatives=False, zero=False),
            _TILES, "tiles", reach=range(100, 1000), wants_closest=True,
            scoring=Scoring(10, hint=2, mistake=0, least=1, near=((5, 7), (10, 5)), clock=30),
        ),
        Preset(
            N_("Krypto"), Rules("krypto", fractions=False, negatives=False),
            _KRYPTO, "plain", census=_CARDS,
        ),
        Preset(
            N_("Four fours"),
            Rules("fours", allow=("power", "root", "factorial", "negate", "join", "decimal")),
            Deck((4, 4, 4, 4), 4, range(101)), "plain", reach=range(101),
        ),
        Preset(
            N_("Year Game"), Rules("year", allow=_YEAR_GAME_RULES),
            Deck(_YEAR, 4, range(1, 101)), "plain", prefers_order=True,
        ),
        Preset(
            N_("Train game"), Rules("train", in_order=True),
            _DIGITS, "plain", target=10, has_digits=True,
        ),
        Preset(N_("Make 10"), Rules("ten"), _DIGITS, "plain", target=10, has_digits=True),
    )
}  # fmt: skip


def preset_of(rules: Rules) -> Preset:
    """Rules of one's own are dealt like the classic game."""
    return PRESETS.get(rules.name) or PRESETS[CLASSIC.name]


def games_that_deal(puzzles: Sequence[Puzzle]) -> Iterator[Preset]:
    """Those that have the cards and targets of all these, unless they may well be classic."""
    sizes = {len(puzzle.numbers) for puzzle in puzzles}
    cards = {card for puzzle in puzzles for card in puzzle.numbers}
    targets = {puzzle.target for puzzle in puzzles}
    has_other_cards = not cards <= set(_CARDS.cards) and targets != {DEFAULT_TARGET}
    for preset in PRESETS.values():
        deck = preset.deck
        fits = sizes == {deck.hand_size} and cards <= set(deck.cards)
        is_telling = has_other_cards or (deck.is_one_hand and len(targets) > 1)
        if fits and is_telling and all(target in deck.target_range for target in targets):
            yield preset
