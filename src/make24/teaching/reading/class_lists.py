"""A class list, as a teacher types it."""

import re

from make24.engine.notation.names import name_key


def read_class_list(text: str) -> list[str]:
    """It has a name on each line, or commas between them."""
    lines = [line for line in text.splitlines() if line.strip()]
    names = lines if len(lines) > 1 else re.split("[,，、;；\t]", text)
    return [" ".join(name.split()) for name in map(_without_number, names) if name_key(name)]


def _without_number(name: str) -> str:
    """A register numbers its pupils, as in "12. Mei"."""
    return re.sub(r"^\s*\d+[\s.)、．]+(?=\D)", "", name)
