"""Putting a lesson's papers into a book."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.notation.characters import without_surrogates
from make24.grading.columns.identity import name_advice
from make24.grading.columns.questions import Worksheet
from make24.grading.replies.verdicts import BLANK
from make24.language import _, advice, sentences
from make24.teaching.book.entries import (
    CHOSEN,
    REPLACED,
    AbsenceSet,
    PaperCame,
    StatusSet,
    answer_columns,
    id_of,
)
from make24.teaching.book.lessons import (
    NEW,
    Choice,
    add_versions,
    is_weeks_later,
    new_row,
    row_for,
    rows_of_sheet,
    version_holding,
    which_lesson,
)
from make24.teaching.book.matching import Writer
from make24.teaching.book.parts import KeptPaper, Pupil, Row, identity_of
from make24.teaching.book.placing import are_strangers, fitting_pupils, owners, writer_of
from make24.teaching.book.register import Register
from make24.teaching.lesson import Lesson, LessonQuestion, Mark, Paper
from make24.teaching.reading.versions import GivenVersions

_LONGEST_ANSWER, _LONGEST_NAME = 500, 100


def add_file(register: Register, given: Lesson, choice: Choice, budget: Budget) -> Row:
    """The marks of a file. Where the teacher has not said and it is not certain, it is refused."""
    if not any(paper.name for paper in given.papers):
        lack = _("A class book needs the pupils' names, and the file has none.")
        raise InputError(sentences(lack, name_advice()))
    given = replace(given, papers=_completed(given.papers))
    if not given.papers:
        raise InputError(_("Nobody could be marked, so nothing was added to the class book."))
    row = row_for(register, given, choice)
    # To choose a lesson does not say that the Mia among strangers is this class's Mia.
    is_this_class = not are_strangers(register, map(_writer, [*given.papers, *given.absent]))
    if not choice.lesson and (doubt := _doubt_about(register, given, is_this_class)):
        raise which_lesson(doubt, register, [row] if row else [])
    row = add_papers(register, row, given, choice, budget, is_this_class=is_this_class)
    for paper in given.absent if is_this_class else ():
        _note_absence(register, row, fitting_pupils(register, row, _writer(paper)))
    return row


def _note_absence(register: Register, row: Row, fitting: list[Pupil]) -> None:
    """It takes no mark away."""
    if len(fitting) == 1 and fitting[0] not in row.counted() and not row.absent.get(fitting[0].id):
        register.record(AbsenceSet(row.id, fitting[0].id, True))


def _completed(papers: list[Paper]) -> list[Paper]:
    """An answer that is given again makes a second paper, which has the first's other answers."""
    firsts, completed = dict[object, dict[LessonQuestion, Mark]](), []
    for paper in papers:
        if own := {mark.question: mark for mark in paper.marks if mark.question}:
            first = firsts.setdefault((_writer(paper).key, paper.version), own)
            completed.append(
                replace(paper, marks=list((first | own if paper.name else own).values()))
            )
    return completed


def _doubt_about(register: Register, given: Lesson, is_this_class: bool) -> str:
    if given.doubt:
        return sentences(_("These marks may be wrong."), given.doubt)
    sheet = given.worksheet
    if sheet and sheet.class_id and sheet.class_id not in register.book.ids and register.pupils():
        return sentences(_("This worksheet was made for another class."), _other_book())
    if not is_this_class:
        question = _("Most of these names are not on the list. Is this the right class?")
        return sentences(question, _other_book())
    return ""


def _other_book() -> str:
    return advice("book", _("Check {control} first."))


def versions_given(register: Register, row: Row | None) -> Callable[[str, Sequence[str], str], str]:
    """For a file that does not say who had which version: the letter for a name, IDs and class."""

    def letter_of(name: str, school_ids: Sequence[str], group: str) -> str:
        fitting = row and fitting_pupils(register, row, Writer(name, school_ids, group))
        found = {row.given.get(pupil.id, "") for pupil in fitting} if row and fitting else set()
        version = row.versions.get(found.pop()) if row and len(found) == 1 else None
        return version.letter if version else ""

    return letter_of


def versions_in_book(
    register: Register, choice: Choice, sheet: Worksheet | None
) -> GivenVersions | None:
    """None unless a lesson with this sheet gave each pupil a version."""
    if not sheet:
        return None
    rows = [row for row in rows_of_sheet(register, sheet, choice) if row.given]
    core = next((letter for letter, tier in sheet.tiers.items() if tier == "core"), "")
    if len(rows) > 1:

        def ask(*_signature: object) -> str:
            raise which_lesson(_("Several lessons have these hands."), register, rows)

        return GivenVersions(ask, core)
    if not rows:
        return None
    own = (version.letter for version in rows[0].versions.values() if version.tier == "core")
    return GivenVersions(versions_given(register, rows[0]), next(own, core))


def pupils_known(register: Register, given: Lesson) -> int:
    return sum(bool(register.directory.fitting(_writer(paper))) for paper in given.papers)


