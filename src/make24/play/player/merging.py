"""Two copies of one player become one.

Each device has its own log of hands, and the later copy of each is kept. That makes a merge safe to
repeat, in either direction. Her choices and her open rounds stay this device's own.
"""

from collections.abc import Callable
from dataclasses import astuple, replace
from datetime import date
from itertools import zip_longest
from typing import Any

from make24.engine.dealing.stages import STAGES
from make24.play.player.days import Calendar
from make24.play.player.log import Log
from make24.play.player.record import MOST_COUNTED, count_days, has_played
from make24.play.player.saved import MOST_DAILIES, MOST_SEEN, Progress, SavedRound
from make24.play.player.staircase import Path
from make24.play.round.state import Score


def merge_progress(here: Progress, other: Progress, today: date) -> Progress:
    own = here if has_played(here) else other
    counted = _merge_tables(other.counted, here.counted, _larger_marks)
    latest_counted = _union(list(other.counted), list(here.counted))[-MOST_COUNTED:]
    path = _merge_paths(here.path, other.path)
    with_lesson = own if own.lesson.puzzle else here
    calendar = Calendar(
        here.calendar.stretches, max(here.calendar.best_run, other.calendar.best_run)
    )
    calendar.add(other.calendar.ordinals(), today)
    merged = replace(
        own,
        language=here.language or other.language,
        theme=here.theme or other.theme,
        is_introduced=here.is_introduced or other.is_introduced,
        score=Score(*map(max, astuple(here.score), astuple(other.score))),
        device=here.device,
        logs=_merge_tables(here.logs, other.logs, _later_log),
        counted={key: counted[key] for key in latest_counted},
        bests=_merge_tables(here.bests, other.bests, min),
        calendar=calendar,
        dailies=dict(
            sorted(_merge_tables(here.dailies, other.dailies, max).items())[-MOST_DAILIES:]
        ),
        path=replace(path, test=with_lesson.path.test, test_wins=with_lesson.path.test_wins),
        lesson=with_lesson.lesson,
        runs=" ".join(_union(other.runs.split(), here.runs.split())),
        seen=" ".join(_union(other.seen.split(), here.seen.split())[-MOST_SEEN - 1 :]),
        rounds=[_further(each, other.rounds) for each in own.rounds or here.rounds or other.rounds],
    )
    count_days(merged, today)
    return merged


def _later_log(one: Log, other: Log) -> Log:
    """A link holds a log with its hands summed, which says less."""
    return max(one, other, key=lambda log: (log.changes, len(log.hands), len(log.days)))


def _larger_marks(one: str, other: str) -> str:
    return "".join(map(max, zip_longest(one, other, fillvalue=".")))


def _union(earlier: list[Any], later: list[Any]) -> list[Any]:
    return [each for each in earlier if each not in later] + later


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
        stars=_merge_tables(here.stars, other.stars, max),
        sums_due=here.sums_due or other.sums_due,
        recent=here.recent or other.recent,
    )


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
