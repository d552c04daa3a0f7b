"""The stages of a beginner's path, as data. Each brings one new thing."""

from math import inf
from typing import NamedTuple

from make24.engine.model.errors import InputError
from make24.engine.model.presets import PRESETS
from make24.engine.model.puzzle import DEFAULT_TARGET
from make24.engine.model.rules import CLASSIC, Rules
from make24.engine.notation.puzzles import read_rules, split_target
from make24.language import N_, _

_WHOLE = PRESETS["whole"].rules


class Stage(NamedTuple):
    title: str
    teaching: str  # one sentence
    example: str  # a puzzle whose hand the stage never deals
    steps: str  # that solve the example
    # The filter: the patterns of a hand's easiest idea, and the ends of its hardness.
    patterns: tuple[str, ...]
    hardness: tuple[float, float] = (-inf, inf)
    has_court_card: bool = False
    # Where a pattern is wider than the sentence: the shapes that the solution shown may have,
    # with n for each card, and the values that its first step may have.
    shapes: tuple[str, ...] = ()
    first_step: range | None = None
    # The deck.
    values: range = range(1, 14)
    targets: range = range(DEFAULT_TARGET, DEFAULT_TARGET + 1)
    rules: Rules = _WHOLE

    @property
    def example_cards(self) -> list[int]:
        return list(map(int, split_target(self.example)[0].split()))

    @property
    def cards(self) -> int:
        return len(self.example_cards)

    @property
    def number(self) -> int:
        return STAGES.index(self) + 1


def _with_operators(operators: str) -> Rules:
    return read_rules(_WHOLE, operators)


