"""The hand of the day, which is the same for everyone who has that date."""

from datetime import date, timedelta

from make24.analysis.difficulty import one_level, stars
from make24.dealing.deals import deals
from make24.dealing.decks import HandSource
from make24.dealing.filters import HandFilter
from make24.game.round import Round
from make24.game.saved import Daily
from make24.model.errors import InputError
from make24.model.puzzle import Puzzle
from make24.model.rules import CLASSIC

_LEVEL = 4


def read_date(text: object) -> date:
    try:
        return max(date.fromisoformat(str(text)), date(2000, 1, 1))
    except ValueError:
        raise InputError("A date is written 2027-01-31.") from None


def daily_hand(day: date) -> Puzzle:
    return next(deals(HandSource(CLASSIC), HandFilter(levels=one_level(_LEVEL)), f"daily {day}"))


def run_on(daily: Daily, day: date) -> int:
    """The days won in a row. Today's hand may still be to come."""
    return daily.run if daily.won_on >= str(day - timedelta(1)) else 0


def record(daily: Daily, day: date, finished: Round, seconds: int) -> None:
    if str(day) <= daily.date:
        return
    won = finished.outcome == "won" and not finished.revealed
    if won:
        daily.run, daily.won_on = run_on(daily, day) + 1, str(day)
        daily.best_run = max(daily.run, daily.best_run)
    # No words and no arithmetic, so that anyone can read it and nothing is given away.
    marks = (
        "💡" * min(finished.hints, 9) + "🟥" * min(finished.mistakes, 9) + ("🟩" if won else "⬛")
    )
    daily.date = str(day)
    daily.result = (
        f"make24 {day} {stars(_LEVEL)} {marks} {clock_text(seconds)}" + f" 🔥{daily.run}" * won
    )


def clock_text(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
