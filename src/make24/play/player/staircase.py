"""Which hand a learner gets next. Up after three unaided wins in a row, and down after a miss.

Such a staircase settles where she wins 79% of her hands, and needs no model of her.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from make24.engine.dealing.stage_hands import puzzles_of
from make24.engine.dealing.stages import CHAPTERS, STAGES, Stage
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.randomness import SeededRandom
from make24.play.round.fields import is_count, is_pair

Result = Literal["unaided", "hinted", "missed"]

WINS_TO_GO_UP = 3
_FEWEST_ON_A_STEP = 8
_EASIER_STAGES = (6, 3, 1)  # how far back each step below a stage's own reaches
_HANDS_UNTIL_RETURN, _MOST_RECENT = 3, 12


class Stair(NamedTuple):
    stage: Stage  # that its puzzles are from
    puzzles: tuple[Puzzle, ...]


class Deal(NamedTuple):
    puzzle: Puzzle
    stage: Stage  # that it is from
    purpose: str = ""  # or "easier", "again" or "test"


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
    places: dict[str, Any] = field(default_factory=dict)  # stage: [step, unaided wins in a row]
    returns: list[Any] = field(default_factory=list)  # [stage of a missed hand, hands until then]
    recent: list[Any] = field(default_factory=list)  # the latest hands
    test: int = 0  # the chapter that she is testing out of
    test_wins: int = 0

    def place_in(self, stage: Stage) -> tuple[int, int]:
        """Her step, counted from the lowest of the easier ones, and her wins on it."""
        step, wins = self.places.get(str(stage.number), (len(easier_steps(stage)), 0))
        return min(step, len(_steps(stage)) - 1), min(wins, WINS_TO_GO_UP - 1)

    def wins_in(self, stage: Stage) -> tuple[int, int]:
        """The wins that count towards the end of a stage, and how many it takes."""
        step, wins = self.place_in(stage)
        have = WINS_TO_GO_UP * (step - len(easier_steps(stage))) + wins
        return max(have, 0), WINS_TO_GO_UP * len(own_steps(stage))

    def deal(self, stage: Stage, rng: SeededRandom) -> Deal:
        step = _steps(stage)[self.place_in(stage)[0]]
        purpose = "" if step.stage == stage else "easier"
        if self.test:
            tested = CHAPTERS[self.test - 1].stages[-WINS_TO_GO_UP:][self.test_wins]
            step, purpose = own_steps(tested)[len(own_steps(tested)) // 2], "test"
        elif due := next((each for each in self.returns if _is_due(each, stage)), None):
            self.returns.remove(due)
            step, purpose = own_steps(STAGES[due[0] - 1])[0], "again"
        fresh = [each for each in step.puzzles if each.hand not in self.recent]
        puzzle = rng.choice(fresh or sorted(step.puzzles, key=self._last_seen)[:2])
        self.recent = [*self.recent, puzzle.hand][-_MOST_RECENT:]
        return Deal(puzzle, step.stage, purpose)

    def _last_seen(self, puzzle: Puzzle) -> int:
        return max(place for place, hand in enumerate(self.recent) if hand == puzzle.hand)

    def record(self, stage: Stage, hand_stage: Stage, result: Result) -> bool:
        """Moves her after a hand of `hand_stage` that she met in `stage`. True if it is passed."""
        self.returns = [[number, max(hands - 1, 0)] for number, hands in self.returns]
        step, wins = self.place_in(stage)
        wins = wins + 1 if result == "unaided" else 0
        if wins == WINS_TO_GO_UP:
            step, wins = step + 1, 0
        if result == "missed":
            step = max(step - 1, 0)
            if all(number != hand_stage.number for number, _hands in self.returns):
                self.returns.append([hand_stage.number, _HANDS_UNTIL_RETURN - 1])
        self.places[str(stage.number)] = [step, wins]
        if step == len(_steps(stage)):
            self._pass([stage])
        return step == len(_steps(stage))

    def record_test(self, result: Result) -> bool:
        """True if that passes the test. Anything but an unaided win ends it."""
        last = CHAPTERS[self.test - 1].stages[-1]
        self.test_wins += 1
        is_passed = result == "unaided" and self.test_wins == WINS_TO_GO_UP
        if is_passed:
            self._pass(STAGES[: last.number])
        if is_passed or result != "unaided":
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
            if key in map(str, numbers) and is_pair(place)
        }
        self.returns = [each for each in self.returns if is_pair(each) and each[0] in numbers]
        if self.test > len(CHAPTERS) or self.test_wins >= WINS_TO_GO_UP:
            self.test = self.test_wins = 0


def _steps(stage: Stage) -> list[Stair]:
    return easier_steps(stage) + own_steps(stage)


def _is_due(missed: list[int], stage: Stage) -> bool:
    """A hand of a later stage waits, while she replays an earlier one."""
    number, hands_left = missed
    return not hands_left and number <= stage.number
