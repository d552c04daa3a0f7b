"""Who a row belongs to."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field

from make24.tables.cells import Row, is_blank

_TOTAL = re.compile(
    r"(?:class|grand|overall|group)?(?:totals?|sum|average|mean)(?:score|correct)?:?"
    r"|(?:全班|班级|班級)?(?:[合总總小][计計]|[总總]分|平均[分值]?):?"
).fullmatch


def folded(cell: object) -> str:
    """The same for spellings that differ only by case, width or spaces."""
    text = "" if cell is None else str(cell).removesuffix(".0")
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def is_total(name: object, row: Row) -> bool:
    """Whether a row sums up the others. With no name, the word may be in its first cell."""
    first = next((cell for cell in row.values() if not is_blank(cell)), None)
    return bool(_TOTAL(folded(first if is_blank(name) else name)))


@dataclass(eq=False)
class Pupil:
    name: str  # as it was first spelt
    group: str
    go: int = 1  # a second go, or a second pupil of that name, is never added to the first
    has_namesake: bool = False  # in another class
    details: Row = field(default_factory=dict)  # such as the class and the ID

    def __str__(self) -> str:
        group = f" ({self.group})" if self.has_namesake and self.group else ""
        return f"{self.name}{group}" + (f" ({self.go})" if self.go > 1 else "")


class Roster:
    """One name in two classes is two pupils."""

    def __init__(self) -> None:
        self._named: dict[str, dict[tuple[str, int], Pupil]] = defaultdict(dict)

    def pupil(self, name: str, group: object = None, go: int = 1) -> Pupil:
        named, own_group = self._named[folded(name)], folded(group)
        if (own_group, go) not in named:
            first = next(iter(named.values()), None)
            shown = "" if group is None else str(group).strip()
            new = Pupil(first.name if first else " ".join(name.split()), shown, go)
            named[own_group, go] = new
            if first and (first.has_namesake or folded(first.group) != own_group):
                new.has_namesake = True
                for other in () if first.has_namesake else named.values():
                    other.has_namesake = True
        return named[own_group, go]
