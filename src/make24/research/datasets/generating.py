"""From the options of `generate` to a dataset's rows."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import starmap
from pathlib import Path

from make24.engine.analysis.difficulty import check_rateable, read_levels
from make24.engine.dealing.dataset_sampler import Drawn, Sampler
from make24.engine.dealing.decks import every_hand, read_deck, without_unused
from make24.engine.dealing.filters import Exclusions, HandFilter
from make24.engine.model.batches import Mapper, chunked
from make24.engine.model.errors import InputError, quoted
from make24.engine.model.limits import MAX_CARDS_LISTED
from make24.engine.model.presets import preset_of
from make24.engine.model.randomness import fresh_seed
from make24.engine.model.rules import Rules
from make24.engine.notation.hands import read_number
from make24.engine.notation.prompts import default_prompt
from make24.engine.notation.puzzles import read_range
from make24.grading.columns.hand_lists import read_excluded
from make24.grading.tables.cells import Row
from make24.language import _, no_effect
from make24.research.datasets.held_out import USUAL_SIZE, HeldOut
from make24.research.datasets.layouts import EXTRAS, LAYOUTS, RowMaker
from make24.research.datasets.matching import Matcher
from make24.research.datasets.supply import Supply, take_evenly
from make24.research.datasets.traces import TRACES

SPLITS = ("train", "test")
_BATCH, _SEARCHED_BATCH = 5000, 200


@dataclass(frozen=True)
class DatasetOptions:
    """As they were typed. None leaves a choice to the preset, or to the default."""

    count: int
    rules: Rules
    seed: str | None = None
    cards: str | None = None
    values: str | None = None
    targets: str | None = None
    level: str | None = None
    impossible: str | None = None
    split: str | None = None
    test_share: str | None = None
    layout: str = LAYOUTS[0]
    prompt: str | None = None
    trace: str | None = None
    extras: tuple[str, ...] = ()
    no_think: bool = False


class Dataset:
    """Making one refuses options that do not fit together."""

    def __init__(self, options: DatasetOptions, say: Callable[[str], None]) -> None:
        self.seed = options.seed or str(fresh_seed())
        self.unmatched = 0  # solvable puzzles with no impossible one like them
        _check_choices(options)
        rules, choice, unused = without_unused(options.rules, read_deck(options.values or None))
        for warning in unused:
            say(warning)
        self._options = options = _for_its_layout(replace(options, rules=rules), say)
        deck = preset_of(rules).deck
        sizes = _read_sizes(options.cards or str(deck.hand_size))
        self._hands = [every_hand(rules, deck, size, choice.values) for size in sizes]
        self._targets = read_range(options.targets) if options.targets else deck.target_range
        self._impossible = round(options.count * _read_share(options.impossible or "0"))
        if self._impossible and rules.is_endless:
            raise InputError(
                "With powers, roots or factorials, no puzzle can be proved impossible."
            )
        levels = read_levels(options.level) if options.level else None
        if levels and self._impossible == options.count:
            say(no_effect("level", _("Only a hand with a solution has a level or a technique.")))
            levels = None
        self._wanted = HandFilter(self._impossible < options.count, levels)
        self._wanted.check(sizes[-1])
        extras = _read_extras(options.extras)
        check_rateable(sizes[-1] if extras else 0)
        _check_layout(options, self._targets)
        prompt = options.prompt or default_prompt(rules, some_impossible=bool(self._impossible))
        share, trace = _read_share(options.test_share or "0.1"), options.trace or TRACES[0]
        self.maker = RowMaker(
            options.layout, prompt, rules, share, self.seed, extras, trace, not options.no_think
        )

    def rows(self, left_out: Exclusions, say: Callable[[str], None]) -> Iterator[Row]:
        maker = self._maker_for(left_out)
        return starmap(maker.row, enumerate(self._puzzles(left_out, maker.held_out, map, say)))

    def batches(
        self, left_out: Exclusions, say: Callable[[str], None], run: Mapper = map
    ) -> Iterator[list[Row]]:
        maker = self._maker_for(left_out)
        numbered = enumerate(self._puzzles(left_out, maker.held_out, run, say))
        if maker.searches:
            return run(maker, chunked(numbered, _SEARCHED_BATCH))
        return map(maker, chunked(numbered, _BATCH))

    def _maker_for(self, left_out: Exclusions) -> RowMaker:
        """Only a trace passes through other puzzles."""
        if self._options.layout != "sft":
            return self.maker
        share = self.maker.test_share if self._options.split == "train" else Fraction(0)
        fewest = min(max(self._hands[0].size, 2), USUAL_SIZE)
        return replace(self.maker, held_out=HeldOut(share, fewest, left_out))

    def _puzzles(
        self, left_out: Exclusions, held_out: HeldOut, run: Mapper, say: Callable[[str], None]
    ) -> Iterator[Drawn]:
        options, share = self._options, self.maker.test_share

        def supplies(wanted: HandFilter) -> list[Supply]:
            common = self._targets, options.rules, self.seed, wanted, options.split, share
            samplers = (Sampler(hands, *common) for hands in self._hands)
            return [Supply(sampler, run, left_out, held_out) for sampler in samplers]

        if self._impossible in (0, options.count):
            yield from take_evenly(supplies(self._wanted), options.count, say)
        else:
            matcher = Matcher(supplies(self._wanted), supplies(HandFilter(False)), self.seed, say)
            yield from matcher.mixed(options.count - self._impossible, self._impossible)
            self.unmatched = matcher.unmatched


def _read_sizes(text: str) -> range:
    sizes = read_range(text)
    if sizes[0] < 1 or sizes[-1] > MAX_CARDS_LISTED:
        raise InputError(f"--cards must lie between 1 and {MAX_CARDS_LISTED}.")
    return sizes


def _read_extras(given: tuple[str, ...]) -> tuple[str, ...]:
    words = ",".join(given).lower().replace(",", " ").split()
    if unknown := [word for word in words if word not in EXTRAS]:
        raise InputError(f"{quoted(unknown[0])} is not one of {', '.join(EXTRAS)}.")
    return tuple(name for name in EXTRAS if name in words)


def _read_share(text: str) -> Fraction:
    share = Fraction(read_number(text.removesuffix("%")), 100 if text.endswith("%") else 1)
    if not 0 <= share <= 1:
        raise InputError(f"{quoted(text)} is not a share between 0 and 1.")
    return share


def _check_choices(options: DatasetOptions) -> None:
    layout, trace = options.layout, options.trace
    for name, value, choices in [
        ("layout", layout, LAYOUTS), ("trace", trace, TRACES), ("split", options.split, SPLITS),
    ]:  # fmt: skip
        if value is not None and value not in choices:
            raise InputError(f"--{name} must be one of {', '.join(choices)}.")


def _for_its_layout(options: DatasetOptions, say: Callable[[str], None]) -> DatasetOptions:
    """Without the options that its layout has no use for."""
    if options.prompt is not None and options.layout == "plain":
        say(no_effect("prompt", "Only the layouts trl, verl and sft have a prompt."))
        options = replace(options, prompt=None)
    if options.trace and options.layout != "sft":
        say(no_effect("trace", "Only the layout sft has a completion."))
        options = replace(options, trace=None)
    if options.no_think and options.layout != "sft":
        say(no_effect("no_think", "Only the layout sft has a completion."))
        options = replace(options, no_think=False)
    if options.test_share and not options.split and options.layout != "verl":
        say(no_effect("test_share", "It needs a split, or the layout verl."))
    return options


def _check_layout(options: DatasetOptions, targets: range) -> None:
    prompt, trace = options.prompt, options.trace
    if prompt is not None and "{numbers}" not in prompt:
        raise InputError("--prompt needs {numbers} in its text.")
    if prompt is not None and len(targets) > 1 and "{target}" not in prompt:
        raise InputError("The targets vary, so --prompt needs {target} in its text.")
    if trace in TRACES[1:] and not options.rules.is_basic:
        raise InputError("Under house rules or --in-order, only --trace direct is written.")


def exclusions(
    paths: Iterable[Path], encoding: str | None, say: Callable[[str], None]
) -> Exclusions:
    left_out = Exclusions()
    for puzzle, has_target in read_excluded(paths, encoding, say):
        left_out.add(puzzle, for_any_target=not has_target)
        if not has_target:  # some test sets give it as the last number
            left_out.add_with_target_last(puzzle.numbers)
    return left_out
