"""The part of `grade` that is for a class."""

from pathlib import Path

from make24.analysis.reports import Report
from make24.cli.output import say
from make24.extras import require
from make24.game.hand_ins import hand_ins_in, has_hand_ins, link_text, marked_hand_ins
from make24.grading.class_marks import Marks
from make24.grading.questions import Worksheet
from make24.grading.saving import save_marks
from make24.language import _
from make24.model.errors import InputError, quoted
from make24.search import Budget
from make24.tables.reading import Table
from make24.tables.replacing import replacing

_MOST_NOTES = 100
_LARGEST_CHAT = 20 << 20


def is_pdf(output: Path | None) -> bool:
    return output is not None and output.suffix.lower() == ".pdf"


def text_with_hand_ins(files: tuple[Path, ...]) -> str:
    """The files' text, or none if they hold no result link."""
    if any(not file.is_file() or file.stat().st_size > _LARGEST_CHAT for file in files):
        return ""
    texts = [link_text(file.read_bytes()) for file in files]
    if others := [file for file, text in zip(files, texts, strict=True) if not has_hand_ins(text)]:
        if len(others) == len(files):
            return ""
        message = _("{name} holds no hand-in. Grade it apart from those that do.")
        raise InputError(message.format(name=quoted(others[0].name)))
    return "\n".join(texts)


def hand_in_marks(text: str, worksheet: Worksheet | None) -> Marks:
    damaged: list[str] = []
    hand_ins = hand_ins_in(text, damaged.append)
    if not hand_ins:
        raise InputError(damaged[0])
    marks = marked_hand_ins(hand_ins, worksheet, Budget())
    return marks._replace(notes=damaged + marks.notes)


def class_report(
    marks: Marks, by: tuple[str, ...], output: Path | None, tables: list[Table], reading: list[str]
) -> Report:
    """`reading` has the notes on how the tables were read."""
    report = marks.summary(by).report() | {"doubt": marks.doubt or None, "notes": marks.notes}
    report |= {"unmarked": marks.unmarked(), "worksheet": marks.worksheet and marks.worksheet.name}
    if output and is_pdf(output):
        _save_slips(marks, output)
    elif output:
        save_marks(marks._replace(notes=reading + marks.notes), tables, output)
    for note in marks.notes[:_MOST_NOTES]:
        say(note)
    return report


def _save_slips(marks: Marks, output: Path) -> None:
    require("pdf", "typst")
    require("pdf", "segno")
    from make24.worksheet.printing import pdf
    from make24.worksheet.slips import slips_content, unprintable_names

    with replacing(output) as draft:
        draft.write_bytes(pdf(slips_content(marks, Budget())))
    for note in unprintable_names(marks):
        say(note)
