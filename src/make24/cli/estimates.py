"""What `grade` tells a researcher: each accuracy with its interval, and the differences."""

from math import floor

import click

from make24.cli.totals import faults_text, group_name, padded_groups, print_headline, score_text
from make24.grading.totals import Totals
from make24.language import _, sentences
from make24.research.evaluation.streaming import EvaluationReport
from make24.research.evaluation.summary import Difference

_BAR = 30  # characters from 0 to 100%


def print_estimates(report: EvaluationReport, *, is_one_run: bool) -> None:
    groups = padded_groups(report)
    # An estimate that pools several models describes none of them.
    if is_one_run or len(groups) < 2:
        print_headline(report, _score(report), _accuracy(report), *_passes(report))
    else:
        print_headline(report, _count(report))
    if groups:
        click.echo("\n" + _("Accuracy from 0 to 100%, with its 95% interval:"))
    for name, totals in groups:
        click.echo(f"{name}  {_bar(totals)}")
        details = [_score(totals), *_passes(totals), faults_text(totals)]
        click.echo(f"    {'  '.join(details)}".rstrip())
    if differences := report.get("differences"):
        click.echo("\n" + _("Paired differences, in percentage points:"))
        for each in differences:
            click.echo(_difference(each))


def _count(totals: Totals) -> str:
    return _("{correct} of {total} correct").format(**totals)


def _score(totals: Totals) -> str:
    """With more samples of some puzzles than of others, their share is not the accuracy."""
    is_even = totals["total"] and _percent(totals["accuracy"]) == _percent(
        totals["correct"] / totals["total"]
    )
    return score_text(totals) if is_even else _count(totals)


def _percent(share: float | None) -> str:
    return f"{share or 0:.1%}"


def _accuracy(totals: Totals) -> str:
    if not totals["total"]:
        return ""
    low, high = map(_percent, totals["interval"])
    message = _("Accuracy {share}, 95% interval {low} to {high}.")
    return sentences(
        message.format(share=_percent(totals["accuracy"]), low=low, high=high),
        _("Puzzles: {count}, each with the same weight.").format(count=totals["puzzles"]),
    )


def _passes(totals: Totals) -> list[str]:
    return [
        "pass@{} {:.1%} ({:.1%}–{:.1%})".format(k, share, *totals["pass_at_interval"][k])
        for k, share in totals.get("pass_at", {}).items()
    ]


def _bar(totals: Totals) -> str:
    """Solid up to the interval, shaded within it, and with a line at the accuracy."""
    if (accuracy := totals["accuracy"]) is None:
        return f"{'':{_BAR + 2}}      –"
    low, high = totals["interval"]
    start, mark, end = (min(floor(share * _BAR), _BAR - 1) for share in (low, accuracy, high))
    bar = "█" * start + "░" * (mark - start) + "┃" + "░" * (end - mark)
    return f"[{bar:{_BAR}}] {_percent(accuracy):>6} ({_percent(low)}–{_percent(high)})"


def _difference(each: Difference) -> str:
    gap, low, high = (f"{100 * share:+.1f}" for share in (each["difference"], *each["interval"]))
    message = _("{a} − {b}: {gap}, 95% interval {low} to {high}. Shared puzzles: {count}.")
    names = {"a": group_name(each["a"]), "b": group_name(each["b"])}
    return message.format(**names, gap=gap, low=low, high=high, count=each["puzzles"])
