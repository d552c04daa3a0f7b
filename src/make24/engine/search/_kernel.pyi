# Each raises DeclinedError for what it cannot represent, TimeoutError or MemoryError at a limit.
# A solution is in reverse Polish: an index into the cards, or ~i for the i-th operator.

from collections.abc import Callable

from make24.engine.model.numbers import Number, Ratio

class DeclinedError(Exception): ...

class Solutions:
    def __init__(
        self,
        cards: tuple[Number, ...],
        target: Number,
        rules: int,
        seconds: float,
        memory: int,
        check: Callable[[], None],
        /,
    ) -> None: ...
    # Each node's cards, value and last steps. A step is an operator and the places of two nodes.
    def nodes(self) -> list[tuple[list[Ratio], Ratio, list[list[int]]]]: ...
    def start(self, same: str, card_texts: list[str], skipped: list[int], /) -> None: ...
    # New steps, each an operator and the places of two earlier trees, then the places of new
    # solutions. The first trees are the cards. None after the last solution.
    def more(self, count: int, /) -> tuple[list[list[int]], list[int]] | None: ...

def simplest(cards: tuple[Number, ...], target: Number, rules: int, /) -> list[int] | None: ...
def first_found(
    cards: tuple[Number, ...],
    target: Number,
    rules: int,
    seconds: float,
    memory: int,
    threads: int,
    /,
) -> list[int] | None: ...
def reachable(
    hands: list[tuple[Number, ...]], low: int, high: int, rules: int, seconds: float, memory: int, /
) -> bytes: ...
def nearest(
    cards: tuple[Number, ...], target: Number, rules: int, seconds: float, memory: int, /
) -> Ratio | None: ...
