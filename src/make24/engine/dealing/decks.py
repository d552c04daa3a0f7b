"""What hands are dealt from: the preset's deck, or one that a player or a teacher chooses."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from make24.engine.dealing.numbering import HandList
from make24.engine.dealing.stages import Stage
from make24.engine.model.decks import Deck, copies
from make24.engine.model.errors import InputError, quoted
from make24.engine.model.numbers import Number
from make24.engine.model.presets import preset_of
from make24.engine.model.rules import Rules
from make24.engine.notation.puzzles import read_range
from make24.language import _, no_effect

# Each hand holds one or two of these, among whole numbers.
KINDS = {
    "fractions": "1/2 1/2 1/3 1/3 2/3 1/4 3/4 1/6 5/6 1/8 3/8 3/2",
    "decimals": "0.1 0.2 0.25 0.4 0.5 0.5 0.6 0.75 0.8 1.2 1.5 2.5",
}
_WHOLE_NUMBERS = range(1, 13)
COURT = (11, 12, 13)


class DeckChoice(NamedTuple):
    values: range | None = None
    large: int | None = None
    kind: str | None = None


PRESET_DECK = DeckChoice()


def read_deck(values: object = None, large: object = None, kind: object = None) -> DeckChoice:
    """`values` is a text such as 1-9, a range, or the lowest and the highest."""
    if isinstance(values, range | tuple | list) and len(values) > 0:
        is_span = values.step == 1 if isinstance(values, range) else len(values) == 2
        values = f"{values[0]}-{values[-1]}" if is_span else values
    if large is not None and str(large) not in tuple("01234"):
        raise InputError(_("A hand can have from 0 to 4 large tiles."))
    if kind is not None and str(kind) not in KINDS:
        message = _("There is no deck called {name}. Choose from {names}.")
        raise InputError(message.format(name=quoted(kind), names=", ".join(KINDS)))
    return DeckChoice(
        None if values is None else read_range(str(values)),
        None if large is None else int(str(large)),
        None if kind is None else str(kind),
    )


@lru_cache(maxsize=8)
def deck_of(rules: Rules, choice: DeckChoice) -> Deck:
    deck, (values, large, kind) = preset_of(rules).deck, choice
    if values := values or (_WHOLE_NUMBERS if kind else None):
        deck = Deck(copies(max(deck.hand_size, 4), values[0], values[-1]), *deck[1:3])
    if rules.faces and _has_court_cards(rules, choice):
        deck = deck._replace(cards=_as_counted(deck.cards, rules.faces))
    if large is not None and deck.special:
        return deck._replace(special_counts=(large,))
    if large:
        raise InputError(_("Only Countdown's own tiles have large ones."))
    if kind:
        special = tuple(map(Fraction, KINDS[kind].split()))
        targets = deck.targets or deck.target_range
        return Deck(
            deck.cards + special, deck.hand_size, targets, special, (1, 2), kind == "decimals"
        )
    return deck


def _has_court_cards(rules: Rules, choice: DeckChoice) -> bool:
    is_in_range = choice.values is None or any(card in choice.values for card in COURT)
    return preset_of(rules).look == "cards" and not choice.kind and is_in_range


def _as_counted(cards: Iterable[Number], faces: int) -> tuple[Number, ...]:
    return tuple(faces if card in COURT else card for card in cards)


def without_unused(rules: Rules, choice: DeckChoice) -> tuple[Rules, DeckChoice, list[str]]:
    """Both without the options that have no effect on this deck, and a warning for each."""
    warnings = []
    if rules.faces and not _has_court_cards(rules, choice):
        warnings.append(no_effect("faces", _("This deck has no J, Q or K.")))
        rules = replace(rules, faces=None)
    if choice.large == 0 and (choice.values or choice.kind or not preset_of(rules).deck.special):
        warnings.append(no_effect("large", _("Only Countdown's own tiles have large ones.")))
        choice = choice._replace(large=None)
    return rules, choice, warnings


def every_hand(rules: Rules, deck: Deck, size: int, values: range | None) -> HandList:
    """With any number of equal cards, as a census or a dataset takes them."""
    if not (rules.faces and _has_court_cards(rules, PRESET_DECK)):
        return HandList(deck, size, values, rules.in_order)
    counted = sorted(set(_as_counted(values or deck.cards, rules.faces)))
    return HandList(deck, size, tuple(counted), rules.in_order)


@dataclass(frozen=True)
class HandSource:
    """None leaves a choice to the deck."""

    rules: Rules
    choice: DeckChoice = PRESET_DECK
    cards: int | None = None
    target: Number | None = None
    targets: range | None = None
    stage: Stage | None = None  # if it is given, its puzzles are the only ones

    @staticmethod
    def of_stage(stage: Stage) -> "HandSource":
        choice = DeckChoice(stage.values)
        if len(stage.targets) == 1:
            return HandSource(stage.rules, choice, stage.cards, stage.targets[0], stage=stage)
        return HandSource(stage.rules, choice, stage.cards, None, stage.targets, stage)

    @property
    def deck(self) -> Deck:
        return deck_of(self.rules, self.choice)

    @property
    def size(self) -> int:
        return self.deck.hand_size if self.cards is None else self.cards

    @property
    def is_one_hand(self) -> bool:
        """As in four fours, where only the target varies."""
        return self.deck.is_one_hand and self.size == self.deck.hand_size
