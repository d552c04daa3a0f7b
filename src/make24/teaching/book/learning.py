"""Lessons of Learn. Their papers hold a stage and wins on the pupil's word, and no marks."""

from make24.engine.notation.characters import without_surrogates
from make24.language import _
from make24.play.sets.puzzle_set import PuzzleSet
from make24.play.sets.tasks import MINUTES, LearnResult
from make24.teaching.book.entries import REMOVED, LessonSet, PaperCame, id_of
from make24.teaching.book.lessons import Choice
from make24.teaching.book.parts import KeptPaper, Row
from make24.teaching.book.placing import owners, writer_of
from make24.teaching.book.register import Register
from make24.teaching.reading.hand_ins import HandIn


def set_learning(register: Register, day: str) -> PuzzleSet:
    """A class has one such lesson a day, so a second press gives its link again."""
    row = _row_of_day(register, LessonSet("", _("Learn"), day, is_whole=True, minutes=MINUTES))
    own = row.set
    return PuzzleSet(
        (), own.title, class_id=register.book.id, lesson_id=row.id, minutes=own.minutes
    )


def _row_of_day(register: Register, wanted: LessonSet) -> Row:
    rows = [row for row in register.all_rows.values() if row.is_learning]
    for row in rows:
        if row.set.date == wanted.date and row.status != REMOVED:
            return row
    own = id_of(register.book.id, wanted.date, "learn", len(rows))
    register.record(wanted._replace(lesson=own))
    return register.all_rows[own]


def add_learning(register: Register, hand_ins: list[HandIn], choice: Choice) -> Row:
    """Those of one lesson. Another copy of the book may have set it."""
    task, chosen = hand_ins[0].attempt.set, register.all_rows.get(choice.lesson)
    title = without_surrogates(task.title)
    wanted = LessonSet(task.lesson_id, title, choice.day, is_whole=True, minutes=task.minutes)
    if chosen and chosen.is_learning:
        row = chosen
    elif not task.lesson_id:
        row = _row_of_day(register, wanted)
    else:
        if task.lesson_id not in register.all_rows:
            register.record(wanted)
        row = register.all_rows[task.lesson_id]
    results = {h.id: h.attempt for h in hand_ins if isinstance(h.attempt, LearnResult)}
    _add(register, row, [_paper(row, own, r.name, r.stage, r.wins) for own, r in results.items()])
    return row


def copy_learning(register: Register, paper: KeptPaper) -> None:
    """From another class, into this one's lesson of the same day."""
    row, came = _row_of_day(register, paper.row.set), paper.came
    _add(register, row, [_paper(row, paper.id, came.name, came.stage, came.wins)])


def _paper(row: Row, source: str, name: str, stage: int, wins: int) -> PaperCame:
    own, name = id_of(row.id, source), without_surrogates(name)
    return PaperCame(own, row.id, "", (), (), (), name=name, stage=stage, wins=wins)


def _add(register: Register, row: Row, papers: list[PaperCame]) -> None:
    new = [p for p in papers if p.paper not in row.papers and p.paper not in register.erased]
    # A name that the teacher has placed in this lesson is that pupil's again.
    known = {writer_of(kept.came).key: kept.pupil for kept in row.kept() if kept.pupil}
    unknown = [writer for writer in map(writer_of, new) if writer.key not in known]
    found = known | owners(register, row, unknown, {})
    for paper in new:
        pupil = found.get(writer_of(paper).key)
        register.record(paper._replace(pupil=pupil.id if pupil else ""))