def add_papers(
    register: Register, row: Row | None, given: Lesson, choice: Choice, budget: Budget,
    *, is_this_class: bool = True,
) -> Row:  # fmt: skip
    """Into `row`, or else into a new lesson. If they may be another class's, they all wait."""
    if row and not (choice.lesson or choice.is_dated):
        _refuse_second_go(register, row, given, choice.day)
    row = row or new_row(register, given, choice.day)
    is_held = all(version_holding(row, _questions(paper)) for paper in given.papers)
    if given.worksheet or not is_held:
        add_versions(register, row, given, budget)
    facts = {f.paper: f for f in _as_kept(row, [fact_of(row, paper) for paper in given.papers])}
    new = [
        f
        for own, f in facts.items()
        if own not in row.papers and not {own, f.pupil} & register.erased
    ]
    # A named copy says whose it is.
    for fact in [each for each in new if each.pupil in register.all_pupils]:
        register.record(fact)
    new = [fact for fact in new if fact.paper not in row.papers]
    found = _owners(register, row, new, facts.values()) if is_this_class else [None] * len(new)
    for fact, pupil in zip(new, found, strict=True):
        register.record(fact._replace(pupil=pupil.id if pupil else ""))
    if choice.lesson not in ("", NEW):
        _count_in_place_of_earlier(register, row, [row.papers[p] for p in facts if p in row.papers])
    return row


def _as_kept(row: Row, facts: list[PaperCame]) -> Iterator[PaperCame]:
    """Ticks that were moved to their pupil's version are the same paper when they come again."""
    placed = (paper.came for paper in row.kept() if paper.came.word and paper.pupil)
    kept = {(came.word, *came.places, _writing(came)): came for came in placed}
    for fact in facts:
        same = kept.get((fact.word, *fact.places, _writing(fact)))
        earlier = row.papers.get(fact.paper)
        was_moved = earlier and earlier.is_removed
        yield same if same and (was_moved or same.version == fact.version) else fact


def _owners(
    register: Register, row: Row, new: list[PaperCame], given: Iterable[PaperCame]
) -> list[Pupil | None]:
    """A paper that is marked again is whose it was, and its pupil wrote no other of the file's."""
    known = {_writing(paper.came): paper.pupil for paper in row.kept() if paper.pupil}
    taken = {known[_writing(f)]: writer_of(f).key for f in given if _writing(f) in known}
    unknown = [writer_of(fact) for fact in new if _writing(fact) not in known]
    found = owners(register, row, unknown, taken)
    return [known.get(_writing(fact)) or found.get(writer_of(fact).key) for fact in new]


def _writing(fact: PaperCame) -> tuple[object, ...]:
    return writer_of(fact).key, *(fact.reasons if fact.word else fact.texts)


def _count_in_place_of_earlier(register: Register, row: Row, papers: list[KeptPaper]) -> None:
    """An empty row takes the place of nothing."""
    pupils = {paper.pupil for paper in papers if paper.pupil and not paper.is_blank}
    for paper in papers:
        # One that waits is to count once it is placed.
        status = "" if paper.pupil else CHOSEN
        if paper.status not in (status, CHOSEN) and not paper.is_blank:
            register.record(StatusSet(paper.id, status))
    given = set(papers)
    for paper in row.kept():
        if paper.pupil in pupils and paper not in given and paper.status != REPLACED:
            register.record(StatusSet(paper.id, REPLACED))


def _refuse_second_go(register: Register, row: Row, given: Lesson, day: str) -> None:
    if not is_weeks_later(row, day):
        return
    earlier = defaultdict(list)
    for kept in row.kept():
        if not kept.is_blank:
            earlier[writer_of(kept.came).key[0]].append(sorted(_writing(kept.came)[1:], key=str))
    changed: dict[object, bool] = {}
    for paper in given.papers:
        name, texts = (
            _writer(paper).key[0],
            sorted(m.verdict.reason if paper.word else _text(m) for m in paper.marks),
        )
        if name in earlier and any(mark.verdict.reason != BLANK for mark in paper.marks):
            changed[name] = changed.get(name, False) or texts not in earlier[name]
    again = sum(changed.values())
    if again > 1 and 2 * again > len(earlier):
        reason = _("Most of the class did these hands on another day. Is this a second go?")
        raise which_lesson(reason, register, [row])


def _writer(paper: Paper) -> Writer:
    name, group = (" ".join(without_surrogates(t).split()) for t in (paper.name, paper.group))
    ids = list(map(without_surrogates, paper.school_ids))
    return Writer(name[:_LONGEST_NAME], ids, group, paper.namesake)


def _questions(paper: Paper) -> list[LessonQuestion]:
    return [mark.question for mark in paper.marks if mark.question]


def _text(mark: Mark) -> str:
    return "" if mark.is_word else without_surrogates(mark.text[:_LONGEST_ANSWER])


def fact_of(row: Row, paper: Paper) -> PaperCame:
    """A file may list a lesson's hands in another order, so they are matched by their cards."""
    version = version_holding(row, _questions(paper))
    assert version
    free = defaultdict(list)
    for place, question in enumerate(version.questions):
        free[identity_of(question)].append(place)
    answers = sorted(
        [free[identity_of(m.question)].pop(0), _text(m), m.verdict.reason, m.hints, m.tenths]
        for m in paper.marks
        if m.question
    )
    name, ids, group, namesake = writer = _writer(paper)
    own = id_of(row.id, paper.id or [version.id, writer, paper.name or paper.label, answers])
    came = PaperCame(own, row.id, version.id, **answer_columns(answers), pupil=paper.pupil_id)
    return came._replace(
        name=name,
        school_ids=ids,
        group=group,
        namesake=namesake,
        word=paper.word,
        is_race=paper.is_race,
    )
