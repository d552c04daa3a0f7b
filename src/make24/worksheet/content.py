"""Everything that a worksheet says, as plain data for the template."""

from typing import Any

from make24 import __version__, search
from make24.analysis.ideas import MOST_IDEAS, ideas_of
from make24.analysis.reach import answer_key
from make24.grading import attachment
from make24.grading.questions import list_text
from make24.language import _, current, sentences
from make24.model.errors import InputError, quoted
from make24.model.expression import Expression
from make24.model.numbers import Number
from make24.model.presets import preset_of
from make24.model.puzzle import Puzzle
from make24.notation.instructions import bound_note, instructions
from make24.notation.writing import INLINE, drawn_equation, unicode_number
from make24.worksheet.characters import printable
from make24.worksheet.choosing import Problem, example
from make24.worksheet.sheet import Sheet

Content = dict[str, Any]

_IDEAS_SHOWN = 3
_MOST_CARDS_COUNTED = 4  # a larger hand has too many ideas to count them quickly
_LONGEST_NUMBER = 8
_MOST_ON_A_PAGE = 60


def content(sheet: Sheet, name: str, budget: search.Budget, preview: str = "") -> Content:
    """For the PDF called `name`, or a `preview` of its first page of "questions" or of "key"."""
    puzzles = [question.puzzle for question in sheet.questions()]
    return _words(sheet, puzzles, name, budget) | {
        "preview": preview,
        "attachment": {
            "name": attachment.NAME,
            "text": "" if preview else list_text(sheet.questions()),
        },
        "versions": _versions(sheet, preview, budget),
    }


def _words(sheet: Sheet, puzzles: list[Puzzle], name: str, budget: search.Budget) -> Content:
    options, targets = sheet.options, {puzzle.target for puzzle in puzzles}
    target = unicode_number(min(targets)) if len(targets) == 1 else None
    shown = (
        None
        if sheet.is_range or options.style == "cutouts"
        else example(options.source, puzzles, budget)
    )
    has_decoys = not all(problem.level for each in sheet.versions.values() for problem in each)
    if sheet.is_range:
        warning = _("Some targets may be out of reach.")
    else:
        warning = _("Some hands have no solution. For those, write “no solution”.") * has_decoys
    key_note = _("Other orders of the same steps are right too.")
    return {
        "language": current.get(),
        "paper": {"a4": "a4", "letter": "us-letter"}[options.paper],
        "style": options.style,
        "range": sheet.is_range,
        "stars": options.stars and not sheet.is_range,
        "duplex": options.duplex,
        "suits": preset_of(options.rules).look == "cards",
        "own-targets": target is None,
        "title": title_of_sheet(sheet),
        "blanks": [_("Name"), _("Class"), _("Date")],
        "rules": sentences(instructions(options.rules, target or _("the target")), warning),
        "example-label": _("Example"),
        "example": shown and {"cards": _cards(shown[0]), "answer": drawn_equation(shown[1])},
        "key-label": _("Answer key"),
        "key-note": sentences(
            _subject(sheet), key_note, bound_note() * (options.rules.is_endless and has_decoys)
        ),
        "no-answer": _("None was found.")
        if options.rules.is_endless
        else _("There is no solution."),
        "command": options.command("" if sheet.is_from_seed else _file_name(name)),
        "release": f"(make24 {__version__})",
    }


def title_of_sheet(sheet: Sheet) -> str:
    targets = {question.puzzle.target for question in sheet.questions()}
    usual = _("Make {target}").format(target=unicode_number(min(targets)))
    return (
        sheet.options.title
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


def _versions(sheet: Sheet, preview: str, budget: search.Budget) -> list[Content]:
    shown = list(sheet.versions.items())
    if preview:
        shown = [(shown[0][0], shown[0][1][: _MOST_ON_A_PAGE if sheet.is_range else 20])]
    puzzles = list({problem.puzzle: None for _letter, each in shown for problem in each})
    answers: dict[Puzzle, Content] = {}
    if preview != "questions" and sheet.is_range:
        key = answer_key(puzzles[0], [puzzle.target for puzzle in puzzles], budget)
        answers = {puzzle: _one_answer(key.get(puzzle.target)) for puzzle in puzzles}
    elif preview != "questions":
        answers = {puzzle: _answers(puzzle, budget) for puzzle in puzzles}
    is_named = list(sheet.versions) != ["A"]
    return [
        {
            "name": _("Version {letter}").format(letter=printable(letter)) * is_named,
            "problems": [
                {"cards": _cards(puzzle), "target": _printed(puzzle.target), "level": level}
                | answers.get(puzzle, {})
                for (puzzle, *_rating), level in zip(problems, _levels(problems), strict=True)
            ],
        }
        for letter, problems in shown
    ]


def _levels(problems: list[Problem]) -> list[int]:
    """A hand with no solution wears its neighbour's stars, so that they do not give it away."""
    level = next((problem.level for problem in problems if problem.level), 1)
    return [level := problem.level or level for problem in problems]


def _one_answer(solution: Expression | None) -> Content:
    return {"answers": [drawn_equation(solution, INLINE)] if solution else [], "count": ""}


def _answers(puzzle: Puzzle, budget: search.Budget) -> Content:
    is_small = len(puzzle.numbers) <= _MOST_CARDS_COUNTED and not puzzle.rules.allow
    most = MOST_IDEAS if is_small else _IDEAS_SHOWN
    ideas = ideas_of(puzzle, budget, most)
    budget.check()  # so a list that is not complete is a long one
    if not ideas.complete:
        count = _("over {count} ideas").format(count=most)
    elif len(ideas.solutions) == 1:
        count = _("1 idea")
    else:
        count = _("{count} ideas").format(count=len(ideas.solutions)) * bool(ideas.solutions)
    return {"answers": list(map(drawn_equation, ideas.solutions[:_IDEAS_SHOWN])), "count": count}


def _file_name(name: str) -> str:
    try:
        return printable(name)
    except InputError:
        return "this.pdf"


def _cards(puzzle: Puzzle) -> list[str]:
    return list(map(_printed, puzzle.numbers))


def _printed(number: Number) -> str:
    text = unicode_number(number)
    if len(text) > _LONGEST_NUMBER:
        raise InputError(_("{text} is too long to print on a card.").format(text=quoted(text)))
    return text
