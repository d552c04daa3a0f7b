"""Reading numbers and hands, as people type them or programs pass them."""

import operator
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import SupportsIndex

from make24.engine.model.errors import InputError, quoted
from make24.engine.model.limits import MAX_CARDS, MAX_DIGITS, MAX_HAND_LENGTH
from make24.engine.model.numbers import Number, exact
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.characters import (
    FACES,
    SMALL_FRACTIONS,
    SUITS,
    mixed_number,
    plain_signs,
)
from make24.engine.vocabulary import VOCABULARY
from make24.language import _

Hand = str | Iterable[Number | str] | Puzzle

_SEQUENCES = (list, tuple)
_TOO_BIG = 10**MAX_DIGITS
# A float with more digits than this is probably the rounding of something else, such as 1/3.
_FLOAT_DIGITS = 12
_NAMES = {**FACES, **VOCABULARY.card_names}

_NUMBER = re.compile(r"[+-]?(?:\d+/\d+|(?:\d+(?:\.\d*)?|\.\d+)(?:e(?P<power>[+-]?\d+))?)")
_SEPARATORS = re.compile(rf"""[\s,;|。'"()\[\]{{}}{SUITS}]+""")
_SUITED = re.compile(r"(10|[1-9atjqk])[shdc]", re.IGNORECASE)
_FOUR_CARDS = re.compile(r"[0-9atjqk]{4}", re.IGNORECASE)
# In 41 -23 the dash is a minus, and in 10-4-3-2 the groups may be cards. A Japanese keyboard
# gives ー for a dash.
_DASH = "(?:[-ーｰ]| [-ーｰ] )"
_PLATE = re.compile(rf"\d+{_DASH}\d+|\d(?:{_DASH}\d)+")
_COMMA_IN_NUMBER = re.compile(r"(?<![\d.])(?:\d{1,3},\d{3}|0,\d+)(?!\d)")
_THOUSANDS = re.compile(r"(?<![\d.])\d{1,3},0\d\d(?!\d)")


def read_number(value: object) -> Number:
    if type(value) is int and abs(value) < _TOO_BIG:
        return value
    number: Number
    if isinstance(value, bool):
        raise _not_a_number(value)
    if isinstance(value, str | Decimal):
        number = _from_text(str(value))
    elif isinstance(value, Fraction):
        number = exact(value)
    elif isinstance(value, float):
        number = _from_float(value)
    elif isinstance(value, SupportsIndex) and getattr(value, "ndim", 0) == 0:
        number = operator.index(value)
    else:
        raise _not_a_number(value)
    if abs(number.numerator) >= _TOO_BIG or number.denominator > _TOO_BIG:
        raise _too_many_digits()
    return number


def read_hand(
    hand: object, *, digits: bool = False, plates: bool = False, faces: int | None = None
) -> tuple[Number, ...]:
    """With `digits`, one run of digits is a card for each. With `plates`, so is 41-23."""
    if type(hand) is list and 0 < len(hand) <= MAX_CARDS:
        for card in hand:  # datasets hold millions of such hands
            if type(card) is not int or abs(card) >= _TOO_BIG:
                break
        else:
            return tuple(hand)
    cards: tuple[object, ...]
    if isinstance(hand, _SEQUENCES):
        cards = tuple(hand)
    elif isinstance(hand, str):
        run = plain_signs(hand[:MAX_HAND_LENGTH]).strip()
        are_digits = (digits and run.isdecimal()) or (plates and is_plate(run))
        cards = tuple(re.findall(r"\d", run) if are_digits else _split(hand))
    elif isinstance(hand, Iterable) and not isinstance(hand, bytes | bytearray | Mapping):
        cards = tuple(islice(hand, MAX_CARDS + 1))
    else:
        raise not_a_hand()
    if not cards:
        raise InputError(_("The hand is empty. Give some cards, such as 3 3 8 8."))
    if len(cards) > MAX_CARDS:
        raise InputError(_("A hand may have at most {limit} cards.").format(limit=MAX_CARDS))
    if faces:
        cards = tuple(faces if _is_court(card) else card for card in cards)
    return tuple(map(read_number, cards))


