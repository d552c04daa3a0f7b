"""What `grade` tells a person."""

import click
from rich.cells import cell_len, set_cell_size

from make24.engine.model.errors import printable_text
from make24.engine.model.presets import preset_of
from make24.grading.columns.answer_files import AnswerFiles
from make24.grading.columns.rows import Defaults
from make24.grading.reasons import reason_text
from make24.grading.replies.verdicts import BAD_ROW, ERROR
from make24.grading.totals import GradeReport, Totals
from make24.language import _, enumerated, sentences


def columns_note(files: AnswerFiles, defaults: Defaults) -> str:
    roles = files.roles

    def named(*columns: str | None) -> str:
        return enumerated(f'"{printable_text(name)}"' for name in columns if name)

    target = preset_of(defaults.rules).target if defaults.target is None else defaults.target
    read = _("The cards were read from {hand}, and the answers from {answer}.")
    if not roles.hand:
        read = _("The rules supply the cards, and the answers were read from {answer}.")
    aim = (
        _("The target is in {name}.")
        if roles.settings[0]
        else _("No column gives a target, so it is {target}.")
    )
    if (roles.pattern and "target" in roles.pattern.groupindex) or files.has_own_targets():
        aim = _("The target was read with the cards.")
    return sentences(
        read.format(hand=named(*roles.hand), answer=named(roles.answer)),
        aim.format(name=named(roles.settings[0]), target=target),
    )


def print_totals(report: GradeReport) -> None:
    print_headline(report, score_text(report))
    groups = padded_groups(report)
    if groups:
        click.echo()
    for name, totals in groups:
        click.echo(f"{name}  {score_text(totals)}  {faults_text(totals)}".rstrip())


def print_headline(report: GradeReport, *lines: str) -> None:
    """The score, what it leaves out, and the count of each reason."""
    doubt = report["doubt"] and sentences(_("This score may be wrong."), report["doubt"])
    for line in filter(None, [*lines, _left_out(report), doubt]):
        click.echo(line)
    for reason, count in report["reasons"].items():
        if reason not in (BAD_ROW, ERROR):
            click.echo(f"  {set_cell_size(reason_text(reason), 20)}{count:>8}")


def score_text(totals: Totals) -> str:
    share = f"{totals['correct'] / totals['total']:.1%}" if totals["total"] else "–"
    return _("{correct} of {total} correct ({share})").format(share=share, **totals)


def faults_text(totals: Totals) -> str:
    faults = [f"{reason_text(r)} {n}" for r, n in totals["reasons"].items() if r != "correct"]
    cut = totals.get("truncated")
    return enumerated([*faults, _("cut off {count}").format(count=cut)] if cut else faults)


def _left_out(totals: Totals) -> str:
    counts = {reason: totals["reasons"].get(reason) for reason in (BAD_ROW, ERROR)}
    apart = enumerated(f"{reason_text(reason)} {n}" for reason, n in counts.items() if n)
    cut = _("Cut off at a length limit, and in the total: {count}.")
    return sentences(
        apart and _("Not in the total: {counts}.").format(counts=apart),
        cut.format(count=totals["truncated"]) if totals.get("truncated") else "",
    )


def padded_groups(report: GradeReport) -> list[tuple[str, Totals]]:
    """With names of one width."""
    groups = [(group_name(name), totals) for name, totals in report.get("by", {}).items()]
    width = max((cell_len(name) for name, _totals in groups), default=0)
    return [(set_cell_size(name, width), totals) for name, totals in groups]


def group_name(name: str) -> str:
    return printable_text(name) or "–"
