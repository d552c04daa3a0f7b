"""Whether the files that someone gives are tables of answers, or messages with hand-ins."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from make24.engine.model.errors import InputError, quoted
from make24.engine.model.presets import preset_of
from make24.engine.notation.claims import CALCULATION, claims_no_solution
from make24.extras import MissingExtraError
from make24.grading.columns.answer_files import AnswerFiles, open_answer_files
from make24.grading.columns.questions import Worksheet
from make24.grading.columns.roles import Choices
from make24.grading.columns.rows import Defaults
from make24.grading.tables.cells import as_text, is_blank
from make24.grading.tables.nesting import cell_at
from make24.grading.tables.reading import NoHeaderError, Record
from make24.language import _, sentences
from make24.teaching.reading.hand_ins import HandIn, hand_ins_in
from make24.teaching.reading.link_finding import MOST_DAMAGED, has_hand_ins
from make24.teaching.reading.unpacking import (
    MOST_BYTES,
    Unpacked,
    is_mail,
    too_large_to_search,
    unpack,
)

# Large files of these kinds are data, which it would be slow to search.
_DATA = (".csv", ".tsv", ".json", ".jsonl", ".parquet", ".gz", ".eval")
_SAMPLE = 1 << 20


class Reading(NamedTuple):
    """How the files are to be read."""

    worksheet: Worksheet | None = None
    defaults: Defaults = Defaults()
    columns: Choices = Choices()
    encoding: str | None = None
    sheet: str | None = None

    @property
    def choices(self) -> Choices:
        rules = self.worksheet.questions[0].puzzle.rules if self.worksheet else self.defaults.rules
        return self.columns._replace(needs_cards=not preset_of(rules).hand)


class _Links(NamedTuple):
    """What one file has to do with hand-ins."""

    text: str  # if it is a list of them
    notes: list[str]  # on the rows that are passed over
    excess: str = ""  # why it was not searched to its end


class HandIns(NamedTuple):
    found: list[HandIn]
    notes: list[str]  # on what could not be read


@contextmanager
def open_work(paths: Sequence[Path], reading: Reading) -> Iterator[AnswerFiles | HandIns]:
    found = [_find_links(path, reading) for path in paths]
    notes = [note for each in found for note in each.notes]
    tables = [path for path, each in zip(paths, found, strict=True) if not each.text]
    if not tables:
        yield _hand_ins("\n".join(each.text for each in found), notes)
        return
    if len(tables) < len(paths):
        message = _("{name} holds no hand-in. Grade it apart from those that do.")
        raise InputError(message.format(name=quoted(tables[0].name)))
    excess = next((each.excess for each in found if each.excess), "")
    with ExitStack() as stack:
        files = None
        try:
            opening = open_answer_files(paths, reading.choices, reading.encoding, reading.sheet)
            files = stack.enter_context(opening)
            files.warnings += notes
            yield files
        except InputError as error:
            # What is no table may be a chat, with its hand-ins past the limit.
            if excess and (files is None or isinstance(error, NoHeaderError)):
                raise InputError(sentences(excess, str(error))) from None
            raise


def _hand_ins(text: str, notes: list[str]) -> HandIns:
    damaged: list[str] = []
    found = hand_ins_in(text, damaged.append)
    if not found:
        raise InputError(damaged[0] if damaged else _("Choose a file of answers, or paste them."))
    return HandIns(found, _first_of(damaged) + _first_of(notes))


def _first_of(notes: list[str]) -> list[str]:
    more = _("More could not be read. Only the first {limit} are named.")
    return notes[:MOST_DAMAGED] + [more.format(limit=MOST_DAMAGED)] * (len(notes) > MOST_DAMAGED)


def _find_links(path: Path, reading: Reading) -> _Links:
    text, unread, is_whole = _unpacked(path)
    excess = "" if is_whole else too_large_to_search(path.name)
    if not has_hand_ins(text):
        return _Links("", [], excess)
    if excess:
        raise InputError(excess)
    links = _links_or_table(path, text, reading)
    note = _("{name} could not be opened, so any hand-in in it is not marked.")
    notes = [note.format(name=quoted(name or path.name)) for name in unread]
    return links._replace(notes=notes + links.notes)


def _unpacked(path: Path) -> Unpacked:
    if not path.is_file():
        return Unpacked("", [], True)
    if path.suffix.lower() not in _DATA or path.stat().st_size <= MOST_BYTES:
        return unpack(path)
    with path.open("rb") as file:
        return unpack(file.read(_SAMPLE))._replace(is_whole=False)


def _links_or_table(path: Path, text: str, reading: Reading) -> _Links:
    """A file with result links is a list of hand-ins, unless it is a table of written answers."""
    if is_mail(path):
        return _Links(text, [])
    if path.suffix.lower() == ".txt" and has_hand_ins(text.partition("\n")[0]):
        return _Links(text, [])  # it has no headings, so it is no table
    try:
        with open_answer_files([path], reading.choices, reading.encoding, reading.sheet) as files:
            records = list(files.records())
    except MissingExtraError:
        raise
    except InputError:
        return _Links(text, [])
    answers = [(record, cell) for record in records for cell in _answer_cells(record)]
    links = sum(has_hand_ins(cell) for _record, cell in answers)
    # Beside links, a cell such as "sorry, I forgot" is no answer.
    written = [record for record, cell in answers if not links or _is_work(cell)]
    if len(written) >= max(links, 1):
        note = _("This row holds a hand-in, which is not marked. Mark its link on its own.")
        holders = [record for record in records if has_hand_ins(as_text(record.row))]
        return _Links("", [record.about(note) for record in holders])
    note = _("This file is read as hand-ins, so the written answer in this row is not marked.")
    return _Links(text, list(dict.fromkeys(record.about(note) for record in written)))


def _answer_cells(record: Record) -> list[str]:
    if record.roles is None or record.roles.is_total:
        return []
    wide = record.roles.wide
    names = [name for name, _heading in wide.questions] if wide else [record.roles.answer]
    cells = (cell_at(record.row, name) for name in names)
    return [as_text(cell) for cell in cells if not is_blank(cell)]


def _is_work(cell: str) -> bool:
    return not has_hand_ins(cell) and bool(CALCULATION.search(cell) or claims_no_solution(cell))
