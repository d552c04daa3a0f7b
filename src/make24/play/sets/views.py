"""What the page says before a set, and after it."""

from itertools import zip_longest
from typing import NotRequired, TypedDict

from make24.engine.model.budget import Budget
from make24.engine.notation.instructions import instructions
from make24.engine.notation.writing import unicode_number
from make24.language import _, sentences
from make24.play.player.runs import par_of
from make24.play.sets.attempts import Attempt, time_text
from make24.play.sets.puzzle_set import PuzzleSet


class TimeView(TypedDict):
    hand: str
    won: bool
    hints: int
    seconds: float
    par: float
    rival: float | None


class SetEndingView(TypedDict):
    result: str
    headline: str
    can_resume: bool
    # A set that is handed in has none of these.
    remarks: NotRequired[str]
    par: NotRequired[str]
    rows: NotRequired[list[TimeView]]
    rival: NotRequired[str]
    retry: NotRequired[str]


def introduction(puzzles: PuzzleSet, rival: Attempt | None, budget: Budget) -> list[str]:
    targets = {puzzle.target for puzzle in puzzles.puzzles}
    target = unicode_number(min(targets)) if len(targets) == 1 else _("the target")
    kind, count = puzzles.kind, len(puzzles.puzzles)
    lines = [
        instructions(puzzles.puzzles[0].rules, target),
        _(kind.introduction).format(count=count, hint=kind.hint_seconds, skip=kind.skip_seconds),
    ]
    if rival:
        name, time = rival.name or _("Your friend"), time_text(sum(rival.times(budget)))
        return [_("{name} took {time}. Can you beat that?").format(name=name, time=time), *lines]
    return lines


def ending_view(attempt: Attempt, rival: Attempt | None, budget: Budget) -> SetEndingView:
    rounds = attempt.rounds(budget)
    missed = tuple(state.puzzle for state in rounds if state.outcome != "won")
    solved = _("{count} of {total} solved").format(
        count=len(rounds) - len(missed), total=len(rounds)
    )
    kind = attempt.set.kind
    can_resume = bool(missed) and kind.skips_return
    view = SetEndingView(result=attempt.link, headline=solved, can_resume=can_resume)
    if kind.ending == "hand-in":
        return view
    times = attempt.times(budget)
    theirs = rival.times(budget) if rival and rival.set == attempt.set else []
    pars = [par_of(state.puzzle, budget) for state in rounds]
    rows: list[TimeView] = [
        {
            "hand": state.puzzle.hand,
            "won": state.outcome == "won",
            "hints": state.hints,
            "seconds": time / 10,
            "par": par / 10,
            "rival": other and other / 10,
        }
        for state, time, par, other in zip_longest(rounds, times, pars, theirs)
    ]
    return {
        **view,
        "headline": time_text(sum(times)),
        "remarks": sentences(_("{text}.").format(text=solved), _against(attempt, rival, budget)),
        "par": _("Par is {time}.").format(time=time_text(sum(pars))),
        "rows": rows,
        "rival": (rival.name or _("Your friend")) if rival and theirs else "",
        "retry": PuzzleSet(missed, _("Another try"), kind=kind).link if missed else "",
    }


def _against(attempt: Attempt, rival: Attempt | None, budget: Budget) -> str:
    """To solve more hands comes before the time, or skipping them all could win."""
    if rival is None or rival.set != attempt.set:
        return ""
    name = rival.name or _("Your friend")
    mine, theirs = attempt.solved(budget), rival.solved(budget)
    lead = sum(rival.times(budget)) - sum(attempt.times(budget))
    if mine > theirs:
        return _("You beat {name}, who solved {count}!").format(name=name, count=theirs)
    if mine < theirs:
        return _("{name} solved {count}, and wins.").format(name=name, count=theirs)
    if lead > 0:
        return _("You beat {name} by {seconds} seconds!").format(name=name, seconds=lead / 10)
    if lead < 0:
        return _("{name} was {seconds} seconds faster.").format(name=name, seconds=-lead / 10)
    return _("It is a tie!")
