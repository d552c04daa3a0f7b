import click

from make24.analysis.reports import verdict_report
from make24.cli import options
from make24.cli.output import Status, print_json
from make24.marking.answers import mark
from make24.notation.puzzles import read_puzzle
from make24.search import Budget


@options.command
@click.argument("answer", nargs=-1, required=True)
@click.option("--hand", required=True, metavar="HAND", help='The cards, in quotes: "3 3 8 8".')
@options.target
@options.rules
@options.ops
@options.timeout
@options.as_json
def check(
    answer: tuple[str, ...],
    hand: str,
    target: str,
    rules: str,
    ops: str | None,
    timeout: float,
    as_json: bool,
) -> Status:
    """Check an answer, and say what is wrong with it.

    ANSWER, in quotes, is an expression, step-by-step work, LaTeX or "no solution".
    """
    if len(answer) > 1:
        raise click.UsageError(
            'Put the answer and the hand each in quotes: make24 check "8/(3-8/3)" --hand "3 3 8 8"'
        )
    verdict = mark(answer[0], read_puzzle(hand, target, rules, ops), Budget(timeout))
    if as_json:
        print_json(verdict_report(verdict))
    else:
        click.echo(verdict.message)
    return Status.DONE if verdict else Status.UNKNOWN if verdict.reason == "unknown" else Status.NO
