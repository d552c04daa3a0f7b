"""The teacher's own marking of a lesson. A pupil whom she has not touched has no paper."""

from make24.engine.model.errors import InputError, quoted
from make24.engine.notation.characters import plain_signs
from make24.grading.reasons import MARKED_WRONG
from make24.grading.replies.verdicts import grade_cell
from make24.language import _
from make24.teaching.book.entries import (
    CHOSEN,
    REMOVED,
    AbsenceSet,
    MarkSet,
    PaperCame,
    SheetSet,
    StatusSet,
    new_id,
)
from make24.teaching.book.parts import KeptPaper, Pupil, Row
from make24.teaching.book.register import Register
from make24.teaching.lesson import TICKS, TOTAL

_SECONDS_FOR_AN_ANSWER, _LONGEST_ANSWER = 2, 500


class Ticker:
    """For one pupil's work in one lesson."""

    def __init__(self, register: Register, row: Row, pupil: Pupil) -> None:
        self._register, self._row, self._pupil = register, row, pupil

    def all_right(self) -> None:
        counted = self._row.counted().get(self._pupil)
        if counted and counted.came.word == TOTAL:
            self._new_paper(TICKS, ["correct"] * self._size())
        for place in self._paper().came.places:
            self.set_mark(place, is_right=True)

    def set_mark(self, place: int, *, is_right: bool) -> None:
        """Her first mark says that the pupil's other answers are right."""
        paper = self._paper()
        reason = paper.came.reasons[self._index(paper, place)]
        is_as_it_came = (reason == "correct") == is_right and reason != "unknown"
        own = "" if is_as_it_came else "correct" if is_right else MARKED_WRONG
        self._change(paper, MarkSet(paper.id, place, own))

    def restore_mark(self, place: int) -> None:
        paper = self._paper()
        self._change(paper, MarkSet(paper.id, place))

    def check_answer(self, place: int, typed: str) -> None:
        """What the checker cannot read may be the teacher's own slip, so it marks nothing."""
        counted = self._row.counted().get(self._pupil)
        questions = (counted.version if counted else self._row.version_of(self._pupil)).questions
        if place not in range(len(questions)) or not (text := typed.strip()[:_LONGEST_ANSWER]):
            raise InputError(_("Type the pupil's answer first."))
        verdict = grade_cell(text, questions[place].puzzle, _SECONDS_FOR_AN_ANSWER)
        if verdict.reason in ("unreadable", "unknown"):
            raise InputError(verdict.message)
        paper = self._paper()
        self._index(paper, place)
        self._change(paper, MarkSet(paper.id, place, verdict.reason, text))

    def set_total(self, typed: str) -> None:
        counted, size = self._row.counted().get(self._pupil), self._size()
        right, slash, out_of = (part.strip() for part in plain_signs(typed).partition("/"))
        if not typed.strip():
            return self.clear()
        if right not in map(str, range(size + 1)) or (slash and out_of != str(size)):
            message = _("The total of {name} must be a whole number from 0 to {most}.")
            raise InputError(message.format(name=quoted(self._pupil.name), most=size))
        if not (counted and (counted.correct, counted.total) == (int(right), size)):
            self._new_paper(TOTAL, ["correct"] * int(right) + [MARKED_WRONG] * (size - int(right)))

    def set_absent(self) -> None:
        if any(not paper.came.word for paper in self._own_papers()):
            message = _("{name} has handed in a paper. If it is not hers, remove it first.")
            raise InputError(message.format(name=quoted(self._pupil.name)))
        if self._pupil in self._row.counted() or not self._row.absent.get(self._pupil.id):
            self._register.record(AbsenceSet(self._row.id, self._pupil.id, True))

    def set_present(self) -> None:
        """The marks that the absence took away come back, so a slip of the finger loses none."""
        if not self._row.absent.get(self._pupil.id):
            return
        paper = self._row.overruled.get(self._pupil.id)
        self._set_absence(False)
        if paper and paper.pupil is self._pupil:
            self._register.record(StatusSet(paper.id, CHOSEN))

    def clear(self) -> None:
        """As if she had not touched the row."""
        self._remove_own_marks()
        self._set_absence(False)
        for paper in self._own_papers():
            for place in list(paper.changes):
                self._register.record(MarkSet(paper.id, place))

    def set_version(self, version_id: str) -> None:
        """For a pupil who had a spare copy. Her ticks stay where they are."""
        counted = self._row.counted().get(self._pupil)
        if version_id not in self._row.versions or (counted and not counted.came.word):
            raise InputError(_("A paper with answers keeps the version that it came with."))
        self._register.record(SheetSet(self._row.id, versions={self._pupil.id: version_id}))
        if counted:
            reasons = ["correct" if each == "correct" else MARKED_WRONG for each in counted.reasons]
            size = len(self._row.versions[version_id].questions)
            self._remove_own_marks()
            self._new_paper(counted.came.word, (reasons + ["correct"] * size)[:size])

    def _size(self) -> int:
        counted = self._row.counted().get(self._pupil)
        return len((counted.version if counted else self._row.version_of(self._pupil)).questions)

    def _own_papers(self) -> list[KeptPaper]:
        return [paper for paper in self._row.kept() if paper.pupil is self._pupil]

    def _paper(self) -> KeptPaper:
        counted = self._row.counted().get(self._pupil)
        if counted and counted.came.word == TOTAL:
            message = _("{name} has a total. To mark each question, clear her row first.")
            raise InputError(message.format(name=quoted(self._pupil.name)))
        return counted or self._new_paper(TICKS, ["correct"] * self._size())

    def _new_paper(self, word: str, reasons: list[str]) -> KeptPaper:
        counted, pupil, count = self._row.counted().get(self._pupil), self._pupil, len(reasons)
        version = counted.version if counted else self._row.version_of(pupil)
        self._remove_own_marks()
        self._set_absence(False)
        came = PaperCame(
            new_id(), self._row.id, version.id, list(range(count)), [""] * count, reasons
        )
        self._register.record(came._replace(name=pupil.name, pupil=pupil.id, word=word))
        self._register.record(StatusSet(came.paper, CHOSEN))
        return self._row.papers[came.paper]

    def _remove_own_marks(self) -> None:
        for paper in self._own_papers():
            if paper.came.word:
                self._register.record(StatusSet(paper.id, REMOVED))

    def _set_absence(self, is_absent: bool) -> None:
        if self._row.absent.get(self._pupil.id, False) != is_absent:
            self._register.record(AbsenceSet(self._row.id, self._pupil.id, is_absent))

    def _index(self, paper: KeptPaper, place: int) -> int:
        if place not in paper.came.places:
            raise InputError(_("That question is not on this pupil's paper."))
        return paper.came.places.index(place)

    def _change(self, paper: KeptPaper, fact: MarkSet) -> None:
        if paper.changes.get(fact.place, MarkSet(paper.id, fact.place)) != fact:
            self._register.record(fact)
        if self._row.counted()[self._pupil] is not paper:  # the one that she marks goes on counting
            self._register.record(StatusSet(paper.id, CHOSEN))
