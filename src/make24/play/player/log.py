"""The list of hands that a player has finished on one device, summed by day as it ages.

Only that device adds to it, so of two copies the one with more changes holds all of the other.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self, get_args

from make24.play.round.fields import is_count, is_pair, read_fields

# A clean win has no hint and no wrong finish. A win that slipped had a wrong finish.
Result = Literal["clean", "helped", "slipped", "missed"]

MOST_HANDS, MOST_DAYS = 100, 60


class Hand(NamedTuple):
    day: str
    result: Result
    technique: str = ""
    tenths: int = 0  # of a second, if the hand measures her speed
    stage: int = 0  # if it was in Learn
    is_for_today: bool = False  # it counts towards the day's five
    facts: str = ""  # the times tables that she was asked, such as "3x8 !6x7", with ! if wrong
    key: str = ""  # of its place in a set or a race


class Sums(NamedTuple):
    hands: int = 0
    solved: int = 0
    clean: int = 0
    learnt: int = 0  # the wins in Learn
    for_today: int = 0
    timed: int = 0
    tenths: int = 0


def added(all_sums: Iterable[Iterable[int]]) -> Sums:
    return Sums(*map(sum, zip(*all_sums, strict=True)))


def _sums_of(hand: Hand) -> Sums:
    won = int(hand.result != "missed")
    return Sums(
        hands=1,
        solved=won,
        clean=int(hand.result == "clean"),
        learnt=won if hand.stage else 0,
        for_today=won if hand.is_for_today else 0,
        timed=int(hand.tenths > 0),
        tenths=hand.tenths,
    )


@dataclass
class Log:
    changes: int = 0
    hands: list[Any] = field(default_factory=list)  # the latest. All else is about those before
    days: dict[str, Any] = field(default_factory=dict)  # date: its Sums
    earlier: list[int] = field(default_factory=lambda: list(Sums()))  # than those days
    techniques: dict[str, Any] = field(default_factory=dict)  # code: [hands met, won clean]
    facts: dict[str, Any] = field(default_factory=dict)  # fact: [times asked, times right]
    streak: int = 0
    best_streak: int = 0

    @classmethod
    def read(cls, stored: object, damage: list[str]) -> Self:
        given = read_fields(cls(), stored, damage)
        log = replace(
            given,
            hands=[each for each in given.hands if _is_hand(each)],
            days={day: each for day, each in given.days.items() if _are_sums(each)},
            earlier=given.earlier if _are_sums(given.earlier) else list(Sums()),
            techniques={code: each for code, each in given.techniques.items() if is_pair(each)},
            facts={fact: each for fact, each in given.facts.items() if is_pair(each)},
        )
        if log != given:
            damage.append("logs")
        return log

    def with_hand(self, hand: Hand) -> "Log":
        longer = replace(self, changes=self.changes + 1, hands=[*self.hands, list(hand)])
        return longer.summed(keep=MOST_HANDS)

    def with_late_win(self, hand: Hand) -> "Log":
        """In place of the miss that has its key."""
        hands = [list(hand) if Hand(*each).key == hand.key else each for each in self.hands]
        return replace(self, changes=self.changes + 1, hands=hands)

    def summed(self, keep: int = 0, since: str = "") -> "Log":
        """With only the latest `keep` hands in the list, and only the days from `since`."""
        count = max(len(self.hands) - keep, 0)
        days, techniques, facts = dict(self.days), dict(self.techniques), dict(self.facts)
        streak, best = self.streak, self.best_streak
        for hand in map(Hand._make, self.hands[:count]):
            days[hand.day] = list(added([days.get(hand.day, Sums()), _sums_of(hand)]))
            if hand.technique:
                _count(techniques, hand.technique, 1, hand.result == "clean")
            for fact in hand.facts.split():
                _count(facts, fact.removeprefix("!"), 1, not fact.startswith("!"))
            streak = 0 if hand.result == "missed" else streak + 1
            best = max(best, streak)
        kept = {day: days.pop(day) for day in sorted(days)[-MOST_DAYS:] if day >= since}
        earlier = list(added([self.earlier, *days.values()]))
        return Log(self.changes, self.hands[count:], kept, earlier, techniques, facts, streak, best)


def _count(table: dict[str, Any], key: str, tries: int, right: int) -> None:
    had_tries, had_right = table.get(key, (0, 0))
    table[key] = [had_tries + tries, had_right + right]


_HAND_TYPES = [str, str, str, int, int, bool, str, str]


def _is_hand(value: object) -> bool:
    if not isinstance(value, list) or list(map(type, value)) != _HAND_TYPES:
        return False
    hand = Hand(*value)
    return hand.result in get_args(Result) and is_count(hand.tenths)


def _are_sums(value: object) -> bool:
    return isinstance(value, list) and len(value) == len(Sums()) and all(map(is_count, value))


class Record(NamedTuple):
    """What follows from the logs of all her devices."""

    total: Sums
    days: dict[str, Sums]  # in order
    techniques: dict[str, Any]
    facts: dict[str, Any]
    best_streak: int


def record_of(logs: Mapping[str, Log]) -> Record:
    summed = [log.summed() for log in logs.values()]
    dates = sorted({day for log in summed for day in log.days})
    days = {day: added(log.days[day] for log in summed if day in log.days) for day in dates}
    techniques: dict[str, Any] = {}
    facts: dict[str, Any] = {}
    for log in summed:
        for code, counts in log.techniques.items():
            _count(techniques, code, *counts)
        for fact, counts in log.facts.items():
            _count(facts, fact, *counts)
    total = added([*(log.earlier for log in summed), *days.values()])
    best_streak = max((log.best_streak for log in summed), default=0)
    return Record(total, days, techniques, facts, best_streak)
