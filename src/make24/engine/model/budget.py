"""The time, memory and cores that a search may use."""

import math
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from make24.engine.model.errors import InputError, SearchLimitError
from make24.language import _

T = TypeVar("T")

MEGABYTE = 1 << 20
DEFAULT_MEGABYTES = 1024
_LEAST_SECONDS_FOR_ARITHMETIC = 0.1


class Budget:
    """The clock starts when the budget is made, so one budget can cover several searches."""

    __slots__ = ("deadline", "memory", "started", "threads", "whole")

    def __init__(
        self, seconds: float | None = None, megabytes: int = DEFAULT_MEGABYTES, threads: int = 0
    ) -> None:
        if seconds is not None and not (isinstance(seconds, (int, float)) and seconds >= 0):
            raise InputError(_("A time limit is a number of seconds, 0 or more."))
        self.started = time.monotonic()
        self.deadline = math.inf if seconds is None else self.started + seconds
        self.memory = megabytes * MEGABYTE
        self.threads = threads  # 0 for every core
        self.whole: Budget | None = None  # that this is a part of

    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def at_most(self, seconds: float) -> "Budget":
        """A part of this budget, for something that is welcome but not needed."""
        part = Budget(
            max(min(seconds, self.seconds_left()), 0), self.memory // MEGABYTE, self.threads
        )
        part.whole = self.whole or self
        return part

    def cancel(self) -> None:
        """From another thread. The work on it, and on its parts, stops at its next check."""
        self.deadline = -math.inf

    def watching(self, items: Iterable[T]) -> Iterator[T]:
        """The items, for as long as there is time."""
        for item in items:
            self.check()
            yield item

    def check_arithmetic(self) -> None:
        """Even a limit of 0, which rules out any search, leaves time to work out an answer."""
        if time.monotonic() > self.started + _LEAST_SECONDS_FOR_ARITHMETIC:
            self.check()

    def check(self, bytes_used: int = 0) -> None:
        if time.monotonic() > self.deadline or (self.whole and self.whole.deadline < 0):
            raise out_of_time()
        if bytes_used > self.memory:
            raise out_of_memory()


def out_of_time() -> SearchLimitError:
    return SearchLimitError(_("Unknown: the search reached its time limit."))


def out_of_memory() -> SearchLimitError:
    return SearchLimitError(_("Unknown: the search reached its memory limit."))
