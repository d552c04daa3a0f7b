"""A puzzle as a row, in each trainer's layout."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from make24.dataset.urns import Drawn, split_of
from make24.files.cells import Row
from make24.language import speaking
from make24.model.presets import changes_to_preset
from make24.model.rules import CLASSIC, Rules
from make24.notation.instructions import instructions

LAYOUTS = ("plain", "trl", "verl")


def default_prompt(rules: Rules, *, some_impossible: bool) -> str:
    """Always in English, so that the rows do not depend on the locale."""
    with speaking("en"):
        task = instructions(rules, "{target}").translate(
            str.maketrans({"−": "-", "×": "*", "÷": "/", "√": "sqrt"})
        )
    form = "Think it through, then give one expression between <answer> and </answer>."
    otherwise = " If it cannot be done, answer <answer>no solution</answer>."
    return f"The numbers are {{numbers}}. {task} {form}{otherwise if some_impossible else ''}"


@dataclass(frozen=True)
class RowMaker:
    layout: str
    prompt: str
    rules: Rules
    test_share: Fraction

    @cached_property
    def _unusual_rules(self) -> Row:
        """The graders read these, and assume the classic rules without them."""
        rules = self.rules
        named: Row = {"rules": rules.name} if rules.name != CLASSIC.name else {}
        return named | changes_to_preset(rules)

    def columns(self) -> list[str]:
        return list(self.row(Drawn("", [], 0, None), 0))

    def row(self, puzzle: Drawn, index: int) -> Row:
        identity, nums, target, solution = puzzle
        plain = {"id": identity, "nums": nums, "target": target, "solution": solution}
        if self.layout == "plain":
            return plain | self._unusual_rules
        # Not str.format: a prompt may well hold other braces, as in \boxed{}.
        text = self.prompt.replace("{numbers}", ", ".join(map(str, nums)))
        prompt = [{"role": "user", "content": text.replace("{target}", str(target))}]
        if self.layout == "trl":
            return {"prompt": prompt} | plain | self._unusual_rules
        truth = {"target": target, "numbers": nums} | self._unusual_rules
        split = split_of(identity, self.test_share)
        return {
            "data_source": "make24",
            "prompt": prompt,
            "ability": "math",
            "reward_model": {"style": "rule", "ground_truth": truth},
            "extra_info": {"split": split, "index": index, "id": identity, "solution": solution},
        }
