"""What the checker says."""

from dataclasses import dataclass
from functools import cache

from make24.language import _

# When several apply, the first is the verdict.
REASONS = (
    "unreadable",
    "forbidden-operator",
    "wrong-numbers",
    "division-by-zero",
    "forbidden-step",
    "wrong-value",
    "solvable",
    "unknown",
    "correct",
)


@dataclass(frozen=True, slots=True)
class Verdict:
    """Truthy if the answer is correct. `reason` is a fixed code; `message` is for people."""

    reason: str
    message: str

    def __bool__(self) -> bool:
        return self.reason == "correct"

    def __str__(self) -> str:
        return self.message

    def __reduce__(self) -> tuple[type["Verdict"], tuple[str, str]]:
        # Workers send millions, and a frozen dataclass's own way to be pickled is slow.
        return Verdict, (self.reason, self.message)

    @property
    def correct(self) -> bool:
        return self.reason == "correct"


def correct() -> Verdict:
    return _correct(_("Correct!"))


@cache
def _correct(message: str) -> Verdict:
    return Verdict("correct", message)
