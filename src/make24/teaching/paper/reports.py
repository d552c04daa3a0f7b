"""The report for parents: a page for each child, which names no other."""

from collections.abc import Callable
from functools import cache, partial
from typing import TypedDict

from make24.engine.analysis.techniques import names
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, quoted
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.instructions import instructions
from make24.engine.notation.writing import unicode_number
from make24.language import _, current, enumerated, sentences
from make24.teaching.book.insight import History, histories, most_missed
from make24.teaching.book.parts import KeptPaper, Pupil, Row
from make24.teaching.book.register import Register
from make24.teaching.lesson import LessonQuestion, hinted_note
from make24.teaching.paper.characters import with_boxes
from make24.teaching.paper.choosing import without_repeats
from make24.teaching.paper.feedback import drawn_hand, like_hands, right_answer

_HANDS_AT_HOME, _LESSONS_LISTED = 3, 8
_LONGEST_NAME = 60


class ReportsContent(TypedDict):
    template: str
    preview: str
    language: str
    title: str
    class_name: str
    dates: list[str]
    words: dict[str, str]
    pages: list[dict[str, object]]


def reports_content(
    register: Register, budget: Budget, pupil: Pupil | None = None
) -> ReportsContent:
    lessons, pupils = (
        [row.lesson() for row in register.rows() if row.papers],
        _pupils(register, pupil),
    )
    if not (lessons and pupils):
        raise InputError(_("The class book has no marks yet."))
    puzzles = (question.puzzle for lesson in lessons for question in lesson.questions)
    taken = without_repeats(puzzles, is_one_hand=False)
    like = cache(partial(like_hands, count=_HANDS_AT_HOME, taken=taken, budget=budget))
    answer = cache(partial(right_answer, in_steps=lessons[-1].in_steps, budget=budget))
    return {
        "template": "reports",
        "preview": "",
        "language": current.get(),
        "title": _("Report for parents"),
        "class_name": with_boxes(register.name)[:_LONGEST_NAME],
        "dates": list(dict.fromkeys([lessons[0].date, lessons[-1].date])),
        "words": {
            "about": _(
                "In these puzzles, your child combines a few numbers to make a target. "
                "That practises mental arithmetic and patient trying."
            ),
            "plot": _("Share of right answers in each lesson"),
            "lessons": _("The latest lessons"),
            "home": _("To try at home"),
            "answers": _("Answers, of which there may be others:"),
        },
        "pages": [_page(each, like, answer) for each in budget.watching(pupils)],
    }


def unprintable_reports(register: Register, pupil: Pupil | None = None) -> list[str]:
    message = _("The fonts cannot print all of {name}. Write it by hand on page {number}.")
    return [
        message.format(name=quoted(each.name), number=number)
        for number, each in enumerate(_pupils(register, pupil), 1)
        if "□" in with_boxes(each.name)
    ]


def _pupils(register: Register, pupil: Pupil | None) -> list[History]:
    """The one who is asked for, or else all who have not left."""
    return [h for h in histories(register) if (h.pupil is pupil if pupil else not h.pupil.has_left)]


def _page(
    history: History,
    like: Callable[[Puzzle], list[Puzzle]],
    answer: Callable[[Puzzle], list[object]],
) -> dict[str, object]:
    models = _models(history)
    hands: list[Puzzle] = []
    for model in models:
        if len(hands) < _HANDS_AT_HOME:
            hands += [hand for hand in like(model.puzzle) if hand not in hands]
    # Where every such hand has been set, she tries again those of the lessons.
    hands = list(dict.fromkeys(hands + [model.puzzle for model in models]))[:_HANDS_AT_HOME]
    targets = {hand.target for hand in hands}
    target = unicode_number(min(targets)) if len(targets) == 1 else _("the target")
    return {
        "name": with_boxes(history.pupil.name)[:_LONGEST_NAME],
        "summary": _summary(history),
        "shares": [paper and paper.correct / paper.total for _row, paper in history.own],
        "lessons": [_lesson_row(*each) for each in history.own[-_LESSONS_LISTED:]],
        "task": instructions(hands[0].rules, target),
        "hands": [{**drawn_hand(hand), "answer": answer(hand)} for hand in hands],
    }


def _models(history: History) -> list[LessonQuestion]:
    """Her latest miss in her weakest technique, or else the last questions of her last lesson."""
    weakest = [each.technique for each in most_missed(history.done)][:1]
    missed = [
        [mark.question, *paper.version.questions[:_HANDS_AT_HOME]]
        for paper in history.done
        for mark in paper.marks
        if not mark.verdict and mark.question and mark.question.technique in weakest
    ]
    if missed:
        return missed[-1]
    done = history.done
    questions = done[-1].version.questions if done else history.papers[-1][0].lesson().questions
    return questions[::-1][:_HANDS_AT_HOME]


def _summary(history: History) -> str:
    papers = history.done
    if not history.own:
        return _("Your child has just joined the class. Here are some puzzles to start with.")
    if not papers:
        return _("Your child has not handed in any work yet.")
    counts = _(
        "Lessons handed in: {done} of {lessons}. Puzzles that were right: {correct} of {total}."
    ).format(
        done=len(papers),
        lessons=len(history.own),
        correct=sum(paper.correct for paper in papers),
        total=sum(paper.total for paper in papers),
    )
    trend = {
        "up": _("The latest lessons went better than those before."),
        "down": _("The latest lessons went less well than those before, and may have been harder."),
        "steady": _("The results are steady."),
    }.get(history.trend, "")
    weak = [names()[each.technique] for each in most_missed(history.done) if each[0] in names()]
    practice = _("Most worth practising: {techniques}.").format(techniques=enumerated(weak[:2]))
    hinted = hinted_note(sum(paper.hinted for paper in papers))
    return sentences(counts, hinted, trend, practice if weak else "")


def _lesson_row(row: Row, paper: KeptPaper | None) -> list[str]:
    score = paper.score if paper else _("Not handed in")
    hinted = hinted_note(paper.hinted) if paper else ""
    return [row.set.date, with_boxes(row.set.title)[:_LONGEST_NAME], score, hinted]
