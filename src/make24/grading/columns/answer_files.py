"""Opening files of answers, for the command and the page alike."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from itertools import chain, combinations, islice
from pathlib import Path

from make24.engine.model.errors import InputError, printable_text, quoted
from make24.engine.model.presets import games_that_deal
from make24.engine.notation.spec import PuzzleSpec
from make24.grading.columns.headings import read_heading
from make24.grading.columns.identity import identified
from make24.grading.columns.roles import Choices, Roles, rank
from make24.grading.columns.rows import Defaults, own_puzzle, puzzle_cells, read_cells
from make24.grading.tables.archives import unpacked_file
from make24.grading.tables.inspect_logs import Log, log_of
from make24.grading.tables.reading import NoHeaderError, Record, Table
from make24.grading.tables.replacing import is_same_file
from make24.language import _, advice, choose_with, sentences

_ROWS_LOOKED_AT, _MOST_ROWS_PASSED = 20, 2000
_QUESTION_SHARE = 0.75


class AnswerFiles:
    """One file, or several of one shape, which are read as one."""

    def __init__(self, tables: list[Table]) -> None:
        self.tables = tables
        self.names: list[str] = []  # of the files as they were given
        self.logs: dict[str, Log] = {}  # by those names, for each that is Inspect's
        self.choices = Choices()  # the user's
        self.warnings: list[str] = []  # from whoever opened them
        self.first, records, self.roles = _start_reading(tables[0])
        self._unread: Iterator[Record] | None = records
        self._name_columns: list[str] | None = None  # once the cells have shown them

    def records(self) -> Iterator[Record]:
        unread, self._unread = self._unread, None
        yield from unread or self.tables[0]
        for table in self.tables[1:]:
            try:
                _first, records, roles = _start_reading(table)
            except InputError as error:
                raise InputError(f"{printable_text(table.label)}: {error}") from None
            if roles.report() != self.roles.report():
                message = _("{second} has other columns than {first}. Grade them one at a time.")
                names = {"first": quoted(self.tables[0].label), "second": quoted(table.label)}
                raise InputError(message.format(**names))
            yield from records

    def identify(self, records: Sequence[Record]) -> list[Record]:
        """All the rows of a class, with roles that say who wrote each."""
        rows = identified(records)
        if rows and self.roles.wide and (roles := next((r.roles for r in rows if r.roles), None)):
            self._name_columns = roles.wide and roles.wide.pupil
        return rows

    def report(self) -> dict[str, str | list[str]]:
        """Which column held what, and on which sheet."""
        sheet = self.tables[0].sheet
        names = {} if self._name_columns is None else {"pupil": self._name_columns}
        return self.roles.report() | names | ({"sheet": sheet} if sheet else {})

    def notes(self) -> list[str]:
        """How the files were read, where there was a choice."""
        message = _("The answers were read from the sheet {name}.")
        sheets = [message.format(name=quoted(table.sheet)) for table in self.tables if table.sheet]
        encodings = [table.encoding_note() for table in self.tables]
        unused = [warning for table in self.tables for warning in table.unused_options()]
        return list(dict.fromkeys(filter(None, [*self.warnings, *unused, *sheets, *encodings])))

    def has_own_targets(self) -> bool:
        """Whether they come from a prompt or an id that make24 wrote."""
        return any(each.roles and own_puzzle(each.row, each.roles) for each in self.first)

    def check_rules(self) -> None:
        """For a user who chose none. An id holds no rules, but its cards may show another game."""
        puzzles = []
        for record in self.first:
            with suppress(InputError):
                if record.roles and own_puzzle(record.row, record.roles):
                    cells = puzzle_cells(record.row, record.roles)
                    if not cells.rules:
                        puzzles.append(cells.puzzle())
        if games := [_(game.label) for game in games_that_deal(puzzles)]:
            message = _(
                "The ids do not say their rules, and their cards look like those of {game}."
            )
            raise InputError(
                sentences(message.format(game=" / ".join(games)), choose_with("rules"))
            )

    def check_hands(self, defaults: Defaults) -> None:
        """Refuses a column that would make every answer wrong: question numbers, or prompts."""
        usable = [record for record in self.first if record.roles and record.roles.hand]
        if not usable or self.roles.about:
            return
        name = usable[0].roles.hand[0]
        found = Counter(_kind_of_cell(record, defaults) for record in usable)
        if found["question"] > _QUESTION_SHARE * len(usable):
            message = _("The column {name} holds question numbers, not cards.")
            raise InputError(sentences(message.format(name=quoted(name)), needs_worksheet()))
        if self.roles.pattern and not found["hand"]:
            read_cells(puzzle_cells(usable[0].row, usable[0].roles), None, defaults.rules)  # raises
        is_a_guess = self.roles.needs_own or rank(name, "perhaps hand") is not None
        if not found["hand"] and is_a_guess:
            message = _("No column was found for the cards: {name} holds none.")
            pattern = advice("hand-pattern", _("To take them from its text, give {control}."))
            raise InputError(
                sentences(message.format(name=quoted(name)), choose_with("hand-column"), pattern)
            )


@contextmanager
def open_answer_files(
    paths: Sequence[Path], choices: Choices, encoding: str | None, sheet: str | None
) -> Iterator[AnswerFiles]:
    for first, second in combinations(paths, 2):
        if is_same_file(first, second):
            raise InputError(_("{name} is given twice.").format(name=quoted(second.name)))
    logs = {str(path): log for path in paths if (log := log_of(path))}
    read = [path for path in paths if str(path) not in logs or logs[str(path)].has_samples]
    if not read:
        message = _("{name} holds no samples. Its run is incomplete, or did not log them.")
        raise InputError(message.format(name=quoted(paths[0].name)))
    with ExitStack() as stack:
        tables = [
            Table(
                stack.enter_context(unpacked_file(path)),
                choices,
                encoding,
                sheet,
                str(path) if len(paths) > 1 else "",
            )
            for path in read
        ]
        files = _answers_or_totals(tables, choices)
        files.names, files.logs, files.choices = list(map(str, paths)), logs, choices
        yield files


def _answers_or_totals(tables: list[Table], choices: Choices) -> AnswerFiles:
    """Totals are read only where no sheet has answers, since a quiz gives its own beside them."""
    try:
        answers = AnswerFiles(tables)
    except NoHeaderError:
        if totals := _totals(tables, choices):
            return totals
        raise
    # A row of a table of totals, such as "Ann, 17, 3", can pass for the headings of questions.
    first, wide = tables[0], answers.roles.wide
    if first.header and wide and not wide.of_kind("name") and (totals := _totals(tables, choices)):
        own = totals.tables[0]
        if own.header and own.sheet == first.sheet and own.header.number < first.header.number:
            return totals
    return answers


def _totals(tables: list[Table], choices: Choices) -> AnswerFiles | None:
    finder = choices._replace(totals=True)
    try:
        return AnswerFiles([replace(table, finder=finder, tried=[]) for table in tables])
    except NoHeaderError:
        return None


def _start_reading(table: Table) -> tuple[list[Record], Iterator[Record], Roles]:
    """Its first records, all of them, and what its columns hold."""
    table.check()
    rest = iter(table)
    first = list(islice(rest, _ROWS_LOOKED_AT))
    if not any(record.roles for record in first):  # a log may start with other lines
        first += islice(rest, _MOST_ROWS_PASSED)
    roles = table.header.roles if table.header else next((r.roles for r in first if r.roles), None)
    if roles is None:
        raise InputError(first[0].about(first[0].fault)) if first else table.no_header()
    return first, chain(first, rest), roles


def _kind_of_cell(record: Record, defaults: Defaults) -> str:
    """Whether the cards' cell holds a "hand", the number of a "question", or neither."""
    cells, is_hand = PuzzleSpec(), False
    with suppress(InputError):
        cells = puzzle_cells(record.row, record.roles)
        puzzle, is_hand = read_cells(cells, *defaults), True
        if len(puzzle.numbers) > 1 or puzzle.numbers[0] == puzzle.target:
            return "hand"
    heading = read_heading(cells.numbers) if isinstance(cells.numbers, str) else None
    if heading and heading.number and heading.hand is None:
        return "question"
    return "hand" if is_hand else ""


def needs_worksheet() -> str:
    return advice("worksheet", _("Give the worksheet's PDF too, with {control}."))
