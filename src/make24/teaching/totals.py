"""A lesson's totals, as `grade` reports them."""

from collections import Counter, defaultdict
from typing import NotRequired, cast

from make24.grading.columns.pupils import headings_about_pupil
from make24.grading.columns.roles import column_called
from make24.grading.totals import GradeReport, Group, Grouping, label_of, totals_of
from make24.teaching.lesson import Lesson, Mark, Paper
from make24.teaching.long_rows import known_cells, own_cells


class LessonReport(GradeReport):
    hinted: NotRequired[dict[str, int]]
    on_word: NotRequired[int]
    notes: list[str]
    unmarked: list[str]
    worksheet: str | None


def lesson_report(lesson: Lesson, by: tuple[str, ...]) -> LessonReport:
    """The groups are pupils, unless other columns are named."""
    groups = _reasons_by_group(lesson, by)
    counted = [mark for paper in lesson.papers for mark in paper.marks if mark.is_counted]
    reasons = Counter(mark.verdict.reason for mark in counted)
    report = cast(LessonReport, totals_of(reasons)) | {
        "by": {label_of(group): totals_of(own) for group, own in groups.items()},
        "doubt": lesson.doubt or None,
        "notes": lesson.notes,
        "unmarked": [paper.label for paper in lesson.papers if not paper.total],
        "worksheet": lesson.worksheet and lesson.worksheet.name,
    }
    if hinted := {paper.label: paper.hinted for paper in lesson.papers if paper.hinted}:
        report["hinted"] = hinted
    if on_word := sum(mark.is_word for mark in counted):
        report["on_word"] = on_word
    return report


def _reasons_by_group(lesson: Lesson, by: tuple[str, ...]) -> dict[Group, Counter[str]]:
    counted = [(paper, mark) for paper in lesson.papers for mark in paper.marks if mark.is_counted]
    if not counted:
        return {}
    by = tuple(_column_about(word, *counted[0]) for word in by)
    names = _name_columns(lesson, counted[0][1])
    is_by_pupil = not by or [column_called(name, names) for name in by] == names
    grouping, groups = Grouping(by, are_pupils=True), defaultdict[Group, Counter[str]](Counter)
    for paper, mark in counted:
        group: Group = (paper.label,)
        if not is_by_pupil:
            ids = {"": paper.school_ids[0]} if paper.school_ids else {}
            group = grouping.group_of(known_cells(paper, mark) | own_cells(paper, mark), ids)
        groups[group][mark.verdict.reason] += 1
    if not is_by_pupil:
        grouping.check_columns()
    return groups


def _name_columns(lesson: Lesson, mark: Mark) -> list[str]:
    """None for rows that hold their own puzzles, which are grouped just as a stream of them is."""
    if mark.origin is None:
        return ["name"]
    roles = mark.origin.record.roles
    is_by_paper = roles and (lesson.worksheet or roles.wide or roles.about)
    return headings_about_pupil(mark.origin.record).pupil if is_by_paper else []


def _column_about(word: str, paper: Paper, mark: Mark) -> str:
    """A form's heading is a whole question, such as "1. Your name"."""
    own = own_cells(paper, mark)
    holding = [name for name in own if word.lower() in name.lower()]
    is_exact = column_called(word, [*own, *known_cells(paper, mark)])
    return holding[0] if len(holding) == 1 and not is_exact else word
