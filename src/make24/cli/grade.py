from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from make24.cli import options
from make24.cli.book_file import (
    book_options,
    changing,
    open_book,
    read_choice,
    warn_of_unused_without_book,
)
from make24.cli.estimates import print_estimates
from make24.cli.grade_class import add_hand_ins_to_book, mark_hand_ins, say_lessons
from make24.cli.grade_output import is_for_slips, refuse_losing_input, stream_rows, write_lesson
from make24.cli.output import print_json, say
from make24.cli.parsing import for_everyone, for_researchers, for_teachers
from make24.cli.totals import columns_note, print_totals
from make24.cli.workers import worker_pool
from make24.engine.model.batches import Mapper
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, printable_text
from make24.engine.model.rules import Rules
from make24.engine.notation.characters import plain_signs
from make24.engine.notation.hands import read_number
from make24.engine.notation.spec import RULE_FIELDS
from make24.grading.columns.answer_files import AnswerFiles
from make24.grading.columns.questions import Worksheet, read_worksheet
from make24.grading.columns.roles import Choices
from make24.grading.columns.rows import Defaults, read_pattern
from make24.grading.judge import Judge
from make24.grading.replies.final_answer import ReplyFormat
from make24.language import _, no_effect
from make24.research.evaluation.streaming import Evaluation
from make24.teaching.book.adding import add_file, versions_in_book
from make24.teaching.book.lessons import marked_against_lesson
from make24.teaching.lesson import Lesson, hinted_note
from make24.teaching.reading.answer_files import has_own_puzzles, lesson_of_files
from make24.teaching.reading.opening import HandIns, Reading, open_work
from make24.teaching.reading.versions import GivenVersions
from make24.teaching.totals import LessonReport, lesson_report

_MOST_NOTES = 100


@options.command
@click.argument("files", type=options.file(), nargs=-1, required=True)
@options.output("Write every answer with correct, reason and message; or slips, as a PDF.")
@for_teachers("--worksheet", type=options.file(), help="Its PDF, or its question list.")
@book_options
@for_everyone(
    "--by",
    metavar="COLUMN",
    multiple=True,
    help="Count for each value of a column, or each file, cards, level, technique or solvable.",
)
@for_researchers("--strict", is_flag=True, help="Accept only answers in an <answer> tag.")
@for_researchers("--plain", is_flag=True, help='Accept only a bare expression or "no solution".')
@for_researchers("--thinking", is_flag=True, help="Only what follows </think> counts.")
@for_researchers(
    "--hand-pattern", metavar="REGEX", help="Finds (?P<numbers>…) in the cards' column."
)
@for_researchers("--pass-at", metavar="K,…", help="Report pass@k, such as 1,8.")
@options.target
@options.rules
@for_everyone("--hand-column", metavar="NAME", help="The column of the cards.")
@for_everyone("--answer-column", metavar="NAME", help="The column of the answers.")
@for_everyone("--target-column", metavar="NAME", help="The column of the target.")
@for_teachers("--name-column", metavar="NAME", help="The column of the pupils' names.")
@for_everyone("--sheet", metavar="NAME", help="Of a workbook or JSON file with several.")
@options.encoding(for_everyone)
@options.timeout_option(10)
@options.workers
@options.as_json
def grade(
    files: tuple[Path, ...],
    output: Path | None,
    worksheet: Path | None,
    by: tuple[str, ...],
    target: str | None,
    rules: Rules,
    as_json: bool,
    **given: Any,
) -> None:
    """Grade files of answers from a class or a model.

    FILES are CSV, TSV, xlsx, JSON, JSON Lines or Parquet, perhaps in a .zip or a .gz. Several must
    have the same columns. A text that holds pupils' result links, such as a chat, will do too.
    A row's or a worksheet's own target and rules come before the options.
    A column's name may be a path, such as reward_model.ground_truth.numbers or truth.0.
    """
    defaults = Defaults(None if target is None else read_number(target), rules)
    ks = _read_ks(given["pass_at"])
    wanted = ReplyFormat(given["strict"], given["plain"], given["thinking"])
    sheet = read_worksheet(worksheet, *defaults, say) if worksheet else None
    reading = Reading(sheet, defaults, _read_columns(given), given["encoding"], given["sheet"])
    judge = Judge(defaults, wanted, given["timeout"])
    if given["book"]:
        # A book that cannot be used is refused before any marking.
        read_choice(open_book(given["book"]), given["date"], given["lesson"])
    else:
        warn_of_unused_without_book(given["date"], given["lesson"])
    with (
        open_work(files, reading) as work,
        worker_pool(given["jobs"], given["scheduler"]) as workers,
    ):
        table = work if isinstance(work, AnswerFiles) else None
        if output:
            refuse_losing_input(files, table, output)
        if table and has_own_puzzles(table, sheet) and not (given["book"] or is_for_slips(output)):
            if given["name_column"] and not by:
                say(no_effect("name-column", _("It needs {control}.").format(control="--by")))
            if not any(map(_is_given, ("rules", *RULE_FIELDS))):
                table.check_rules()
            evaluation = Evaluation(table, judge, by, ks)
            stream_rows(evaluation, table, workers.map, output)
            _say_how_it_was_read(table, sheet, defaults)
            _report_evaluation(evaluation, table, as_json, bool(ks or any(wanted)))
            return
        if ks:
            say(no_effect("pass-at", _("pass@k is for a model's replies, not for a class.")))
        if table is None:
            _warn_of_unused(sheet is not None)
        mark = partial(_marked, work, judge, workers.map)
        with _in_book(work, mark, sheet, files[0].stem, given) as lesson:
            report = lesson_report(lesson, by)
            _write_marks(lesson, table, output)
            _say_notes(lesson)
    if table:
        _say_how_it_was_read(table, lesson.worksheet, defaults)
    _report_lesson(lesson, report, table, as_json)


