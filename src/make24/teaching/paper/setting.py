"""A sheet as a lesson of a class: dealing it, recording it, and a named copy for each pupil."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.model.puzzle import Puzzle
from make24.language import _
from make24.teaching.book.entries import LessonRenamed, SheetSet
from make24.teaching.book.insight import histories
from make24.teaching.book.lessons import Choice, set_lesson
from make24.teaching.book.parts import Row, Version, hands_of
from make24.teaching.book.register import Register
from make24.teaching.lesson import Lesson
from make24.teaching.paper.choosing import Problem, rate_problem
from make24.teaching.paper.next_sheet import as_options, form_like, form_of, usual_title
from make24.teaching.paper.options import AUTO, SheetOptions, read_options
from make24.teaching.paper.sheet import Copy, Sheet, compose_sheet

_SPARES = 2


def deal_new_hands(
    register: Register, options: SheetOptions, earlier: Iterable[Puzzle], budget: Budget,
    say: Callable[[str], None],
) -> Sheet:  # fmt: skip
    """None that the class has had. Where too few are left, only the last lesson's stay out."""
    had = [[each.puzzle for each in row.lesson().questions] for row in register.rows()]
    earlier = list(earlier)
    for lessons in (had, had[-1:]) if had else ():
        with suppress(InputError):
            notes: list[str] = []
            taken = [puzzle for lesson in lessons for puzzle in lesson]
            sheet = compose_sheet(options, None, earlier + taken, budget, notes.append)
            puzzles = [question.puzzle for question in sheet.questions()]
            if len(set(puzzles)) == len(puzzles):
                for note in notes if lessons is had else [*notes, _repeats_note()]:
                    say(note)
                return sheet
    sheet = compose_sheet(options, None, earlier, budget, say)
    if had:
        say(_repeats_note())
    return sheet


def _repeats_note() -> str:
    return _("Few hands of this kind are left, so the class may have had some of these before.")


def set_sheet(register: Register, sheet: Sheet, choice: Choice, budget: Budget) -> Sheet:
    """Records it, with each pupil's version. Its links and question list then name the lesson."""
    title = sheet.options.title
    given = Lesson.of(sheet.worksheet(title or usual_title(len(register.rows()) + 1)))
    row = set_lesson(register, given, choice, budget)
    if title and title != row.set.title and not row.papers:
        register.record(LessonRenamed(row.id, title, row.set.date))
    form = form_of(sheet, row.lesson())
    give_versions(register, row, form if form != row.form else {})
    return with_copies(register, row, sheet)


def give_versions(register: Register, row: Row, form: dict[str, str]) -> None:
    """Each pupil gets her own tier, or else the versions take turns. Nobody's is changed."""
    versions = list({version.letter: version for version in row.versions.values()}.values())
    tiers, given = {version.tier: version for version in reversed(versions)}, {}
    present = [each for each in histories(register) if not each.pupil.has_left]
    for place, each in enumerate(present):
        own = tiers.get(each.tier) or tiers.get("core") or versions[place % len(versions)]
        if each.pupil.id not in row.given:
            given[each.pupil.id] = own.id
    if form or given:
        register.record(SheetSet(row.id, form, given))


def with_copies(register: Register, row: Row, sheet: Sheet) -> Sheet:
    questions = Lesson.of(sheet.worksheet("")).versions()

    def letter_of(version: Version) -> str:
        alike = [letter for letter, own in questions.items() if hands_of(own) == version.hands]
        return version.letter if version.letter in alike else next(iter(alike or questions))

    letters = {version: letter_of(version) for version in row.versions.values()}
    pupils = register.present().items()
    copies = [Copy(letters[row.version_of(pupil)], label, pupil.id) for pupil, label in pupils]
    core = next((letters[each] for each in letters if each.tier == "core"), next(iter(questions)))
    # A pile of cards to cut out is for a group, and not for each child.
    is_named = copies and sheet.options.style != "cutouts"
    return sheet._replace(
        options=replace(sheet.options, title=row.set.title),
        class_id=register.book.id,
        class_name=register.name,
        lesson_id=row.id,
        copies=(*copies, *[Copy(core)] * _SPARES) if is_named else (),
    )


def sheet_again(register: Register, row: Row, changes: dict[str, object], budget: Budget) -> Sheet:
    """That of a lesson in the book, with any `changes` to its looks."""
    lesson = row.lesson()
    form = dict(row.form or form_like(lesson) | ({"tiers": AUTO} if lesson.tiers else {}))
    is_range = bool(form.pop("range", ""))
    options = read_options(as_options(form) | changes, None)
    versions = {
        letter: [Problem(q.puzzle) if is_range else rate_problem(q.puzzle, budget) for q in own]
        for letter, own in lesson.versions().items()
    }
    return with_copies(register, row, Sheet(options, versions, is_range, is_from_seed=False))