def is_plate(text: str) -> bool:
    """Whether it is written as a number plate is: 41-23 or 4-1-2-3."""
    return bool(_PLATE.fullmatch(plain_signs(text).strip()))


def not_a_hand() -> InputError:
    message = _("A hand is one text such as 3 3 8 8, or one list of numbers, as in {call}.")
    return InputError(message.format(call="make24.solve([3, 3, 8, 8])"))


def _is_court(card: object) -> bool:
    return (
        isinstance(card, str)
        and plain_signs(card).strip(f" {SUITS}")[:1].lower() in tuple("jqk")
        and read_number(card) > 10
    )


def reading_note(numbers: tuple[Number, ...], target: Number) -> str:
    """A hand such as 101044 is one card, which is hardly ever what was meant."""
    if len(numbers) > 1 or numbers[0] == target or numbers[0].denominator != 1 or numbers[0] < 100:
        return ""
    message = _("{text} was read as one card. Put spaces between cards, as in 10 10 4 4.")
    return message.format(text=quoted(numbers[0]))


def _split(typed: str) -> list[str]:
    if len(typed) > MAX_HAND_LENGTH:
        raise InputError(
            _("A hand may have at most {limit} characters.").format(limit=MAX_HAND_LENGTH)
        )
    text = plain_signs(typed).strip()
    if _FOUR_CARDS.fullmatch(text):
        return list(text)
    # Among cards set apart by spaces, 1,500 is more likely one number than two.
    doubt = (_COMMA_IN_NUMBER if re.search(r"\d +[\d-]", typed) else _THOUSANDS).search(typed)
    if doubt:
        raise InputError(
            _(
                "{text} could be one number or two. Write numbers without commas, "
                "and put spaces between cards."
            ).format(text=quoted(doubt[0]))
        )
    pieces = [piece.strip(" '\"()[]") for piece in re.split("[,;]", text)]
    if len(pieces) > 1 and any(" " in piece and mixed_number(piece) for piece in pieces):
        if all(" " not in piece or mixed_number(piece) for piece in pieces):
            return list(filter(None, pieces))
        message = _("With a mixed number such as 1 1/2, put a comma after every card.")
        raise InputError(message)
    cards: list[str] = []
    for word in filter(None, _SEPARATORS.split(text)):
        cards += [word] if _SUITED.sub("", word) else _SUITED.findall(word)
    return cards


def _from_text(typed: str) -> Number:
    if len(typed) > 3 * MAX_DIGITS:
        raise _too_many_digits() if typed[1:9].isdigit() else _not_a_number(typed)
    text = plain_signs(typed).strip().strip(SUITS).lower()
    text = suited[1] if (suited := _SUITED.fullmatch(text)) else SMALL_FRACTIONS.get(text, text)
    if text.isdecimal():
        return int(text)
    if text in _NAMES:
        return _NAMES[text]
    if mixed := mixed_number(text):
        return mixed
    match = _NUMBER.fullmatch(text)
    if not match:
        raise _not_a_number(typed)
    if abs(int(match["power"] or 0)) > 2 * MAX_DIGITS:
        raise _too_many_digits()
    try:
        return exact(Fraction(text))
    except ZeroDivisionError:
        raise InputError(_("{text} divides by zero.").format(text=quoted(typed))) from None


def _from_float(value: float) -> Number:
    text = repr(float(value))
    if len(Decimal(text).normalize().as_tuple().digits) > _FLOAT_DIGITS:
        raise InputError(
            _("{text} may have been rounded. Give it as a text, such as 1/3.").format(text=text)
        )
    return _from_text(text)


def _not_a_number(value: object) -> InputError:
    return InputError(_("{text} is not a number or a card.").format(text=quoted(value)))


def _too_many_digits() -> InputError:
    return InputError(_("A number may have at most {limit} digits.").format(limit=MAX_DIGITS))


def reads_as_cards(text: object) -> bool:
    try:
        return bool(read_hand(str(text)))
    except InputError:
        return False
