"""Telling from their names which columns hold the hand, the answer and the target."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from make24.engine.model.errors import InputError, quoted
from make24.engine.notation.characters import plain_signs
from make24.engine.notation.claims import CALCULATION
from make24.engine.notation.hands import reads_as_cards
from make24.engine.notation.spec import RULE_FIELDS
from make24.engine.vocabulary import VOCABULARY
from make24.grading.columns.exports import export_of
from make24.grading.columns.headings import Heading, Headings, own_headings, read_headings
from make24.grading.columns.run_columns import RunColumns, run_columns
from make24.language import _, advice, choose_with, enumerated, sentences

# Patterns for a simplified name. Where a role takes one column, the first that matches wins.
# Those that stand here are the keys of datasets and programs, in any language.
_NAMES = {
    "hand": (*VOCABULARY.hand_columns, "(input|source|given)num(ber)?s"),
    "perhaps hand": ("inputs?", "question", "problem"),
    "prompt": ("(origin)?prompt",),
    "answer": VOCABULARY.answer_columns,
    "reply": VOCABULARY.reply_columns,
    "perhaps reply": ("choices", "messages", "conversations?"),
    "question": VOCABULARY.question_columns,
    "target": (*VOCABULARY.target_columns, "target(number|value|num)"),
    "rules": VOCABULARY.rules_columns,
    "ops": VOCABULARY.ops_columns,
    "allow": VOCABULARY.allow_columns,
    "in_order": VOCABULARY.in_order_columns,
    "faces": VOCABULARY.faces_columns,
}
_ANY_NAME = re.compile("|".join(each for patterns in _NAMES.values() for each in patterns))
SETTINGS = ("target", "rules", *RULE_FIELDS)
_ONE_CARD = re.compile(
    rf"{VOCABULARY.card_word}#?(?:\d+|{VOCABULARY.card_index})|{VOCABULARY.nth_card}"
)
_BLANK = re.compile(r"\(\d+\)")
_TRUTH = re.compile(r"ground_?truth\.|\bgts?\.")
_KEY = re.compile(r"""['"]([^'"]{1,80})['"]\s*:""")
_BATCH_REPLY = "result.message"  # in Anthropic's batches
_MOST_NAMED = 12
# Of a simplified name, such as "Score" or "Score (out of 8)".
TOTAL_HEADING = re.compile(
    rf"{VOCABULARY.total_heading}"
    rf"(?:[(\[]?(?:/|{VOCABULARY.out_of}|{VOCABULARY.most_heading})?\d+{VOCABULARY.points}?[)\]]?)?"
)


class Roles(NamedTuple):
    hand: tuple[str, ...]  # one column, one for each card, or none if the rules supply the hand
    answer: str | None
    settings: tuple[str | None, ...]  # a column for each of SETTINGS
    question: str | None = None
    wide: Headings | None = None  # if each question has a column, in place of all those
    about: Headings | None = None  # the pupil's columns, in a known export that is not wide
    pattern: re.Pattern[str] | None = None  # finds the cards in the hand column's text
    name: str | None = None  # the column of a long file's names, if the user chose it
    writer: Headings | None = None  # the pupil's columns in a long file, once its cells are known
    is_total: bool = False  # the one question of `wide` is the column of each pupil's total
    run: RunColumns = RunColumns()
    needs_own: bool = False  # only a prompt or an id of make24's can give the cards
    is_plain: bool = False  # one column of cards beside a model's reply, and none of rules

    def report(self) -> dict[str, str | list[str]]:
        if self.wide:
            return {"pupil": self.wide.pupil, "answer": list(dict(self.wide.questions))}
        hand = self.hand[0] if len(self.hand) == 1 else list(self.hand)
        named = {"hand": hand, "answer": self.answer} | dict(
            zip(SETTINGS, self.settings, strict=True)
        )
        return {role: name for role, name in named.items() if name}


class Choices(NamedTuple):
    """Finds the columns of a table by their names, or takes those that the user has named."""

    hand: str | None = None
    answer: str | None = None
    target: str | None = None
    answers: bool = True  # whether the file must have any
    pattern: re.Pattern[str] | None = None
    needs_cards: bool = True  # unless the rules supply the hand
    knows_exports: bool = True
    name: str | None = None  # the column of the pupils' names
    totals: bool = False  # a column of totals is looked for, in place of answers

    def roles_of(self, names: tuple[str, ...]) -> Roles | None:
        return _roles_of(names, self)

    def what_is_missing(self, rows: Iterable[tuple[str, ...]]) -> str:
        return _what_is_missing(rows, self)

    def typed_columns(self, roles: Roles) -> list[str]:
        if roles.is_total:
            return []
        return list(dict(roles.wide.questions)) if roles.wide else [roles.answer or ""]

    def priority(self, roles: Roles) -> int:
        """A grid of marks may stand beside the answers that it sums up."""
        return 2 if roles.about else 0 if roles.wide else 1

    def looks_inside(self, name: str, text: str) -> bool:
        """Never inside what was answered, or a reply in JSON could set its own target."""
        if _is_answered(name, self):
            return False
        # Parsing is slow, so a key must first suit a role. An escaped one might.
        return any(_ranks(key[1]) or "\\" in key[1] for key in _KEY.finditer(text))

    def is_shared(self, path: str) -> bool:
        is_setting = any(rank(path, role) is not None for role in SETTINGS)
        return is_setting or path in ("model", "model_name", "eval.model")


@lru_cache(maxsize=1 << 15)
def simplified(name: str) -> str:
    return re.sub(r"[\s_*:-]", "", plain_signs(name).lower())


def column_called(wanted: str, names: Iterable[str]) -> str | None:
    """A column, or a path into one."""
    names = list(names)
    alike = [name for name in names if simplified(name) == simplified(wanted)]
    if alike and wanted not in alike:
        return alike[0]
    return wanted if alike or any(wanted.startswith(f"{name}.") for name in names) else None


def rank(name: str, role: str) -> int | None:
    """How well a name suits a role, if it does."""
    return _ranks(name).get(role)


@lru_cache(maxsize=1 << 15)
def _ranks(name: str) -> dict[str, int]:
    """For each role that the name suits. A remark in brackets changes nothing."""
    bare = simplified(name).partition("(")[0].rstrip(".").rpartition(".")[2]
    if not _ANY_NAME.fullmatch(bare):
        return {}
    return {
        role: min(places)
        for role, patterns in _NAMES.items()
        if (places := [n for n, each in enumerate(patterns) if re.fullmatch(each, bare)])
    }


def _having(role: str, names: Iterable[str]) -> list[str]:
    """The outermost first, then those of a trainer's ground truth."""
    ranks = {name: place for name in names if (place := rank(name, role)) is not None}
    return sorted(ranks, key=lambda name: ("." in name, not _TRUTH.search(name), ranks[name]))


