"""Everything that a worksheet says, as plain data for the template."""

from functools import cache, partial
from typing import TypedDict

from make24 import __version__
from make24.engine import search
from make24.engine.analysis.reach import answer_key
from make24.engine.dealing.stages import stage_heading
from make24.engine.model.errors import InputError, quoted
from make24.engine.model.expression import Expression, Step, Unary, steps
from make24.engine.model.numbers import Number
from make24.engine.model.operators import OPERATORS
from make24.engine.model.presets import preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.instructions import bound_note, instructions, limits_on_steps, signs_of
from make24.engine.notation.writing import (
    INLINE,
    Formula,
    drawn,
    drawn_equation,
    operation,
    unicode_number,
)
from make24.grading.columns import attachment
from make24.grading.columns.questions import list_text
from make24.language import _, current, sentences
from make24.play.sets.puzzle_set import PuzzleSet
from make24.teaching.lesson import TIERS, tier_of
from make24.teaching.paper.characters import printable
from make24.teaching.paper.choosing import Problem, example
from make24.teaching.paper.copies import (
    Code,
    PrintedCopy,
    holders_note,
    printed_copies,
    version_code,
)
from make24.teaching.paper.key import Entry, first_steps, key_entry
from make24.teaching.paper.options import SheetOptions
from make24.teaching.paper.sheet import Sheet

_LONGEST_NUMBER = 8
_MOST_ON_A_PAGE = 60


class Answers(TypedDict, total=False):
    """A preview of the questions has none."""

    answers: list[Formula]
    last_steps: list[Formula]  # one for each answer
    count: str


class FirstStep(TypedDict):
    line: Formula
    boxes: list[str]  # a number, a sign, a number and the result, on a sheet in steps


class PrintedProblem(Answers):
    cards: list[str]
    target: str
    level: int
    first_step: FirstStep | None


class PrintedVersion(TypedDict):
    name: str
    qr: Code | None
    levels: str
    holders: str
    problems: list[PrintedProblem]


class ScoreCard(TypedDict):
    title: str
    rules: str
    total: str


class Example(TypedDict):
    cards: list[str]
    answer: Formula


class Attachment(TypedDict):
    name: str
    text: str


SheetWords = TypedDict(
    "SheetWords",
    {
        "language": str,
        "paper": str,
        "style": str,
        "range": bool,
        "stars": bool,
        "tiered": bool,
        "duplex": bool,
        "steps": bool,
        "uses-all": bool,
        "warning": str,
        "scan": str,
        "score-card": ScoreCard,
        "suits": bool,
        "own-targets": bool,
        "title": str,
        "blanks": list[str],
        "rules": str,
        "example-label": str,
        "example": Example | None,
        "first-step-label": str,
        "key-label": str,
        "key-note": str,
        "no-answer": str,
        "command": str,
        "release": str,
    },
)


class SheetContent(SheetWords):
    template: str
    preview: str
    attachment: Attachment
    versions: list[PrintedVersion]
    copies: list[PrintedCopy]


def content(sheet: Sheet, name: str, budget: search.Budget, preview: str = "") -> SheetContent:
    """For a PDF, or a `preview` of its first page of "questions" or of "key".

    With the PDF's `name`, its key has the command that makes it again.
    """
    if sheet.options.in_steps and sheet.is_range:
        raise InputError(
            _("Boxes for steps do not go with house rules, cut-outs or a single hand.")
        )
    puzzles = [question.puzzle for question in sheet.questions()]
    return {
        **_words(sheet, puzzles, name, budget),
        "template": "sheet",
        "preview": preview,
        "attachment": {
            "name": attachment.NAME,
            "text": "" if preview else list_text(sheet.worksheet("").rows()),
        },
        "versions": _versions(sheet, preview, budget),
        "copies": printed_copies(sheet, sets_of(sheet)) if sheet.copies and not preview else [],
    }


