"""What `grade` writes. A writer takes the marks as they are, and never changes a score."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from make24.cli.output import say
from make24.cli.progress_bar import progress
from make24.engine.analysis.reports import VERDICT_EXAMPLE, verdict_report
from make24.engine.model.batches import Mapper
from make24.engine.model.budget import Budget
from make24.extras import require
from make24.grading.columns.answer_files import AnswerFiles
from make24.grading.replies.responses import samples_in
from make24.grading.tables.cells import Row
from make24.grading.tables.extending import Added, can_extend_in_place, write_extended
from make24.grading.tables.nesting import cell_at
from make24.grading.tables.replacing import refuse_overwriting, replacing
from make24.research.evaluation.streaming import Evaluation, GradedRows
from make24.teaching.lesson import Lesson
from make24.teaching.saving import save_marks


def refuse_losing_input(paths: Sequence[Path], files: AnswerFiles | None, output: Path) -> None:
    """One long file may be its own output, since it only gains columns."""
    is_long = files and not files.roles.wide
    if not (is_long and len(paths) == 1 and can_extend_in_place(paths[0], output)):
        refuse_overwriting(paths, [output])


def is_for_slips(output: Path | None) -> bool:
    return output is not None and output.suffix.lower() == ".pdf"


def write_lesson(lesson: Lesson, files: AnswerFiles | None, output: Path) -> None:
    if is_for_slips(output):
        _save_slips(lesson, output)
    else:
        notes = (files.notes() if files else []) + lesson.notes
        save_marks(replace(lesson, notes=notes), files, output)


def stream_rows(
    evaluation: Evaluation, files: AnswerFiles, run: Mapper, output: Path | None
) -> None:
    batches = _graded_batches(evaluation, run)
    if output is None:
        deque(batches, maxlen=0)
        return
    cells = (cell_at(each.row, each.roles.answer) for each in files.first if each.roles)
    has_lists = any(samples_in(cell) is not None for cell in cells)
    example = {name: [cell] if has_lists else cell for name, cell in VERDICT_EXAMPLE.items()}
    added = (_added_columns(batch, has_lists) for batch in batches)
    write_extended(files.tables, output, example, added, lambda: _doubts(evaluation))


def _doubts(evaluation: Evaluation) -> list[str]:
    doubt = evaluation.doubt()
    return [doubt] if doubt else []


def _graded_batches(evaluation: Evaluation, run: Mapper) -> Iterator[GradedRows]:
    said = 0
    with progress("rows", None) as advance:
        for batch in evaluation.batches(run):
            for note in evaluation.notes[said:]:
                say(note)
            said = len(evaluation.notes)
            advance(len(batch))
            yield batch


def _added_columns(batch: GradedRows, has_lists: bool) -> Added:
    """A row of several samples gets a list in each added column."""
    added = []
    for record, verdicts in batch:
        cells = cast(Row, verdict_report(verdicts[0]))
        if has_lists or len(verdicts) > 1:
            cells = {name: [getattr(each, name) for each in verdicts] for name in cells}
        added.append((record, cells))
    return added


def _save_slips(lesson: Lesson, output: Path) -> None:
    require("pdf", "typst")
    require("pdf", "segno")
    from make24.teaching.paper.printing import pdf
    from make24.teaching.paper.slips import slips_content, unprintable_names

    with replacing(output) as draft:
        draft.write_bytes(pdf(slips_content(lesson, Budget())))
    for note in unprintable_names(lesson):
        say(note)
