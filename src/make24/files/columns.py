"""Telling from their names which columns hold the hand, the answer and the target."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from make24.files.headings import Headings, read_headings
from make24.language import _
from make24.model.errors import InputError, quoted
from make24.notation.characters import plain_signs

_NAMES = {
    "hand": "numbers nums hand cards puzzles puzzle 数字 數字 手牌 牌 牌面 纸牌 紙牌 卡牌 扑克牌 "
    "撲克牌 题目 題目 题 題 牌组 牌組 点数 點數 数 數",
    "answer": "answer answers 答案 回答 作答 解答 算式 学生答案 學生答案",
    "reply": "response completion reply 回复 回覆",
    "question": "question questionno. questionno questionnumber q 题号 題號",
    "target": "target goal 目标 目標 目标数 目標數 目标值 目標值",
    "rules": "rules 规则 規則",
    "ops": "ops",
    "allow": "allow",
    "in_order": "inorder",
    "faces": "faces",
}
SETTINGS = ("target", "rules", "ops", "allow", "in_order", "faces")
_ONE_CARD = re.compile(
    r"(?:cards?|nums?|numbers?|[nc]|[纸紙卡手]?牌|[数數]字?)#?(?:\d+|[a-f一二三四五六])"
    r"|第[\d一二三四五六][张張个個][牌数數]?"
)
_BLANK = re.compile(r"\(\d+\)")


class Roles(NamedTuple):
    hand: tuple[str, ...]  # one column, or one for each card
    answer: str | None
    settings: tuple[str | None, ...]  # a column for each of SETTINGS
    question: str | None = None
    wide: Headings | None = None  # if each question has a column, in place of all those


@dataclass(frozen=True)
class Choices:
    """Columns that the user has named."""

    hand: str | None = None
    answer: str | None = None
    answers: bool = True  # whether the file must have any


def simplified(name: str) -> str:
    return re.sub(r"[\s_*:-]", "", plain_signs(name).lower())


def column_called(wanted: str, names: Iterable[str]) -> str | None:
    alike = [name for name in names if simplified(name) == simplified(wanted)]
    return wanted if wanted in alike else next(iter(alike), None)


def distinct_names(cells: Iterable[object]) -> list[str]:
    """A blank or repeated heading gets the number of its column."""
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = "" if cell is None else str(cell)
        names[name if name.strip() and name not in names else f"{name} ({number})".strip()] = None
    return list(names)


@lru_cache(maxsize=256)
def roles_of(names: tuple[str, ...], choices: Choices) -> Roles | None:
    """None if these names are no header."""

    def having(role: str, chosen: str | None = None) -> list[str]:
        if chosen:
            return list(filter(None, [column_called(chosen, names)]))
        # A remark in brackets, as in "Answer (pupil)", does not change what a column is.
        bare = {name: simplified(name).partition("(")[0] for name in names}
        return [name for known in _NAMES[role].split() for name in names if bare[name] == known]

    hand, answers = having("hand", choices.hand)[:1], having("answer", choices.answer)
    answers += [] if choices.answer else having("reply")
    cards = [name for name in names if _ONE_CARD.fullmatch(simplified(name))]
    letters = [name for name in names if simplified(name) in list("abcdef")]
    if len(cards) > 1 and not choices.hand and not (hand and simplified(hand[0]).isascii()):
        hand = cards
    elif hand:
        # A heading that is merged over the cards' columns, or repeated above each of them.
        for name in names[names.index(hand[0]) + 1 :]:
            if not _BLANK.fullmatch(name.removeprefix(hand[0]).strip()):
                break
            hand.append(name)
    elif len(letters) > 2 and not choices.hand:
        hand = letters
    question = next(iter(having("question")), None)
    hand = hand or ([question] if question and not choices.hand else [])
    if not hand or (choices.answers and not answers):
        return _wide(names) if choices == Choices() else None
    if choices.answers and len(answers) > 1:
        message = _(
            "Both {first} and {second} could hold the answers. Choose with --answer-column."
        )
        raise InputError(message.format(first=quoted(answers[0]), second=quoted(answers[1])))
    settings = tuple(next(iter(having(role)), None) for role in SETTINGS)
    return Roles(tuple(hand), next(iter(answers), None), settings, question)


def _wide(names: tuple[str, ...]) -> Roles | None:
    headings = read_headings(names)
    return Roles((), None, (), wide=headings) if headings.are_wide else None


@lru_cache(maxsize=256)
def holds_replies(name: str) -> bool:
    """A model's reply may think aloud before its answer. A pupil's cell is all answer."""
    return simplified(name).partition("(")[0] in _NAMES["reply"].split()
