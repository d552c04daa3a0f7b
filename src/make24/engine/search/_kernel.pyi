# Each raises DeclinedError for what it cannot represent, TimeoutError or MemoryError at a limit.
# A solution is in reverse Polish: an index into the cards, or ~i for the i-th operator.

from make24.engine.model.numbers import Number, Ratio

class DeclinedError(Exception): ...

def simplest(cards: tuple[Number, ...], target: Number, rules: int, /) -> list[int] | None: ...
def useful_values(
    cards: tuple[Number, ...], target: Number, rules: int, most_ways: int, /
) -> list[tuple[list[Ratio], Ratio, list[list[int]]]]: ...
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
