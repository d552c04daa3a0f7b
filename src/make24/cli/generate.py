from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

import click

from make24.analysis.difficulty import check_level
from make24.cli import options
from make24.cli.output import say
from make24.cli.progress import progress
from make24.dataset.generating import mixed, taken
from make24.dataset.layouts import LAYOUTS, RowMaker, default_prompt
from make24.dataset.urns import Urn
from make24.files.cells import Row
from make24.files.workers import chunked, hired
from make24.files.writing import write_table
from make24.model.decks import HandList
from make24.model.dice import fresh_seed
from make24.model.errors import InputError, quoted
from make24.model.limits import MAX_CARDS_LISTED
from make24.model.presets import preset_of
from make24.model.rules import Rules
from make24.notation.hands import read_number
from make24.notation.puzzles import read_range

_BATCH = 5000


@options.command
@options.output("A .jsonl, .csv or .parquet file.", required=True)
@click.option("--count", type=click.IntRange(1, 10**15), required=True, metavar="N")
@click.option("--cards", metavar="N|LOW-HIGH", help="Cards in a hand.  [default: the preset's]")
@click.option("--values", metavar="LOW-HIGH", help="[default: the preset's; classic: 1-13]")
@click.option("--targets", "--target", "-t", metavar="LOW-HIGH", help="[default: the preset's]")
@options.rules
@options.level
@click.option("--impossible", default="0", metavar="SHARE", help="Mix in impossible puzzles.")
@options.seed
@click.option("--split", type=click.Choice(["train", "test"]), help="[default: draw from both]")
@click.option("--test-share", default="0.1", metavar="SHARE", show_default=True)
@click.option("--layout", type=click.Choice(LAYOUTS), default="plain", show_default=True)
@click.option("--prompt", metavar="TEXT", help="For trl and verl, with {numbers} and {target}.")
@options.jobs
@options.scheduler
def generate(
    output: Path,
    count: int,
    cards: str | None,
    values: str | None,
    targets: str | None,
    rules: Rules,
    level: int | None,
    impossible: str,
    seed: str | None,
    split: str | None,
    test_share: str,
    layout: str,
    prompt: str | None,
    jobs: int,
    scheduler: str | None,
) -> None:
    """Write a dataset of different puzzles, each with a checked solution."""
    deck, seed = preset_of(rules).deck, seed or str(fresh_seed())
    sizes = read_range(cards or str(deck.hand_size))
    if sizes[0] < 1 or sizes[-1] > MAX_CARDS_LISTED:
        raise InputError(f"--cards must lie between 1 and {MAX_CARDS_LISTED}.")
    if level:
        check_level(level, sizes[-1])
    if prompt is not None and (layout == "plain" or "{numbers}" not in prompt):
        raise InputError("--prompt needs {numbers} in its text, and --layout trl or verl.")
    goals = read_range(targets) if targets else deck.target_range
    hands = [
        HandList(deck, size, read_range(values) if values else None, rules.in_order)
        for size in sizes
    ]
    share, unsolvable = _share(test_share), round(count * _share(impossible))
    if unsolvable and rules.is_endless:
        raise InputError("With powers, roots or factorials, no puzzle can be proved impossible.")
    prompt = prompt or default_prompt(rules, some_impossible=bool(unsolvable))
    maker = RowMaker(layout, prompt, rules, share)

    def urns(solvable: bool) -> list[Urn]:
        return [Urn(each, goals, rules, seed, solvable, level, split, share) for each in hands]

    with hired(jobs, scheduler) as workers, progress("puzzles", count) as advance:
        with_solution = taken(urns(True), count - unsolvable, workers)
        puzzles = mixed(
            with_solution, taken(urns(False), unsolvable, workers), count, unsolvable, seed
        )

        def rows() -> Iterator[Row]:
            for index, puzzle in enumerate(puzzles):
                advance(1)
                yield maker.row(puzzle, index)

        write_table(output, maker.columns(), chunked(rows(), _BATCH))
    say(f"Wrote {count:,} puzzles to {output}, with --seed {seed}.")


def _share(text: str) -> Fraction:
    share = Fraction(read_number(text.removesuffix("%")), 100 if text.endswith("%") else 1)
    if not 0 <= share <= 1:
        raise InputError(f"{quoted(text)} is not a share between 0 and 1.")
    return share
