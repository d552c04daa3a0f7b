"""The one printer. It places the brackets that keep a tree; a style draws the pieces."""

from typing import Any, Generic, TypeVar

from make24.model import expression as trees
from make24.model.numbers import Number, magnitude, number_text
from make24.model.operators import ATOM, NEGATE, OPERATORS, PRODUCT

# A text, or a list of pieces for a page to draw. Either is put together with +.
T = TypeVar("T", str, list[Any])


class Style(Generic[T]):
    stacks_cards = False
    brackets = "(", ")"
    brackets_all = False

    def __init__(self, spelling: str, gap: str = "") -> None:
        signs = {symbol: getattr(row, spelling) for symbol, row in OPERATORS.items()}
        self.signs: dict[str, str] = signs
        self._between: dict[str, T] = {
            s: self.text(f"{gap}{sign}{gap}") for s, sign in signs.items()
        }
        self._open: T = self.text(self.brackets[0])
        self._close: T = self.text(self.brackets[1])

    def text(self, text: str) -> T:
        raise NotImplementedError

    def stacked(self, top: T, bottom: T) -> T:
        return top + self.text("/") + bottom

    def stacks(self, division: "trees.Step") -> bool:
        return False

    def write(self, tree: "trees.Expression") -> T:
        return self._placed(tree, 0, True)

    def _placed(self, tree: "trees.Expression", least: int, leading: bool) -> T:
        """In a place that needs a precedence of `least`. Only a `leading` minus may stand bare."""
        if isinstance(tree, trees.Card):
            plain = type(tree.value) is int and tree.value >= 0
            return (
                self.text(number_text(tree.value))
                if plain
                else self._card(tree.value, least, leading)
            )
        if tree.operator == "/" and isinstance(tree, trees.Step) and self.stacks(tree):
            return self.stacked(self.write(tree.left), self.write(tree.right))
        own = OPERATORS[tree.operator].precedence
        bracketed = own < least or self.brackets_all or (tree.operator == NEGATE and not leading)
        if isinstance(tree, trees.Step):
            left = self._placed(tree.left, own, leading or bracketed)
            right = self._placed(tree.right, own + 1, False)
            inside = left + self._between[tree.operator] + right
        else:
            inside = self.text(self.signs[tree.operator]) + self._placed(tree.operand, ATOM, False)
        return self._bracketed(inside) if bracketed else inside

    def _card(self, value: Number, least: int, leading: bool) -> T:
        top, slash, bottom = number_text(magnitude(value)).partition("/")
        size = self.stacked(self.text(top), self.text(bottom)) if slash else self.text(top)
        signed = self.text(self.signs[NEGATE]) + size if value < 0 else size
        holds_together = not slash or self.stacks_cards
        bare = not least or (holds_together and (value > 0 or (leading and least <= PRODUCT)))
        return signed if bare and not self.brackets_all else self._bracketed(signed)

    def _bracketed(self, inside: T) -> T:
        return self._open + inside + self._close


class Text(Style[str]):
    text = str  # type: ignore[assignment]


ASCII = Text("ascii")
