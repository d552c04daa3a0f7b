from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

import click

from make24.analysis.difficulty import check_level, check_rateable
from make24.cli import options
from make24.cli.output import say
from make24.cli.progress import progress
from make24.dataset.generating import Supply, taken
from make24.dataset.layouts import EXTRAS, LAYOUTS, RowMaker, default_prompt
from make24.dataset.matching import Matcher
from make24.dataset.traces import TRACES
from make24.dataset.urns import Urn
from make24.files.cells import Row
from make24.files.puzzles import excluded
from make24.files.workers import Workers, chunked, hired
from make24.files.writing import format_of, write_table
from make24.model.decks import HandList
from make24.model.dice import fresh_seed
from make24.model.errors import InputError, quoted
from make24.model.limits import MAX_CARDS_LISTED
from make24.model.presets import preset_of
from make24.model.rules import Rules
from make24.notation.hands import read_number
from make24.notation.puzzles import read_range

_BATCH, _SEARCHED_BATCH = 5000, 200


@options.command
@options.output("A .jsonl, .csv or .parquet file.", required=True)
@click.option("--count", type=click.IntRange(1, 10**15), required=True, metavar="N")
@click.option("--cards", metavar="N|LOW-HIGH", help="Cards in a hand.  [default: the preset's]")
@click.option("--values", metavar="LOW-HIGH", help="[default: the preset's; classic: 1-13]")
@click.option("--targets", "--target", "-t", metavar="LOW-HIGH", help="[default: the preset's]")
@options.rules
@click.option("--level", metavar="1-5", help="One level, or a range of them.")
@options.exclude()
@options.encoding
@click.option("--impossible", default="0", metavar="SHARE", help="Mix in impossible puzzles.")
@options.seed
@click.option("--split", type=click.Choice(["train", "test"]), help="[default: draw from both]")
@click.option("--test-share", default="0.1", metavar="SHARE", show_default=True)
@click.option("--layout", type=click.Choice(LAYOUTS), default="plain", show_default=True)
@click.option("--prompt", metavar="TEXT", help="With {numbers} and {target}.")
@click.option("--trace", type=click.Choice(TRACES), help="For sft.  [default: direct]")
@click.option("--with", "extras", metavar="level,ideas", multiple=True, help="More columns.")
@options.jobs
@options.scheduler
def generate(
    output: Path,
    count: int,
    cards: str | None,
    values: str | None,
    targets: str | None,
    rules: Rules,
    level: str | None,
    exclude: tuple[Path, ...],
    encoding: str | None,
    impossible: str,
    seed: str | None,
    split: str | None,
    test_share: str,
    layout: str,
    prompt: str | None,
    trace: str | None,
    extras: tuple[str, ...],
    jobs: int,
    scheduler: str | None,
) -> None:
    """Write a dataset of different puzzles, each with a checked solution."""
    deck, seed = preset_of(rules).deck, seed or str(fresh_seed())
    sizes = read_range(cards or str(deck.hand_size))
    if sizes[0] < 1 or sizes[-1] > MAX_CARDS_LISTED:
        raise InputError(f"--cards must lie between 1 and {MAX_CARDS_LISTED}.")
    levels, columns = read_range(level) if level else None, _extras(extras)
    for each in (levels[0], levels[-1]) if levels else ():
        check_level(each, sizes[-1])
    check_rateable(sizes[-1] if columns else 0)
    goals = read_range(targets) if targets else deck.target_range
    _check_wording(layout, prompt, trace, goals, rules)
    hands = [
        HandList(deck, size, read_range(values) if values else None, rules.in_order)
        for size in sizes
    ]
    share, unsolvable = _share(test_share), round(count * _share(impossible))
    if unsolvable and rules.is_endless:
        raise InputError("With powers, roots or factorials, no puzzle can be proved impossible.")
    prompt = prompt or default_prompt(rules, some_impossible=bool(unsolvable))
    maker = RowMaker(layout, prompt, rules, share, seed, columns, trace or TRACES[0])
    is_flat = format_of(output) in ("csv", "tsv", "xlsx")
    banned = {
        (tuple(sorted(puzzle.numbers)), puzzle.target if has_target else None)
        for puzzle, has_target in excluded(exclude, encoding, say)
    }
    with hired(jobs, scheduler) as workers, progress("puzzles", count) as advance:

        def supplies(solvable: bool) -> list[Supply]:
            urns = (Urn(each, goals, rules, seed, solvable, levels, split, share) for each in hands)
            return [Supply(urn, workers, banned) for urn in urns]

        matcher = Matcher(supplies(True), supplies(False), seed)
        if 0 < unsolvable < count:
            puzzles = matcher.mixed(count - unsolvable, unsolvable)
        else:
            puzzles = taken(supplies(not unsolvable), count)

        def batches() -> Iterator[list[Row]]:
            makers, size = (workers, _SEARCHED_BATCH) if maker.searches else (Workers(), _BATCH)
            for batch in makers.map(maker, chunked(enumerate(puzzles), size)):
                advance(len(batch))
                yield batch

        write_table(output, maker.columns(), batches())
    if exclude:
        say(f"{len(banned):,} different puzzles were excluded.")
    if matcher.unmatched:
        say(
            f"Warning: {matcher.unmatched:,} solvable puzzles have no impossible match, "
            "so a target or a sum may give the label away."
        )
    if is_flat and layout != "plain":
        say(
            "Warning: this format holds chat messages as text, so a trainer will load the prompt "
            "as a string. Write .jsonl or .parquet."
        )
    say(f"Wrote {count:,} puzzles to {output}, with --seed {seed}.")


def _extras(given: tuple[str, ...]) -> tuple[str, ...]:
    words = ",".join(given).lower().replace(",", " ").split()
    if unknown := [word for word in words if word not in EXTRAS]:
        raise InputError(f"{quoted(unknown[0])} is not one of {', '.join(EXTRAS)}.")
    return tuple(name for name in EXTRAS if name in words)


def _check_wording(
    layout: str, prompt: str | None, trace: str | None, goals: range, rules: Rules
) -> None:
    if prompt is not None and (layout == "plain" or "{numbers}" not in prompt):
        raise InputError("--prompt needs {numbers} in its text, and --layout trl, verl or sft.")
    if prompt is not None and len(goals) > 1 and "{target}" not in prompt:
        raise InputError("The targets vary, so --prompt needs {target} in its text.")
    if trace and layout != "sft":
        raise InputError("--trace needs --layout sft.")
    if trace in TRACES[1:] and not rules.is_basic:
        raise InputError("Under house rules or --in-order, only --trace direct is written.")


def _share(text: str) -> Fraction:
    share = Fraction(read_number(text.removesuffix("%")), 100 if text.endswith("%") else 1)
    if not 0 <= share <= 1:
        raise InputError(f"{quoted(text)} is not a share between 0 and 1.")
    return share