def _words(sheet: Sheet, puzzles: list[Puzzle], name: str, budget: search.Budget) -> SheetWords:
    options, targets = sheet.options, {puzzle.target for puzzle in puzzles}
    target = unicode_number(min(targets)) if len(targets) == 1 else None
    shown = (
        None if sheet.is_range or options.style == "cutouts" else example(options, puzzles, budget)
    )
    has_decoys = not all(problem.level for each in sheet.versions.values() for problem in each)
    if sheet.is_range:
        warning = _("Some targets may be out of reach.")
    elif has_decoys:
        warning = _("Some hands have no solution. For those, write “no solution”.")
    else:
        warning = ""
    is_bounded = options.rules.is_endless and has_decoys
    teaching = _(options.source.stage.teaching) if options.source.stage else ""
    key_note = _("Other orders of the same steps are right too.")
    return {
        "language": current.get(),
        "paper": {"a4": "a4", "letter": "us-letter"}[options.paper],
        "style": options.style,
        "range": sheet.is_range,
        "stars": options.stars and not sheet.is_range,
        "tiered": options.is_tiered,
        "duplex": options.duplex,
        "steps": options.in_steps,
        "uses-all": options.rules.use_all,
        "warning": warning,
        "scan": _("Scan to play on screen"),
        "score-card": {
            "title": _("Score card"),
            "rules": _("Turn up one card at a time. The first to say a right answer scores it."),
            "total": _("Total"),
        },
        "suits": preset_of(options.rules).look == "cards",
        "own-targets": target is None,
        "title": title_of_sheet(sheet),
        "blanks": [_("Name"), _("Class"), _("Date")],
        "rules": sentences(_task(options, target or _("the target")), teaching, warning),
        "example-label": _("Example"),
        "example": {"cards": printed_cards(shown[0]), "answer": written(shown[1], options.in_steps)}
        if shown
        else None,
        "first-step-label": _("First step:"),
        "key-label": _("Answer key"),
        "key-note": sentences(_subject(sheet), key_note, bound_note() if is_bounded else ""),
        "no-answer": _("None was found.")
        if options.rules.is_endless
        else _("There is no solution."),
        "command": name and options.command("" if sheet.is_from_seed else _file_name(name)),
        "release": f"(make24 {__version__})",
    }


def _task(options: SheetOptions, target: str) -> str:
    """Pupils who write steps may not have met brackets."""
    if not (options.in_steps and options.rules.use_all) or options.rules.in_order:
        return instructions(options.rules, target)
    message = _("Use each card once to make {target}. Write one step on each line, with {signs}.")
    task = message.format(target=target, signs=signs_of(options.rules))
    return sentences(task, limits_on_steps(options.rules))


def written(solution: Expression, in_steps: bool) -> Formula:
    if not in_steps or not steps(solution):
        return list(drawn_equation(solution))
    each = [[",\u2003", *drawn_equation(operation(step))] for step in steps(solution)]
    return [piece for step in each for piece in step][1:]


def sets_of(sheet: Sheet) -> list[PuzzleSet]:
    """Each version, to be played on screen."""
    title, has_hints = title_of_sheet(sheet), sheet.options.has_hints
    is_named = len(sheet.versions) > 1
    code = sheet.code if is_named else ""
    return [
        PuzzleSet(
            tuple(p.puzzle for p in problems),
            title,
            letter if is_named else "",
            has_hints,
            code,
            in_steps=sheet.options.in_steps,
            tiers=sheet.tier_count,
            class_id=sheet.class_id,
            lesson_id=sheet.lesson_id,
        )
        for letter, problems in sheet.versions.items()
    ]


def _qr_codes(sheet: Sheet) -> list[Code | None]:
    if not sheet.options.address:
        return [None] * len(sheet.versions)
    return [version_code(sheet, each) for each in sets_of(sheet)]


def title_of_sheet(sheet: Sheet) -> str:
    targets = {question.puzzle.target for question in sheet.questions()}
    usual = _("Make {target}").format(target=unicode_number(min(targets)))
    return (
        sheet.options.title
        or (stage_heading(stage) if (stage := sheet.options.source.stage) else "")
        or _year(sheet)
        or (_("Make the target") if targets - {min(targets)} else usual)
    )


def _year(sheet: Sheet) -> str:
    """Such as "Year Game 2027", if every question has the digits of one year."""
    preset = preset_of(sheet.options.rules)
    hands = {question.puzzle.hand for question in sheet.questions()}
    is_year = preset.prefers_order and len(hands) == 1
    return f"{_(preset.label)} {hands.pop().replace(' ', '')}" if is_year else ""


