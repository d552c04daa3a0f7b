"""Where searches run, so that heavy ones never stall small ones or exhaust memory."""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar, copy_context
from typing import TypeVar

from make24.engine.model.budget import out_of_time
from make24.engine.model.errors import SearchLimitError
from make24.engine.search import MOST_CARDS_RANKED, Budget
from make24.web.page.routes import MEGABYTES, SEARCH_SECONDS, SECONDS

T = TypeVar("T")

_GRACE_SECONDS = 1
_MOST_CARDS_SMALL = 4
_QUICK_SECONDS = 0.25

arrival: ContextVar[float] = ContextVar("arrival")


class BusyError(Exception):
    """The pool's queue is full."""


class Pool:
    def __init__(self, threads: int, places: int, seconds: float = SEARCH_SECONDS) -> None:
        self._pool = ThreadPoolExecutor(threads)
        self._places, self._seconds = places, seconds

    async def run(self, work: Callable[[Budget], T], seconds: float = math.inf) -> T:
        """The work gets `seconds` from its start, but never runs past the request's deadline."""
        if not self._places:
            raise BusyError
        deadline = arrival.get() + self._seconds

        budgets: list[Budget] = []

        def start() -> T:
            left = deadline - time.monotonic()
            budgets.append(Budget(max(min(seconds, left), 0), MEGABYTES, threads=1))
            return work(budgets[0])

        # A search notices its deadline only now and then, and the reply must not wait for that.
        last_moment = deadline + _GRACE_SECONDS - time.monotonic()
        self._places -= 1
        try:
            job = self._pool.submit(copy_context().run, start)
            return await asyncio.wait_for(asyncio.wrap_future(job), last_moment)
        except TimeoutError:
            raise out_of_time() from None
        except asyncio.CancelledError:
            for budget in budgets:
                budget.cancel()
            raise
        finally:
            self._places += 1


_small = Pool(threads=2, places=400)
_medium = Pool(threads=1, places=200)
_heavy = Pool(threads=2, places=8)
sheets = Pool(threads=1, places=6, seconds=SECONDS["sheet"])
files = Pool(threads=1, places=4, seconds=SECONDS["file"])
books = Pool(threads=1, places=20, seconds=SECONDS["book"])


async def run_search(cards: int, work: Callable[[Budget], T]) -> T:
    """Up to six cards get a moment in a quick pool. If that is too little, the search is heavy."""

    def in_time(budget: Budget) -> T:
        budget.check()
        result = work(budget)
        budget.check()  # a result that ran out of time may be a partial one
        return result

    if cards <= MOST_CARDS_RANKED:
        with suppress(SearchLimitError):
            return await (_small if cards <= _MOST_CARDS_SMALL else _medium).run(
                in_time, _QUICK_SECONDS
            )
    return await _heavy.run(work)
