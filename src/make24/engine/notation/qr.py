"""QR codes, as a shape that both the page and a PDF can draw."""

import re
from itertools import groupby
from typing import Any

import segno

_MARGIN = 4  # modules, as the standard asks
_DENSEST = 27  # a version. A denser code cannot be read from a phone's screen.
_USUAL_MASK = 2  # of the standard's eight. Readers take any, and this one mostly suits a link best.


def qr_code(link: str, *, is_one_of_many: bool = False) -> dict[str, Any] | None:
    """Its `size` in modules and its SVG `path`, or None if the link is too long."""
    # Capitals and digits take less room in a segment of their own, and a result link ends in them.
    segments: Any = [part for part in re.split(r"([A-Z2-7]{20,})$", link[:5000]) if part]
    mask = _USUAL_MASK if is_one_of_many else None  # to try them all takes five times as long
    try:
        code = segno.make_qr(segments, error="L", mask=mask)
    except segno.DataOverflowError:
        return None
    if int(code.version) > _DENSEST:
        return None
    runs = []
    for y, row in enumerate(code.matrix, _MARGIN):
        x = _MARGIN
        for is_dark, modules in groupby(row):
            width = len(list(modules))
            if is_dark:
                runs.append(f"M{x} {y}h{width}v1h-{width}z")
            x += width
    return {"size": len(code.matrix) + 2 * _MARGIN, "path": "".join(runs)}
