"""What replies earn that were written without looking at the cards' values.

A strategy knows only the cards' places. Each is the best of its kind that a search finds on the
1,362 solvable classic hands, with the cards in rising order or as they were dealt.
"""

from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from operator import add, mul, sub, truediv
from statistics import mean

from harness import heading, row

import make24
from make24.rewards import trl_reward

SHAPES = (
    "(({0} {4} {1}) {5} {2}) {6} {3}", "({0} {4} {1}) {5} ({2} {6} {3})",
    "({0} {4} ({1} {5} {2})) {6} {3}", "{0} {4} (({1} {5} {2}) {6} {3})",
    "{0} {4} ({1} {5} ({2} {6} {3}))",
)  # fmt: skip
PLACES = ["{0}", "{1}", "{2}", "{3}"]
FORMULAS = [
    shape.format(*places, *signs)
    for shape, places, signs in product(SHAPES, permutations(PLACES), product("+-*/", repeat=3))
]
FIRST_STEPS = [f"{a} {sign} {b}" for a, b in permutations(PLACES, 2) for sign in "+-*/"]
LAST_STEPS = [
    "3 * 8 = 24",
    "4 * 6 = 24",
    "2 * 12 = 24",
    *(f"{24 - n} + {n} = 24" for n in range(1, 13)),
]
SIGNS = {"+": add, "-": sub, "*": mul, "/": truediv}
LISTED = 30


def winners(formula, hands):
    """Only our own formulas are compiled."""
    value = eval(f"lambda a, b, c, d: {formula.format(*'abcd')}")  # noqa: S307
    won = set()
    for place, hand in enumerate(hands):
        with suppress(ZeroDivisionError):
            if abs(value(*hand) - 24) < 1e-9 and value(*map(Fraction, hand)) == 24:
                won.add(place)
    return won


def best_list(hands):
    """Each next formula wins the most hands that are left."""
    wins, won, chosen = {formula: winners(formula, hands) for formula in FORMULAS}, set(), []
    for _ in range(LISTED):
        chosen.append(max(wins, key=lambda formula: len(wins[formula] - won)))
        won |= wins[chosen[-1]]
    return chosen


@cache
def is_winnable(values):
    return make24.solve(values) is not None


def after(values, places, sign):
    first, second = (Fraction(values[place]) for place in places)
    rest = [value for place, value in enumerate(values) if place not in places]
    return None if sign == "/" and not second else (*rest, SIGNS[sign](first, second))


def best_for_progress(hands):
    """Of every way to take three steps, the one whose steps most often leave a win."""

    def best(tables, texts):
        if len(texts) == 1:
            return 0, texts[0]
        found = []
        for places, sign in product(permutations(range(len(texts)), 2), SIGNS):
            if sign in "+*" and places[0] > places[1]:
                continue
            moved = (after(values, places, sign) for values in tables)
            alive = [values for values in moved if values and is_winnable(tuple(sorted(values)))]
            step = f"({texts[places[0]]} {sign} {texts[places[1]]})"
            rest = [text for place, text in enumerate(texts) if place not in places]
            later, formula = best(alive, [*rest, step])
            found.append((len(alive) + later, formula))
        return max(found)

    return best(hands, PLACES)[1]


def reply(lines, hand):
    *work, last = (line.format(*hand) for line in lines)
    return "\n".join([*work, f"<answer>{last}</answer>"])


def reward(**options):
    return lambda lines, hands: mean(
        trl_reward([reply(lines, hand) for hand in hands], nums=hands, **options)
    )


def progress(lines, hands):
    return mean(make24.progress("\n".join(lines).format(*hand), hand) for hand in hands)


def environment(max_misses):
    def played(lines, hand):
        game = make24.Environment(max_misses=max_misses)
        game.reset(nums=hand)
        for line in lines:
            game.step(line.format(*hand))
            if len(game.left) < len(hand):
                game.undo()
        return game.get_reward()

    return lambda lines, hands: mean(played(lines, hand) for hand in hands)


SIGNALS = {
    "reward": reward(),
    "`format_score=0.1`": reward(format_score=0.1),
    "`format_score=0.1`, `plain`": reward(format_score=0.1, plain=True),
    "`closeness=0.5`": reward(closeness=0.5),
    "`progress`": progress,
    "`max_misses=None`": environment(None),
    "`max_misses=3`": environment(3),
    "`Environment()`": environment(1),
}


def strategies(hands):
    listed = best_list(hands)
    nearest = max(listed, key=lambda formula: SIGNALS["`closeness=0.5`"]([formula], hands))
    pairs = [f"{a} + {b}" for a, b in combinations(PLACES, 2)]
    return {
        "the formula that wins most": listed[:1],
        "the formula that comes nearest": [nearest],
        "the formula that gets furthest": [best_for_progress(hands)],
        f"a list of {LISTED} formulas": listed,
        "every first step": FIRST_STEPS,
        "one first step, 50 times": FIRST_STEPS[:1] * 50,
        "first steps, then each usual last step": pairs + LAST_STEPS,
        "“no solution”": ["no solution"],
    }


def main():
    dealt = [each["nums"] for each in make24.generate(1362, 1)]
    orders = [(hands, strategies(hands)) for hands in (dealt, list(map(sorted, dealt)))]
    for title, (hands, found) in zip(
        ("cards as dealt", "cards in rising order"), orders, strict=True
    ):
        heading(title, *SIGNALS)
        for name, lines in found.items():
            row(name, *(f"{signal(lines, hands):.2f}" for signal in SIGNALS.values()))
