"""Choosing the hands for each version of a sheet."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, product
from typing import NamedTuple

from make24.engine import search
from make24.engine.analysis.beginners import adding_suffices
from make24.engine.analysis.difficulty import level_and_seconds
from make24.engine.analysis.techniques import cards_of
from make24.engine.analysis.times_tables import within_the_tables
from make24.engine.dealing.decks import PRESET_DECK
from make24.engine.dealing.filters import SOLVABLE, Exclusions, HandFilter
from make24.engine.dealing.sheet_sampler import candidates
from make24.engine.model.errors import InputError
from make24.engine.model.expression import Expression
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.randomness import SeededRandom
from make24.language import _
from make24.play.player.guided import worked_example
from make24.teaching.paper.options import SheetOptions

# Work that fills no gap, before other levels stand in. Trying a hand counts 1, and rating it more.
_PATIENCE, _RATING_WORK = 10_000, 30
_MOST_IN_VAIN = 100_000
_EXAMPLES_TRIED, _EXAMPLES_RATED = 2000, 12
_SPARE_TARGETS = 30
_RANKED_FOR_EACH = 5  # hands for each question, so that three tiers lie well apart

_FitTest = Callable[[Puzzle], bool]


class Problem(NamedTuple):
    puzzle: Puzzle
    level: int = 0  # if it has been rated, and has a solution
    seconds: float = 0


def rate_problem(puzzle: Puzzle, budget: search.Budget) -> Problem:
    found = level_and_seconds(puzzle, budget)
    return Problem(puzzle, *found) if found else Problem(puzzle)


def without_repeats(puzzles: Iterable[Puzzle], is_one_hand: bool) -> Exclusions:
    """On a sheet, the same cards are a repeat whatever their target, unless all have those."""
    taken = Exclusions()
    for puzzle in puzzles:
        taken.add(puzzle, for_any_target=not is_one_hand)
    return taken


def deal_versions(
    options: SheetOptions, taken: Exclusions, budget: search.Budget, say: Callable[[str], None]
) -> list[list[Problem]]:
    """Each rises through the levels. No hand is in two of them, if there are enough."""
    count = options.size - options.decoys
    if count < 1:
        raise InputError(_("At least one hand must have a solution."))
    if options.has_auto_tiers:
        return _ranked_tiers(options, count, taken, budget, say)
    if options.tiers:
        return [_tier(options, levels, count, taken, budget, say) for levels in options.tiers]
    return _parallel(options, count, _fit_test(options, budget), taken, budget, say)


def _fit_test(options: SheetOptions, budget: search.Budget) -> _FitTest:
    return lambda puzzle: not options.times_tables or bool(within_the_tables(puzzle, budget))


def _fit_test_for_tiers(options: SheetOptions, wanted: int, budget: search.Budget) -> _FitTest:
    """The easiest hands need only adding, and would give no practice in the times tables."""
    fits = _fit_test(options, budget)
    if not (options.times_tables and set(options.rules.operators) & set("*/")):
        return fits

    def multiplies(puzzle: Puzzle) -> bool:
        return _needs_multiplying(puzzle, budget) and fits(puzzle)

    # Earlier sheets' hands count too, so a class that has had them all meets them again.
    found = _suited(options, multiplies, Exclusions(), _PATIENCE, budget)
    return multiplies if len(list(islice(found, wanted))) == wanted else fits


def _needs_multiplying(puzzle: Puzzle, budget: search.Budget) -> bool:
    """Or dividing."""
    adding = "".join(sign for sign in puzzle.rules.operators if sign in "+-")
    return not adding or not search.is_solvable(
        replace(puzzle, rules=replace(puzzle.rules, operators=adding)), budget
    )


def _suited(
    options: SheetOptions, fits: _FitTest, taken: Exclusions, tries: int, budget: search.Budget
) -> Iterator[Problem]:
    wanted = HandFilter(required=options.required)
    tried = islice(candidates(options.source, wanted, options.seed, taken, budget), tries)
    rated = (rate_problem(puzzle, budget) for puzzle in tried if puzzle and fits(puzzle))
    return (problem for problem in rated if problem.level in options.levels)


def _parallel(
    options: SheetOptions, count: int, fits: _FitTest, taken: Exclusions, budget: search.Budget,
    say: Callable[[str], None],
) -> list[list[Problem]]:  # fmt: skip
    pool = sorted(_pool(options, count, fits, taken, budget), key=lambda problem: problem.seconds)
    _check_enough(len(pool), count, options.versions, say)
    # Neighbours in difficulty share a question number, and the easiest goes to each in turn.
    rng, columns = SeededRandom(f"{options.seed} sharing"), []
    for place in range(count):
        alike = pool[place * len(pool) // count : (place + 1) * len(pool) // count]
        column = [alike[(place + turn) % len(alike)] for turn in range(len(alike))]
        while len(column) < options.versions:
            column += rng.shuffled(alike)
        columns.append(column)
    return [[column[version] for column in columns] for version in range(options.versions)]


def _check_enough(found: int, count: int, versions: int, say: Callable[[str], None]) -> None:
    if found < count:
        raise too_few(count, found)
    if found < count * versions:
        message = _("Only {count} hands fit these choices, so some are in several versions.")
        say(message.format(count=found))


def _ranked_tiers(
    options: SheetOptions, count: int, taken: Exclusions, budget: search.Budget,
    say: Callable[[str], None],
) -> list[list[Problem]]:  # fmt: skip
    """The easiest hands that fit, the middling and the hardest, as a child would find them."""

    def rank(problem: Problem) -> tuple[object, ...]:
        puzzle = problem.puzzle
        return not adding_suffices(puzzle, budget), problem.seconds, sum(puzzle.numbers)

    fits = _fit_test_for_tiers(options, count * options.versions, budget)
    suited = _suited(options, fits, taken, _MOST_IN_VAIN, budget)
    pool = sorted(islice(suited, count * _RANKED_FOR_EACH), key=rank)
    _check_enough(len(pool), count, options.versions, say)
    spare = len(pool) - count
    return [pool[start : start + count] for start in (0, spare // 2, spare)]


def _tier(
    options: SheetOptions,
    levels: range,
    count: int,
    taken: Exclusions,
    budget: search.Budget,
    say: Callable[[str], None],
) -> list[Problem]:
    own = replace(options, tiers=(), levels=levels, versions=1)
    sharing = sum(not set(levels).isdisjoint(other) for other in options.tiers)
    fits = _fit_test_for_tiers(own, count * sharing, budget)
    [version] = _parallel(own, count, fits, taken, budget, say)
    for problem in version:
        taken.add(problem.puzzle, for_any_target=not options.source.is_one_hand)
    return version


def _pool(
    options: SheetOptions, count: int, fits: _FitTest, taken: Exclusions, budget: search.Budget
) -> list[Problem]:
    levels, total = options.levels, count * options.versions
    wanted = HandFilter(required=options.required)
    places = [levels[place * len(levels) // count] for place in range(count)]
    gaps = {level: places.count(level) * options.versions for level in levels}
    chosen: list[Problem] = []
    spare: list[Problem] = []
    in_vain = 0
    for puzzle in candidates(options.source, wanted, options.seed, taken, budget):
        in_vain += _RATING_WORK if puzzle else 1
        problem = rate_problem(puzzle, budget) if puzzle and fits(puzzle) else None
        if problem and gaps.get(problem.level):
            gaps[problem.level] -= 1
            chosen.append(problem)
            in_vain = 0
        elif problem and problem.level in levels:
            spare.append(problem)
        enough = len(chosen) + len(spare) >= total
        if len(chosen) == total or in_vain > (_PATIENCE if enough else _MOST_IN_VAIN + total * 300):
            break
    return (chosen + spare)[:total]


def too_few(wanted: int, count: int) -> InputError:
    message = _("That takes {wanted} different hands, and only {count} fit these choices.")
    return InputError(message.format(wanted=wanted, count=count))


def with_decoys(
    options: SheetOptions, versions: list[list[Problem]], taken: Exclusions, budget: search.Budget
) -> list[list[Problem]]:
    """Each version gets hands with no solution, in places of its own, until it has enough."""
    count = options.decoys - sum(not problem.level for problem in versions[0])
    if count <= 0:
        return versions
    for problem in chain.from_iterable(versions):
        taken.add(problem.puzzle, for_any_target=not options.source.is_one_hand)
    alike = replace(options.source, cards=len(versions[0][0].puzzle.numbers), stage=None)
    tried = candidates(alike, HandFilter(solvable=False), options.seed, taken, budget)
    decoys = list(islice(filter(None, islice(tried, _MOST_IN_VAIN)), count * len(versions)))
    if len(decoys) < count:
        message = _("Only {count} hands with no solution fit these choices.")
        raise InputError(message.format(count=len(decoys)))
    rng, mixed = SeededRandom(f"{options.seed} places"), [list(version) for version in versions]
    for turn in range(count * len(versions)):
        version = mixed[turn // count]
        version.insert(rng.below(len(version) + 1), Problem(decoys[turn % len(decoys)]))
    return mixed


def example(
    options: SheetOptions, puzzles: list[Puzzle], budget: search.Budget
) -> tuple[Puzzle, Expression] | None:
    """An easy puzzle like those on the sheet, which gives none of them away."""
    source, model, targets = options.source, puzzles[0], {puzzle.target for puzzle in puzzles}
    if source.stage:
        return worked_example(source.stage)
    choice = PRESET_DECK if source.choice.kind else source.choice
    alike = replace(source, cards=len(model.numbers), choice=choice)
    taken = without_repeats(puzzles, alike.is_one_hand)
    # Where every such puzzle is on the sheet, the example makes some other number.
    near = range(low := int(min(targets)) + 1, low + len(targets) + _SPARE_TARGETS)
    attempts = [replace(alike, target=None, targets=goals) for goals in (near, range(1, 100))]
    if len(targets) == 1:
        attempts.insert(0, replace(alike, target=model.target, targets=None))
    elif source.targets:
        attempts.insert(0, alike)
    solve = within_the_tables if options.times_tables else search.find
    filters = dict.fromkeys([HandFilter(required=options.required), SOLVABLE])

    # The sheet may use every target of a chosen range, and the example must stay within it.
    may_share_a_target = len(targets) == 1 or (source.targets and not alike.is_one_hand)

    def tells(puzzle: Puzzle, solution: Expression) -> bool:
        used = Counter(card.value for card in cards_of(solution))
        same = [other for other in puzzles if other.target == puzzle.target]
        return any(not may_share_a_target or used <= Counter(other.numbers) for other in same)

    for wanted, attempt in product(filters, attempts):
        tried = filter(
            None, islice(candidates(attempt, wanted, "example", taken, budget), _EXAMPLES_TRIED)
        )
        solved = ((puzzle, solve(puzzle, budget)) for puzzle in tried)
        fair = ((puzzle, tree) for puzzle, tree in solved if tree and not tells(puzzle, tree))
        if some := list(islice(fair, _EXAMPLES_RATED)):
            return min(some, key=lambda pair: rate_problem(pair[0], budget).seconds)
    return None
