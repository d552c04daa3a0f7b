"""Progress of earlier versions, in the fields of the present one."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from make24.engine.model.randomness import hash64
from make24.play.player.log import Log, Sums, added
from make24.play.round.fields import is_pair, read_fields
from make24.play.round.state import Score

_LARGEST_SET = 200


@dataclass
class _Days:
    """Version 4 kept the run of days in `today`, and earlier ones in `daily`."""

    date: str = ""
    result: str = ""
    wins: int = 0
    done_on: str = ""
    won_on: str = ""
    run: int = 0
    best_run: int = 0


@dataclass
class _Counters:
    score: Score = field(default_factory=Score)
    techniques: dict[str, Any] = field(default_factory=dict)  # code: [hands met, won unaided]
    days: dict[str, Any] = field(default_factory=dict)  # date: [hands timed, their tenths]
    totals: dict[str, Any] = field(default_factory=dict)  # beyond Play: [hands, solved] by the way
    counted: dict[str, Any] = field(default_factory=dict)  # the same for the latest sets and races
    today: _Days = field(default_factory=_Days)
    daily: _Days = field(default_factory=_Days)


def upgraded(old: dict[str, Any], damage: list[str]) -> dict[str, Any]:
    new = _from_version_1(old) if old.get("version") == 1 else dict(old)
    counters = read_fields(_Counters(), old, damage)
    for name in ("techniques", "days", "totals", "counted"):
        table = getattr(counters, name)
        setattr(counters, name, {key: value for key, value in table.items() if is_pair(value)})
        if len(getattr(counters, name)) < len(table):
            damage.append(name)
    daily, log = counters.daily, _log_of(counters)
    if old.get("version") != 4:
        new["is_introduced"] = True
    # No two devices shared such progress, so its content can stand for its device.
    device = f"{hash64(json.dumps(vars(log), sort_keys=True)):016x}"[:7]
    return new | {
        "logs": {device: vars(log)} if log != Log() else {},
        "counted": {
            key: "1" * min(hands, _LARGEST_SET) for key, (hands, _won) in counters.counted.items()
        },
        "dailies": {daily.date: daily.result} if daily.date else {},
        "calendar": _calendar_of(counters.today if old.get("version") == 4 else daily),
    }


def _log_of(counters: _Counters) -> Log:
    score, today = counters.score, counters.today
    ways = [Sums(score.rounds, score.solved), *(Sums(*each) for each in counters.totals.values())]
    total = added(ways)._replace(learnt=counters.totals.get("learn", (0, 0))[1])
    days = {day: Sums(timed=timed, tenths=tenths) for day, (timed, tenths) in counters.days.items()}
    if today.wins:
        days[today.date] = days.get(today.date, Sums())._replace(for_today=today.wins)
    # However her misses fell, they left a streak of at least this length.
    certain = -(-total.solved // (max(total.hands - total.solved, 0) + 1))
    return Log(
        days={day: list(sums) for day, sums in days.items()},
        earlier=list(total),
        techniques=counters.techniques,
        best_streak=max(score.best_streak, certain),
    )


def _calendar_of(days: _Days) -> dict[str, Any]:
    stretches = []
    with suppress(ValueError):
        last = date.fromisoformat(days.done_on or days.won_on).toordinal()
        stretches.append([last - days.run + 1, days.run])
    return {"stretches": stretches, "best_run": days.best_run}


def _from_version_1(old: dict[str, Any]) -> dict[str, Any]:
    new = old | {"settings": {name: old[name] for name in ("rules", "level") if name in old}}
    if isinstance(kept := old.get("round"), dict):
        timing = {name: old[name] for name in ("seconds", "draft") if name in old}
        new["rounds"] = [kept | timing | {"puzzle": kept}]
    return new
