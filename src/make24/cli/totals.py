"""What `grade` tells a person."""

import click
from rich.cells import cell_len, set_cell_size

from make24.engine.model.errors import printable_text
from make24.engine.model.presets import preset_of
from make24.grading.columns.roles import Roles
from make24.grading.columns.rows import Defaults
from make24.grading.reasons import reason_text
from make24.grading.totals import GradeReport, Totals
from make24.language import _, enumerated, sentences


def columns_note(roles: Roles, defaults: Defaults) -> str:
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
    if roles.pattern and "target" in roles.pattern.groupindex:
        aim = _("The target was read with the cards.")
    return sentences(
        read.format(hand=named(*roles.hand), answer=named(roles.answer)),
        aim.format(name=named(roles.settings[0]), target=target),
    )


def print_totals(report: GradeReport, with_estimates: bool) -> None:
    def accuracy(totals: Totals) -> str:
        share = f"{totals['correct'] / totals['total']:.1%}" if totals["total"] else "–"
        return _("{correct} of {total} correct ({share})").format(share=share, **totals)

    def estimates(totals: Totals) -> list[str]:
        if not (with_estimates and "interval" in totals):
            return []
        low, high = (f"{end:.1%}" for end in totals["interval"])
        passes = [
            "pass@{} {:.1%} ({:.1%}–{:.1%})".format(k, share, *totals["pass_at_interval"][k])
            for k, share in totals.get("pass_at", {}).items()
        ]
        return [_("95% interval {low} to {high}").format(low=low, high=high), *passes]

    click.echo(accuracy(report))
    if doubt := report["doubt"]:
        click.echo(sentences(_("This score may be wrong."), doubt))
    for reason, count in report["reasons"].items():
        click.echo(f"  {set_cell_size(reason_text(reason), 20)}{count:>8}")
    # An estimate that pools several models describes none of them.
    for line in estimates(report) if len(report.get("by", ())) < 2 else ():
        click.echo(line)
    groups = [
        (printable_text(name) or "–", totals) for name, totals in report.get("by", {}).items()
    ]
    width = max((cell_len(name) for name, _totals in groups), default=0)
    if groups:
        click.echo()
    for name, totals in groups:
        faults = enumerated(
            f"{reason_text(r)} {n}" for r, n in totals["reasons"].items() if r != "correct"
        )
        cells = [set_cell_size(name, width), accuracy(totals), *estimates(totals), faults]
        click.echo("  ".join(cells).rstrip())
