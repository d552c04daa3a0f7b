"""The migration of a book of version 1, which shows the marks that it showed.

That version knew a pupil by her name alone, and her last paper counted. Every id here comes from
the content, so that two old copies of one book still merge.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from make24.engine.notation.names import name_key
from make24.teaching.book.dates import read_date
from make24.teaching.book.entries import (
    REMOVED,
    REPLACED,
    ClassKnownAs,
    ClassNamed,
    Entry,
    Fact,
    LessonSet,
    ListSet,
    PaperCame,
    PupilNamed,
    PupilSeen,
    SpellingMatched,
    StatusSet,
    VersionSet,
    answer_columns,
    id_of,
)
from make24.teaching.book.model import Book
from make24.teaching.book.stored import checked, checked_text


class _Paper(NamedTuple):
    id: str
    name: str
    details: str  # such as a class or an ID
    pupil: str  # if the teacher had said whose it is
    is_removed: bool
    answers: list[list[Any]]


def migrated(stored: Any) -> Book:
    name = checked_text(stored["name"])
    class_list = list(map(checked_text, checked(stored["class_list"], list)))
    matches = {checked_text(key): checked_text(each) for key, each in stored["matches"].items()}
    lessons = [(each, _read_papers(each)) for each in checked(stored["lessons"], list)]
    pupils = _Pupils(class_list, matches, [papers for _lesson, papers in lessons])
    by_date = sorted(lessons, key=lambda each: read_date(each[0]["date"]))
    work = [fact for lesson in by_date for fact in _lesson_facts(*lesson, pupils)]
    ids = [id_of(name, [(each.id, each.name) for each in papers[:1]]) for _l, papers in lessons[:1]]
    ids += [id_of(name, sorted(class_list))] if class_list or not ids else []
    facts = [*map(ClassKnownAs, ids), ClassNamed(name), *pupils.facts(), *work]
    entries = {id_of(type(fact).__name__, *fact): fact for fact in facts}
    return Book(
        ids[0], [Entry(at, own, "", fact) for at, (own, fact) in enumerate(entries.items())]
    )


def _read_papers(lesson: Any) -> list[_Paper]:
    return [
        _Paper(
            checked_text(each.get("id", "")),
            checked_text(each.get("name", "")),
            checked_text(each.get("details", "")),
            checked_text(each.get("pupil", "")),
            bool(each.get("is_removed")),
            checked(each["answers"], list),
        )
        for each in checked(lesson["papers"], list)
    ]


class _Pupils:
    """Whose paper is whose, by the rules of version 1. A pupil is known by her label."""

    def __init__(
        self, class_list: list[str], matches: dict[str, str], lessons: list[list[_Paper]]
    ) -> None:
        self._class_list, self._matches = class_list, matches
        self._called: defaultdict[str, list[str]] = defaultdict(list)
        self._names: dict[str, str] = {}  # without what a label adds
        self._listed = [self._add(name, name) for name in class_list]
        self._details: defaultdict[str, set[str]] = defaultdict(set)  # that tell namesakes apart
        for papers in lessons:
            pairs = {(name_key(each.name), each.details) for each in papers if each.details}
            counts = Counter(key for key, _details in pairs)
            for key, details in pairs:
                if counts[key] > 1:
                    self._details[key].add(details)

    def _add(self, label: str, name: str) -> str:
        namesakes = self._called[name_key(label)]
        namesakes.append(f"{namesakes[0]} ({len(namesakes) + 1})" if namesakes else label)
        self._names[namesakes[-1]] = name
        return namesakes[-1]

    def _candidates(self, paper: _Paper) -> list[str]:
        if paper.pupil in self._listed:
            return [paper.pupil]
        name = label = paper.pupil or self._matches.get(name_key(paper.name), paper.name)
        if name in self._listed and name != paper.name and name not in self._class_list:
            return [name]
        namesakes = self._called.get(name_key(name), [])
        details = sorted(self._details.get(name_key(name), ()))
        if paper.details in details:
            if len(namesakes) >= len(details):
                return [namesakes[details.index(paper.details)]]
            label = f"{name} ({paper.details})"
        if name_key(label) not in self._called:
            self._add(label, name)
        return self._called[name_key(label)]

    def owners(self, papers: list[_Paper]) -> list[str]:
        """The id of each paper's pupil. A removed paper brought no pupil into the book."""
        found = [[] if each.is_removed else self._candidates(each) for each in papers]
        taken, owners = {some[0] for some in found if len(some) == 1}, []
        for paper, some in zip(papers, found, strict=True):
            if some:
                taken.add(label := next((each for each in some if each not in taken), some[-1]))
            else:
                namesakes = self._called.get(name_key(paper.pupil or paper.name), [])
                label = namesakes[0] if len(namesakes) == 1 else ""
            owners.append(label and _pupil_id(label))
        return owners

    def facts(self) -> Iterator[Fact]:
        for label, name in self._names.items():
            is_listed = label in self._listed
            yield (PupilNamed if is_listed else PupilSeen)(
                _pupil_id(label), name, label=label if label != name else ""
            )
        if self._listed:
            yield ListSet(list(map(_pupil_id, self._listed)))
        for key, label in self._matches.items():
            if found := [label] if label in self._names else self._called.get(name_key(label)):
                yield SpellingMatched(key, _pupil_id(found[0]))


def _pupil_id(label: str) -> str:
    return id_of("pupil", name_key(label))


def _read_answer(place: int, text: str, reason: str, hints: int = 0, tenths: int = 0) -> list[Any]:
    return [place, checked_text(text), reason, checked(hints, int), checked(tenths, int)]


def _lesson_facts(stored: Any, papers: list[_Paper], pupils: _Pupils) -> Iterator[Fact]:
    questions, code = checked(stored["questions"], list), checked_text(stored["sheet"])
    day = read_date(stored["date"])
    lesson = id_of("lesson", code or questions[0][2], stored["date"], checked_text(stored["id"]))
    yield LessonSet(lesson, checked_text(stored["title"]), day, bool(stored["in_steps"]), code)
    versions, places = defaultdict[str, list[list[Any]]](list), []
    for letter, *question in questions:
        places.append((checked_text(letter), len(versions[letter])))
        versions[letter].append(question)
    ids = {letter: id_of(lesson, letter, [q[1] for q in own]) for letter, own in versions.items()}
    for letter, own in versions.items():
        yield VersionSet(lesson, ids[letter], letter, own)
    owners = pupils.owners(papers)
    last = {own: paper for own, paper in zip(owners, papers, strict=True) if not paper.is_removed}
    for owner, paper in zip(owners, papers, strict=True):
        if any(answer[0] < 0 for answer in paper.answers):
            raise ValueError
        [letter] = {places[answer[0]][0] for answer in paper.answers}
        answers = [_read_answer(places[place][1], *rest) for place, *rest in paper.answers]
        is_id = paper.details.isdecimal() or ("@" in paper.details and " " not in paper.details)
        school_ids, group = ([paper.details], "") if is_id else ([], paper.details)
        own_id = id_of(lesson, paper.id or [paper.name, answers])
        came = PaperCame(own_id, lesson, ids[letter], **answer_columns(answers))
        yield came._replace(name=paper.name, pupil=owner, school_ids=school_ids, group=group)
        if paper.is_removed or paper is not last[owner]:
            yield StatusSet(own_id, REMOVED if paper.is_removed else REPLACED)