STAGES = (
    Stage(
        N_("Add two cards"),
        N_("Add the two cards to make the target."),
        "4 5 = 9", "4+5", ("add",),
        values=range(1, 10), targets=range(3, 11), rules=_with_operators("+"),
    ),
    Stage(
        N_("Take away"),
        N_("To take away, start with the larger card."),
        "3 8 = 5", "8-3", ("subtract",),
        values=range(1, 10), targets=range(1, 9), rules=_with_operators("+-"),
    ),
    Stage(
        N_("Multiply"),
        N_("When adding gives too little, try multiplying."),
        "3 4 = 12", "3*4", ("factor-pair",),
        values=range(2, 9), targets=range(6, 33), rules=_with_operators("+-*"),
    ),
    Stage(
        N_("Divide"),
        N_("To divide, ask how many times the smaller card fits into the larger."),
        "3 12 = 4", "12/3", ("divide",),
        values=range(2, 21), targets=range(2, 7),
    ),
    Stage(
        N_("Three cards"),
        N_("Two cards make a new card, and you use that with the third."),
        "2 5 4 = 3", "2+5 7-4", ("add", "subtract"),
        values=range(1, 8), targets=range(2, 13), rules=_with_operators("+-"),
    ),
    Stage(
        N_("Multiply first"),
        N_("Multiply two cards, then add or take away the last card."),
        "3 4 2 = 14", "3*4 12+2", ("adjust",), (-inf, 1),
        values=range(1, 7), targets=range(5, 21), rules=_with_operators("+-*"),
    ),
    Stage(
        N_("Meet 24"),
        N_("24 is 3 × 8, 4 × 6 and 2 × 12, so keep one card and make its partner."),
        "3 5 3", "5+3 8*3", ("factor-pair",),
        values=range(1, 11),
    ),
    Stage(
        N_("Four cards"),
        N_("First see whether the four cards simply add up to 24."),
        "9 6 5 4", "9+6 15+5 20+4", ("add",), (-inf, 0.6),
        values=range(1, 11),
    ),
    Stage(
        N_("Jack, queen, king"),
        N_("The jack counts 11, the queen 12 and the king 13."),
        "12 5 4 3", "12+5 17+4 21+3", ("add",), (-inf, 0.7), has_court_card=True,
    ),
    Stage(
        N_("Too much"),
        N_("Add three of the cards, then take the last card away."),
        "10 9 8 3", "10+9 19+8 27-3", ("subtract",), (-inf, 0.8),
        shapes=("n+n+n-n",),
    ),
    Stage(
        N_("A pair that cancels"),
        N_("Take a card from an equal card to make 0, and make 24 with the other two."),
        "3 8 5 5", "3*8 5-5 24+0", ("cancel",), (0.3, inf),
    ),
    Stage(
        N_("A spare 1"),
        N_("Multiplying by 1 changes nothing, so a 1 can wait until the end."),
        "7 3 6 1", "7-3 4*6 24*1", ("spare-one",), (-inf, 1),
    ),
    Stage(
        N_("Making 1"),
        N_("Two neighbours, such as 10 and 9, make a 1 that you can multiply by."),
        "4 6 10 9", "4*6 10-9 24*1", ("make-one",),
    ),
    Stage(
        N_("A factor pair"),
        N_("Keep a 2, 3, 4, 6 or 8, and make its partner from the other three."),
        "8 9 2 4", "9-2 7-4 3*8", ("factor-pair",), (-inf, 1.1),
        values=range(1, 11),
    ),
    Stage(
        N_("Two and two"),
        N_("Make a number from two cards and its partner from the other two, then multiply."),
        "1 5 9 5", "1+5 9-5 6*4", ("two-factors",), (-inf, 1.4),
    ),
    Stage(
        N_("Landing near"),
        N_("Multiply two cards to land near 24, then add or take away the other two."),
        "5 4 7 3", "5*4 20+7 27-3", ("adjust",), (0.8, 1.7),
        shapes=("n*n+n+n", "n*n+n-n", "n*n-n+n", "n*n-n-n"), first_step=range(14, 35),
    ),
    Stage(
        N_("Two parts"),
        N_("Make a number from each pair of cards, then add them or take one from the other."),
        "5 6 2 3", "5*6 2*3 30-6", ("two-terms",), (1, 1.9),
    ),
    Stage(
        N_("A common factor"),
        N_("Multiply each of two equal cards by another card, then add or take away."),
        "8 5 8 2", "8*5 8*2 40-16", ("common-factor",),
    ),
    Stage(
        N_("The long way round"),
        N_("Multiply to go past 24, then take away to come back."),
        "7 9 3 13", "7*9 3*13 63-39", ("adjust", "two-terms"), (1.8, 2.6),
        shapes=("n*n-n-n", "n*n-n*n", "n*n-n/n", "(n+n)*n-n", "(n-n)*n-n"),
    ),
    Stage(
        N_("Divide at the end"),
        N_("Use three cards to make a number in the 24 times table, then divide by the last card."),
        "9 7 3 2", "9+7 16*3 48/2", ("divide",), shapes=("(n*n+n)/n", "(n*n-n)/n"),
    ),
    Stage(
        N_("Fractions on the way"),
        N_("A step may give a fraction, and a later step makes it whole again."),
        "1 5 5 5", "1/5 5-(1/5) (24/5)*5", ("fraction",), rules=CLASSIC,
    ),
)  # fmt: skip


class Chapter(NamedTuple):
    """Stages that the map shows together, and that a learner can jump over."""

    title: str
    stages: tuple[Stage, ...]


CHAPTERS = (
    Chapter(N_("Two cards"), STAGES[:4]),
    Chapter(N_("Three cards"), STAGES[4:7]),
    Chapter(N_("The 24 game"), STAGES[7:13]),
    Chapter(N_("Factors and near misses"), STAGES[13:17]),
    Chapter(N_("The hardest hands"), STAGES[17:]),
)


def read_stage(number: object) -> Stage:
    """From a number, or from its digits."""
    numbers = {str(stage.number): stage for stage in STAGES}
    if type(number) not in (int, str) or str(number).strip() not in numbers:
        message = _("A stage is a whole number from 1 to {last}.")
        raise InputError(message.format(last=len(STAGES)))
    return numbers[str(number).strip()]


def stage_heading(stage: Stage) -> str:
    return _("Stage {number}: {title}").format(number=stage.number, title=_(stage.title))
