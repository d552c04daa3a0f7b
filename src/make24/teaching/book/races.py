"""A race in a book. Each player has one paper, which follows what the host does in the room.

What the teacher has decided about a paper in the book stands.
"""

from collections.abc import Iterable

from make24.engine.checking.verdict import Verdict
from make24.grading.columns.questions import Question
from make24.grading.judge import blank
from make24.play.rooms.state import Player, Room
from make24.teaching.book.adding import fact_of
from make24.teaching.book.entries import REMOVED, PaperCame, StatusSet, id_of
from make24.teaching.book.inbox import Allowance
from make24.teaching.book.lessons import version_holding
from make24.teaching.book.matching import Writer
from make24.teaching.book.parts import KeptPaper, Row
from make24.teaching.book.placing import is_nickname, owners, writer_of
from make24.teaching.book.register import Register
from make24.teaching.lesson import LessonQuestion, Mark, Paper

_MOST_UPDATES = 30  # of one paper, after which it is removed
_FEWEST_FROM_ELSEWHERE = 2


def take_race(register: Register, race: str, room: Room, others: Iterable[Register]) -> None:
    """Each player's last answer to each hand that was opened. To take it twice changes nothing.

    `others` are the teacher's other classes.
    """
    row = register.all_rows.get(room.set.lesson_id)
    questions = [
        LessonQuestion.of(Question(room.set.version or "A", number, room.puzzle(number)))
        for number in range(1, room.opened + 1)
    ]
    if not (row and questions and version_holding(row, questions)):
        return
    # Any pupil with the set's link can host a race, so it has the limits of hand-ins.
    allowance, current, changed = Allowance(register, row), [], []
    for key, player in room.players.items():
        fact = fact_of(row, _paper(id_of(race, key), player, questions))
        kept = row.papers.get(fact.paper)
        if kept and not _differs(fact, kept.came):
            current.append(kept)
            _restore(register, kept)
        elif fact.paper not in register.erased and _is_admitted(allowance, fact, kept):
            changed.append(fact._replace(revision=kept.came.revision + 1 if kept else 0))
        elif kept and not kept.is_placed:
            _remove(register, kept)
    if changed and register.has_list and _is_of_another_class(register, room, others):
        changed = [fact._replace(namesake=1) for fact in changed]  # so that each waits
    _record(register, row, changed, current)
    ids = (id_of(row.id, id_of(race, key)) for key in sorted(room.gone - room.players.keys()))
    current += [row.papers[fact.paper] for fact in changed]
    _remove_gone(register, [row.papers[each] for each in ids if each in row.papers], current)


def _is_of_another_class(register: Register, room: Room, others: Iterable[Register]) -> bool:
    """The teacher may have left the last race's class in the form."""

    def known_in(each: Register) -> set[str]:
        pupils = each.pupils()
        return {name for name in names if each.directory.likeliest(Writer(name), pupils)}

    names = {player.name for player in room.players.values()}
    here = known_in(register)
    if len(names - here) < _FEWEST_FROM_ELSEWHERE:
        return False
    return any(
        len(there - here) >= _FEWEST_FROM_ELSEWHERE and len(there) > len(here)
        for there in map(known_in, others)
    )


def _remove_gone(register: Register, gone: list[KeptPaper], current: list[KeptPaper]) -> None:
    pupils = {paper.pupil for paper in current if not paper.is_removed}
    for kept in gone:
        # After a merge, the pupil to whom the teacher gave it has its answers on her other paper.
        if not kept.is_placed or kept.pupil in pupils:
            _remove(register, kept)


def _paper(own_id: str, player: Player, questions: list[LessonQuestion]) -> Paper:
    marks = []
    for question in questions:
        last = player.last_answer(question.number)
        verdict = Verdict(last.verdict["reason"], "") if last else blank()
        marks.append(Mark(question, last.text if last else "", verdict))
    return Paper(player.name, player.name, marks, id=own_id, is_race=True)


def _differs(fact: PaperCame, before: PaperCame) -> bool:
    """Only a room whose record is damaged can have lost right answers, and the book keeps them."""
    if fact.reasons.count("correct") < before.reasons.count("correct"):
        return False
    return (fact.name, *fact.texts) != (before.name, *before.texts)


def _is_admitted(allowance: Allowance, fact: PaperCame, kept: KeptPaper | None) -> bool:
    if kept and kept.updates >= _MOST_UPDATES:
        return False
    if kept and kept.came.name == fact.name:
        return True
    score = fact.reasons.count("correct")
    return allowance.admits_name(fact.name) and allowance.admits_score(fact.name, score)


def _record(
    register: Register, row: Row, changed: list[PaperCame], current: list[KeptPaper]
) -> None:
    """A paper that waited is tried again, since the other player who fitted may have gone."""
    waiting = [each for each in current if not each.pupil and not each.status]
    retried = [each.came._replace(revision=each.came.revision + 1) for each in waiting]
    taken = {p.pupil: writer_of(p.came).key for p in current if p.pupil and not p.is_removed}
    found = owners(register, row, [writer_of(fact) for fact in changed + retried], taken)
    for fact in changed + retried:
        kept, pupil = row.papers.get(fact.paper), found.get(writer_of(fact).key)
        if pupil and is_nickname(register, fact.name, pupil):
            pupil = None
        if kept and kept.pupil and not kept.is_placed and kept.came.name == fact.name:
            pupil = kept.pupil
        if pupil or kept not in waiting:
            register.record(fact._replace(pupil=pupil.id if pupil else ""))
            _restore(register, row.papers[fact.paper])


def _remove(register: Register, paper: KeptPaper) -> None:
    if not (paper.status or paper.has_teachers_status or paper.changes):
        register.record(StatusSet(paper.id, REMOVED))


def _restore(register: Register, paper: KeptPaper) -> None:
    if paper.status == REMOVED and not paper.has_teachers_status and paper.updates < _MOST_UPDATES:
        register.record(StatusSet(paper.id))
