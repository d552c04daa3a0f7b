"""Text files in whatever encoding they were saved."""

import codecs
import json
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import TextIO

from make24.engine.model.errors import InputError, quoted
from make24.extras import is_installed, missing
from make24.language import _, advice, sentences

# What spreadsheets save. Among every encoding, a short Chinese file is often taken for Thai.
_SAVED = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "gb18030", "big5", "cp932", "cp949", "cp1250", "cp1251", "cp1252",
)  # fmt: skip
_SAMPLE_LINES = 1000
_LOWEST_CHARDET = [7, 7]  # as in pyproject.toml


def encoding_of(path: Path, named: str | None, is_json: bool) -> str:
    """The codec to open a file with. It takes care of a byte-order mark."""
    if named and codecs.lookup(named).name not in ("utf-8", "utf-16-le", "utf-16-be"):
        return named
    with path.open("rb") as file:
        if named or is_json:
            unicode = json.detect_encoding(file.read(4))
            has_mark = unicode in ("utf-8-sig", "utf-16", "utf-32")
            return named if named and not has_mark else unicode
        # chardet weighs only the start of what it is given, and ASCII tells it nothing.
        telling = (line for line in file if not line.isascii() or b"\0" in line)
        sample = b"".join(islice(telling, _SAMPLE_LINES))
    encoding: str | None = _chardet().detect(
        sample, max_bytes=len(sample) + 1, include_encodings=_SAVED, compat_names=False
    )["encoding"]
    if encoding is None:
        message = _("{name} cannot be read as text. Save it as UTF-8.")
        raise InputError(sentences(message.format(name=quoted(path.name)), encoding_advice()))
    return encoding


def _chardet() -> ModuleType:
    """Another tool, such as lm-eval, may have installed one that is too old."""
    if is_installed("chardet"):
        import chardet

        if [int(part) for part in chardet.__version__.split(".")[:2]] >= _LOWEST_CHARDET:
            return chardet
    need = _("Detecting a text file's encoding needs an extra.")
    instead = advice("encoding", _("A file in UTF-8 needs none if you give {control} utf-8."))
    raise missing("text", need, instead)


def encoding_advice() -> str:
    return advice("encoding", _("Or choose its encoding with {control}."))


def is_empty(content: bytes) -> bool:
    return not content.decode("utf-8-sig", "replace").strip()


def opened(path: Path, encoding: str, mode: str = "r") -> TextIO:
    """A stray byte spoils its own row and no other, and is written back as it was."""
    return open(path, mode, encoding=encoding, errors="surrogateescape", newline="")  # type: ignore[return-value]
