import math
import time
from contextlib import suppress
from itertools import islice

import click

from make24.cli import dealing, options
from make24.cli.cards import coloured, table_picture
from make24.cli.output import at_terminal, say
from make24.cli.parsing import for_everyone, for_variants
from make24.cli.timed_input import read_line
from make24.engine.dealing.deals import deals
from make24.engine.dealing.decks import HandSource
from make24.engine.dealing.filters import HandFilter
from make24.engine.dealing.stages import stage_heading
from make24.engine.model.errors import InputError, SearchLimitError
from make24.engine.model.limits import MAX_CARDS_LISTED
from make24.engine.model.numbers import number_text
from make24.engine.model.presets import preset_of
from make24.engine.notation.characters import plain_signs
from make24.engine.notation.instructions import instructions
from make24.engine.notation.writing import equation
from make24.engine.search import Budget
from make24.engine.vocabulary import VOCABULARY
from make24.language import _, no_effect
from make24.play.player.daily import clock_text
from make24.play.player.practice_views import stakes
from make24.play.round.ending import ending_of
from make24.play.round.state import NO_SOLUTION, Round, Score

_SEARCH_SECONDS = 10
_MOST_SHOWN = 11


@options.command
@for_everyone("--rounds", type=options.count(), metavar="N", help="Stop after N rounds.")
@dealing.source_and_filter
@for_variants("--clock", is_flag=True, help="Countdown's 30 seconds for each round.")
def play(
    rounds: int | None, source: HandSource, wanted: HandFilter, seed: str | None, clock: bool
) -> None:
    """Play in the terminal."""
    allowed = preset_of(source.rules).scoring.clock if clock else math.inf
    if not allowed:
        say(no_effect("clock", _("Only Countdown has a clock.")))
        allowed = math.inf
    if source.size > MAX_CARDS_LISTED:
        raise InputError(_("A hand may have at most {limit} cards.").format(limit=MAX_CARDS_LISTED))
    if at_terminal():
        with suppress(ImportError):
            import readline  # noqa: F401  (gives input() line editing)
    if stage := source.stage:
        click.echo(f"{stage_heading(stage)}\n{_(stage.teaching)}")
    score, started = Score(), time.monotonic()
    with suppress(EOFError, KeyboardInterrupt):
        for puzzle in islice(deals(source, wanted, seed), rounds):
            score = _one_round(Round(puzzle), score, allowed)
    summary = _("Solved {solved} of {rounds} in {time}. Score {points}, best streak {best_streak}.")
    click.echo("\n" + summary.format(time=clock_text(time.monotonic() - started), **vars(score)))


def _one_round(state: Round, score: Score, allowed: float) -> Score:
    if not score.rounds:
        _explain(state)
    heading = _("Round {number}: make {target} from {hand}")
    target = number_text(state.puzzle.target)
    click.echo(
        "\n" + heading.format(number=score.rounds + 1, target=target, hand=state.puzzle.hand)
    )
    dealt = time.monotonic()
    finished = _play_to_the_end(state, dealt + allowed)
    taken = clock_text(time.monotonic() - dealt)
    _show_ending(finished)
    score = score.after(finished)
    standing = _("Time {time} · Score {points} · Streak {streak}")
    click.echo(standing.format(time=taken, points=score.points, streak=score.streak))
    return score


def _explain(state: Round) -> None:
    if not state.puzzle.rules.is_basic:
        click.echo(instructions(state.puzzle.rules, _("the target")))
    click.echo(_("Type a whole answer, or one step at a time, such as 3*8."))
    click.echo(_("Or type: undo, hint, skip, no solution, quit."))
    if state.scoring.near:
        click.echo(_("Type declare to end on your closest value."))
    click.echo(stakes(state))


def _play_to_the_end(state: Round, deadline: float) -> Round:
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
    match VOCABULARY.commands.get(word), work:
        case "quit", "":
            raise KeyboardInterrupt
        case "undo", "":
            return state.undo()
        case "back", "":
            return state.go_back(budget)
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
            state = state.play(work, budget) if work else state.changed(tone="plain")
            undecided = state.outcome == "playing" and state.tone != "bad"
            return state.declare(state.nearest) if undecided else state
    return state.play(line, budget) if line else state.changed(message="")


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
