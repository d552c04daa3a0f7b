from pathlib import Path

import click

from make24.cli import options
from make24.cli.output import say
from make24.cli.parsing import for_everyone
from make24.extras import require
from make24.language import _
from make24.web.site.building import LIBRARIES, site_files
from make24.web.site.publishing import publish


@options.command
@for_everyone(
    "--output", "-o", type=click.Path(file_okay=False, path_type=Path), required=True,
    metavar="FOLDER", help="Where to write it.",
)  # fmt: skip
def site(output: Path) -> None:
    """Write the whole page as static files, for any web host. This needs npm."""
    require("web", *LIBRARIES)
    publish(site_files(), output)
    say(_("Wrote the site to {path}. Any web host can serve that folder.").format(path=output))
