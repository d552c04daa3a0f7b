"""Which hand a learner gets next. Up after three clean wins in a row, and down after a miss.

Such a staircase settles where she wins 79% of her hands, and needs no model of her.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from make24.engine.dealing.stage_hands import puzzles_of
from make24.engine.dealing.stages import CHAPTERS, STAGES, Stage
from make24.engine.model.expression import Step
from make24.engine.model.presets import PRESETS
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.randomness import SeededRandom
from make24.play.player.log import Result
from make24.play.round.fields import is_count, is_pair

WINS_TO_GO_UP = 3
_FEWEST_ON_A_STEP = 8
_EASIER_STAGES = (6, 3, 1)  # how far back each step below a stage's own reaches
_HANDS_UNTIL_RETURN, _MOST_RECENT = 3, 12
# Up to this stage random taps win so often that, after a miss, it takes eight of the last ten.
_LAST_GUESSABLE_STAGE, _WINS_AFTER_A_MISS, _TRIES_AFTER_A_MISS = 5, 8, 10
_MOST_FLAWS = (3, 0)  # for two stars, and for three
_MOST_SUMS_DUE, _LARGEST_IN_A_SUM = 5, 100


class Stair(NamedTuple):
    stage: Stage  # that its puzzles are from
    puzzles: tuple[Puzzle, ...]


class Deal(NamedTuple):
    puzzle: Puzzle
    stage: Stage  # that it is from
    purpose: str = ""  # or "easier", "again", "sum" or "test"


class Place(NamedTuple):
    """Where she is in a stage. Steps count from the lowest of the easier ones."""

    step: int
    wins: int  # clean ones in a row
    lowest: int = 99  # that she has been on, from which her meter counts
    flaws: int = 0  # the hands that were not clean
    tries: str = ""  # since she came up to this step: 1 for a clean win, and 0 for a miss


@cache
def own_steps(stage: Stage) -> list[Stair]:
    """The stage's puzzles, in groups of rising hardness."""
    puzzles = puzzles_of(stage)
    count = max(min(stage.cards - 1, len(puzzles) // _FEWEST_ON_A_STEP), 1)
    ends = [len(puzzles) * place // count for place in range(count + 1)]
    return [Stair(stage, puzzles[low:high]) for low, high in pairwise(ends)]


@cache
def easier_steps(stage: Stage) -> list[Stair]:
    """For a learner who misses a stage's easiest hands: those of earlier, like stages."""
    earlier = [STAGES[stage.number - 1 - back] for back in _EASIER_STAGES if back < stage.number]
    alike = [each for each in earlier if (each.cards, each.targets) == (stage.cards, stage.targets)]
    return [own_steps(each)[0] for each in alike if each.cards > 2]


@dataclass
class Path:
    """Where a learner is. It is stored with her progress."""

    stage: int = 1  # her own, which a replay of an earlier one does not change
    passed: list[Any] = field(default_factory=list)  # the numbers of stages
    places: dict[str, Any] = field(default_factory=dict)  # stage: its Place
    stars: dict[str, Any] = field(default_factory=dict)  # stage: the most that she has had
    sums_due: list[Any] = field(default_factory=list)  # [left, operator, right, hands until then]
    returns: list[Any] = field(default_factory=list)  # [stage of a missed hand, hands until then]
    recent: list[Any] = field(default_factory=list)  # the latest hands
    test: int = 0  # the chapter that she is testing out of
    test_wins: int = 0

    def place_in(self, stage: Stage) -> Place:
        first = len(easier_steps(stage))
        place = Place(*self.places.get(str(stage.number), (first, 0)))
        step = min(place.step, len(_steps(stage)) - 1)
        return place._replace(step=step, lowest=min(place.lowest, step, first))

    def wins_in(self, stage: Stage) -> tuple[int, int]:
        """The wins that count towards the end of a stage, and how many it takes."""
        place = self.place_in(stage)
        have, need = _wins_on_the_step(stage, place)
        below, others = place.step - place.lowest, len(_steps(stage)) - place.lowest - 1
        return WINS_TO_GO_UP * below + min(have, need - 1), WINS_TO_GO_UP * others + need

    def stars_in(self, stage: Stage) -> int:
        return int(self.stars.get(str(stage.number), stage.number in self.passed))

    def deal(self, stage: Stage, rng: SeededRandom) -> Deal:
        step = _steps(stage)[self.place_in(stage).step]
        purpose = "" if step.stage == stage else "easier"
        if self.test:
            tested = CHAPTERS[self.test - 1].stages[-WINS_TO_GO_UP:][self.test_wins]
            step, purpose = own_steps(tested)[len(own_steps(tested)) // 2], "test"
        elif due := next((each for each in self.sums_due if not each[-1]), None):
            self.sums_due.remove(due)
            return Deal(_hand_with_sum(due, stage, rng), stage, "sum")
        elif due := next((each for each in self.returns if _is_due(each, stage)), None):
            self.returns.remove(due)
            step, purpose = own_steps(STAGES[due[0] - 1])[0], "again"
        fresh = [each for each in step.puzzles if each.hand not in self.recent]
        puzzle = rng.choice(fresh or sorted(step.puzzles, key=self._last_seen)[:2])
        self.recent = [*self.recent, puzzle.hand][-_MOST_RECENT:]
        return Deal(puzzle, step.stage, purpose)

    def _last_seen(self, puzzle: Puzzle) -> int:
        return max(place for place, hand in enumerate(self.recent) if hand == puzzle.hand)

    def bring_back(self, step: Step) -> None:
        """A sum that she got wrong comes again, after one other hand."""
        due = [step.left.value, step.operator, step.right.value, 2]
        if _is_sum(due) and all(each[:3] != due[:3] for each in self.sums_due):
            self.sums_due = [*self.sums_due, due][-_MOST_SUMS_DUE:]

    def record(self, stage: Stage, hand_stage: Stage, result: Result) -> int:
        """Moves her after a hand of `hand_stage` that she met in `stage`.

        Gives the stars that she has earned, if the stage is finished.
        """
        self.returns = [[number, max(hands - 1, 0)] for number, hands in self.returns]
        self.sums_due = [[*each, max(hands - 1, 0)] for *each, hands in self.sums_due]
        if result == "missed" and all(each[0] != hand_stage.number for each in self.returns):
            self.returns.append([hand_stage.number, _HANDS_UNTIL_RETURN - 1])
        place = _place_after(stage, self.place_in(stage), result)
        place = place._replace(flaws=place.flaws + (result != "clean"))
        self.places[str(stage.number)] = list(place)
        if place.step < len(_steps(stage)):
            return 0
        stars = 1 + sum(place.flaws <= most for most in _MOST_FLAWS)
        self.stars[str(stage.number)] = max(stars, self.stars_in(stage))
        self._pass([stage])
        return stars

    def record_test(self, result: Result) -> bool:
        """True if that passes the test. Anything but a clean win ends it."""
        last = CHAPTERS[self.test - 1].stages[-1]
        self.test_wins += 1
        is_passed = result == "clean" and self.test_wins == WINS_TO_GO_UP
        if is_passed:
            self._pass(STAGES[: last.number])
        if is_passed or result != "clean":
            self.test = self.test_wins = 0
        return is_passed

    def _pass(self, stages: Sequence[Stage]) -> None:
        numbers = {stage.number for stage in stages}
        self.passed = sorted(numbers.union(self.passed))
        self.places = {key: place for key, place in self.places.items() if int(key) not in numbers}
        left = [stage.number for stage in STAGES if stage.number not in self.passed]
        if self.stage in self.passed and left:
            self.stage = next((number for number in left if number > self.stage), left[0])

    def mend(self) -> None:
        """Drops whatever a stored path holds that is no stage, or no place in one."""
        numbers = range(1, len(STAGES) + 1)
        self.stage = self.stage if self.stage in numbers else 1
        self.passed = [each for each in self.passed if is_count(each) and each in numbers]
        self.places = {
            key: place
            for key, place in self.places.items()
            if key in map(str, numbers) and _is_place(place)
        }
        self.stars = {key: stars for key, stars in self.stars.items() if stars in (1, 2, 3)}
        self.sums_due = list(filter(_is_sum, self.sums_due))
        self.returns = [each for each in self.returns if is_pair(each) and each[0] in numbers]
        if self.test > len(CHAPTERS) or self.test_wins >= WINS_TO_GO_UP:
            self.test = self.test_wins = 0


def _steps(stage: Stage) -> list[Stair]:
    return easier_steps(stage) + own_steps(stage)


def _wins_on_the_step(stage: Stage, place: Place) -> tuple[int, int]:
    """Those that she has, and those that take her up."""
    if stage.number <= _LAST_GUESSABLE_STAGE and "0" in place.tries:
        return place.tries.count("1"), _WINS_AFTER_A_MISS
    return place.wins, WINS_TO_GO_UP


def _place_after(stage: Stage, place: Place, result: Result) -> Place:
    """A hint costs her nothing. A wrong finish costs her the wins in a row, and a miss a step."""
    if result == "helped":
        return place
    is_clean = result == "clean"
    tries = f"{place.tries}{is_clean:d}"[-_TRIES_AFTER_A_MISS:]
    after = place._replace(wins=place.wins + 1 if is_clean else 0, tries=tries)
    if result == "missed" and place.step:
        return after._replace(
            step=place.step - 1, lowest=min(place.lowest, place.step - 1), tries="0"
        )
    have, need = _wins_on_the_step(stage, after)
    return (
        after._replace(step=place.step + 1, wins=0, tries="")
        if is_clean and have >= need
        else after
    )


def _hand_with_sum(due: list[Any], stage: Stage, rng: SeededRandom) -> Puzzle:
    """An easy hand that begins with that sum, since the stage itself may have none."""
    left, operator, right, _hands = due
    value = {"+": left + right, "-": left - right, "*": left * right, "/": left // right}[operator]
    extra = [rng.choice([each for each in range(1, 6) if each not in (left, right)])]
    cards = extra if stage.cards > 2 else []
    return Puzzle((left, right, *cards), value + sum(cards), PRESETS["whole"].rules)


def _is_sum(value: object) -> bool:
    """Of whole numbers that can be cards, with a whole result."""
    match value:
        case [int() as left, "+" | "-" | "*" | "/" as operator, int() as right, hands]:
            if not (
                is_count(hands) and 0 < min(left, right) <= max(left, right) <= _LARGEST_IN_A_SUM
            ):
                return False
            return {"-": left >= right, "/": left % right == 0}.get(operator, True)
    return False


def _is_place(value: object) -> bool:
    """Version 4 stored only the step and the wins."""
    match value:
        case [step, wins] | [step, wins, _, _, str()]:
            return is_count(step) and is_count(wins) and all(map(is_count, value[2:4]))
    return False


def _is_due(missed: list[int], stage: Stage) -> bool:
    """A hand of a later stage waits, while she replays an earlier one."""
    number, hands_left = missed
    return not hands_left and number <= stage.number
