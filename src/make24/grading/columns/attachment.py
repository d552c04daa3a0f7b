"""The question list that a worksheet's PDF carries."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from make24.engine.model.errors import InputError, as_damage, quoted
from make24.extras import require
from make24.language import _

NAME = "make24-questions.csv"

_MOST_BYTES = 4 << 20


@contextmanager
def attached_list(pdf: Path) -> Iterator[Path]:
    require("pdf", "pypdf")
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        contents = PdfReader(pdf).attachments.get(NAME)
    except Exception:  # pypdf has no one error for a damaged file
        raise InputError(
            _("{name} cannot be read as a PDF. Download it again.").format(name=quoted(pdf.name))
        ) from None
    if not contents or len(contents[0]) > _MOST_BYTES:
        message = _(
            "{name} carries no question list. Use the PDF as make24 wrote it, or list its hands "
            "in a text file."
        )
        raise InputError(message.format(name=quoted(pdf.name)))
    with TemporaryDirectory() as folder:
        path = Path(folder, NAME)
        path.write_bytes(contents[0])
        yield path


def title_and_steps(pdf: Path) -> tuple[str, bool]:
    """For a PDF whose list has been read: its title, and whether it has boxes for steps."""
    from pypdf import PdfReader

    with as_damage(pdf.name):
        reader = PdfReader(pdf)
        about = reader.metadata
        style = about and about.get("/Keywords")
        # A sheet with no keywords has only the command in its last page's footer to tell.
        words = str(style or reader.pages[-1].extract_text())
        return str((about and about.title) or ""), "answerssteps" in "".join(words.split())
