"""Text files in whatever encoding they were saved."""

from pathlib import Path

from charset_normalizer import from_bytes

from make24.language import _
from make24.model.errors import InputError, quoted

# Left to choose among every encoding, a detector takes a short Chinese file for Korean or Thai.
_EXPECTED = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "gb2312", "cp950", "cp1252"]
# Other text is hardly ever valid in these, so to fit one outweighs how odd arithmetic looks.
_STRICT = ["utf_8", "gb2312"]


def encoding_of(sample: bytes, path: Path) -> str:
    matches = from_bytes(sample, cp_isolation=_EXPECTED, threshold=1)
    match = max(
        matches, key=lambda m: [e in m.could_be_from_charset for e in _STRICT], default=None
    )
    if match is None:
        message = _("{name} cannot be read as text. Save it as UTF-8, or give --encoding.")
        raise InputError(message.format(name=quoted(path.name)))
    return match.encoding
