"""What the page shows of the learner's path: the map, and a round on it."""

from datetime import date
from typing import TypedDict

from make24.engine.analysis.hints import RUNGS, easiest_plan
from make24.engine.analysis.ways import ways_of
from make24.engine.dealing.stages import CHAPTERS, STAGES, Stage, stage_heading
from make24.engine.model.budget import Budget
from make24.engine.notation.writing import step_texts
from make24.language import _
from make24.play.player.record import is_unaided
from make24.play.player.record_views import DayView, day_view
from make24.play.player.saved import Progress
from make24.play.player.staircase import WINS_TO_GO_UP, Path, Result
from make24.play.round.board import BoardView, HintView, board_coaching, board_view, hint_view
from make24.play.round.coaching import Coaching
from make24.play.round.state import Round


class StageView(TypedDict):
    number: int
    title: str
    is_passed: bool
    is_current: bool
    wins: tuple[int, int]  # those that she has, and those that she needs


class ChapterView(TypedDict):
    number: int
    title: str
    can_test: bool
    stages: list[StageView]


class MapView(TypedDict):
    chapters: list[ChapterView]
    day: DayView


class LessonEndingView(TypedDict):
    remark: str
    steps: list[str]
    has_passed: bool
    ends_chapter: bool
    next_label: str


class LessonView(HintView):
    board: BoardView
    link: str
    hand: str
    turn: int
    stage: int
    heading: str
    remark: str
    shows_example: bool
    wins: tuple[int, int]
    seconds: int
    hint_label: str
    is_test: bool
    ending: LessonEndingView | None
    day: DayView


def result_of(finished: Round) -> Result:
    if finished.outcome != "won" or finished.revealed:
        return "missed"
    return "unaided" if is_unaided(finished) else "hinted"


def map_view(progress: Progress, today: date) -> MapView:
    path = progress.path
    chapters: list[ChapterView] = [
        {
            "number": number,
            "title": _(title),
            "can_test": number < len(CHAPTERS) and any(s.number not in path.passed for s in stages),
            "stages": [_stage_on_the_map(stage, path) for stage in stages],
        }
        for number, (title, stages) in enumerate(CHAPTERS, 1)
    ]
    return {"chapters": chapters, "day": day_view(progress, today)}


def _stage_on_the_map(stage: Stage, path: Path) -> StageView:
    return {
        "number": stage.number,
        "title": _(stage.title),
        "is_passed": stage.number in path.passed,
        "is_current": stage.number == path.stage,
        "wins": path.wins_in(stage),
    }


def lesson_view(progress: Progress, state: Round, today: date, budget: Budget) -> LessonView:
    lesson, path = progress.lesson, progress.path
    stage, is_test = STAGES[lesson.stage - 1], lesson.purpose == "test"
    have, need = (path.test_wins, WINS_TO_GO_UP) if is_test else path.wins_in(stage)
    is_playing, coaching = state.outcome == "playing", board_coaching(state, budget)
    purposes = {
        "easier": _("Here is an easier one first."),
        "again": _("This one is like a hand that you missed."),
        "test": _("Win three hands without a hint, and skip ahead."),
    }
    return {
        "board": board_view(state),
        **hint_view(coaching),
        "link": f"test={path.test}"
        if path.test
        else f"stage={path.stage if is_test else stage.number}",
        "hand": f"{state.puzzle} {lesson.stage}",
        "turn": lesson.turn,
        "stage": stage.number,
        "heading": _("Test") if is_test else stage_heading(stage),
        "remark": purposes.get(lesson.purpose, ""),
        "shows_example": lesson.shows_example,
        "wins": (need if lesson.has_passed else have, need),
        "seconds": lesson.seconds,
        "hint_label": "" if is_test else _hint_label(coaching),
        "is_test": is_test,
        "ending": None if is_playing else _ending(progress, state, budget),
        "day": day_view(progress, today),
    }


def _hint_label(coaching: Coaching) -> str:
    if coaching.is_over:
        return ""
    return _("Show the answer") if coaching.rung == RUNGS - 1 else _("Hint")


def _ending(progress: Progress, finished: Round, budget: Budget) -> LessonEndingView:
    lesson, path, result = progress.lesson, progress.path, result_of(finished)
    own = stage_heading(STAGES[path.stage - 1])
    plan = easiest_plan(ways_of(finished.puzzle, budget), finished.puzzle.rules)
    is_over = lesson.has_passed or (lesson.purpose == "test" and not path.test)
    return {
        "remark": _remark(progress, result),
        "steps": step_texts(plan.solution) if plan and finished.outcome != "won" else [],
        "has_passed": lesson.has_passed,
        "ends_chapter": lesson.has_passed and _ends_chapter(lesson.stage, path),
        "next_label": own if is_over else _("Next hand"),
    }


def _ends_chapter(number: int, path: Path) -> bool:
    """Stages can be played in any order, so a chapter may also end before its last."""
    chapters = ([stage.number for stage in chapter.stages] for chapter in CHAPTERS)
    numbers = next(each for each in chapters if number in each)
    return number == numbers[-1] or set(numbers) <= set(path.passed)


def _remark(progress: Progress, result: Result) -> str:
    lesson = progress.lesson
    if lesson.has_passed and len(progress.path.passed) == len(STAGES):
        return _("You have finished every stage!")
    if lesson.has_passed and lesson.purpose == "test":
        return _("You have tested out of every stage up to {number}!").format(number=lesson.stage)
    if lesson.has_passed:
        return _("You have finished stage {number}!").format(number=lesson.stage)
    if result == "unaided":
        return _("You did it all by yourself!")
    if lesson.purpose == "test":
        return _("Not this time. The stages will show you how.")
    if result == "hinted":
        return _("Well done. Win one without a hint to move on.")
    return _("Never mind. A hand like this one will come back soon.")
