"""What the page shows of the learner's path: the map, and a round on it."""

from datetime import date
from typing import TypedDict

from make24.engine.analysis.hints import RUNGS, easiest_plan
from make24.engine.analysis.ways import ways_of
from make24.engine.dealing.stages import CHAPTERS, STAGES, Stage, stage_heading
from make24.engine.model.budget import Budget
from make24.engine.model.expression import steps
from make24.engine.notation.writing import step_text
from make24.language import _
from make24.play.player import sums
from make24.play.player.log import record_of
from make24.play.player.praise import remark_on
from make24.play.player.record import result_in_learn
from make24.play.player.record_views import DayView, day_view
from make24.play.player.saved import Progress
from make24.play.player.staircase import WINS_TO_GO_UP, Path
from make24.play.player.tables import TableView, open_tables
from make24.play.round.board import BoardView, HintView, board_coaching, hint_view
from make24.play.round.coaching import Coaching
from make24.play.round.in_steps import board_in_steps, tapped
from make24.play.round.state import Round


class StageView(TypedDict):
    number: int
    title: str
    is_passed: bool
    is_current: bool
    stars: int
    wins: tuple[int, int]  # those that she has, and those that she needs


class ChapterView(TypedDict):
    number: int
    title: str
    can_test: bool
    stages: list[StageView]


class MapView(TypedDict):
    chapters: list[ChapterView]
    day: DayView
    tables: list[TableView]


class LessonEndingView(TypedDict):
    remark: str
    steps: list[str]
    boards: list[BoardView]  # as dealt, and after each of those steps
    has_passed: bool
    stars: int
    ends_chapter: bool
    ends_day: bool
    tables: list[TableView]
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
    can_adopt: bool
    sum: sums.SumView | None
    wins: tuple[int, int]
    seconds: int
    hint_label: str
    is_test: bool
    ending: LessonEndingView | None
    day: DayView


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
    return {"chapters": chapters, "day": day_view(progress, today), "tables": open_tables(progress)}


def _stage_on_the_map(stage: Stage, path: Path) -> StageView:
    return {
        "number": stage.number,
        "title": _(stage.title),
        "is_passed": stage.number in path.passed,
        "is_current": stage.number == path.stage,
        "stars": path.stars_in(stage),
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
        "sum": _("Here is a sum that you met before."),
        "test": _("Win three hands at the first try, and jump ahead."),
    }
    is_coached = lesson.wrong_finishes > 1 and state.hints
    board, asked = board_in_steps(state), None
    if is_playing and (face_down := sums.face_down(state, lesson.asked, budget)):
        after, step = face_down
        board = _with_a_card_face_down(after)
        asked = sums.sum_view(step, lesson.given, stage == STAGES[-1])
    return {
        "board": board,
        "sum": asked,
        "can_adopt": not is_test and stage.number not in (path.stage, *path.passed),
        **hint_view(coaching),
        "link": f"test={path.test}"
        if path.test
        else f"stage={path.stage if is_test else stage.number}",
        "hand": f"{state.puzzle} {lesson.stage}",
        "turn": lesson.turn,
        "stage": stage.number,
        "heading": _("Jump ahead") if is_test else stage_heading(stage),
        "remark": _("Let us stop and think. Here is a hint.")
        if is_coached
        else purposes.get(lesson.purpose, ""),
        "shows_example": lesson.shows_example,
        "wins": (need if lesson.has_passed else have, need),
        "seconds": lesson.seconds,
        "hint_label": "" if is_test else _hint_label(coaching),
        "is_test": is_test,
        "ending": None if is_playing else _ending(progress, state, budget),
        "day": day_view(progress, today),
    }


def _with_a_card_face_down(after: Round) -> BoardView:
    """Nothing on it tells the card's value, or whether it wins."""
    board = board_in_steps(after)
    for card, tree in zip(board["table"], after.table, strict=True):
        card["wins"] = False
        if tree is after.position.latest:
            card["value"] = "?"
    board.update({"message": "", "tone": "plain", "outcome": "playing"})
    board.update({"selected": None, "is_stuck": False})
    return board


def _hint_label(coaching: Coaching) -> str:
    if coaching.is_over:
        return ""
    return _("Show the answer") if coaching.rung == RUNGS - 1 else _("Hint")


def _ending(progress: Progress, finished: Round, budget: Budget) -> LessonEndingView:
    lesson, path = progress.lesson, progress.path
    result = result_in_learn(finished, lesson)
    own = stage_heading(STAGES[path.stage - 1])
    is_over = lesson.has_passed or (lesson.purpose == "test" and not path.test)
    boards = _solution_on_the_board(finished, budget) if result == "missed" else []
    ends_chapter = lesson.has_passed and _ends_chapter(lesson.stage, path)
    return {
        "remark": remark_on(progress, finished, result, record_of(progress.logs).total.hands),
        "steps": [board["message"] for board in boards[1:]],
        "boards": boards,
        "has_passed": lesson.has_passed,
        "stars": lesson.stars,
        "ends_chapter": ends_chapter,
        "ends_day": lesson.ends_day,
        "tables": open_tables(progress) if ends_chapter else [],
        "next_label": own if is_over else _("Next hand"),
    }


def _solution_on_the_board(finished: Round, budget: Budget) -> list[BoardView]:
    plan = easiest_plan(ways_of(finished.puzzle, budget), finished.puzzle.rules)
    states = [Round(finished.puzzle)]
    for step in steps(plan.solution) if plan else ():
        after = states[-1].play(tapped(step, states[-1]), budget)
        states.append(after.changed(message=step_text(step), tone="plain"))
    return [board_in_steps(state.changed(outcome="skipped")) for state in states]


def _ends_chapter(number: int, path: Path) -> bool:
    """Stages can be played in any order, so a chapter may also end before its last."""
    chapters = ([stage.number for stage in chapter.stages] for chapter in CHAPTERS)
    numbers = next(each for each in chapters if number in each)
    return number == numbers[-1] or set(numbers) <= set(path.passed)
