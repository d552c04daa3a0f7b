from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from make24.cli import options
from make24.cli.output import say
from make24.cli.parsing import for_everyone, for_researchers
from make24.cli.progress_bar import progress
from make24.cli.workers import worker_pool
from make24.grading.tables.cells import Row
from make24.grading.tables.writing import format_of, write_table
from make24.language import _
from make24.research.datasets.generating import SPLITS, Dataset, DatasetOptions, exclusions
from make24.research.datasets.layouts import LAYOUTS
from make24.research.datasets.traces import TRACES


@options.command
@options.output("A .jsonl, .csv or .parquet file.", required=True)
@for_everyone("--count", type=options.count(10**15), required=True, metavar="N", help="Puzzles.")
@for_everyone("--cards", metavar="N|LOW-HIGH", help="Cards in a hand.  [default: the rules']")
@for_everyone("--values", metavar="LOW-HIGH", help="The cards' range.  [default: the rules']")
@for_everyone("--targets", "--target", "-t", metavar="LOW-HIGH", help="[default: the rules']")
@for_everyone("--level", metavar="1-5", help="One level, or a range of them.")
@options.seed
@options.rules
@options.exclude(for_researchers)
@options.encoding(for_researchers)
@for_researchers("--impossible", metavar="SHARE", help="Mix in impossible puzzles, such as 0.2.")
@for_researchers("--split", type=click.Choice(SPLITS), help="[default: draw from both]")
@for_researchers("--test-share", metavar="SHARE", help="The test split's share.  [default: 0.1]")
@for_researchers("--layout", type=click.Choice(LAYOUTS), default="plain", help="The columns.")
@for_researchers("--prompt", metavar="TEXT", help="Your own, with {numbers} and {target} in it.")
@for_researchers("--trace", type=click.Choice(TRACES), help="The work for sft.  [default: direct]")
@for_researchers("--with", "extras", metavar="level,ideas", multiple=True, help="More columns.")
@for_researchers("--no-think", is_flag=True, help="Write the work with no <think> tags.")
@options.workers
def generate(
    output: Path,
    exclude: tuple[Path, ...],
    encoding: str | None,
    jobs: int,
    scheduler: str | None,
    **given: Any,
) -> None:
    """Write a dataset of different puzzles, each with a checked solution."""
    chosen = DatasetOptions(**given)
    dataset = Dataset(chosen, say)
    options.warn_of_unused_encoding(encoding, *exclude)
    is_flat = format_of(output) in ("csv", "tsv", "xlsx")
    left_out = exclusions(exclude, encoding, say)
    with worker_pool(jobs, scheduler) as workers, progress("puzzles", chosen.count) as advance:

        def batches() -> Iterator[list[Row]]:
            for batch in dataset.batches(left_out, say, workers.map):
                advance(len(batch))
                yield batch

        example = dataset.maker.example()
        write_table(output, list(example), batches(), example=example)
    if exclude:
        say(f"{len(left_out):,} different puzzles were excluded.")
    if dataset.unmatched:
        say(
            f"Warning: {dataset.unmatched:,} solvable puzzles have no impossible match, "
            "so a target or a sum may give the label away."
        )
    if is_flat and chosen.layout != "plain":
        say(
            "Warning: this format holds chat messages as text, so a trainer will load the prompt "
            "as a string. Write .jsonl or .parquet."
        )
    message = _("Wrote {count:,} puzzles to {path}, with --seed {seed}.")
    say(message.format(count=chosen.count, path=output, seed=dataset.seed))
