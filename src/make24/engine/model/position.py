"""What a solution is: start from the cards, replace some by a legal step on them, and win when
the latest value is the target and no card is left that the rules want used.

The checker, the round and the hints all stand on this.
"""

from collections.abc import Collection
from dataclasses import dataclass

from make24.engine.model.expression import Card, Expression
from make24.engine.model.numbers import Number
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Fault


@dataclass(frozen=True, slots=True)
class Position:
    puzzle: Puzzle
    trees: tuple[Expression, ...]
    latest: Expression | None = None

    @staticmethod
    def dealt(puzzle: Puzzle) -> "Position":
        return Position(puzzle, tuple(map(Card, puzzle.numbers)))

    @property
    def values(self) -> tuple[Number, ...]:
        return tuple([tree.value for tree in self.trees])

    def would_win(self, tree: Expression) -> bool:
        complete = len(self.trees) == 1 or not self.puzzle.rules.use_all
        return complete and tree.value == self.puzzle.target

    @property
    def solution(self) -> Expression | None:
        return self.latest if self.latest and self.would_win(self.latest) else None

    def may_follow(self, taken: tuple[int, ...], place: int) -> bool:
        """Whether a value may be written next after those at `taken`."""
        rules = self.puzzle.rules
        if not rules.in_order or not taken:
            return True
        return place == taken[-1] + 1 if rules.use_all else place > taken[-1]

    def choose(self, place: int) -> "Position":
        """Offers a value as it stands."""
        return Position(self.puzzle, self.trees, self.trees[place])

    def play(self, operator: str, *places: int) -> "Position | Fault":
        """The result lands on the last operand."""
        if not all(self.may_follow(places[:index], place) for index, place in enumerate(places)):
            return Fault("wrong-numbers", "")
        step = self.puzzle.rules.step(operator, *(self.trees[place] for place in places))
        return step if isinstance(step, Fault) else self.merged(places, step, places[-1])

    def merged(self, places: Collection[int], tree: Expression, landing: int) -> "Position":
        """With `tree`, which was made of those at `places`, in their stead."""
        tree = self.puzzle.written_tree(tree)
        if self.puzzle.rules.in_order:  # a card that was passed over is lost
            places, landing = range(min(places), max(places) + 1), min(places)
        kept = [(place, other) for place, other in enumerate(self.trees) if place not in places]
        trees = [other for _place, other in kept]
        trees.insert(sum(place < landing for place, _other in kept), tree)
        return Position(self.puzzle, tuple(trees), tree)