def _parent(path: str) -> str:
    return path.rpartition(".")[0]


@lru_cache(maxsize=256)
def _roles_of(names: tuple[str, ...], choices: Choices) -> Roles | None:
    """None if these names, which may be paths, are no header."""
    name = column_called(choices.name, names) if choices.name else None
    if choices.name and name not in names:
        return None
    find = _roles_of_totals if choices.totals else _roles_of_answers
    roles = find(names, choices._replace(name=name))
    return roles._replace(name=name) if roles else None


def with_name(headings: Headings, chosen: str | None) -> Headings:
    """The column that the user chose holds the names, whatever its heading says."""
    if chosen is None:
        return headings
    named = headings.of_kind("name", "account")
    others = [(n, "other" if n in named else kind) for n, kind in headings.details if n != chosen]
    questions = tuple(each for each in headings.questions if each[0] != chosen)
    return Headings(questions, ((chosen, "name"), *others))


def _roles_of_answers(names: tuple[str, ...], choices: Choices) -> Roles | None:
    if choices.knows_exports and export_of(names) and not any(choices[:3]):
        return _known_export(names, choices)
    hand, answers = _hand(names, choices), _answers(names, choices.answer)
    has_cards = hand or (
        _having("target", names) and (not choices.needs_cards or _having("rules", names))
    )
    run = run_columns(names, next(iter(answers), None))
    needs_own = not (has_cards or choices.hand) and _may_be_own(names, run, answers, choices)
    hand = list(run.own[:1]) if needs_own else hand
    if not (has_cards or needs_own) or (choices.answers and not answers):
        return None if any(choices[:3]) or choices.pattern else _wide(names, choices)
    if not choices.answers and 2 * sum(map(reads_as_cards, names)) > len(names):
        return None  # A, 2, 3, Q is a hand, though Q could head a column of questions
    if choices.answers and len(answers) > 1:
        message = _("Both {first} and {second} could hold the answers.")
        message = message.format(first=quoted(answers[0]), second=quoted(answers[1]))
        raise InputError(sentences(message, choose_with("answer-column")))
    home = _parent(hand[0]) if hand else ""
    target = column_called(choices.target, names) if choices.target else _target(names, home)
    if choices.target and not target:
        return None
    homes = [home, "", _parent(target or "")]
    others = [
        next(
            (name for each in homes for name in _having(role, names) if _parent(name) == each), None
        )
        for role in SETTINGS[1:]
    ]
    question = next((name for name in _having("question", names) if "." not in name[:-1]), None)
    answer = next(iter(answers), None)
    is_plain = len(hand) == 1 and holds_replies(answer or "") and not any(others)
    return Roles(
        tuple(hand), answer, (target, *others), question, pattern=choices.pattern, run=run,
        needs_own=needs_own, is_plain=is_plain and not choices.pattern,
    )  # fmt: skip


