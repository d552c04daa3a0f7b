"""A teacher's own hands, or those of an earlier sheet."""

from collections.abc import Callable
from itertools import groupby

from make24.engine import search
from make24.engine.analysis.difficulty import check_rateable
from make24.engine.model.errors import InputError, at_line
from make24.engine.model.numbers import Number
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.spec import RULE_FIELDS
from make24.grading.columns.hand_lists import Listed
from make24.grading.columns.questions import read_questions
from make24.grading.columns.rows import read_cells
from make24.language import _, control
from make24.teaching.paper.choosing import too_few
from make24.teaching.paper.options import SheetOptions


def own_versions(
    options: SheetOptions,
    listed: list[Listed],
    is_excluded: Callable[[Puzzle], bool],
    budget: search.Budget,
    say: Callable[[str], None],
) -> dict[str, list[Puzzle]]:
    """All under the sheet's rules. A question list keeps its versions, and is not judged again."""
    settings = dict.fromkeys(("rules", *RULE_FIELDS))
    listed = [each._replace(cells=each.cells._replace(**settings)) for each in listed]
    questions = read_questions(listed, options.source.target, options.rules)
    if not any(each.question for each in listed):
        _check(options, listed[: options.count], budget)
    versions = {
        name: [each.puzzle for each in some if not is_excluded(each.puzzle)]
        for name, some in groupby(questions, lambda question: question.version)
    }
    if len(versions) > 1 and options.versions not in (1, len(versions)):
        raise InputError(_("This question list has versions of its own."))
    if (fewest := min(map(len, versions.values()))) < (options.count or 1):
        raise too_few(options.count or 1, fewest)
    if options.count and options.count < fewest:
        message = _("Only the first {count} of your {total} hands are used, because of {control}.")
        say(message.format(count=options.count, total=fewest, control=control("count")))
    return {name: puzzles[: options.count] for name, puzzles in versions.items()}


def _check(options: SheetOptions, listed: list[Listed], budget: search.Budget) -> None:
    """A hand that is repeated or impossible is usually mistyped."""
    seen: set[tuple[Number, ...]] = set()
    decoys = 0
    for line, cells, *_numbering in listed:
        puzzle = read_cells(cells, options.source.target, options.rules)
        try:
            check_rateable(len(puzzle.numbers))
            if puzzle.identity in seen:
                raise InputError(_("{puzzle} is there twice.").format(puzzle=puzzle))
            if (decoys := decoys + (not search.find(puzzle, budget))) > options.decoys:
                message = _("{puzzle} has no solution under the rules {rules}.")
                raise InputError(message.format(puzzle=puzzle, rules=puzzle.rules))
        except InputError as error:
            raise at_line(line, error) from None
        seen.add(puzzle.identity)
