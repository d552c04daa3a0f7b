"""The player's one record, to which every way of playing adds."""

from contextlib import suppress
from datetime import date, timedelta

from make24.engine.analysis.difficulty import rate
from make24.engine.model.budget import Budget
from make24.engine.model.errors import SearchLimitError
from make24.engine.model.limits import MAX_CARDS_RATED
from make24.engine.model.puzzle import DEFAULT_TARGET, Puzzle
from make24.play.player.saved import Progress, Today
from make24.play.round.state import Round

HANDS_A_DAY = 5
MOST_COUNTED = 100


def has_played(progress: Progress) -> bool:
    """Whether she has anything on record. To have opened the page is not enough."""
    path, score = progress.path, progress.score
    counts = score.rounds, score.points, progress.totals, progress.bests, progress.today.best_run
    return any((*counts, progress.daily.date, path.passed, path.places))


def is_unaided(finished: Round) -> bool:
    return finished.outcome == "won" and not (finished.hints or finished.revealed)


def is_classic(puzzle: Puzzle) -> bool:
    """Only such hands are alike enough to measure speed by."""
    return len(puzzle.numbers) == 4 and puzzle.target == DEFAULT_TARGET and not puzzle.rules.allow


def count_speed(progress: Progress, finished: Round, seconds: int, today: date) -> None:
    if is_unaided(finished) and is_classic(finished.puzzle):
        progress.count_speed(today, 1, 10 * max(seconds, 1))


def count_technique(progress: Progress, finished: Round, budget: Budget) -> None:
    if len(finished.puzzle.numbers) > MAX_CARDS_RATED:
        return
    with suppress(SearchLimitError):
        if rating := rate(finished.puzzle, budget):
            met, unaided = progress.techniques.get(rating.technique, (0, 0))
            progress.techniques[rating.technique] = [met + 1, unaided + int(is_unaided(finished))]


def count_hands(progress: Progress, way: str, hands: int, solved: int) -> None:
    all_hands, all_solved = progress.totals.get(way, (0, 0))
    progress.totals[way] = [all_hands + hands, all_solved + solved]


def count_once(progress: Progress, way: str, key: str, hands: int, solved: int) -> bool:
    """For a set or a race, which may be reported again with more solved. True if it is new."""
    is_new = key not in progress.counted
    had_hands, had_solved = progress.counted.pop(key, (0, 0))
    hands, solved = max(hands, had_hands), max(solved, had_solved)
    count_hands(progress, way, hands - had_hands, solved - had_solved)
    progress.counted = dict([*progress.counted.items(), (key, [hands, solved])][-MOST_COUNTED:])
    return is_new


def wins_on(today: Today, day: date) -> int:
    return today.wins if today.date == str(day) else 0


def run_on(today: Today, day: date) -> int:
    """The days in a row. This day may still be to come."""
    return today.run if today.done_on >= str(day - timedelta(1)) else 0


def count_win(today: Today, day: date) -> None:
    """One at the learner's own stage."""
    today.date, today.wins = str(day), wins_on(today, day) + 1
    if today.wins >= HANDS_A_DAY:
        count_day(today, day)


def count_day(today: Today, day: date) -> None:
    """A day counts once, for its five hands or for its daily hand."""
    if str(day) > today.done_on:
        today.run, today.done_on = run_on(today, day) + 1, str(day)
        today.best_run = max(today.run, today.best_run)