def _may_be_own(
    names: tuple[str, ...], run: RunColumns, answers: list[str], choices: Choices
) -> bool:
    """A class's file has ids too, but they are its pupils'."""
    if not run.own or _wide(names, choices):
        return False
    is_of_a_model = run.prompts or any(map(holds_replies, answers))
    return bool(is_of_a_model or not read_headings(names).of_kind("name"))


def _roles_of_totals(names: tuple[str, ...], choices: Choices) -> Roles | None:
    totals = [name for name in names if TOTAL_HEADING.fullmatch(simplified(name))]
    others = tuple(name for name in names if name not in totals)
    questions, details = with_name(read_headings(others), choices.name)
    if choices.answer:
        totals = [name for name in totals if name == column_called(choices.answer, names)]
    is_named = any(kind in ("name", "account", "id") for _name, kind in details)
    if not (totals and is_named) or questions or _answers(others, None) or _hand(others, choices):
        return None
    if len(totals) > 1:
        message = _("Both {first} and {second} could hold the totals.")
        message = message.format(first=quoted(totals[0]), second=quoted(totals[1]))
        raise InputError(sentences(message, choose_with("answer-column")))
    details = tuple(
        (name, "other" if re.fullmatch(VOCABULARY.most_heading, simplified(name)) else kind)
        for name, kind in details
    )
    return Roles((), None, (), wide=Headings(((totals[0], Heading()),), details), is_total=True)


def _known_export(names: tuple[str, ...], choices: Choices) -> Roles | None:
    columns = dict(zip(own_headings(names), names, strict=True))
    if not {"cards", "answer"} <= columns.keys():
        return _wide(names, choices) or _roles_of(names, choices._replace(knows_exports=False))
    settings, about = (None,) * len(SETTINGS), read_headings(names)
    return Roles(
        (columns["cards"],), columns["answer"], settings, columns.get("question"), None, about
    )


def _hand(names: tuple[str, ...], choices: Choices) -> list[str]:
    chosen = choices.hand
    hand = [*filter(None, [column_called(chosen, names)])] if chosen else _having("hand", names)
    # In {"puzzle": {"numbers": …}}, the outer name is only a wrapper.
    wrappers = set(map(_parent, hand))
    hand = [name for name in hand if chosen or name not in wrappers][:1]
    cards = [name for name in names if _ONE_CARD.fullmatch(simplified(name))]
    letters = [name for name in names if simplified(name) in list("abcdef")]
    if len(cards) > 1 and not chosen and not (hand and simplified(hand[0]).isascii()):
        return cards
    if hand and hand[0] in names:
        # A heading that is merged over the cards' columns, or repeated above each of them.
        for name in names[names.index(hand[0]) + 1 :]:
            if not _BLANK.fullmatch(name.removeprefix(hand[0]).strip()):
                break
            hand.append(name)
    if hand or chosen:
        return hand
    prompts = _having("prompt", names) if choices.pattern else []
    perhaps = _having("perhaps hand", names) + prompts
    if not choices.needs_cards and _having("target", names):
        return []
    return letters if len(letters) > 2 else (perhaps + _having("question", names))[:1]


