"""Two copies of one player become one.

Copies do not say which hands they share, so each count becomes the larger of the two. That makes a
merge safe to repeat, in either direction. Her choices and her open rounds stay this device's own.
"""

from collections.abc import Callable
from dataclasses import astuple, replace
from datetime import date
from typing import Any

from make24.engine.dealing.stages import STAGES
from make24.play.player.record import MOST_COUNTED, has_played
from make24.play.player.saved import MOST_DAYS, MOST_SEEN, Daily, Progress, SavedRound, Today
from make24.play.player.staircase import Path
from make24.play.round.state import Score


def merge_progress(here: Progress, other: Progress, today: date) -> Progress:
    own = here if has_played(here) else other
    days = _merge_tables(here.days, other.days, max)
    counted = _merge_tables(other.counted, here.counted, _larger_counts)
    latest_counted = _union(list(other.counted), list(here.counted))[-MOST_COUNTED:]
    path = _merge_paths(here.path, other.path)
    with_lesson = own if own.lesson.puzzle else here
    return replace(
        own,
        language=here.language or other.language,
        theme=here.theme or other.theme,
        is_introduced=here.is_introduced or other.is_introduced,
        score=Score(*_larger_counts(astuple(here.score), astuple(other.score))),
        techniques=_merge_tables(here.techniques, other.techniques, _larger_counts),
        totals=_merge_tables(here.totals, other.totals, _larger_counts),
        counted={key: counted[key] for key in latest_counted},
        bests=_merge_tables(here.bests, other.bests, min),
        days=dict(sorted(days.items())[-MOST_DAYS:]),
        today=_merge_today(here.today, other.today, today),
        daily=_merge_daily(here.daily, other.daily, today),
        path=replace(path, test=with_lesson.path.test, test_wins=with_lesson.path.test_wins),
        lesson=with_lesson.lesson,
        runs=" ".join(_union(other.runs.split(), here.runs.split())),
        seen=" ".join(_union(other.seen.split(), here.seen.split())[-MOST_SEEN - 1 :]),
        rounds=[_further(each, other.rounds) for each in own.rounds or here.rounds or other.rounds],
    )


def _union(earlier: list[Any], later: list[Any]) -> list[Any]:
    return [each for each in earlier if each not in later] + later


def _larger_counts(one: Any, other: Any) -> list[int]:
    return list(map(max, one, other))


def _merge_tables(
    one: dict[str, Any], other: dict[str, Any], choose: Callable[[Any, Any], Any]
) -> dict[str, Any]:
    return one | other | {key: choose(one[key], other[key]) for key in one if key in other}


def _further(saved: SavedRound, others: list[SavedRound]) -> SavedRound:
    """A round that has ended on the other device must not pay again on this one."""
    ended = (each for each in others if each.puzzle == saved.puzzle and not each.is_open)
    return next(ended, saved) if saved.is_open else saved


def _merge_paths(here: Path, other: Path) -> Path:
    passed = sorted({*here.passed, *other.passed})
    left = [stage.number for stage in STAGES if stage.number not in passed]
    stage = max(here.stage, other.stage)
    if stage in passed and left:
        stage = next((number for number in left if number > stage), left[0])

    def places(path: Path) -> dict[str, Any]:
        """Without those in stages that the other copy has finished."""
        finished = {str(number) for number in passed if number not in path.passed}
        return {key: place for key, place in path.places.items() if key not in finished}

    return Path(
        stage=stage,
        passed=passed,
        places=_merge_tables(places(here), places(other), max),
        returns=here.returns if here.passed or here.places else other.returns,
        recent=here.recent or other.recent,
    )


def _merge_today(here: Today, other: Today, today: date) -> Today:
    day, wins = max((here.date, here.wins), (other.date, other.wins))
    done_on, run = _join_runs((here.done_on, here.run), (other.done_on, other.run), today)
    return Today(day, wins, done_on, run, max(here.best_run, other.best_run, run))


def _merge_daily(here: Daily, other: Daily, today: date) -> Daily:
    latest = max(here, other, key=lambda each: (each.date, each.won_on, each.result))
    won_on, run = _join_runs((here.won_on, here.run), (other.won_on, other.run), today)
    return Daily(latest.date, latest.result, won_on, run, max(here.best_run, other.best_run, run))


def _join_runs(one: tuple[str, int], other: tuple[str, int], today: date) -> tuple[str, int]:
    """Each run is its last day and its length. Runs that touch or overlap become one."""
    earlier, later = sorted((one, other))
    try:
        first_end, end = (date.fromisoformat(day).toordinal() for day, _run in (earlier, later))
    except ValueError:  # one of them has not begun
        return later
    if end - first_end <= later[1]:
        return later[0], max(later[1], earlier[1] + end - first_end)
    # A clock that is set ahead must not end a run. Time zones account for one day.
    return earlier if first_end <= today.toordinal() + 1 < end else later


def merge_item(name: str, here: Any, other: Any) -> Any:
    """Any stored item but her progress and her ids. `here` is None if this device lacks it."""
    if here is None:
        return other
    if name == "peeks" and isinstance(here, list) and isinstance(other, list):
        return _union(other, here)
    if not (isinstance(here, dict) and isinstance(other, dict)):
        return here
    if name == "recentSets":
        own = _sets_by_address(here)
        added = [each for address, each in _sets_by_address(other).items() if address not in own]
        return here | {"sets": [*own.values(), *added]} if added else here
    if name.startswith("attempt.") and here.get("stage") != "finished":
        return max(here, other, key=_how_far)
    return here


def _sets_by_address(recent: dict[str, Any]) -> dict[str, Any]:
    sets = recent["sets"] if isinstance(recent.get("sets"), list) else []
    return {str(each.get("address")): each for each in sets if isinstance(each, dict)}


def _how_far(attempt: dict[str, Any]) -> tuple[bool, int]:
    turn = attempt.get("turn")
    return attempt.get("stage") == "finished", turn if isinstance(turn, int) else 0
