"""Work that nobody waits for."""

import asyncio
import threading
import time
from types import SimpleNamespace

from make24.engine.model.errors import SearchLimitError
from make24.web.server.page_routes import _while_wanted
from make24.web.server.pools import Pool, arrival


def test_a_preview_that_the_page_drops_is_stopped_and_frees_its_thread():
    pool, started, test_is_over = Pool(1, 2, seconds=3600), threading.Event(), threading.Event()
    stopped = []

    def preview(budget):
        started.set()
        try:
            while not test_is_over.wait(0.001):
                budget.check()
        except SearchLimitError:
            stopped.append(True)

    async def drop_it_and_ask_again():
        arrival.set(time.monotonic())
        leaves_once_it_has_begun = SimpleNamespace(receive=lambda: asyncio.to_thread(started.wait))
        dropped = await _while_wanted(leaves_once_it_has_begun, pool.run(preview))
        return dropped.status_code, await asyncio.wait_for(pool.run(lambda _budget: "next"), 60)

    try:
        assert asyncio.run(drop_it_and_ask_again()) == (499, "next")
    finally:
        test_is_over.set()
    assert stopped