def _answers(names: tuple[str, ...], chosen: str | None) -> list[str]:
    """All that could be what was answered. Deep inside a row, an `answer` is the key."""
    if chosen:
        return [*filter(None, [column_called(chosen, names)])]
    replies = _having("reply", names)
    replies = [name for name in replies if "." not in name] or replies
    if "resps" in replies:  # lm-eval has what its filters left beside them
        replies = [name for name in replies if name != "filtered_resps"]
    answers = _having("answer", names)
    outer = [name for name in answers if "." not in name[:-1]]
    perhaps = _having("perhaps reply", names) + [name for name in names if name == _BATCH_REPLY]
    return outer + replies or perhaps[:1]


@lru_cache(maxsize=256)
def _is_answered(name: str, choices: Choices) -> bool:
    if choices.hand and choices.hand.startswith(f"{name}."):
        return False
    if choices.answer:
        return simplified(name) == simplified(choices.answer) or holds_replies(name)
    return rank(name, "answer") is not None or holds_replies(name)


def _target(names: tuple[str, ...], home: str) -> str | None:
    """The one beside the cards, if there are several."""
    found = _having("target", names)
    beside = [name for name in found if _parent(name) == home]
    if not beside and len(found) > 1 and "." in found[0] and not _TRUTH.search(found[0]):
        message = _("Both {first} and {second} could hold the target.")
        message = message.format(first=quoted(found[0]), second=quoted(found[1]))
        raise InputError(sentences(message, choose_with("target-column")))
    return next(iter(beside or found), None)


def _wide(names: tuple[str, ...], choices: Choices) -> Roles | None:
    headings = with_name(read_headings(names), choices.name)
    # A line of a plain list of hands can look like headings, but it names no pupil.
    spelt = headings.of_kind("name", "account", "id") and any(
        each.hand for _name, each in headings.questions
    )
    # Among headings that we do not know, Q1 and Q2 are still plainly questions.
    plain = [n for n, each in headings.questions if each.hand or (each.number and n[:1].isalpha())]
    is_wide = headings.are_wide or (len(plain) > 1 and not any(map(CALCULATION.search, names)))
    fits = is_wide and (choices.answers or spelt)
    return Roles((), None, (), wide=headings) if fits else None


def _what_is_missing(rows: Iterable[tuple[str, ...]], choices: Choices) -> str:
    """About the row that comes nearest to being a header."""

    def lacks(names: tuple[str, ...]) -> list[str]:
        chosen = (choices.hand, choices.answer, choices.target, choices.name)
        absent = [name for name in chosen if name and not column_called(name, names)]
        if choices.name in absent and _roles_of(names, choices._replace(name=None)):
            return [_("There is no column called {name}.").format(name=quoted(choices.name))]
        cards = _('No column was found for the cards. Call it "numbers".')
        cards = sentences(cards, advice("hand-column", _("Or choose it with {control}.")))
        answers = _('No column was found for the answers. Call it "answer", or Q1, Q2 and so on.')
        answers = sentences(answers, advice("answer-column", _("Or choose it with {control}.")))
        faults = [_("There is no column called {name}.").format(name=quoted(n)) for n in absent]
        if not choices.hand and not _hand(names, choices):
            faults.append(cards)
        if choices.answers and not choices.answer and not _answers(names, None):
            faults.append(answers)
        return faults

    names = min(rows, key=lambda names: (len(lacks(names)), len(names) < 2), default=())
    shown = enumerated(map(quoted, names[:_MOST_NAMED])) + ("…" if names[_MOST_NAMED:] else "")
    return sentences(
        *lacks(names), _("The columns are {names}.").format(names=shown) if names else ""
    )


@lru_cache(maxsize=256)
def holds_replies(name: str) -> bool:
    """A model's reply may think aloud before its answer. A pupil's cell is all answer."""
    if name == _BATCH_REPLY:
        return True
    return rank(name, "answer") is None and any(
        rank(part, role) is not None
        for part in name.split(".")
        for role in ("reply", "perhaps reply")
    )
