"""Which group a row is counted in: by its columns, its file, its model or its puzzle."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache

from make24.engine import search
from make24.engine.analysis.difficulty import level_of, rate
from make24.engine.checking.verdict import Verdict
from make24.engine.model.budget import Budget
from make24.engine.model.errors import SearchLimitError
from make24.engine.model.limits import MAX_CARDS_RATED
from make24.engine.model.puzzle import Puzzle
from make24.grading.columns.answer_files import AnswerFiles
from make24.grading.columns.roles import column_called
from make24.grading.judge import PuzzleKey, puzzle_of_key
from make24.grading.tables.nesting import cell_at
from make24.grading.tables.reading import Record
from make24.grading.totals import Group, Grouping
from make24.research.evaluation.runs import model_folders
from make24.research.evaluation.summary import NOT_GRADED

_FILE, _MODEL = "file", "model"
# Each gives nothing for a puzzle that has no solution.
_FACTS: dict[str, Callable[[Puzzle, Budget], object]] = {
    "cards": lambda puzzle, _budget: len(puzzle.numbers),
    "level": level_of,
    "technique": lambda puzzle, budget: getattr(rate(puzzle, budget), "technique", None),
    "solvable": lambda puzzle, budget: search.is_solvable(puzzle, budget) and "solvable",
}


class Groups:
    """Those that the user has named. None holds two models."""

    def __init__(
        self, by: tuple[str, ...], files: AnswerFiles, timeout: float, *, are_pupils: bool
    ) -> None:
        columns = {name for record in files.first for name in record.row}
        self._folders = model_folders(files)
        has_model = self._folders or any(r.roles and r.roles.run.model for r in files.first)
        known = {_FILE, *_FACTS, *([_MODEL] if has_model or not by else [])}
        # Each is a word of ours, or None for a column. A column comes before a word of its name.
        self._words = [
            word if word in known and (word == _MODEL or not column_called(word, columns)) else None
            for word in map(str.lower, by or [_MODEL])
        ]
        named = tuple(name for name, word in zip(by, self._words, strict=False) if not word)
        self._adds_model = bool(has_model) and _MODEL not in self._words
        if self._adds_model:
            self._words.insert(0, _MODEL)
        self.by_columns = Grouping(named, are_pupils=are_pupils)
        self._is_named, self._has_columns = bool(by), bool(named)
        self._only_file, self._timeout = files.names[0], timeout
        self._seen: set[tuple[str, Group, str]] = set()  # each file, group and model that met
        self._unnamed = defaultdict[tuple[str, Group], Counter[str]](Counter)

    @property
    def models(self) -> set[str]:
        return {model for _file, _group, model in self._seen}

    @property
    def are_shown(self) -> bool:
        return self._is_named or len(self.models) > 1

    @property
    def are_one_run(self) -> bool:
        """Whether an estimate of all the groups together describes anything."""
        return len(self.models) < 2 and all(word in (*_FACTS, _MODEL) for word in self._words)

    def final_names(self, groups: list[Group]) -> dict[Group, Group]:
        """Once all rows are counted. A model that was not asked for stays only to part groups."""
        pairs = {(group[1:], model) for _file, group, model in self._seen}
        drops_model = self._adds_model and len(pairs) == len(dict(pairs))
        return {group: group[1:] if drops_model else group for group in groups}

    def group_of(
        self, record: Record, puzzle: PuzzleKey | None, verdicts: list[Verdict]
    ) -> Group | None:
        """None for a row that was not graded and names no model. `unnamed` gives it later."""
        column = record.roles.run.model if record.roles else _MODEL
        cell = column and (record.row.get(column) or cell_at(record.row, column))
        model = str(cell).strip() if cell else self._folders.get(record.label, "")
        group = self._group(record, puzzle, model) if self._is_named else (model,)
        if model:
            self._seen.add((record.label, group, model))
            return group
        if verdicts[0].reason not in NOT_GRADED or _MODEL not in self._words:
            return group
        if any(verdict.reason not in NOT_GRADED for verdict in verdicts):
            return group
        self._unnamed[record.label, group].update(verdict.reason for verdict in verdicts)
        return None

    def _group(self, record: Record, puzzle: PuzzleKey | None, model: str) -> Group:
        cells = iter(self.by_columns.group_of(record.row) if self._has_columns else ())
        group: list[object] = []
        for word in self._words:
            if word is None:
                group.append(next(cells))
            elif word in _FACTS:
                group.append(_fact(word, puzzle, self._timeout))
            else:
                group.append(model if word == _MODEL else record.label or self._only_file)
        return tuple(group)

    def unnamed(self) -> Iterator[tuple[Group, Counter[str]]]:
        """A failed request has no response to name its model, but its file may have just one."""
        for (label, group), reasons in self._unnamed.items():
            models = {model for file, _group, model in self._seen if file == label}
            model = min(models) if len(models) == 1 else ""
            cells = zip(self._words, group, strict=True)
            yield tuple(model if word == _MODEL else cell for word, cell in cells), reasons

    def in_order(self, groups: list[Group]) -> list[Group]:
        """As they came, but a puzzle's sizes and levels rise."""
        if not any(word in _FACTS for word in self._words):
            return groups
        return sorted(groups, key=lambda group: [str(cell).zfill(3) for cell in group])


@lru_cache(maxsize=50_000)
def _fact(name: str, key: PuzzleKey | None, timeout: float) -> str:
    if key is None:
        return ""
    puzzle = puzzle_of_key(key)
    if name in ("level", "technique") and len(puzzle.numbers) > MAX_CARDS_RATED:
        return "unrated"
    try:
        fact = _FACTS[name](puzzle, Budget(timeout))
    except SearchLimitError:
        return "unknown"
    return str(fact or ("unknown" if puzzle.rules.is_endless else "impossible"))
