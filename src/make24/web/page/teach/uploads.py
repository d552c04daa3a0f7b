"""Files and pasted text that the page sends. None outlives its request."""

import base64
import binascii
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from make24.engine.model.errors import InputError, quoted
from make24.grading.tables.archives import unpacked_file
from make24.grading.tables.text import is_empty
from make24.language import _, control
from make24.teaching.reading.link_finding import has_hand_ins
from make24.teaching.reading.unpacking import (
    MOST_BYTES,
    MOST_WITH_MEDIA,
    is_media,
    too_large_to_search,
    unpack,
)
from make24.web.page.routes import MOST_MEGABYTES

_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".json", ".jsonl", ".zip")


@dataclass
class Upload:
    """A file with its `data` in Base64, or pasted `text`."""

    name: str = ""
    data: str = ""
    text: str = ""

    def __bool__(self) -> bool:
        return bool(self.name or self.data or self.text)

    @property
    def is_pdf(self) -> bool:
        return self.name.lower().endswith(".pdf")


@contextmanager
def uploaded_file(file: Upload, box: str) -> Iterator[Path]:
    """`box` names the control that it came from."""
    name = re.sub(r"[^\w .()-]", "_", file.name.strip()[-50:]) or "pasted.txt"
    data = _bytes_of(file)
    # Result links may come in a file of any kind.
    text, _unread, is_whole = unpack(data if box == "answers" else b"")
    has_links = has_hand_ins(text)
    if not is_whole and (has_links or not name.lower().endswith(".xlsx")):
        raise InputError(too_large_to_search(name))
    if not has_links:
        _check_kind(name, box)
    if is_empty(data):
        message = _("{name} is empty. Save or download it again, and choose it under {control}.")
        raise InputError(message.format(name=quoted(name), control=control(box)))
    with TemporaryDirectory(prefix="make24-") as folder:
        path = Path(folder, name)
        path.write_bytes(data)
        _check_unpacked_size(path, is_searched=has_links)
        if has_links:
            yield path
            return
        with unpacked_file(path) as inside:
            _check_kind(inside.name, box)
            _check_unpacked_size(inside)
            yield inside


def _bytes_of(file: Upload) -> bytes:
    try:
        data = base64.b64decode(file.data)
    except (binascii.Error, ValueError):
        raise InputError(_("That file could not be opened. Choose it again.")) from None
    data = data or file.text.encode(errors="replace")
    if len(data) > MOST_MEGABYTES << 20:
        raise InputError(too_large())
    return data


def _check_kind(name: str, box: str) -> None:
    suffix = Path(name).suffix.lower()
    if suffix in _TABLES or (suffix == ".pdf" and box not in ("answers", "list")):
        return
    if box not in ("answers", "list"):
        message = _(
            "{name} is no worksheet. Under {control}, choose a PDF that make24 made, "
            "or a table of hands."
        )
    elif suffix == ".pdf" and box == "answers":
        message = _("{name} is a PDF. Under {control}, choose the table of the pupils' answers.")
    else:
        message = _(
            "The page cannot read {name}. Under {control}, choose a table that is saved "
            "as .xlsx or .csv."
        )
    raise InputError(message.format(name=quoted(name), control=control(box)))


def too_large() -> str:
    return _("A file may be at most {limit} MB.").format(limit=MOST_MEGABYTES)


def _check_unpacked_size(path: Path, *, is_searched: bool = False) -> None:
    """zipfile never reads past the size that a member declares. A search has measured its text."""
    members = []
    with suppress(Exception), ZipFile(path) as archive:  # its reader will name any damage
        members = archive.infolist()
    size = sum(each.file_size for each in members if not is_media(each.filename))
    limit = 0
    if size > MOST_BYTES and not is_searched:
        limit = MOST_BYTES
    elif sum(each.file_size for each in members) > MOST_WITH_MEDIA:
        limit = MOST_WITH_MEDIA
    if limit:
        message = _("A workbook may unpack to at most {limit} MB.")
        raise InputError(message.format(limit=limit >> 20))


def download_name(title: str, today: str, *details: str) -> str:
    """With the date that the page sent, and without what a file's name cannot hold."""
    day = today if re.fullmatch(r"\d{4}-\d\d-\d\d", today) else str(date.today())
    words = re.findall(r"[\w-]+", title)
    return " ".join(filter(None, [" ".join(words)[:60], day, *details]))
