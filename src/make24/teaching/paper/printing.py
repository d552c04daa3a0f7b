"""From a worksheet's content to a PDF or a picture. Only the fonts that we ship are used."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import typst

from make24.teaching.paper.characters import FONTS


def pdf(content: Mapping[str, object]) -> bytes:
    document: bytes = _compile(content, format="pdf")
    return document


def first_page_png(content: Mapping[str, object]) -> bytes:
    pages: bytes | list[bytes] = _compile(content, format="png", ppi=150)
    return pages[0] if isinstance(pages, list) else pages


def _compile(content: Mapping[str, object], **options: Any) -> Any:
    # The content arrives as JSON strings, which Typst never reads as markup.
    return typst.compile(
        str(Path(__file__).with_name(f"{content['template']}.typ")),
        font_paths=[str(FONTS)],
        ignore_system_fonts=True,
        sys_inputs={"content": json.dumps(content)},
        **options,
    )
