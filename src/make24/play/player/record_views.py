"""What the page shows of the player's record, and of her day."""

from datetime import date
from typing import TypedDict

from make24.engine.analysis.techniques import names
from make24.engine.dealing.stages import STAGES, stage_heading
from make24.language import _
from make24.play.player.log import Sums, added, record_of
from make24.play.player.record import HANDS_A_DAY, wins_for_today
from make24.play.player.saved import Progress
from make24.play.sets.attempts import time_text

# A technique is mastered after so many clean wins, if they are such a share of its hands.
_WINS_TO_MASTER, _PERCENT_TO_MASTER = 5, 70
_STAGE_FOR_THE_DAILY_HAND = 14


class WeekdayView(TypedDict):
    date: str
    is_counted: bool
    is_today: bool


class DayView(TypedDict):
    stage: int
    heading: str
    wins: int
    goal: int
    run: int
    best_run: int
    is_counted: bool
    week: list[WeekdayView]


class TotalsView(TypedDict):
    rounds: int
    solved: int
    best_streak: int
    learn_wins: int


class DailyView(TypedDict):
    is_offered: bool
    done: bool
    run: int
    result: str


class StagesView(TypedDict):
    passed: int
    total: int


class TechniqueView(TypedDict):
    code: str
    name: str
    met: int
    unaided: int
    is_mastered: bool


class RecordView(TypedDict):
    today: str
    score: dict[str, int]
    totals: TotalsView
    daily: DailyView
    day: DayView
    stages: StagesView
    record: list[TechniqueView]
    weakest: str
    bests: dict[str, str]  # by level
    days: list[tuple[str, float]]  # each with the seconds that a hand took
    trend: str


def record_view(progress: Progress, today: date) -> RecordView:
    record, day = record_of(progress.logs), day_view(progress, today)
    counts = {code: record.techniques[code] for code in names() if code in record.techniques}
    timed = {key: sums for key, sums in record.days.items() if sums.timed and key <= str(today)}
    # A technique that was met once counts for little.
    weakest = min(
        counts, key=lambda code: (counts[code][1] + 1) / (counts[code][0] + 2), default=""
    )
    has_played_daily = progress.dailies or any(each.is_daily for each in progress.rounds)
    return {
        "today": str(today),
        "score": vars(progress.score),
        "totals": {
            "rounds": record.total.hands,
            "solved": record.total.solved,
            "best_streak": max(record.best_streak, progress.score.best_streak),
            "learn_wins": record.total.learnt,
        },
        "daily": {
            "is_offered": bool(has_played_daily) or day["stage"] >= _STAGE_FOR_THE_DAILY_HAND,
            "done": str(today) in progress.dailies,
            "run": day["run"],
            "result": progress.dailies.get(str(today), ""),
        },
        "day": day,
        "stages": {"passed": len(progress.path.passed), "total": len(STAGES)},
        "record": [
            {
                "code": code, "name": names()[code], "met": met, "unaided": unaided,
                "is_mastered": _is_mastered(met, unaided),
            }
            for code, (met, unaided) in counts.items()
        ],
        "weakest": weakest,
        "bests": {level: time_text(best) for level, best in sorted(progress.bests.items())},
        "days": [(key, round(sums.tenths / sums.timed / 10, 1)) for key, sums in timed.items()],
        "trend": _trend(list(timed.values())),
    }  # fmt: skip


def _is_mastered(met: int, unaided: int) -> bool:
    return unaided >= _WINS_TO_MASTER and 100 * unaided >= _PERCENT_TO_MASTER * met


def week_of(today: date) -> list[date]:
    monday = today.toordinal() - today.weekday()
    return [date.fromordinal(min(monday + day, date.max.toordinal())) for day in range(7)]


def day_view(progress: Progress, today: date) -> DayView:
    stage = STAGES[progress.path.stage - 1]
    run, counted = progress.calendar.run_on(today), progress.calendar.ordinals()
    return {
        "stage": stage.number,
        "heading": stage_heading(stage),
        "wins": min(wins_for_today(progress, today), HANDS_A_DAY),
        "goal": HANDS_A_DAY,
        "run": run.length,
        "best_run": run.best,
        "is_counted": today.toordinal() in counted,
        "week": [
            {"date": str(day), "is_counted": day.toordinal() in counted, "is_today": day == today}
            for day in week_of(today)
        ],
    }


def _trend(days: list[Sums]) -> str:
    """Her latest day beside her own earlier ones."""
    if len(days) < 2:
        return ""
    now, before = (round(each.tenths / each.timed / 10) for each in (days[-1], added(days[:-1])))
    message = _("A hand now takes you {now} seconds. On earlier days it took {before}.")
    return message.format(now=now, before=before)
