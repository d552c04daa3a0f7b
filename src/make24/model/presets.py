"""The named games, as data. No code asks for a preset's name."""

from typing import NamedTuple

from make24.model.decks import Deck, copies
from make24.model.puzzle import DEFAULT_TARGET
from make24.model.rules import CLASSIC, Rules


class Preset(NamedTuple):
    rules: Rules
    deck: Deck
    look: str = "cards"  # playing cards, or "tiles" or "plain"
    reach: range = range(1, 101)
    census: Deck | None = None  # what a census deals from, if not the deck
    wants_closest: bool = False


_CARDS = Deck(copies(4, 1, 13), 4, (DEFAULT_TARGET,))
_TILES = Deck((*copies(2, 1, 10), 25, 50, 75, 100), 6, range(100, 1000))
_KRYPTO = Deck(copies(3, 1, 6) + copies(4, 7, 10) + copies(2, 11, 17) + copies(1, 18, 25), 5, ())

PRESETS = {
    preset.rules.name: preset
    for preset in (
        Preset(CLASSIC, _CARDS),
        Preset(Rules("whole", fractions=False, negatives=False), _CARDS),
        Preset(
            Rules("countdown", use_all=False, fractions=False, negatives=False, zero=False),
            _TILES, "tiles", range(100, 1000), wants_closest=True,
        ),
        Preset(Rules("krypto", fractions=False, negatives=False), _KRYPTO, "plain", census=_CARDS),
    )
}  # fmt: skip


def preset_of(rules: Rules) -> Preset:
    """Rules of one's own are dealt like the classic game."""
    return PRESETS.get(rules.name) or PRESETS[CLASSIC.name]
