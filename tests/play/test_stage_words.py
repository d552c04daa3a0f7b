"""A stage's sentence solves each of its hands, and each hint tells something new."""

from fractions import Fraction
from itertools import permutations, product
from operator import add, mul, sub, truediv

import pytest

import make24
from make24.engine.analysis.hints import RUNGS, easiest_plan
from make24.engine.analysis.ways import ways_of
from make24.engine.dealing.stage_hands import puzzles_of
from make24.engine.dealing.stages import STAGES
from make24.engine.model.budget import Budget
from make24.engine.notation.puzzles import read_puzzle
from make24.play.player.guided import worked_example
from make24.play.round.state import Round

each_stage = pytest.mark.parametrize("stage", STAGES, ids=lambda stage: stage.title)


def made(*cards, whole=True):
    """Every value that the cards make in this order."""
    if len(cards) == 1:
        return {Fraction(cards[0])}
    values = {
        operation(a, b)
        for cut in range(1, len(cards))
        for a, b in product(made(*cards[:cut], whole=whole), made(*cards[cut:], whole=whole))
        for operation in (add, sub, mul, truediv)
        if b or operation is not truediv
    }
    return {v for v in values if not whole or (v >= 0 and v.denominator == 1)}


def either_way(firsts, seconds):
    return {operation(a, b) for a, b in product(firsts, seconds) for operation in (add, sub)}


# What each sentence makes from the cards in one order, written without the solver.
SENTENCES = {
    1: lambda a, b: {a + b},
    2: lambda a, b: {a - b},
    3: lambda a, b: {a * b},
    4: lambda a, b: {Fraction(a, b)},
    5: made,
    6: lambda a, b, c: {a * b + c, a * b - c},
    7: lambda a, b, c: {v * c for v in made(a, b) if c in (2, 3, 4, 6, 8, 12)},
    8: lambda *cards: {sum(cards)},
    9: lambda *cards: {sum(cards)} if max(cards) > 10 else set(),
    10: lambda a, b, c, d: {a + b + c - d},
    11: lambda a, b, c, d: made(a, b) if c == d else set(),
    12: lambda a, b, c, d: made(a, b, c) if d == 1 else set(),
    13: lambda a, b, c, d: made(a, b) if c - d == 1 else set(),
    14: lambda a, b, c, d: {v * d for v in made(a, b, c) if d in (2, 3, 4, 6, 8)},
    15: lambda a, b, c, d: {v * w for v, w in product(made(a, b), made(c, d))},
    16: lambda a, b, c, d: either_way({a * b + c, a * b - c}, {d}) if abs(a * b - 24) <= 10 else (),
    17: lambda a, b, c, d: either_way(made(a, b), made(c, d)),
    18: lambda a, b, c, d: either_way({a * b}, {c * d}) if a == c else set(),
    19: lambda a, b, c, d: {a * b - v for v in made(c, d)} | {v * c - d for v in made(a, b)},
    20: lambda a, b, c, d: {v / d for v in made(a, b, c) if d > 1},
    21: lambda *cards: made(*cards, whole=False) - made(*cards),
}


@each_stage
def test_the_sentence_solves_every_hand_and_the_example(stage):
    assert len(puzzles_of(stage)) >= 14
    for puzzle in (*puzzles_of(stage), worked_example(stage)[0]):
        orders = permutations(puzzle.numbers)
        assert any(puzzle.target in SENTENCES[stage.number](*each) for each in orders), puzzle


@pytest.mark.parametrize(("number", "operator"), [(10, "-"), (12, "*"), (14, "*"), (20, "/")])
def test_the_solution_shown_keeps_a_card_for_last_as_the_sentence_does(number, operator):
    for puzzle in puzzles_of(STAGES[number - 1]):
        last = easiest_plan(ways_of(puzzle, Budget()), puzzle.rules).solution
        assert last.operator == operator and not all(part.operands for part in last.operands)


@each_stage
def test_no_hint_before_the_answer_has_brackets(stage):
    for puzzle in puzzles_of(stage):
        hints = make24.hints(puzzle)
        assert len(set(hints)) == RUNGS and "(" not in "".join(hints[:-1]), hints


def test_a_step_with_a_fraction_is_hinted_without_brackets():
    state = after("3 3 8 8", "8/3", "hint", "hint", "hint")
    assert state.message == "Use 3 and 8/3 to make 1/3. Try taking away."


def test_the_first_hint_names_the_common_factor():
    for puzzle in puzzles_of(STAGES[17]):
        hint = make24.hints(puzzle)[0]
        twice = [card for card in puzzle.numbers if puzzle.numbers.count(card) > 1]
        assert "common factor" in hint and any(f"the {card} twice" in hint for card in twice)


def after(hand, *actions):
    state = Round(read_puzzle(hand, 24, "classic"))
    for action in actions:
        state = state.hint(Budget()) if action == "hint" else state.play(action, Budget())
    return state


def test_each_hint_for_two_cards_tells_more():
    assert make24.hints("3 12", target=4)[:-1] == [
        "Your next step is to multiply or to divide.",
        "Try dividing.",
        "Count how many times 3 fits into 12.",
    ]


@pytest.mark.parametrize(
    ("hand", "moves"),
    [("1 2 8", ["1+2"]), ("1 5 5 9", ["1+5", "9-5"]), ("6 6 6 6", ["6+6", "12+6"])],
)
def test_a_last_step_that_was_told_is_not_sold_again(hand, moves):
    state = after(hand, "hint", *moves)
    coaching = state.coaching(Budget())
    assert (coaching.rung, len(coaching.hints), state.revealed) == (RUNGS - 1, 1, False)
    shown = state.hint(Budget())
    assert shown.message.startswith("The answer") and (shown.revealed, shown.hints) == (True, 2)


def test_a_last_step_that_was_not_told_gets_a_hint():
    state = after("3 8 5 5", "hint", "3*8", "5-5", "hint")
    assert (state.message, state.revealed) == ("Try adding.", False)
