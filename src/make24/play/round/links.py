"""A link spells out its puzzle: v=1&cards=3+3+8+8&target=24&rules=classic"""

import re
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode

from make24.engine.model.errors import InputError
from make24.engine.model.presets import PRESETS, preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.characters import without_surrogates
from make24.engine.notation.spec import puzzle_of, short_fields
from make24.language import _, sentences

VERSION = "1"
_MOST_ESCAPES = 3
# What the end of a sentence, or a cut in the middle of an escape, leaves behind.
# It is matched against the text reversed: to search for it from each place would be quadratic.
_DEBRIS = re.compile(r"""(?:[\s.,;:!?)\]>'"。，；！？）、」…&]|[0-9A-Fa-f]?%)*""")
# Chinese puts no space between a link and the words after it. Our links end with their rules.
_WORDS_AFTER_RULES = re.compile(r"(?<=[A-Za-z])[.,;:!?)]?[^\x00-\x7f].*", re.DOTALL)
_ESCAPED_SPACE = re.compile(r"(?<=[\dAJQK])\+(?=[-\dAJQK])", re.IGNORECASE)


class Linked(NamedTuple):
    puzzle: Puzzle
    note: str  # how a doubtful link was read


def link_to(puzzle: Puzzle) -> str:
    fields: dict[str, Any] = {
        name: 1 if value is True else value for name, value in short_fields(puzzle).items()
    }
    return urlencode({"v": VERSION, "cards": " ".join(fields.pop("numbers"))} | fields)


def link_fields(link: str, longest: int = 4000) -> dict[str, str]:
    """Mail and chat programs escape a link again, or take in what follows it."""
    text = without_surrogates(link[:longest])
    for _escape in range(_MOST_ESCAPES):
        text = text if "=" in text else unquote(text)
    text = re.sub(r"&(?:amp;|amp%3B|#0?38;)+", "&", text, flags=re.IGNORECASE)
    pairs = parse_qsl(_without_debris(text), keep_blank_values=True)
    fields = {name.strip().lower(): _unescape(value) for name, value in pairs}
    if pairs:
        last = pairs[-1][0].strip().lower()
        fields[last] = _without_debris(fields[last])
    if fields.get("v", VERSION) not in (VERSION, ""):
        raise InputError(_("This link needs a newer version of make24."))
    for name in fields.keys() & {"ops", "must_use"}:
        fields[name] = fields[name].replace(" ", "+")
    for name in fields.keys() & {"cards", "hands"}:
        fields[name] = _ESCAPED_SPACE.sub(" ", fields[name])
    if "rules" in fields:
        fields["rules"] = _WORDS_AFTER_RULES.sub("", fields["rules"])
    return fields


def _without_debris(text: str) -> str:
    return _DEBRIS.sub("", text[::-1], count=1)[::-1]


def read_link(link: str) -> Linked:
    fields = link_fields(link)
    named = fields.get("rules", "").strip().lower()
    alike = [name for name in PRESETS if name.startswith(named)]
    is_cut = ("v" in fields and not named) or (bool(named and alike) and named not in PRESETS)
    if not fields.get("cards", "").strip() or (named and len(alike) > 1):
        raise InputError(_("This link was cut short. Ask for it again."))
    fields |= {"numbers": fields["cards"], "rules": alike[0] if named and alike else named}
    try:
        puzzle = puzzle_of(fields)
    except InputError as error:
        raise InputError(sentences(_("This link is damaged."), str(error))) from None
    note = _("This link may have been cut short. It was read as {puzzle}.").format(puzzle=puzzle)
    is_plain_hand = fields.keys() <= {"v", "cards", "numbers", "rules"} and not named
    return Linked(puzzle, note if is_cut and not (is_plain_hand and _looks_whole(puzzle)) else "")


def _looks_whole(puzzle: Puzzle) -> bool:
    """Whether it is a full hand of its deck, whose last card is not the start of another card."""
    deck, last = preset_of(puzzle.rules).deck, str(puzzle.numbers[-1])
    is_full = len(puzzle.numbers) == deck.hand_size and deck.can_deal(puzzle.numbers)
    return is_full and not any(
        str(card).startswith(last) for card in deck.cards if str(card) != last
    )


def _unescape(value: str) -> str:
    """A title such as "100%ab" only looks as if it were escaped twice."""
    try:
        return unquote(value, errors="strict")
    except UnicodeDecodeError:
        return value
