"""Ten hands: a run against the clock, and the player's bests."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import TypedDict

from make24.engine.analysis.difficulty import level_and_seconds, one_level
from make24.engine.analysis.ways import model
from make24.engine.dealing.deals import deals
from make24.engine.dealing.decks import HandSource
from make24.engine.dealing.filters import HandFilter
from make24.engine.model.budget import Budget
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import CLASSIC
from make24.language import _
from make24.play.player import record
from make24.play.player.daily import read_date
from make24.play.player.log import Hand, Result
from make24.play.player.record_views import RecordView, record_view
from make24.play.player.saved import DamageView, NoticeView, Progress, read_progress, short_hash
from make24.play.sets.attempts import Attempt, read_result, time_text
from make24.play.sets.kinds import RUN
from make24.play.sets.puzzle_set import PuzzleSet

HANDS, _POOL = 10, 18
_MOST_RUNS, _RATING_SECONDS, _LARGEST_RACE = 20, 2, 200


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


def start_run(
    stored: object, level: int, budget: Budget
) -> tuple[Mapping[str, object], DamageView, str]:
    """The progress that knows of a new run, any damage to it, and the run's link."""
    progress, damage = read_progress(stored, budget)
    link = deal_run(level, budget).link
    progress.runs = " ".join([*progress.runs.split(), short_hash(link)][-_MOST_RUNS:])
    progress.meet(_start_mark(link))
    return progress.stored(), {"is_damaged": bool(damage)}, link


def _start_mark(link: str) -> str:
    """Among the hands that she has met, those after it were looked up during the run."""
    return f"run:{short_hash(link)}"


def _looked_up(progress: Progress, run: PuzzleSet) -> list[bool]:
    mark = _start_mark(run.link)
    return [progress.has_met_since(mark, puzzle) for puzzle in run.puzzles]


@dataclass
class Finished:
    """What the page reports for the record: an attempt at a set, a race, or nothing."""

    today: str = ""
    result: str = ""
    is_under_way: bool = False  # the attempt, of which only the wins count so far
    race: str = ""  # the room's code
    hands: int = 0
    solved: int = 0
    first_tries: int = 0  # of those


class BestView(TypedDict):
    best: str
    is_new_best: bool


class FinishedView(RecordView, BestView, NoticeView):
    """The record, and how a run that has just ended compares."""


def update_record(
    stored: object, finished: Finished, budget: Budget
) -> tuple[Mapping[str, object], FinishedView]:
    """The progress after whatever was finished, and a view of the player's record."""
    progress, damage = read_progress(stored, budget)
    today, said = read_date(finished.today), BestView(best="", is_new_best=False)
    if finished.race:
        _count_race(progress, finished, today)
    if finished.result:
        attempt = read_result(finished.result)
        _count_set(progress, attempt, finished.is_under_way, today, budget)
        if not finished.is_under_way:
            _count_best(progress, attempt, budget)
            said = _about_the_best(progress, attempt, budget) or said
    notice = NoticeView(notice=damage, is_damaged=bool(damage))
    return progress.stored(), {**record_view(progress, today), **said, **notice}


def _count_race(progress: Progress, race: Finished, today: date) -> None:
    """The page knows how many she solved, but not which."""

    def result(place: int) -> Result:
        if place >= race.solved:
            return "missed"
        return "clean" if place < race.first_tries else "slipped"

    hands = [Hand(str(today), result(place)) for place in range(min(race.hands, _LARGEST_RACE))]
    record.add_once(progress, race.race[:10], hands)


def _count_set(
    progress: Progress, attempt: Attempt, is_under_way: bool, today: date, budget: Budget
) -> None:
    for_ratings = budget.at_most(_RATING_SECONDS)
    hands = [
        None
        if is_under_way and state.outcome != "won"
        else record.hand_of(state, entry.tenths, today, for_ratings)
        for state, entry in zip(attempt.rounds(budget), attempt.entries, strict=True)
    ]
    peeks = zip(hands, _looked_up(progress, attempt.set), strict=True)
    hands = [record.looked_up(hand) if hand and is_seen else hand for hand, is_seen in peeks]
    record.add_once(progress, short_hash(attempt.set.link), hands)


def _can_be_a_best(progress: Progress, attempt: Attempt, budget: Budget) -> bool:
    """Anyone can write a link, so only a run that was dealt to the player counts."""
    is_dealt = short_hash(attempt.set.link) in progress.runs.split()
    is_own = is_dealt and not any(_looked_up(progress, attempt.set))
    return is_own and 2 * attempt.solved(budget) > len(attempt.entries)


def _count_best(progress: Progress, attempt: Attempt, budget: Budget) -> None:
    if _can_be_a_best(progress, attempt, budget):
        level, time = str(attempt.set.level), sum(attempt.times(budget))
        progress.bests[level] = min(time, progress.bests.get(level, time))


def _about_the_best(progress: Progress, attempt: Attempt, budget: Budget) -> BestView | None:
    level = attempt.set.level
    if (best := progress.bests.get(str(level))) is None:
        return None
    if best == sum(attempt.times(budget)) and _can_be_a_best(progress, attempt, budget):
        message = _("A new personal best at level {level}!")
        return {"best": message.format(level=level), "is_new_best": True}
    message = _("Your best at level {level} is {time}.")
    return {"best": message.format(level=level, time=time_text(best)), "is_new_best": False}
