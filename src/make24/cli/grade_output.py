"""What `grade` writes. A writer takes the marks as they are, and never changes a score."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from make24.cli.output import say
from make24.cli.progress_bar import progress
from make24.engine.analysis.reports import VERDICT_EXAMPLE, Report
from make24.engine.model.budget import Budget
from make24.engine.model.errors import printable_text
from make24.extras import require
from make24.grading.columns.answer_files import AnswerFiles
from make24.grading.replies.final_answer import samples_in
from make24.grading.tables.extending import Added, can_extend_in_place, write_extended
from make24.grading.tables.nesting import cell_at
from make24.grading.tables.replacing import refuse_overwriting, replacing
from make24.teaching.marks import Marks, hinted_note
from make24.teaching.reading.marking import Marking
from make24.teaching.reading.sources import Source
from make24.teaching.saving import save_marks

_MOST_NOTES = 100


def refuse_losing_input(files: Sequence[Path], source: Source, output: Path) -> None:
    """One long file may be its own output, since it only gains columns."""
    is_long = source.files and not source.files.roles.wide
    if not (is_long and len(files) == 1 and can_extend_in_place(files[0], output)):
        refuse_overwriting(files, [output])


def write_marks(
    marking: Marking, output: Path | None, keep: Callable[[Marks], object] | None = None
) -> Report:
    """`keep` is given a class's marks before anything is written."""
    files = marking.source.files
    wants_slips = output is not None and output.suffix.lower() == ".pdf"
    if files and not (marking.source.is_class or wants_slips or keep):
        _stream_rows(marking, files, output)
        return marking.report()
    marks = marking.class_marks(Budget())
    report = marking.class_report(marks)
    if keep:
        keep(marks)
    if output and wants_slips:
        _save_slips(marks, output)
    elif output and files:
        save_marks(marks._replace(notes=files.notes() + marks.notes), files.tables, output)
    elif output:
        save_marks(marks, [], output)
    for note in marks.notes[:_MOST_NOTES]:
        say(note)
    for name, count in report.get("hinted", {}).items():
        say(f"{printable_text(name)}: {hinted_note(count)}")
    return report


def _stream_rows(marking: Marking, files: AnswerFiles, output: Path | None) -> None:
    """The rows are never all in memory."""
    cells = (cell_at(each.row, each.roles.answer) for each in files.first if each.roles)
    has_lists = any(samples_in(cell) is not None for cell in cells)
    batches = _added_columns(marking, has_lists)
    if output:
        example = {name: [cell] if has_lists else cell for name, cell in VERDICT_EXAMPLE.items()}
        write_extended(files.tables, output, example, batches, lambda: _doubts(marking))
    else:
        deque(batches, maxlen=0)


def _doubts(marking: Marking) -> list[str]:
    doubt = marking.doubt()
    return [doubt] if doubt else []


def _added_columns(marking: Marking, has_lists: bool) -> Iterator[Added]:
    """A row of several samples gets a list in each added column."""
    said = 0
    with progress("rows", None) as advance:
        for batch in marking.batches():
            added = []
            for item, (_puzzle, verdicts) in batch:
                cells = verdicts[0]
                if has_lists or len(verdicts) > 1:
                    cells = {name: [verdict[name] for verdict in verdicts] for name in cells}
                added.append((item.record, cells))
            for note in marking.notes[said:]:
                say(note)
            said = len(marking.notes)
            advance(len(batch))
            yield added


def _save_slips(marks: Marks, output: Path) -> None:
    require("pdf", "typst")
    require("pdf", "segno")
    from make24.teaching.paper.printing import pdf
    from make24.teaching.paper.slips import slips_content, unprintable_names

    with replacing(output) as draft:
        draft.write_bytes(pdf(slips_content(marks, Budget())))
    for note in unprintable_names(marks):
        say(note)
