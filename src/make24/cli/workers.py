"""One way to run chunks of work: here, in local processes, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from make24 import language
from make24.cli.output import report_error, say
from make24.engine.model.errors import InputError, quoted
from make24.extras import require

T = TypeVar("T")
R = TypeVar("R")

_MOST_ON_WINDOWS = 61
_SECONDS_TO_STOP = 3


@dataclass(frozen=True)
class Workers:
    executor: Executor | None = None
    count: int = 1
    is_alive: Callable[[], bool] = lambda: True

    def map(self, work: Callable[[T], R], chunks: Iterable[T]) -> Iterator[R]:
        """Results in order. Few chunks are under way at once, so `chunks` may be endless."""
        if self.executor is None:
            yield from map(work, chunks)
            return
        pending: deque[Future[R]] = deque()
        try:
            for chunk in chunks:
                pending.append(
                    self.executor.submit(_in_language, language.current.get(), work, chunk)
                )
                if len(pending) > 2 * self.count:
                    yield self._result(pending.popleft())
            while pending:
                yield self._result(pending.popleft())
        finally:
            for future in pending:
                future.cancel()

    def _result(self, future: Future[R]) -> R:
        """Dask may leave a future pending for ever when its scheduler is lost."""
        while not wait([future], _SECONDS_TO_STOP).done:
            if not self.is_alive():
                raise BrokenExecutor
        return future.result()


def _in_language(spoken: str, work: Callable[[T], R], chunk: T) -> R:
    with language.speaking(spoken):
        return work(chunk)


@contextmanager
def worker_pool(jobs: int = 1, scheduler: str | None = None) -> Iterator[Workers]:
    if scheduler and jobs > 1:
        say(language.no_effect("jobs", "The cluster has its own workers."))
    if scheduler:
        with _cluster(scheduler) as workers:
            yield workers
    elif jobs > 1:
        with _processes(jobs) as workers:
            yield workers
    else:
        yield Workers()


@contextmanager
def _processes(jobs: int) -> Iterator[Workers]:
    from concurrent.futures import ProcessPoolExecutor  # which is slow to import

    # Forking is unsafe beside the threads of a progress bar or of pyarrow.
    context = multiprocessing.get_context("spawn")
    others = set(multiprocessing.active_children())
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    with ProcessPoolExecutor(jobs, context, _serve_parent) as pool:
        try:
            yield Workers(pool, jobs)
        except BaseException as error:
            # Otherwise Ctrl-C would wait for the chunks that are under way.
            for process in set(multiprocessing.active_children()) - others:
                process.terminate()
            if isinstance(error, BrokenExecutor):
                error = OSError("A worker process died. Try fewer --jobs.")
            _shut_down(pool, error)
            raise error


def _shut_down(pool: Executor, cause: BaseException) -> None:
    """Ctrl-C can leave the pool with a held lock or half a result. Python would then wait for it
    for ever, even at exit, so the process ends here. Drafts have been removed by now."""

    def leave() -> None:
        os._exit(report_error(cause))

    watchdog = threading.Timer(_SECONDS_TO_STOP, leave)
    watchdog.start()
    pool.shutdown()
    watchdog.cancel()


def _serve_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it, even if that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    require("cluster", "distributed")
    from distributed import Client, KilledWorker
    from distributed.comm import get_address_host_port

    logging.disable(logging.ERROR)  # Dask logs tracebacks for failures that it also raises
    try:
        get_address_host_port(address)  # a Client that fails on this cannot clean up after itself
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError, NotImplementedError) as error:
        raise InputError(f"No Dask scheduler answers at {quoted(address)}.") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
            executor, count = client.get_executor(pure=False), sum(client.nthreads().values())
            yield Workers(executor, count, lambda: client.status == "running")
        except KilledWorker:
            raise OSError("One chunk killed several of the cluster's workers.") from None
        except Exception:
            # Dask reports a lost scheduler in many ways, some of them a bare Exception.
            if client.status == "running":
                raise
            raise OSError("The Dask scheduler stopped before the work was done.") from None
