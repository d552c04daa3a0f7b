"""The page for a parent: her child's week, where she is stuck, and a sheet of her stage."""

from datetime import date, timedelta
from itertools import islice
from typing import TypedDict

from make24.engine.analysis.hints import easiest_plan
from make24.engine.analysis.ways import ways_of
from make24.engine.dealing.stage_hands import shuffled_puzzles
from make24.engine.dealing.stages import STAGES, Stage, stage_heading
from make24.engine.model.budget import Budget
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.randomness import SeededRandom
from make24.engine.notation.writing import step_texts, unicode_number
from make24.language import _, enumerated, sentences
from make24.play.player.guided import worked_example
from make24.play.player.log import Hand, Record, Sums, added, record_of
from make24.play.player.record_views import DayView, day_view, week_of
from make24.play.player.saved import NoticeView, Progress, read_progress
from make24.play.player.sums import TIMES_TABLES

_HANDS_ON_A_SHEET, _LATEST_HANDS, _FEWEST_TO_JUDGE = 8, 10, 4
_PERCENT_TO_KNOW_A_FACT = 75


class WorkedView(TypedDict):
    cards: list[str]
    target: str
    steps: list[str]


class ParentView(NoticeView):
    day: DayView
    week: str
    stage: str
    teaching: str
    example: WorkedView
    factors: list[int]
    facts: list[list[str]]  # "known", "weak", or empty if it was never asked
    about_facts: str
    sheet: list[WorkedView]


def parent_view(stored: object, today: date, budget: Budget) -> ParentView:
    progress, damage = read_progress(stored, budget)
    record, stage = record_of(progress.logs), STAGES[progress.path.stage - 1]
    puzzle, solution = worked_example(stage)
    sheet = islice(shuffled_puzzles(stage, SeededRandom(str(today))), _HANDS_ON_A_SHEET)
    return {
        "notice": damage,
        "is_damaged": bool(damage),
        "day": day_view(progress, today),
        "week": _about_the_week(record, today),
        "stage": _about_the_stage(progress, stage),
        "teaching": _(stage.teaching),
        "example": _worked(puzzle, step_texts(solution)),
        "factors": list(TIMES_TABLES),
        "facts": [[_standing(record, a, b) for b in TIMES_TABLES] for a in TIMES_TABLES],
        "about_facts": _about_the_facts(record),
        "sheet": [_worked(each, _easiest_steps(each, budget)) for each in sheet],
    }


def _easiest_steps(puzzle: Puzzle, budget: Budget) -> list[str]:
    plan = easiest_plan(ways_of(puzzle, budget), puzzle.rules)
    return step_texts(plan.solution) if plan else []


def _worked(puzzle: Puzzle, steps: list[str]) -> WorkedView:
    cards = list(map(unicode_number, puzzle.numbers))
    return {"cards": cards, "target": unicode_number(puzzle.target), "steps": steps}


def _days_played(record: Record, days: list[date]) -> list[Sums]:
    return [sums for day in days if (sums := record.days.get(str(day))) and sums.hands]


def _about_the_week(record: Record, today: date) -> str:
    days = _days_played(record, [day for day in week_of(today) if day <= today])
    total, before = added(days), added(_days_played(record, week_of(today - timedelta(7))))
    last_week = _("Last week it was {solved} of {hands}.").format(**before._asdict())
    parts = [
        _("Your child solved {solved} of {hands} hands this week.").format(**total._asdict()),
        _("Right at the first try, with no hint: {clean}.").format(clean=total.clean),
        _("Days played: {count}.").format(count=len(days)),
    ]
    if not days:
        parts = [_("No hand has been finished yet this week.")]
    return sentences(*parts, last_week if before.hands else "")


def _about_the_stage(progress: Progress, stage: Stage) -> str:
    hands = (Hand(*each) for log in progress.logs.values() for each in log.hands)
    own = sorted((hand for hand in hands if hand.stage == stage.number), key=lambda hand: hand.day)
    results = [hand.result for hand in own[-_LATEST_HANDS:]]
    clean = results.count("clean")
    if len(progress.path.passed) == len(STAGES):
        return _("Your child has finished every stage.")
    if len(results) < _FEWEST_TO_JUDGE:
        message = _("Your child is on “{stage}”. It is too soon to say how it is going.")
    elif 2 * clean < len(results):
        message = _(
            "Your child is stuck on “{stage}”: {clean} of the last {count} hands were right at the "
            "first try. It may help to go through this example together."
        )
    else:
        message = _(
            "Your child is doing well on “{stage}”: {clean} of the last {count} hands were right "
            "at the first try."
        )
    return message.format(stage=stage_heading(stage), clean=clean, count=len(results))


def _standing(record: Record, a: int, b: int) -> str:
    asked, right = record.facts.get(f"{min(a, b)}x{max(a, b)}", (0, 0))
    if not asked:
        return ""
    return "known" if 100 * right >= _PERCENT_TO_KNOW_A_FACT * asked else "weak"


def _about_the_facts(record: Record) -> str:
    pairs = ((a, b) for a in TIMES_TABLES for b in TIMES_TABLES if a <= b)
    if weak := [f"{a} × {b}" for a, b in pairs if _standing(record, a, b) == "weak"]:
        return _("These need practice: {facts}.").format(facts=enumerated(weak))
    if record.facts:
        return _("No fact that has come up is weak.")
    return _("No times-table fact has been asked yet. They begin in stage 6.")
