"""The hand of the day, which is the same for everyone who has that date."""

from datetime import date
from functools import lru_cache

from make24.engine.analysis.difficulty import level_of, stars
from make24.engine.dealing.numbering import HandList
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.model.presets import PRESETS
from make24.engine.model.puzzle import DEFAULT_TARGET, Puzzle
from make24.engine.model.randomness import SeededRandom, Shuffle
from make24.engine.model.rules import CLASSIC
from make24.play.player.saved import MOST_DAILIES, Progress
from make24.play.round.state import Round

_LEVEL, _CYCLE = 4, 366
_SEED = "daily"  # with this one, each day of the cycle has a solvable hand


def read_date(text: object) -> date:
    try:
        return max(date.fromisoformat(str(text)), date(2000, 1, 1))
    except ValueError:
        raise InputError("A date is written 2027-01-31.") from None


@lru_cache(maxsize=4)
def daily_hand(day: date) -> Puzzle:
    """Every hand belongs to one day of a cycle, so none can come twice in a year."""
    hands = HandList(PRESETS[CLASSIC.name].deck, 4)
    order, rng = Shuffle(hands.count, _SEED), SeededRandom(f"daily {day}")
    places = rng.shuffled(range(day.toordinal() % _CYCLE, hands.count, _CYCLE))
    cards = (tuple(rng.shuffled(hands.at(order[place]))) for place in places)
    puzzles = (Puzzle(hand, DEFAULT_TARGET, CLASSIC) for hand in cards)
    levels = {puzzle: level for puzzle in puzzles if (level := level_of(puzzle, Budget()))}
    return min(levels, key=lambda puzzle: abs(levels[puzzle] - _LEVEL))


def record_daily(progress: Progress, day: date, finished: Round, seconds: int) -> None:
    if str(day) in progress.dailies:
        return
    won = finished.outcome == "won" and not finished.revealed
    if won:
        progress.calendar.add([day.toordinal()], day)
    # No words and no arithmetic, so that anyone can read it and nothing is given away.
    marks = (
        "💡" * min(finished.hints, 9) + "🟥" * min(finished.mistakes, 9) + ("🟩" if won else "⬛")
    )
    level = level_of(finished.puzzle, Budget()) or _LEVEL
    flame = f" 🔥{progress.calendar.run_on(day).length}" if won else ""
    result = f"make24 {day} {stars(level)} {marks} {clock_text(seconds)}{flame}"
    progress.dailies = dict([*progress.dailies.items(), (str(day), result)][-MOST_DAILIES:])


def clock_text(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
