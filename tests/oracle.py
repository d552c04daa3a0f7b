"""The textbook solver: every order, operator and bracketing. It shares nothing with make24."""

import ast
import operator
from fractions import Fraction
from itertools import permutations

from hypothesis import strategies as st

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
LEGAL = {
    "classic": lambda value: True,
    "whole": lambda value: value.denominator == 1 and value >= 0,
    "krypto": lambda value: value.denominator == 1 and value >= 0,
    "countdown": lambda value: value.denominator == 1 and value > 0,
}


def _trees(cards, legal, ops):
    if len(cards) == 1:
        return [(cards[0], cards[0])]
    found = []
    for cut in range(1, len(cards)):
        rights = _trees(cards[cut:], legal, ops)
        for a, left in _trees(cards[:cut], legal, ops):
            for b, right in rights:
                for symbol in ops:
                    if (symbol != "/" or b) and legal(value := OPERATIONS[symbol](a, b)):
                        found.append((value, (symbol, left, right)))
    return found


def trees_in_order(hand):
    return _trees(list(map(Fraction, hand)), LEGAL["classic"], "+-*/")


def _limits(rules):
    """Whether all cards must be used, and the test of a step: for a name or a Rules."""
    if isinstance(rules, str):
        return rules != "countdown", LEGAL[rules]
    return (
        rules.use_all,
        lambda value: (
            (rules.fractions or value.denominator == 1)
            and (rules.negatives or value >= 0)
            and (rules.zero or value != 0)
        ),
    )


def all_trees(hand, rules="classic", ops="+-*/"):
    """(value, tree) pairs: at most 7,680 for four cards."""
    use_all, legal = _limits(rules)
    sizes = [len(hand)] if use_all else range(1, len(hand) + 1)
    orders = {order for size in sizes for order in permutations(map(Fraction, hand), size)}
    return [pair for order in orders for pair in _trees(order, legal, ops)]


def values(hand, rules="classic", ops="+-*/"):
    return {value for value, _ in all_trees(hand, rules, ops)}


def as_tree(expression):
    if not hasattr(expression, "operator"):
        return expression.value
    return expression.operator, as_tree(expression.left), as_tree(expression.right)


def python_value(text):
    """The exact value of the text as Python's own parser groups it."""
    symbols = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}

    def value(node):
        if isinstance(node, ast.Constant):
            return Fraction(node.value)
        if isinstance(node, ast.UnaryOp):
            return -value(node.operand)
        return OPERATIONS[symbols[type(node.op)]](value(node.left), value(node.right))

    return value(ast.parse(text, mode="eval").body)


cards = st.one_of(
    st.integers(1, 6),
    st.integers(-3, 13),
    st.just(0),
    st.fractions(-2, 3, max_denominator=4),
)
presets = st.sampled_from(["classic", "classic", *LEGAL])
operator_sets = st.just("+-*/") | st.sets(st.sampled_from("+-*/"), min_size=1).map(
    lambda chosen: "".join(sorted(chosen))
)


@st.composite
def puzzles(draw, cards=cards, most=4):
    """A hand and keyword arguments, with a target that the hand can often make."""
    hand = draw(
        st.lists(cards, min_size=1, max_size=most) | st.lists(cards, min_size=most, max_size=most)
    )
    made = [Fraction(card) for card in draw(st.permutations(hand))]
    while len(made) > 1:
        a, b = made.pop(), made.pop()
        made.insert(
            draw(st.integers(0, len(made))),
            OPERATIONS[draw(st.sampled_from("+-*/" if b else "+-*"))](a, b),
        )
    target = draw(st.sampled_from([made[0], made[0], made[0], made[0] + 1, 24, 0]))
    return hand, {"target": target, "rules": draw(presets), "ops": draw(operator_sets)}
