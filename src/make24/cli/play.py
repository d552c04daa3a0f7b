import math
import sys
import time
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import click

from make24.cli import options
from make24.cli.cards import coloured, table_picture
from make24.cli.output import at_terminal
from make24.cli.typing_in import read_line
from make24.game.daily import clock_text
from make24.game.dealing import deals
from make24.game.decks import DeckChoice
from make24.game.ending import ending_of
from make24.game.round import NO_SOLUTION, Round, Score
from make24.game.views import stakes
from make24.language import _
from make24.model.errors import InputError, SearchLimitError
from make24.model.limits import MAX_CARDS_LISTED
from make24.model.numbers import decimals, number_text
from make24.model.presets import preset_of
from make24.model.rules import Rules
from make24.notation.characters import plain_signs
from make24.notation.hands import read_number
from make24.notation.instructions import instructions
from make24.notation.writing import equation
from make24.search import Budget

_SPELLINGS = {
    "undo": "u undo back 撤销 撤銷 撤回 复原 復原",
    "hint": "h hint 提示",
    "skip": "s skip next pass 跳过 跳過",
    "none": "n",
    "declare": "d declare 报数 報數",
    "help": "? help 帮助 幫助 說明",
    "quit": "q quit exit 退出 離開 結束 结束",
}
_COMMANDS = {word: command for command, words in _SPELLINGS.items() for word in words.split()}
_SEARCH_SECONDS = 10
_MOST_SHOWN = 11


@options.command
@options.seed
@options.level
@options.technique
@options.deck
@click.option("--rounds", type=click.IntRange(1, sys.maxsize), metavar="N", help="Stop after N.")
@click.option(
    "--cards", type=click.IntRange(1, MAX_CARDS_LISTED), metavar="N", help="Cards in a hand."
)
@click.option("--clock", is_flag=True, help="Countdown's 30 seconds for each round.")
@options.any_hand
@options.dealt_target
@options.rules
def play(
    seed: str | None,
    level: int | None,
    technique: str | None,
    choice: DeckChoice,
    rounds: int | None,
    cards: int | None,
    clock: bool,
    any_hand: bool,
    target: str | None,
    rules: Rules,
) -> None:
    """Play in the terminal."""
    goal = None if target is None else read_number(target)
    allowed = preset_of(rules).scoring.clock if clock else math.inf
    if not allowed:
        raise InputError(_("Only Countdown has a clock."))
    puzzles = deals(
        rules,
        seed,
        cards,
        goal,
        solvable=not any_hand,
        level=level,
        choice=choice,
        technique=technique,
    )
    if at_terminal():
        with suppress(ImportError):
            import readline  # noqa: F401  (gives input() line editing)
    score, started = Score(), time.monotonic()
    with suppress(EOFError, KeyboardInterrupt):
        for number, puzzle in enumerate(islice(puzzles, rounds), 1):
            if number == 1:
                _explain(Round(puzzle))
            with decimals(puzzle.decimals):
                heading = _("Round {number}: make {target} from {hand}")
                click.echo(
                    "\n"
                    + heading.format(
                        number=number, target=number_text(puzzle.target), hand=puzzle.hand
                    )
                )
                dealt = time.monotonic()
                finished = _played(Round(puzzle), dealt + allowed)
                taken = time.monotonic() - dealt
                _show_ending(finished)
            score = score.after(finished)
            standing = _("Time {time} · Score {points} · Streak {streak}")
            click.echo(
                standing.format(time=clock_text(taken), points=score.points, streak=score.streak)
            )
    summary = _("Solved {solved} of {rounds} in {time}. Score {points}, best streak {best_streak}.")
    click.echo("\n" + summary.format(time=clock_text(time.monotonic() - started), **vars(score)))


def _explain(state: Round) -> None:
    if not state.puzzle.rules.is_basic:
        click.echo(instructions(state.puzzle.rules, _("the target")))
    click.echo(_("Type a whole answer, or one step at a time, such as 3*8."))
    click.echo(_("Or type: undo, hint, skip, no solution, quit."))
    if state.scoring.near:
        click.echo(_("Type declare to end on your closest value."))
    click.echo(stakes(state))


def _played(state: Round, deadline: float) -> Round:
    """The finished round. Raises EOFError if the player leaves with nothing to declare."""
    click.echo(table_picture(state))
    while state.outcome == "playing":
        before = state.table
        try:
            state = _after(state, read_line(deadline))
        except TimeoutError:
            click.echo("\n" + _("Time is up."))
            state = state.declare(state.nearest)
        except EOFError:
            if not (state.scoring.near and state.history and state.declare(state.nearest).points):
                raise
            state = state.declare(state.nearest)
        except SearchLimitError as limit:
            click.echo(limit)
            continue
        if state.table != before and state.outcome == "playing":
            click.echo(table_picture(state))
        if state.message:
            click.echo(coloured(state.message, state.tone))
    return state


def _after(state: Round, line: str) -> Round:
    budget = Budget(_SEARCH_SECONDS)
    word, _space, work = plain_signs(line).lower().strip(" .!。").partition(" ")
    match _COMMANDS.get(word), work:
        case "quit", "":
            raise KeyboardInterrupt
        case "undo", "":
            return state.undo()
        case "hint", "":
            return state.hint(budget)
        case "skip", "":
            return state.skip()
        case "none", "":
            return state.play(NO_SOLUTION, budget)
        case "help", "":
            _explain(state)
            line = ""
        case "declare", _:
            state = state.play(work, budget) if work else replace(state, tone="plain")
            undecided = state.outcome == "playing" and state.tone != "bad"
            return state.declare(state.nearest) if undecided else state
    return state.play(line, budget) if line else replace(state, message="")


def _show_ending(finished: Round) -> None:
    remarks, ideas, found, _rating = ending_of(finished, Budget(_SEARCH_SECONDS))
    if finished.points:
        remarks.insert(0, _("+{points} points").format(points=finished.points))
    click.echo("\n".join(remarks), nl=bool(remarks))
    for place, solution in enumerate(ideas.solutions[:_MOST_SHOWN]):
        mark = "  ← " + _("yours") if place in found else ""
        click.echo(f"  {place + 1}. {equation(solution)}{mark}")
    if len(ideas.solutions) > _MOST_SHOWN:
        click.echo("  …")
