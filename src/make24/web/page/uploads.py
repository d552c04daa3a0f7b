"""Files and pasted text that the page sends. None outlives its request."""

import base64
import binascii
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from make24.language import _
from make24.model.errors import InputError, quoted
from make24.web.page.bodies import Body, text
from make24.web.page.routes import MOST_MEGABYTES

_MOST_UNPACKED = 20

_KINDS = (".pdf", ".csv", ".tsv", ".txt", ".xlsx", ".jsonl")


@contextmanager
def uploaded(file: Body) -> Iterator[Path]:
    """From {name, data} in Base64, or from {text}."""
    name = re.sub(r"[^\w .()-]", "_", text(file, "name")[-50:]) or "pasted.txt"
    if Path(name).suffix.lower() not in _KINDS:
        message = _("The page cannot read {name}. Save it as .xlsx or .csv.")
        raise InputError(message.format(name=quoted(name)))
    try:
        data = base64.b64decode(text(file, "data"))
    except (binascii.Error, ValueError):
        raise InputError("The file is not in Base64.") from None
    data = data or str(file.get("text", "")).encode("utf-8-sig", errors="replace")
    if len(data) > MOST_MEGABYTES << 20:
        raise InputError(too_large())
    with TemporaryDirectory(prefix="make24-") as folder:
        path = Path(folder, name)
        path.write_bytes(data)
        if _unpacked_size(path) > _MOST_UNPACKED << 20:
            message = _("A workbook may unpack to at most {limit} MB.")
            raise InputError(message.format(limit=_MOST_UNPACKED))
        yield path


def too_large() -> str:
    return _("A file may be at most {limit} MB.").format(limit=MOST_MEGABYTES)


def _unpacked_size(path: Path) -> int:
    """zipfile never reads past the size that a member declares."""
    with suppress(BadZipFile, ValueError, NotImplementedError), ZipFile(path) as archive:
        return sum(member.file_size for member in archive.infolist())
    return 0
