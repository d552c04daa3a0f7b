from datetime import date
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from make24.cli import options
from make24.cli.book_file import add_to_book, open_book
from make24.cli.grade_output import refuse_losing_input, write_marks
from make24.cli.output import print_json, say
from make24.cli.parsing import for_everyone, for_researchers, for_teachers
from make24.cli.totals import columns_note, print_totals
from make24.cli.workers import worker_pool
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.model.rules import Rules
from make24.engine.notation.characters import plain_signs
from make24.engine.notation.hands import read_number
from make24.grading.columns.questions import read_worksheet
from make24.grading.columns.roles import Choices
from make24.grading.columns.rows import Defaults, read_pattern
from make24.grading.judge import Judge
from make24.grading.replies.final_answer import ReplyFormat
from make24.grading.tables.replacing import refuse_overwriting
from make24.language import _
from make24.teaching.book.adding import (
    Arrival,
    arrivals_of_file,
    arrivals_of_hand_ins,
    latest_of_each_pupil,
)
from make24.teaching.book.model import read_date
from make24.teaching.marks import Marks
from make24.teaching.reading.marking import Marking
from make24.teaching.reading.opening import Reading, open_source
from make24.teaching.reading.sources import HandInSource, Source


@options.command
@click.argument("files", type=options.file(), nargs=-1, required=True)
@options.output("Write every answer with correct, reason and message; or slips, as a PDF.")
@for_teachers("--worksheet", type=options.file(), help="Its PDF, or its question list.")
@for_teachers("--book", type=options.file(exists=False), help="Add the marks to this class book.")
@for_teachers("--date", metavar="YYYY-MM-DD", help="Of a new lesson in the book.  [default: today]")
@for_everyone("--by", metavar="COLUMN", multiple=True, help="Count for each pupil or model too.")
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
    book, day = given["book"], _read_day(given["book"], given["date"], [*files, output])
    ks = _read_ks(given["pass_at"])
    wanted = ReplyFormat(given["strict"], given["plain"], given["thinking"])
    sheet = read_worksheet(worksheet, *defaults, say) if worksheet else None
    reading = Reading(sheet, defaults, _read_columns(given), given["encoding"], given["sheet"])
    with open_source(files, reading, Budget()) as opened:
        source = opened
        if source.files is None:
            _refuse_unused(sheet is not None)
        if output:
            refuse_losing_input(files, source, output)
        arrivals: list[Arrival] = []
        if book and isinstance(source, HandInSource):
            arrivals = arrivals_of_hand_ins(source.hand_ins, Budget(), sheet)
            source = _as_in_a_book(source)

        def keep(marks: Marks) -> None:
            arrivals.extend(arrivals_of_file(marks, files[0].stem))

        with worker_pool(given["jobs"], given["scheduler"]) as workers:
            marking = Marking(
                source, Judge(defaults, wanted, given["timeout"]), workers.map, by, ks
            )
            report = write_marks(marking, output, keep if book and source.files else None)
    if book:
        add_to_book(book, arrivals, day, given["date"] is not None)
    _say_how_it_was_read(source, defaults)
    if as_json:
        print_json(report | {"columns": source.files.report() if source.files else {}})
        return
    if source.worksheet:
        say(str(source.worksheet))
    print_totals(report, bool(ks or any(wanted) or marking.are_replies))


def _say_how_it_was_read(source: Source, defaults: Defaults) -> None:
    if source.files and not source.is_class:
        say(columns_note(source.files.roles, defaults))
    for note in source.files.notes() if source.files else ():
        say(note)
    if source.errors:
        message = _("Samples that ended in an error: {count}. They still count in the totals.")
        say(message.format(count=source.errors))


def _read_day(book: Path | None, text: str | None, others: list[Path | None]) -> str:
    """The date of a new lesson. A book that cannot be used is refused before any marking."""
    if book is None and text is not None:
        raise InputError(_("--date is for a lesson in a class book, so it needs --book."))
    if book:
        refuse_overwriting(filter(None, others), [book])
        open_book(book)
    return str(date.today()) if text is None else read_date(text)


def _as_in_a_book(source: HandInSource) -> HandInSource:
    """What is printed is one set, with each pupil's last hand-in. The book tells of the rest."""
    assert source.worksheet
    counted = latest_of_each_pupil(source.hand_ins, source.worksheet)
    return HandInSource(counted or source.hand_ins, source.worksheet, source.unread, Budget())


def _refuse_unused(has_worksheet: bool) -> None:
    """Hand-ins hold their own hands and rules. Those of the options can only be a worksheet's."""
    context = click.get_current_context()
    used = ["files", "output", "worksheet", "by", "as_json", "lang", "book", "date"]
    if has_worksheet:
        used += ["target", "rules", "ops", "allow", "in_order", "faces"]
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if option.name not in used and source is ParameterSource.COMMANDLINE:
            raise InputError(_("With hand-ins, leave out {option}.").format(option=option.opts[0]))


def _read_columns(given: dict[str, Any]) -> Choices:
    pattern = None if given["hand_pattern"] is None else read_pattern(given["hand_pattern"])
    if pattern and "target" in pattern.groupindex and given["target_column"]:
        raise InputError(_("--hand-pattern finds the target, so leave out --target-column."))
    columns = given["hand_column"], given["answer_column"], given["target_column"]
    return Choices(*columns, pattern=pattern)


def _read_ks(text: str | None) -> tuple[int, ...]:
    words = plain_signs(text or "").replace(",", " ").split()
    if not all(word.isdecimal() and len(word) < 9 and int(word) for word in words):
        raise InputError(_("--pass-at takes whole numbers above 0, such as 1,8."))
    return tuple(sorted(set(map(int, words))))
