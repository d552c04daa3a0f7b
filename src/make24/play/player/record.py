"""Adding to the player's one record, which every way of playing does."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from make24.engine.analysis.difficulty import rate
from make24.engine.model.budget import Budget
from make24.engine.model.errors import SearchLimitError
from make24.engine.model.limits import MAX_CARDS_RATED
from make24.engine.model.puzzle import DEFAULT_TARGET, Puzzle
from make24.engine.model.randomness import fresh_seed
from make24.play.player.log import Hand, Log, Result, record_of
from make24.play.player.saved import LearnRound, Progress, short_hash
from make24.play.round.state import Round

HANDS_A_DAY = 5
MOST_COUNTED = 100
_NOT_COUNTED, _MISSED, _WON = ".01"


def has_played(progress: Progress) -> bool:
    """Whether she has anything on record. To have opened the page is not enough."""
    path, days = progress.path, progress.calendar
    counts = progress.logs, progress.score.points, progress.bests, days.best_run
    return any((*counts, progress.dailies, path.passed, path.places))


def result_of(finished: Round, slips: int) -> Result:
    if finished.outcome != "won" or finished.revealed:
        return "missed"
    if slips:
        return "slipped"
    return "helped" if finished.hints else "clean"


def result_in_learn(finished: Round, lesson: LearnRound) -> Result:
    """The picture after a wrong sum is help, as a hint is. So is a look under Solve."""
    result = result_of(finished, lesson.wrong_finishes)
    return "helped" if result == "clean" and (lesson.wrong_sums or lesson.is_looked_up) else result


def hand_of(finished: Round, tenths: int, today: date, budget: Budget) -> Hand:
    """Only a win with no hint measures her speed."""
    result = result_of(finished, finished.mistakes)
    is_timed = result != "missed" and not finished.hints and _is_classic(finished.puzzle)
    return Hand(str(today), result, _technique(finished.puzzle, budget), tenths if is_timed else 0)


def looked_up(hand: Hand) -> Hand:
    return hand._replace(result="helped" if hand.result == "clean" else hand.result, tenths=0)


def _is_classic(puzzle: Puzzle) -> bool:
    """Only such hands are alike enough to measure speed by."""
    return len(puzzle.numbers) == 4 and puzzle.target == DEFAULT_TARGET and not puzzle.rules.allow


def _technique(puzzle: Puzzle, budget: Budget) -> str:
    with suppress(SearchLimitError):
        if len(puzzle.numbers) <= MAX_CARDS_RATED and (rating := rate(puzzle, budget)):
            return rating.technique
    return ""


def _own_log(progress: Progress) -> Log:
    progress.device = progress.device or short_hash(str(fresh_seed()))
    return progress.logs.get(progress.device, Log())


def add_hand(progress: Progress, hand: Hand) -> None:
    log = _own_log(progress).with_hand(hand)
    progress.logs[progress.device] = log


def add_once(progress: Progress, key: str, hands: Sequence[Hand | None]) -> None:
    """For a set or a race, which is reported again as it goes on. None is a hand still to come."""
    marks = list(progress.counted.pop(key, "").ljust(len(hands), _NOT_COUNTED))
    for place, hand in enumerate(hands):
        if hand is None or marks[place] == _WON:
            continue
        keyed, is_won = hand._replace(key=f"{key} {place}"), hand.result != "missed"
        if marks[place] == _NOT_COUNTED:
            add_hand(progress, keyed)
        elif is_won:
            log = _own_log(progress).with_late_win(keyed)
            progress.logs[progress.device] = log
        marks[place] = _WON if is_won else _MISSED
    progress.counted = dict([*progress.counted.items(), (key, "".join(marks))][-MOST_COUNTED:])


def wins_for_today(progress: Progress, today: date) -> int:
    sums = record_of(progress.logs).days.get(str(today))
    return sums.for_today if sums else 0


def count_days(progress: Progress, today: date) -> None:
    """Each day with five wins at her own stage, on however many devices."""
    ordinals = []
    for day, sums in record_of(progress.logs).days.items():
        if sums.for_today >= HANDS_A_DAY:
            with suppress(ValueError):
                ordinals.append(date.fromisoformat(day).toordinal())
    progress.calendar.add(ordinals, today)
