"""Reading whole puzzles: a hand, a target, rules, and ranges of these."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from make24.engine.model.errors import InputError, quoted
from make24.engine.model.limits import MAX_DIGITS, MAX_TARGETS
from make24.engine.model.operators import BASIC_OPERATORS, WORDS
from make24.engine.model.presets import PRESETS, preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import CLASSIC, Rules
from make24.engine.notation.characters import plain_signs
from make24.engine.notation.hands import not_a_hand, read_hand, read_number, reads_as_cards
from make24.engine.vocabulary import VOCABULARY
from make24.language import LANGUAGES, _, language_of

_YES = ("true", "1", *VOCABULARY.yes)
_NO = ("none", "", "false", "0", *VOCABULARY.no)
# What stands between a hand and its own target.
TARGET_MARK = rf"→|->|=>|[=＝﹦═🟰]\ufe0f?|(?i:{VOCABULARY.target_label}) {{0,3}}[:：=＝]?"
_TARGET_MARK = re.compile(TARGET_MARK)
_WHOLE = rf"-?\d{{1,{MAX_DIGITS}}}"
_RANGE = re.compile(rf"({_WHOLE})(?: ?(?:-|~|〜|\.\.|:|{VOCABULARY.range_word}) ?({_WHOLE}))?")


def read_puzzle(
    hand: object,
    target: object,
    rules: object,
    ops: object = None,
    allow: object = None,
    in_order: object = None,
    faces: object = None,
) -> Puzzle:
    """Without a target or rules, a Puzzle keeps its own, and a hand gets the classic ones."""
    if type(hand) is Puzzle:
        target = hand.target if target is None else target
        rules = hand.rules if rules == "" else rules
        return read_puzzle(hand.numbers, target, rules, ops, allow, in_order, faces)
    is_unchanged = ops is None and allow is None and not in_order and faces is None
    if is_unchanged and (rules is CLASSIC or rules == ""):
        chosen = CLASSIC
    elif _is_a_card(rules):  # as in solve(3, 3, 8, 8)
        raise not_a_hand()
    else:
        chosen = read_rules(CLASSIC if rules == "" else rules, ops, allow, in_order, faces)
    goal = preset_of(chosen).target if target is None else read_number(target)
    joins = "join" in chosen.allow
    plates = isinstance(hand, str) and takes_plates(chosen)
    cards = read_hand(hand, digits=joins, plates=plates, faces=chosen.faces)
    for card in cards:
        if type(card) is not int:
            return Puzzle(cards, goal, chosen, "." in str(hand) and "/" not in str(hand))
    return Puzzle(cards, goal, chosen)


def takes_plates(rules: Rules) -> bool:
    """Whether the cards are digits, so that 41-23 is four of them."""
    return "join" in rules.allow or preset_of(rules).has_digits


def split_target(text: str) -> tuple[str, str | None]:
    """The hand and the target of "2 5 10 → 20", "2 5 10 = 20" or "2 5 10 target: 20"."""
    hand, *own = _TARGET_MARK.split(text, maxsplit=1)
    if own and not own[0].strip():
        raise InputError(_("Write the target after the hand, as in 1 2 3 4 = 10."))
    return hand, own[0].strip() if own else None


def _is_a_card(rules: object) -> bool:
    is_name = isinstance(rules, Rules) or (isinstance(rules, str) and rules in PRESETS)
    return not is_name and reads_as_cards(rules)


def read_rules(
    rules: object,
    ops: object = None,
    allow: object = None,
    in_order: object = None,
    faces: object = None,
) -> Rules:
    """`allow` and `in_order` add to what the rules have."""
    preset = PRESETS.get(rules.strip().lower()) if isinstance(rules, str) else None
    found = preset.rules if preset else rules
    if not isinstance(found, Rules):
        message = _("There are no rules called {name}. Choose from {names}.")
        raise InputError(message.format(name=quoted(rules), names=", ".join(PRESETS)))
    as_it_is = preset or (found.operators == BASIC_OPERATORS and found.allow == ())
    if as_it_is and ops is None and allow is None and not in_order and faces is None:
        return found
    if not isinstance(found.allow, tuple):
        found = replace(found, allow=tuple(_read_words(found.allow)))
    return _changed(
        found,
        None if ops is None else str(ops),
        _listed(allow),
        str(in_order),
        None if faces is None else str(faces),
    )


@lru_cache(maxsize=256)
def _changed(found: Rules, ops: str | None, allow: str, in_order: str, faces: str | None) -> Rules:
    words = _read_words(found.allow) | _read_words(allow)
    changed = replace(
        found,
        operators=_read_operators(found.operators if ops is None else ops),
        allow=tuple(word for word in WORDS if word in words),
        in_order=bool(found.in_order) or read_yes(in_order),
        faces=found.faces if faces is None else _read_faces(faces),
    )
    return CLASSIC if changed == CLASSIC else changed  # the shortcuts know it by its identity


def _read_faces(faces: object) -> int:
    if str(faces).strip() not in ("1", "10"):
        raise InputError(
            _("J, Q and K can count as 1 or as 10, not as {text}.").format(text=quoted(faces))
        )
    return int(str(faces))


def _listed(allow: object) -> str:
    words = allow if isinstance(allow, Iterable) and not isinstance(allow, str) else [allow]
    return ",".join(str(word) for word in words if word is not None)


def _read_words(allow: object) -> set[str]:
    text = re.sub(r"double[ _]", "double-", plain_signs(_listed(allow)).lower())
    words = {word.removesuffix("s") for word in re.findall(r"[^\s,;+'\"\[\]()]+", text)}
    if unknown := sorted(words - WORDS.keys()):
        message = _("There is no house rule called {name}. Choose from {names}.")
        raise InputError(message.format(name=quoted(unknown[0]), names=", ".join(WORDS)))
    return words


def read_yes(value: object) -> bool:
    text = str(value).strip().lower()
    if text not in (*_YES, *_NO):
        raise InputError(_("{text} is neither yes nor no.").format(text=quoted(value)))
    return text in _YES


def _read_operators(ops: object) -> str:
    typed = set(plain_signs(str(ops)).lower().translate(str.maketrans("x÷", "*/", " ,'")))
    if not typed or not typed <= set(BASIC_OPERATORS):
        raise InputError(
            _("{text} is not a choice of operators. Use some of + - * /.").format(text=quoted(ops))
        )
    return "".join(symbol for symbol in BASIC_OPERATORS if symbol in typed)


def is_range(text: str) -> bool:
    match = _RANGE.fullmatch(plain_signs(text).strip())
    return bool(match and match[2])


def read_range(text: str) -> range:
    """LOW-HIGH with both ends included, or a single whole number."""
    match = _RANGE.fullmatch(plain_signs(text).strip())
    if not match:
        raise InputError(
            _("{text} is not a range of whole numbers, such as 1-13.").format(text=quoted(text))
        )
    low, high = int(match[1]), int(match[2] or match[1])
    if low > high:
        raise InputError(_("The range {text} runs backwards.").format(text=quoted(text)))
    if high - low >= MAX_TARGETS:
        raise InputError(_("A range may hold at most {limit} numbers.").format(limit=MAX_TARGETS))
    return range(low, high + 1)


def read_language(tag: object) -> str:
    language = language_of(str(tag))
    if language is None:
        raise InputError(f"{quoted(tag)} is not one of {', '.join(LANGUAGES)}.")
    return language
