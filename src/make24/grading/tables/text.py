"""Text files in whatever encoding they were saved."""

import json
from pathlib import Path
from typing import TextIO

from make24.engine.model.errors import InputError, quoted
from make24.language import _, advice, sentences

# What spreadsheets save. Among every encoding, a short Chinese file is often taken for Thai.
_SAVED = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "gb18030", "big5", "cp932", "cp949", "cp1250", "cp1251", "cp1252",
)  # fmt: skip
_SAMPLE_BYTES = 1 << 20


def json_encoding_of(path: Path) -> str:
    """UTF-8, as the standard says, unless the first bytes show that Windows wrote UTF-16."""
    with path.open("rb") as file:
        return json.detect_encoding(file.read(4))


def encoding_of(path: Path) -> str:
    """From the first stretch of the file that is more than plain ASCII."""
    with path.open("rb") as file:
        blocks = iter(lambda: file.read(_SAMPLE_BYTES) + file.readline(_SAMPLE_BYTES), b"")
        sample = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
    import chardet  # the static site's quick worker has none, and reads no files

    encoding = chardet.detect(
        sample, max_bytes=2 * _SAMPLE_BYTES, include_encodings=_SAVED, compat_names=False
    )["encoding"]
    if encoding is None:
        message = _("{name} cannot be read as text. Save it as UTF-8.")
        raise InputError(sentences(message.format(name=quoted(path.name)), encoding_advice()))
    return encoding


def encoding_advice() -> str:
    return advice("encoding", _("Or choose its encoding with {control}."))


def opened(path: Path, encoding: str, mode: str = "r") -> TextIO:
    """A stray byte spoils its own row and no other, and is written back as it was."""
    return open(path, mode, encoding=encoding, errors="surrogateescape", newline="")  # type: ignore[return-value]
