"""The learner's path: (saved progress, action) -> (saved progress, view)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

from make24.engine.dealing.stages import CHAPTERS, STAGES, Stage, read_stage
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.model.expression import Step
from make24.engine.model.numbers import Number
from make24.engine.model.randomness import SeededRandom, fresh_seed
from make24.engine.notation.spec import puzzle_of, short_fields
from make24.language import _
from make24.play.player import record, sums
from make24.play.player.daily import read_date
from make24.play.player.learning_views import LessonView, MapView, lesson_view, map_view
from make24.play.player.saved import LearnRound, NoticeView, Progress, read_progress
from make24.play.player.tables import open_tables
from make24.play.round.actions import Action, apply_action
from make24.play.round.moves import MOST_TYPED, OUTCOMES
from make24.play.round.state import Round

_MOST_SECONDS = 10**6
_WRONG_FINISHES_UNTIL_COACHED = 2


@dataclass
class LearnAction(Action):
    today: str = ""
    stage: str = ""  # to open, as a link has it
    test: str = ""  # the chapter to jump over
    is_new: bool = False  # she wants a hand to play, and not the one that she has finished
    table: str | None = None  # to choose
    turn: int | None = None
    seconds: int = 0
    seed: int = 0  # fixes the deal, for replies that are worked out ahead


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
    if any(each["code"] == action.table for each in open_tables(progress)):
        progress.table = action.table or ""
    if action.do == "map":
        return progress.stored(), MapScreen(**map_view(progress, today), **said)
    progress.is_introduced = True
    if not _is_sound(progress.lesson):
        progress.lesson = LearnRound(turn=progress.lesson.turn)
    if action.do == "open" or not progress.lesson.puzzle:
        _open(progress, action, today, budget)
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
        return cards <= read_stage(lesson.hand_stage).cards and lesson.outcome in OUTCOMES
    except (InputError, RecursionError):
        return False


def _replay(lesson: LearnRound, budget: Budget) -> Round:
    return lesson.replay(puzzle_of(lesson.puzzle), budget)


def _open(progress: Progress, action: LearnAction, today: date, budget: Budget) -> None:
    """A round that is under way in that stage or that test goes on. To look changes no stage."""
    path, lesson = progress.path, progress.lesson
    if action.test:
        chapter = _read_chapter(action.test)
        if path.test != chapter or lesson.purpose != "test":
            _leave(progress, today, budget)
            path.test, path.test_wins = chapter, 0
            _deal(progress, CHAPTERS[chapter - 1].stages[-1], action.seed)
        return
    stage = read_stage(action.stage or path.stage)
    is_there = lesson.puzzle and lesson.stage == stage.number and lesson.purpose != "test"
    if not is_there:
        _leave(progress, today, budget)
    path.test = path.test_wins = 0
    is_old = lesson.outcome != "playing" and (action.is_new or lesson.finished_on != str(today))
    if not is_there or is_old or lesson.has_passed:
        _deal(progress, stage, action.seed)


def _leave(progress: Progress, today: date, budget: Budget) -> None:
    """To leave a hand after a wrong finish is a miss, or guessing would be free."""
    lesson = progress.lesson
    if lesson.outcome == "playing" and lesson.wrong_finishes:
        _finish(progress, _replay(lesson, budget).skip(), today, budget)


def _read_chapter(text: str) -> int:
    """There is no jumping over the last."""
    if text not in map(str, range(1, len(CHAPTERS))):
        raise InputError(_("This link is damaged."))
    return int(text)


def _deal(progress: Progress, stage: Stage, seed: int) -> None:
    path, rng = progress.path, SeededRandom(seed or fresh_seed())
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
    elif action.do == "adopt":
        _adopt(progress)
    elif lesson.outcome != "playing":
        if action.do == "next":
            is_over = lesson.has_passed or (lesson.purpose == "test" and not progress.path.test)
            stage = STAGES[(progress.path.stage if is_over else lesson.stage) - 1]
            _deal(progress, stage, action.seed)
    elif action.do in ("play", "undo", "back", "hint", "skip"):
        lesson.seconds = max(lesson.seconds, min(action.seconds, _MOST_SECONDS))
        after = _move(progress, action, _replay(lesson, budget), budget)
        # The board plays the answer in steps, in place of a last hint with brackets.
        lesson.keep(after := after.skip() if after.revealed else after)
        if after.outcome != "playing":
            _finish(progress, after, today, budget)


def _adopt(progress: Progress) -> None:
    if progress.lesson.stage not in progress.path.passed and progress.lesson.purpose != "test":
        progress.path.stage = progress.lesson.stage


def _move(progress: Progress, action: LearnAction, before: Round, budget: Budget) -> Round:
    lesson = progress.lesson
    if face_down := sums.face_down(before, lesson.asked, budget):
        after, step = face_down
        value = sums.read_value(str(action.move), step) if action.is_typed else None
        if value is not None:
            return _take_value(progress, before, after, step, value, budget)
        if action.do == "play" and not action.is_typed:
            return before
    lesson.asked, lesson.given = [], ""
    if face_down and action.do == "undo":
        return before
    after = apply_action(before, action, budget)
    is_asked = action.do == "play" and sums.asks_sums(progress.sums, lesson.stage)
    if is_asked and sums.step_to_ask(before, action.move, after):
        lesson.asked = [action.move]
        return before.changed(attempt=None)
    if not _is_wrong_finish(before, after):
        return after
    lesson.wrong_finishes += 1
    return _coached(lesson, after, budget)


def _take_value(
    progress: Progress, before: Round, after: Round, step: Step, value: Number, budget: Budget
) -> Round:
    """Only her first value for a card counts. To guess the target for the last is a finish too."""
    lesson, is_right = progress.lesson, value == step.value
    is_wrong_finish = _is_wrong_finish(before, after)
    if not lesson.given:
        if fact := sums.times_fact(step):
            lesson.facts = f"{lesson.facts} {'' if is_right else '!'}{fact}".strip()[-MOST_TYPED:]
        lesson.wrong_finishes += is_wrong_finish
        lesson.wrong_sums += not is_right
    if not is_right:
        progress.path.bring_back(step)
        lesson.given = " ".join([*lesson.given.split()[-1:], str(value)])
        return before
    lesson.asked, lesson.given = [], ""
    return _coached(lesson, after, budget) if is_wrong_finish else after


def _is_wrong_finish(before: Round, after: Round) -> bool:
    """A step that is refused on the way is free, as is one that she undoes."""
    is_whole_answer = after.verdict is not None and after.verdict.reason == "wrong-value"
    is_last_step = len(before.table) == 2 or after.is_stuck
    return after.mistakes > before.mistakes and (is_last_step or is_whole_answer)


def _coached(lesson: LearnRound, state: Round, budget: Budget) -> Round:
    """With the next hint for the cards as they were dealt, short of the answer."""
    if lesson.wrong_finishes < _WRONG_FINISHES_UNTIL_COACHED:
        return state
    hinted = state.changed(history=()).hint(budget)
    return (
        state if hinted.revealed else hinted.changed(history=state.history, attempt=state.attempt)
    )


def _finish(progress: Progress, finished: Round, today: date, budget: Budget) -> None:
    path, lesson = progress.path, progress.lesson
    result = record.result_in_learn(finished, lesson)
    if result in ("clean", "helped") and not lesson.purpose:
        _adopt(progress)
    is_replay = lesson.stage in path.passed and len(path.passed) < len(STAGES)
    hand = record.hand_of(finished, 10 * max(lesson.seconds, 1), today, budget.at_most(1))
    hand = hand._replace(result=result, stage=lesson.stage, is_for_today=not is_replay)
    hand = record.looked_up(hand) if lesson.is_looked_up else hand
    wins = record.wins_for_today(progress, today)
    record.add_hand(progress, hand._replace(facts=lesson.facts))
    record.count_days(progress, today)
    lesson.ends_day = wins < record.HANDS_A_DAY <= record.wins_for_today(progress, today)
    lesson.finished_on = str(today)
    if path.test:
        lesson.has_passed = path.record_test(result)
    elif lesson.purpose != "sum":
        is_coached = lesson.wrong_finishes >= _WRONG_FINISHES_UNTIL_COACHED
        stages = STAGES[lesson.stage - 1], STAGES[lesson.hand_stage - 1]
        lesson.stars = path.record(*stages, "missed" if is_coached else result)
        lesson.has_passed = lesson.stars > 0
