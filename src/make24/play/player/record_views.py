"""What the page shows of the player's record, and of her day."""

from datetime import date
from typing import TypedDict

from make24.engine.analysis.techniques import names
from make24.engine.dealing.stages import STAGES, stage_heading
from make24.language import _
from make24.play.player.record import HANDS_A_DAY, run_on, wins_on
from make24.play.player.saved import Progress
from make24.play.sets.attempts import time_text

# A technique is mastered after so many unaided wins, if they are such a share of its hands.
_WINS_TO_MASTER, _PERCENT_TO_MASTER = 5, 70


class DayView(TypedDict):
    stage: int
    heading: str
    wins: int
    goal: int
    is_just_done: bool
    run: int
    best_run: int
    is_counted: bool


class TotalsView(TypedDict):
    rounds: int
    solved: int
    best_streak: int


class DailyView(TypedDict):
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
    counts = {code: progress.techniques[code] for code in names() if code in progress.techniques}
    # A technique that was met once counts for little.
    weakest = min(
        counts, key=lambda code: (counts[code][1] + 1) / (counts[code][0] + 2), default=""
    )
    done = progress.daily.date == str(today)
    return {
        "today": str(today),
        "score": vars(progress.score),
        "totals": _totals(progress),
        "daily": {
            "done": done,
            "run": run_on(progress.today, today),
            "result": progress.daily.result if done else "",
        },
        "day": day_view(progress, today),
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
        "days": [
            (day, round(tenths / won / 10, 1))
            for day, (won, tenths) in progress.days.items()
            if won
        ],
        "trend": _trend(progress),
    }  # fmt: skip


def _is_mastered(met: int, unaided: int) -> bool:
    return unaided >= _WINS_TO_MASTER and 100 * unaided >= _PERCENT_TO_MASTER * met


def day_view(progress: Progress, today: date) -> DayView:
    stage = STAGES[progress.path.stage - 1]
    return {
        "stage": stage.number,
        "heading": stage_heading(stage),
        "wins": min(wins_on(progress.today, today), HANDS_A_DAY),
        "goal": HANDS_A_DAY,
        "is_just_done": wins_on(progress.today, today) == HANDS_A_DAY,
        "run": run_on(progress.today, today),
        "best_run": progress.today.best_run,
        "is_counted": progress.today.done_on >= str(today),
    }


def _totals(progress: Progress) -> TotalsView:
    score = progress.score
    ways = [(score.rounds, score.solved), *progress.totals.values()]
    return {
        "rounds": sum(hands for hands, _solved in ways),
        "solved": sum(solved for _hands, solved in ways),
        "best_streak": score.best_streak,
    }


def _trend(progress: Progress) -> str:
    """Her latest day beside her own earlier ones."""
    days = [counts for _day, counts in sorted(progress.days.items()) if counts[0]]
    if len(days) < 2:
        return ""
    latest, earlier = _seconds_a_hand(days[-1:]), _seconds_a_hand(days[:-1])
    message = _("A hand now takes you {now} seconds. On earlier days it took {before}.")
    return message.format(now=latest, before=earlier)


def _seconds_a_hand(days: list[list[int]]) -> int:
    return round(sum(tenths for _won, tenths in days) / sum(won for won, _tenths in days) / 10)
