"""Ten hands: a run against the clock, and the player's bests."""

from datetime import date

from make24.analysis.difficulty import level_and_seconds, one_level
from make24.analysis.paths import model
from make24.dealing.deals import deals
from make24.dealing.decks import HandSource
from make24.dealing.filters import HandFilter
from make24.game.attempts import Attempt, read_result, time_text
from make24.game.board import View
from make24.game.kinds import RUN
from make24.game.saved import Progress, read_progress, short_hash
from make24.game.sets import PuzzleSet
from make24.game.views import record_view
from make24.language import _
from make24.model.budget import Budget
from make24.model.puzzle import Puzzle
from make24.model.rules import CLASSIC

HANDS, _POOL = 10, 18


def deal_run(level: int, budget: Budget) -> PuzzleSet:
    """Runs of one level have nearly the same par in all, so that their times compare."""
    wanted, pool = HandFilter(levels=one_level(level)), dict[object, tuple[Puzzle, int]]()
    hands = deals(HandSource(CLASSIC), wanted, timeout=max(budget.seconds_left(), 0))
    while len(pool) < _POOL:
        puzzle = next(hands)
        pool[puzzle.identity] = puzzle, par_of(puzzle, budget)
    spare, chosen = list(pool.values()), list[tuple[Puzzle, int]]()
    for count in range(1, HANDS + 1):
        due = count * _usual_par(level) - sum(par for _puzzle, par in chosen)
        gaps = [abs(par - due) for _puzzle, par in spare]
        chosen.append(spare.pop(gaps.index(min(gaps))))
    return PuzzleSet(tuple(puzzle for puzzle, _par in chosen), kind=RUN, level=level)


def par_of(puzzle: Puzzle, budget: Budget) -> int:
    """The tenths of a second that a practised player needs; 0 for an impossible hand."""
    _level, seconds = level_and_seconds(puzzle, budget) or (0, 0)
    return round(10 * seconds)


def _usual_par(level: int) -> float:
    """Midway between the level's ends. The first and the last level have only one end."""
    cuts: list[float] = model()["cuts"][CLASSIC.name]
    ends = [0.88 * cuts[0], *cuts, 1.5 * cuts[-1]]
    return 10 * (ends[level - 1] + ends[level]) / 2


def record_run(stored: object, result: str, today: date, budget: Budget) -> tuple[View, View]:
    """The progress after a finished run, if one is given, and a view of the player's record."""
    progress, damage = read_progress(stored, budget)
    best = _record(progress, read_result(result), today, budget) if result else ""
    said = {"best": best, "notice": damage, "is_damaged": bool(damage)}
    return progress.stored(), record_view(progress, today) | said


def _record(progress: Progress, attempt: Attempt, today: date, budget: Budget) -> str:
    """Only the first play of some hands counts, and only if more were solved than skipped."""
    level, times = str(attempt.set.level), attempt.times(budget)
    solved = sum(state.outcome == "won" for state in attempt.rounds(budget))
    if not attempt.set.level or 2 * solved <= len(times):
        return ""
    if (played := short_hash(attempt.set.link)) not in progress.seen:
        progress.meet(played)
        progress.count_speed(today, len(times), sum(times))
        progress.bests[level] = min(sum(times), progress.bests.get(level, sum(times)))
    if progress.bests.get(level, sum(times)) == sum(times):
        return _("A new personal best at level {level}!").format(level=level)
    return _("Your best at level {level} is {time}.").format(
        level=level, time=time_text(progress.bests[level])
    )