def _write_marks(lesson: Lesson, table: AnswerFiles | None, output: Path | None) -> None:
    if output and (table or lesson.questions):
        write_lesson(lesson, table, output)
    elif output:
        say(no_effect("output", _("A lesson of Learn has no hands to print or mark.")))


def _marked(
    work: AnswerFiles | HandIns, judge: Judge, run: Mapper, sheet: Worksheet | None,
    versions: GivenVersions | None,
) -> Lesson:  # fmt: skip
    if isinstance(work, HandIns):
        return mark_hand_ins(work, sheet)
    return lesson_of_files(work, sheet, judge, Budget(), run, versions=versions)


@contextmanager
def _in_book(
    work: AnswerFiles | HandIns, mark: Callable[[Worksheet | None, GivenVersions | None], Lesson],
    sheet: Worksheet | None, title: str, given: dict[str, Any],
) -> Iterator[Lesson]:  # fmt: skip
    """The marks. Any book that refuses them does so first, and is saved last."""
    if not given["book"]:
        yield mark(sheet, None)
        return
    with changing(given["book"]) as register:
        choice = read_choice(register, given["date"], given["lesson"])

        def against(own: Worksheet | None) -> Lesson:
            return mark(own, versions_in_book(register, choice, own))

        if isinstance(work, HandIns):
            lesson, rows = add_hand_ins_to_book(register, work, sheet, choice)
        else:
            has_own_rules = any(map(_is_given, ("rules", "target", *RULE_FIELDS)))
            lesson = (
                against(sheet)
                if sheet
                else marked_against_lesson(against, register, choice, has_own_rules)
            )
            titled = replace(lesson, title=lesson.title or title)
            rows = [add_file(register, titled, choice, Budget())]
        yield lesson
    say_lessons(register, rows, choice, given["book"])


def _is_given(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) is ParameterSource.COMMANDLINE


def _report_evaluation(
    evaluation: Evaluation, files: AnswerFiles, as_json: bool, wants_estimates: bool
) -> None:
    for note in evaluation.closing_notes():
        say(note)
    report = evaluation.report()
    if as_json:
        print_json({**report, "columns": files.report()})
    elif wants_estimates or evaluation.are_replies or evaluation.groups.models:
        print_estimates(report, is_one_run=evaluation.groups.are_one_run)
    else:
        print_totals(report)


def _say_notes(lesson: Lesson) -> None:
    for note in lesson.notes[:_MOST_NOTES]:
        say(note)
    for paper in lesson.papers:
        if paper.hinted:
            say(f"{printable_text(paper.label)}: {hinted_note(paper.hinted)}")


def _report_lesson(
    lesson: Lesson, report: LessonReport, files: AnswerFiles | None, as_json: bool
) -> None:
    if as_json:
        print_json({**report, "columns": files.report() if files else {}})
        return
    if lesson.worksheet:
        say(str(lesson.worksheet))
    if files or lesson.questions:
        print_totals(report)


def _say_how_it_was_read(files: AnswerFiles, sheet: Worksheet | None, defaults: Defaults) -> None:
    if has_own_puzzles(files, sheet):
        say(columns_note(files, defaults))
    for note in files.notes():
        say(note)


def _warn_of_unused(has_worksheet: bool) -> None:
    """Hand-ins hold their own hands and rules. Those of the options can only be a worksheet's."""
    context = click.get_current_context()
    used = ["files", "output", "worksheet", "by", "as_json", "lang", "book", "date", "pass_at"]
    used += ["lesson"]
    used += ["encoding"]  # without the text extra, a chat cannot be told from a table otherwise
    if has_worksheet:
        used += ["target", "rules", "ops", "allow", "in_order", "faces"]
    for option in context.command.params:
        if option.name not in used and _is_given(option.name or ""):
            reason = _("A hand-in holds its own hands, rules and moves.")
            say(no_effect(option.opts[0].removeprefix("--"), reason))


def _read_columns(given: dict[str, Any]) -> Choices:
    pattern = None if given["hand_pattern"] is None else read_pattern(given["hand_pattern"])
    if pattern and "target" in pattern.groupindex and given["target_column"]:
        raise InputError(_("--hand-pattern finds the target, so leave out --target-column."))
    columns = given["hand_column"], given["answer_column"], given["target_column"]
    return Choices(*columns, pattern=pattern, name=given["name_column"])


def _read_ks(text: str | None) -> tuple[int, ...]:
    words = plain_signs(text or "").replace(",", " ").split()
    if not all(word.isdecimal() and len(word) < 9 and int(word) for word in words):
        raise InputError(_("--pass-at takes whole numbers above 0, such as 1,8."))
    return tuple(sorted(set(map(int, words))))
