import sys
import time
from contextlib import suppress
from itertools import islice

import click

from make24.analysis.ideas import ideas_of
from make24.cli import options
from make24.cli.cards import coloured, table_picture
from make24.cli.output import at_terminal
from make24.game.dealing import deals
from make24.game.round import Round, Score
from make24.language import _
from make24.model.errors import SearchLimitError
from make24.model.limits import MAX_CARDS_LISTED
from make24.model.numbers import number_text
from make24.model.rules import Rules
from make24.notation.characters import plain_signs
from make24.notation.hands import read_number
from make24.notation.instructions import instructions, no_solution
from make24.notation.writing import equation
from make24.search import Budget

_SPELLINGS = {
    "undo": "u undo back 撤销 撤銷 撤回 复原 復原",
    "hint": "h hint 提示",
    "skip": "s skip next pass 跳过 跳過",
    "none": "n",
    "help": "? help 帮助 幫助 說明",
    "quit": "q quit exit 退出 離開 結束 结束",
}
_COMMANDS = {word: command for command, words in _SPELLINGS.items() for word in words.split()}
_SEARCH_SECONDS, _IDEAS_SECONDS = 10, 2
_MOST_SHOWN = 11


@options.command
@options.seed
@options.level
@click.option("--rounds", type=click.IntRange(1, sys.maxsize), metavar="N", help="Stop after N.")
@click.option(
    "--cards", type=click.IntRange(1, MAX_CARDS_LISTED), metavar="N", help="Cards in a hand."
)
@options.any_hand
@options.dealt_target
@options.rules
def play(
    seed: str | None,
    level: int | None,
    rounds: int | None,
    cards: int | None,
    any_hand: bool,
    target: str | None,
    rules: Rules,
) -> None:
    """Play in the terminal."""
    goal = None if target is None else read_number(target)
    puzzles = deals(rules, seed, cards, goal, solvable=not any_hand, level=level)
    if at_terminal():
        with suppress(ImportError):
            import readline  # noqa: F401  (gives input() line editing)
    score, started = Score(), time.monotonic()
    with suppress(EOFError, KeyboardInterrupt):
        for number, puzzle in enumerate(islice(puzzles, rounds), 1):
            if number == 1:
                _explain()
                if not rules.is_basic:
                    click.echo(instructions(rules, _("the target")))
            heading = _("Round {number}: make {target} from {hand}")
            shown = heading.format(
                number=number, target=number_text(puzzle.target), hand=puzzle.hand
            )
            click.echo(f"\n{shown}")
            dealt = time.monotonic()
            finished = _played(Round(puzzle))
            taken = time.monotonic() - dealt
            score = score.after(finished)
            _show_ideas(finished)
            standing = _("Time {time} · Score {points} · Streak {streak}")
            click.echo(
                standing.format(time=_clock(taken), points=score.points, streak=score.streak)
            )
    summary = _("Solved {solved} of {rounds} in {time}. Score {points}, best streak {best_streak}.")
    click.echo("\n" + summary.format(time=_clock(time.monotonic() - started), **vars(score)))


def _explain() -> None:
    click.echo(_("Type a whole answer, or one step at a time, such as 3*8."))
    click.echo(_("Or type: undo, hint, skip, no solution, quit."))


def _played(state: Round) -> Round:
    """The finished round. Raises EOFError if the player leaves."""
    click.echo(table_picture(state))
    while state.outcome == "playing":
        line = _read_line()
        command = _COMMANDS.get(plain_signs(line).lower().strip(" .!。"))
        if command == "quit":
            raise EOFError
        if command == "help":
            _explain()
        elif line:
            before = state.table
            state = _after(state, command, line)
            if state.table != before and state.outcome == "playing":
                click.echo(table_picture(state))
            if state.message:
                click.echo(coloured(state.message, state.tone))
    return state


def _read_line() -> str:
    if sys.stdin is None:
        raise EOFError
    return input("> " if at_terminal() else "").strip()


def _after(state: Round, command: str | None, line: str) -> Round:
    budget = Budget(_SEARCH_SECONDS)
    match command:
        case "undo":
            return state.undo()
        case "hint":
            return state.hint(budget)
        case "skip":
            return state.skip()
        case "none":
            return state.claim_no_solution(budget)
    return state.play(line, budget)


def _show_ideas(finished: Round) -> None:
    try:
        ideas = ideas_of(finished.puzzle, Budget(_IDEAS_SECONDS))
    except SearchLimitError as limit:
        click.echo(limit)
        return
    own = None
    if finished.solution:
        own = ideas.place_of(finished.solution)
        click.echo(ideas.naming(finished.solution))
    elif not ideas.solutions and finished.outcome == "skipped":
        click.echo(no_solution(finished.puzzle.rules))
    for place, solution in enumerate(ideas.solutions[:_MOST_SHOWN]):
        mark = "  ← " + _("yours") if place == own else ""
        click.echo(f"  {place + 1}. {equation(solution)}{mark}")
    if len(ideas.solutions) > _MOST_SHOWN:
        click.echo("  …")


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
