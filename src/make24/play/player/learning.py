"""The learner's path: (saved progress, action) -> (saved progress, view)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

from make24.engine.dealing.stages import CHAPTERS, STAGES, Stage, read_stage
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.model.randomness import SeededRandom, fresh_seed
from make24.engine.notation.spec import puzzle_of, short_fields
from make24.language import _
from make24.play.player import record
from make24.play.player.daily import read_date
from make24.play.player.learning_views import LessonView, MapView, lesson_view, map_view, result_of
from make24.play.player.saved import LearnRound, NoticeView, Progress, read_progress
from make24.play.round.actions import Action, apply_action
from make24.play.round.moves import OUTCOMES
from make24.play.round.state import Round

_MOST_SECONDS = 10**6


@dataclass
class LearnAction(Action):
    today: str = ""
    stage: str = ""  # to open, as a link has it
    test: str = ""  # the chapter to test out of
    turn: int | None = None
    seconds: int = 0


class MapScreen(MapView, NoticeView):
    """After the action "map"."""


class LessonScreen(LessonView, NoticeView):
    """After any other action."""


LearnView = MapScreen | LessonScreen


def act(stored: object, given: object, budget: Budget) -> tuple[Mapping[str, object], LearnView]:
    action = LearnAction.read(given)
    progress, damage = read_progress(stored, budget)
    today = read_date(action.today)
    said = NoticeView(notice=damage, is_damaged=bool(damage))
    if action.do == "map":
        return progress.stored(), MapScreen(**map_view(progress, today), **said)
    progress.is_introduced = True
    if not _is_sound(progress.lesson):
        progress.lesson = LearnRound(turn=progress.lesson.turn)
    if action.do == "open" or not progress.lesson.puzzle:
        _open(progress, action)
    elif action.turn == progress.lesson.turn:
        _take(progress, action, today, budget)
    else:
        said["notice"] = _("This round went on in another tab. Here is where it stands.")
    state = _replay(progress.lesson, budget)
    return progress.stored(), LessonScreen(**lesson_view(progress, state, today, budget), **said)


def _is_sound(lesson: LearnRound) -> bool:
    try:
        cards = len(puzzle_of(lesson.puzzle).numbers)
        read_stage(lesson.stage)
        return cards == read_stage(lesson.hand_stage).cards and lesson.outcome in OUTCOMES
    except (InputError, RecursionError):
        return False


def _replay(lesson: LearnRound, budget: Budget) -> Round:
    return lesson.replay(puzzle_of(lesson.puzzle), budget)


def _open(progress: Progress, action: LearnAction) -> None:
    """A round that is under way in that stage or that test goes on."""
    path, lesson = progress.path, progress.lesson
    if action.test:
        chapter = _read_chapter(action.test)
        if path.test != chapter or lesson.purpose != "test":
            path.test, path.test_wins = chapter, 0
            _deal(progress, CHAPTERS[chapter - 1].stages[-1])
        return
    stage = read_stage(action.stage or path.stage)
    path.test = path.test_wins = 0
    if stage.number not in path.passed:
        path.stage = stage.number
    is_there = lesson.puzzle and lesson.stage == stage.number and lesson.purpose != "test"
    if not is_there or lesson.has_passed:
        _deal(progress, stage)


def _read_chapter(text: str) -> int:
    """There is no testing out of the last."""
    if text not in map(str, range(1, len(CHAPTERS))):
        raise InputError(_("This link is damaged."))
    return int(text)


def _deal(progress: Progress, stage: Stage) -> None:
    path, rng = progress.path, SeededRandom(fresh_seed())
    puzzle, hand_stage, purpose = path.deal(stage, rng)
    shuffled = replace(puzzle, numbers=tuple(rng.shuffled(puzzle.numbers)))
    progress.lesson = LearnRound(
        puzzle=short_fields(shuffled),
        stage=stage.number,
        hand_stage=hand_stage.number,
        purpose=purpose,
        shows_example=not path.test and str(stage.number) not in path.places,
        turn=progress.lesson.turn + 1,
    )


def _take(progress: Progress, action: LearnAction, today: date, budget: Budget) -> None:
    lesson = progress.lesson
    lesson.turn += 1
    if action.do in ("example", "begin"):
        lesson.shows_example = action.do == "example"
    elif lesson.outcome != "playing":
        if action.do == "next":
            is_over = lesson.has_passed or (lesson.purpose == "test" and not progress.path.test)
            _deal(progress, STAGES[(progress.path.stage if is_over else lesson.stage) - 1])
    elif action.do in ("play", "undo", "back", "hint", "skip"):
        lesson.seconds = max(lesson.seconds, min(action.seconds, _MOST_SECONDS))
        after = apply_action(_replay(lesson, budget), action, budget)
        lesson.keep(after)
        if after.outcome != "playing":
            _finish(progress, after, today, budget)


def _finish(progress: Progress, finished: Round, today: date, budget: Budget) -> None:
    path, lesson, result = progress.path, progress.lesson, result_of(finished)
    is_solved = result != "missed"
    record.count_hands(progress, "learn", 1, int(is_solved))
    record.count_technique(progress, finished, budget.at_most(1))
    record.count_speed(progress, finished, lesson.seconds, today)
    is_replay = lesson.stage in path.passed and len(path.passed) < len(STAGES)
    if is_solved and not is_replay:
        record.count_win(progress.today, today)
    if path.test:
        lesson.has_passed = path.record_test(result)
    else:
        stages = STAGES[lesson.stage - 1], STAGES[lesson.hand_stage - 1]
        lesson.has_passed = path.record(*stages, result)
