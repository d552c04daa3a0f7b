from pathlib import Path

import click

from make24.cli import options
from make24.cli.output import say
from make24.files.extras import require
from make24.site.building import LIBRARIES, site_files
from make24.site.publishing import publish


@options.command
@click.option(
    "--output", "-o", type=click.Path(file_okay=False, path_type=Path), required=True,
    metavar="FOLDER", help="Where to write it.",
)  # fmt: skip
def site(output: Path) -> None:
    """Write the whole page as static files, for any web host. This needs npm."""
    require("web", *LIBRARIES)
    publish(site_files(), output)
    say(f"Wrote the site to {output}. Any web host can serve that folder.")
