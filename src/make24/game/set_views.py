"""What the page says before a set, and after it."""

from itertools import zip_longest

from make24.game.attempts import HINT_SECONDS, SKIP_SECONDS, Attempt, time_text
from make24.game.board import View
from make24.game.runs import par_of
from make24.game.sets import PuzzleSet
from make24.language import _, sentences
from make24.model.budget import Budget
from make24.notation.instructions import instructions
from make24.notation.writing import unicode_number


def introduction(puzzles: PuzzleSet, rival: Attempt | None, budget: Budget) -> list[str]:
    targets = {puzzle.target for puzzle in puzzles.puzzles}
    target = unicode_number(min(targets)) if len(targets) == 1 else _("the target")
    lines = [instructions(puzzles.puzzles[0].rules, target)]
    if not puzzles.is_timed:
        message = _("Hands: {count}. You can skip a hand and come back, and stop at any time.")
        return [*lines, message.format(count=len(puzzles.puzzles))]
    message = _("Hands: {count}, against the clock. A hint adds {hint} seconds, and a skip {skip}.")
    lines.append(message.format(count=len(puzzles.puzzles), hint=HINT_SECONDS, skip=SKIP_SECONDS))
    if rival:
        message = _("{name} took {time}. Can you beat that?")
        lines.insert(
            0,
            message.format(
                name=rival.name or _("Your friend"), time=time_text(sum(rival.times(budget)))
            ),
        )
    return lines


def ending_view(attempt: Attempt, rival: Attempt | None, budget: Budget) -> View:
    rounds = attempt.rounds(budget)
    missed = tuple(state.puzzle for state in rounds if state.outcome != "won")
    solved = _("{count} of {total} solved").format(
        count=len(rounds) - len(missed), total=len(rounds)
    )
    view = {"result": attempt.link, "headline": solved, "can_resume": bool(missed)}
    if not attempt.set.is_timed:
        return view
    times = attempt.times(budget)
    theirs = rival.times(budget) if rival and rival.set == attempt.set else []
    pars = [par_of(state.puzzle, budget) for state in rounds]
    rows = [
        {"hand": state.puzzle.hand, "won": state.outcome == "won", "hints": state.hints}
        | {"seconds": time / 10, "par": par / 10, "rival": other and other / 10}
        for state, time, par, other in zip_longest(rounds, times, pars, theirs)
    ]
    par = _("Par is {time}.").format(time=time_text(sum(pars)))
    return view | {
        "headline": time_text(sum(times)),
        "remarks": sentences(
            _("{text}.").format(text=solved), par, _against(sum(times), rival, theirs)
        ),
        "rows": rows,
        "rival": rival and theirs and (rival.name or _("Your friend")),
        "can_resume": False,
        "retry": PuzzleSet(missed, _("Another try"), is_timed=True).link if missed else "",
    }


def _against(time: int, rival: Attempt | None, theirs: list[int]) -> str:
    if not (rival and theirs):
        return ""
    if time == sum(theirs):
        return _("It is a tie!")
    message = (
        _("You beat {name} by {seconds} seconds!")
        if time < sum(theirs)
        else _("{name} was {seconds} seconds faster.")
    )
    return message.format(name=rival.name or _("Your friend"), seconds=abs(time - sum(theirs)) / 10)
