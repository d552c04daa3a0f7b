import click

from make24.cli import options
from make24.cli.hands import for_each_puzzle
from make24.cli.output import Status, print_json, say
from make24.cli.parsing import for_everyone, for_researchers
from make24.engine.analysis.reports import Outcome, outcome_report, search_outcome
from make24.engine.analysis.solutions import SAMENESS
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Rules
from make24.engine.notation.instructions import no_solution
from make24.engine.notation.writing import NOTATIONS
from make24.engine.search import Budget
from make24.language import _

_STATUSES = {
    "solved": Status.DONE,
    "impossible": Status.NO,
    "not-found": Status.NO,
    "unknown": Status.UNKNOWN,
}


@options.command
@options.hand
@options.target
@options.rules
@for_everyone("--all", "every", is_flag=True, help="List the different solutions.")
@for_researchers(
    "--distinct", type=click.Choice(list(SAMENESS)),
    help="What counts as different; implies --all.  [default: idea]",
)  # fmt: skip
@for_everyone("--limit", type=options.count(), metavar="N", help="List at most N; implies --all.")
@for_everyone(
    "--closest/--no-closest", default=None,
    help="If impossible, show the nearest value.  [default: under countdown]",
)  # fmt: skip
@options.notation
@options.timeout
@options.memory
@options.as_json
def solve(
    hand: tuple[str, ...],
    target: str | None,
    rules: Rules,
    every: bool,
    distinct: str | None,
    limit: int | None,
    closest: bool | None,
    notation: str | None,
    timeout: float,
    memory: int,
    as_json: bool,
) -> Status:
    """Solve a hand, or prove that it has no solution.

    HAND is some numbers or card letters, such as 3 3 8 8, A55K or 1/2 -6 0.25.
    Without it, hands are read from standard input, one on each line.
    """
    if (every or limit) and not distinct:
        distinct = "idea"
    sought = limit + 1 if limit and as_json else limit

    def work(puzzle: Puzzle) -> Status:
        budget = Budget(timeout, memory)
        outcome = search_outcome(puzzle, budget, distinct=distinct, limit=sought, closest=closest)
        if as_json:
            print_json(outcome_report(outcome, notation, limit))
        else:
            _print(outcome, notation or "infix")
        # A list that was cut short is not the list that was asked for.
        cut_short = outcome.limit_reached and len(outcome.solutions) not in (0, limit)
        return Status.UNKNOWN if cut_short else _STATUSES[outcome.status]

    return for_each_puzzle(hand, target, rules, work, spaced=bool(distinct) and not as_json)


def _print(outcome: Outcome, notation: str) -> None:
    write = NOTATIONS[notation]
    if outcome.solutions:
        click.echo("\n".join(map(write, outcome.solutions)))
    elif outcome.status != "unknown":
        click.echo(no_solution(outcome.puzzle.rules))
        if outcome.closest:
            click.echo(_("Closest: {solution}").format(solution=write(outcome.closest)))
    if outcome.status == "unknown":
        click.echo(outcome.limit_reached)
    elif outcome.limit_reached:
        missing = (
            _("There may be more solutions.")
            if outcome.solutions
            else _("No closest value was found.")
        )
        say(f"{missing} {outcome.limit_reached}")
