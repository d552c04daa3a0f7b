"""Long work comes in batches, so that a caller can spread it over several processes."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")
# Like the built-in `map`, with which the work stays in this process.
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


def chunked(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    return iter(lambda: list(islice(remaining, size)), [])
