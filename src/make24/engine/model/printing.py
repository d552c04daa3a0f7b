"""The one printer. It places the brackets that keep a tree; a style draws the pieces."""

from typing import Any, Generic, TypeVar

from make24.engine.model import expression as trees
from make24.engine.model.numbers import Number, number_text
from make24.engine.model.operators import ATOM, NEGATE, OPERATORS, ROOT, TIGHT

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

    def raised(self, exponent: "trees.Expression") -> T:
        return self.text("^") + self._placed(exponent, ATOM, False)

    def rooted(self, operand: "trees.Expression") -> T:
        if self.signs[ROOT].isalpha():
            return self.text(self.signs[ROOT]) + self._bracketed(self.write(operand))
        return self.text(self.signs[ROOT]) + self._placed(operand, ATOM, False)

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
        if isinstance(tree, trees.Spelt):
            return self.text(tree.text)
        symbol = tree.operator
        own = OPERATORS[symbol].precedence
        bracketed = own < least or self.brackets_all or (symbol == NEGATE and not leading)
        if isinstance(tree, trees.Unary):
            inside = self._unary(symbol, tree.operand)
        elif symbol == "^":
            inside = self._placed(tree.left, ATOM, False) + self.raised(tree.right)
        elif symbol == "/" and self.stacks(tree):
            inside = self.stacked(self.write(tree.left), self.write(tree.right))
            bracketed = least == ATOM
        else:
            left = self._placed(tree.left, own, leading or bracketed)
            inside = left + self._between[symbol] + self._placed(tree.right, own + 1, False)
        return self._open + inside + self._close if bracketed else inside

    def _unary(self, symbol: str, operand: "trees.Expression") -> T:
        if symbol == ROOT:
            return self.rooted(operand)
        if symbol == NEGATE:
            return self.text(self.signs[symbol]) + self._placed(operand, TIGHT, False)
        return self._placed(operand, ATOM, False) + self.text(self.signs[symbol])

    def _card(self, value: Number, least: int, leading: bool) -> T:
        top, slash, bottom = number_text(value).removeprefix("-").partition("/")
        size = self.stacked(self.text(top), self.text(bottom)) if slash else self.text(top)
        signed = self.text(self.signs[NEGATE]) + size if value < 0 else size
        holds_together = least < ATOM and (not slash or self.stacks_cards)
        bare = not least or (holds_together and (value > 0 or leading))
        return signed if bare and not self.brackets_all else self._bracketed(signed)

    def _bracketed(self, inside: T) -> T:
        return self._open + inside + self._close


class Text(Style[str]):
    text = str  # type: ignore[assignment]


ASCII = Text("ascii")
