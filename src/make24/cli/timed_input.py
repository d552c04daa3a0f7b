"""A line from the player, perhaps against the clock."""

import math
import signal
import sys
import time

from make24.cli.output import at_terminal


def read_line(deadline: float) -> str:
    """Raises TimeoutError at the deadline; on Windows, which has no alarm, at the next line."""
    if sys.stdin is None:
        raise EOFError
    left = deadline - time.monotonic()
    timed = left < math.inf
    rings = timed and hasattr(signal, "setitimer")
    try:
        if rings:
            signal.signal(signal.SIGALRM, _ring)
            signal.setitimer(signal.ITIMER_REAL, max(left, 0.001))
        line = input((f"{max(left, 0):.0f} s > " if timed else "> ") if at_terminal() else "")
    finally:
        if rings:
            signal.setitimer(signal.ITIMER_REAL, 0)
    if time.monotonic() > deadline:
        raise TimeoutError
    return line.strip()


def _ring(*_details: object) -> None:
    raise TimeoutError
