"""A puzzle as a row, in each trainer's layout."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from make24.engine.analysis.difficulty import level_of
from make24.engine.analysis.solutions import distinct_solutions
from make24.engine.dealing.dataset_sampler import SECONDS_A_PUZZLE, Drawn, split_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.randomness import SeededRandom
from make24.engine.model.rules import Rules
from make24.engine.notation.spec import rule_fields
from make24.engine.search import Budget
from make24.grading.tables.cells import Row
from make24.research.datasets.held_out import HeldOut
from make24.research.datasets.traces import TRACES, completion

LAYOUTS = ("plain", "trl", "verl", "sft")
EXTRAS: dict[str, Callable[[Puzzle, Budget], int | None]] = {
    "level": level_of,
    "ideas": lambda puzzle, budget: sum(1 for _idea in distinct_solutions(puzzle, budget)),
}


@dataclass(frozen=True)
class RowMaker:
    layout: str
    prompt: str
    rules: Rules
    test_share: Fraction
    seed: str
    extras: tuple[str, ...] = ()
    trace: str = TRACES[0]
    has_think_tags: bool = True
    held_out: HeldOut = field(default_factory=HeldOut)

    @cached_property
    def _rule_cells(self) -> Row:
        """The same in every dataset, so that several can be loaded as one."""
        cells = rule_fields(self.rules)
        del cells["faces"]  # a row's cards are numbers
        return cells

    @property
    def searches(self) -> bool:
        return bool(self.extras) or self.layout == "sft"

    def example(self) -> Row:
        """It has a value in every column, even one that is null in every real row."""
        return self.row(0, Drawn("", [1], 1, "1"))

    def __call__(self, puzzles: list[tuple[int, Drawn]]) -> list[Row]:
        return [self.row(index, drawn) for index, drawn in puzzles]

    def row(self, index: int, drawn: Drawn) -> Row:
        identity, nums, target, solution = drawn
        extras = {name: EXTRAS[name](*self._search_for(drawn)) for name in self.extras}
        plain = {"id": identity, "nums": nums, "target": target, "solution": solution}
        plain |= self._rule_cells | extras
        if self.layout == "plain":
            return plain
        # Not str.format: a prompt may well hold other braces, as in \boxed{}.
        text = self.prompt.replace("{numbers}", ", ".join(map(str, nums)))
        prompt = [{"role": "user", "content": text.replace("{target}", str(target))}]
        if self.layout == "trl":
            return {"prompt": prompt} | plain
        if self.layout == "sft":
            puzzle, budget = self._search_for(drawn)
            rng = SeededRandom(f"{self.seed} {identity}")
            work = completion(
                puzzle, self.trace, rng, budget, self.held_out, has_think_tags=self.has_think_tags
            )
            return {
                "prompt": prompt,
                "completion": [{"role": "assistant", "content": work}],
            } | plain
        truth = {"target": target, "numbers": nums} | self._rule_cells
        about = {"split": split_of(identity, self.test_share), "index": index, "id": identity}
        return {
            "data_source": "make24",
            "prompt": prompt,
            "ability": "math",
            "reward_model": {"style": "rule", "ground_truth": truth},
            "extra_info": about | {"solution": solution} | extras,
        }

    def _search_for(self, drawn: Drawn) -> tuple[Puzzle, Budget]:
        return Puzzle(tuple(drawn.nums), drawn.target, self.rules), Budget(SECONDS_A_PUZZLE)