def _subject(sheet: Sheet) -> str:
    """The key to one hand's targets has no other place for its cards."""
    hand = _year(sheet) or (sheet.questions()[0].puzzle.hand if sheet.is_range else "")
    return _("These are the answers for {hand}.").format(hand=hand) if hand else ""


def _versions(sheet: Sheet, preview: str, budget: search.Budget) -> list[PrintedVersion]:
    shown = list(sheet.versions.items())
    if preview:
        shown = [(shown[0][0], shown[0][1][: _MOST_ON_A_PAGE if sheet.is_range else 20])]
    puzzles = list({problem.puzzle: None for _letter, each in shown for problem in each})
    answers: dict[Puzzle, Answers] = {}
    entry_of = cache(partial(key_entry, options=sheet.options, budget=budget))
    if preview != "questions" and sheet.is_range:
        key = answer_key(puzzles[0], [puzzle.target for puzzle in puzzles], budget)
        answers = {puzzle: _one_answer(key.get(puzzle.target)) for puzzle in puzzles}
    elif preview != "questions":
        answers = {puzzle: _answers(entry_of(puzzle), sheet.options) for puzzle in puzzles}
    given = {
        (letter, puzzle): _first_step(step, sheet.options)
        for letter, problems in sheet.versions.items()
        if tier_of(letter, sheet.tier_count) == "support"
        for puzzle, step in first_steps([each.puzzle for each in problems], entry_of).items()
    }
    is_named = list(sheet.versions) != ["A"]
    return [
        {
            "name": _("Version {letter}").format(letter=printable(letter)) if is_named else "",
            "qr": code,
            "levels": _tier_note(sheet, letter),
            "holders": holders_note(sheet, letter),
            "problems": [
                {
                    "cards": printed_cards(puzzle),
                    "target": _printed(puzzle.target),
                    "level": level,
                    "first_step": given.get((letter, puzzle)),
                    **answers.get(puzzle, {}),
                }
                for (puzzle, *_rating), level in zip(problems, _levels(problems), strict=True)
            ],
        }
        for (letter, problems), code in zip(shown, _qr_codes(sheet), strict=False)
    ]


def _tier_note(sheet: Sheet, letter: str) -> str:
    tier = tier_of(letter, sheet.tier_count)
    name = _(TIERS[tier]) if tier and (sheet.options.has_auto_tiers or sheet.copies) else ""
    levels = _levels_note(sheet.versions[letter]) if sheet.options.tiers else ""
    return " · ".join(filter(None, [name, levels]))


def _levels_note(problems: list[Problem]) -> str:
    levels = sorted({str(problem.level) for problem in problems if problem.level})
    return _("Level {level}").format(level="–".join(dict.fromkeys(levels[:1] + levels[-1:])))


def _levels(problems: list[Problem]) -> list[int]:
    """A hand with no solution wears its neighbour's stars, so that they do not give it away."""
    level = next((problem.level for problem in problems if problem.level), 1)
    return [level := problem.level or level for problem in problems]


def _one_answer(solution: Expression | None) -> Answers:
    return {"answers": [drawn_equation(solution, INLINE)] if solution else [], "count": ""}


def _answers(entry: Entry, options: SheetOptions) -> Answers:
    return {
        "answers": [written(each, options.in_steps) for each in entry.solutions],
        "last_steps": [
            drawn(operation(each) if isinstance(each, Step | Unary) else each)
            for each in entry.solutions
        ],
        "count": entry.count_note,
    }


def _first_step(step: Step | Unary, options: SheetOptions) -> FirstStep:
    boxes = []
    if options.in_steps and isinstance(step, Step):
        left, right, result = (unicode_number(each.value) for each in (*step.operands, step))
        boxes = [left, OPERATORS[step.operator].unicode, right, result]
    return {"line": drawn_equation(operation(step), INLINE), "boxes": boxes}


def _file_name(name: str) -> str:
    try:
        return printable(name)
    except InputError:
        return "this.pdf"


def printed_cards(puzzle: Puzzle) -> list[str]:
    return list(map(_printed, puzzle.numbers))


def _printed(number: Number) -> str:
    text = unicode_number(number)
    if len(text) > _LONGEST_NUMBER:
        raise InputError(_("{text} is too long to print on a card.").format(text=quoted(text)))
    return text
