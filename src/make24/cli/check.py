import click

from make24.cli import options
from make24.cli.hands import read_typed_puzzle
from make24.cli.output import Status, print_json
from make24.cli.parsing import for_everyone
from make24.engine.analysis.reports import verdict_report
from make24.engine.model.presets import preset_of
from make24.engine.model.rules import Rules
from make24.engine.search import Budget
from make24.grading.replies.verdicts import check_answer


@options.command
@click.argument("answer", nargs=-1, required=True)
@for_everyone("--hand", metavar="HAND", help='The cards, in quotes: "3 3 8 8".')
@options.target
@options.rules
@options.timeout
@options.as_json
def check(
    answer: tuple[str, ...],
    hand: str | None,
    target: str | None,
    rules: Rules,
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
    if hand is None and not preset_of(rules).hand:
        raise click.UsageError("Missing option '--hand'.")
    cards = " ".join(map(str, preset_of(rules).hand)) if hand is None else hand
    verdict = check_answer(answer[0], read_typed_puzzle(cards, target, rules), Budget(timeout))
    if as_json:
        print_json(verdict_report(verdict))
    else:
        click.echo(verdict.message)
    return Status.DONE if verdict else Status.UNKNOWN if verdict.reason == "unknown" else Status.NO
