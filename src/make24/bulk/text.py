"""Text files in whatever encoding they were saved."""

from pathlib import Path

from charset_normalizer import from_bytes

from make24.language import _
from make24.model.errors import InputError, quoted

# Left to choose among every encoding, a detector takes a short Chinese file for Korean or Thai.
_EXPECTED = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "cp950", "cp1252"]


def decoded(content: bytes, path: Path, encoding: str | None) -> str:
    match = from_bytes(content, cp_isolation=[encoding] if encoding else _EXPECTED).best()
    if match is None:
        message = _("{name} cannot be read as text. Save it as UTF-8, or give --encoding.")
        raise InputError(message.format(name=quoted(path.name)))
    return str(match)
