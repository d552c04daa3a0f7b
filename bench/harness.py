"""Timing and reporting that the benchmarks share."""

import re
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager


def measure(work, expected, repeats=5, clock=time.process_time):
    """The median time of some work. Each result is validated, outside the timing."""
    times = []
    for _ in range(repeats):
        start = clock()
        result = work()
        times.append(clock() - start)
        if not (expected(result) if callable(expected) else result == expected):
            raise SystemExit(f"wrong result: {result!r:.200}")
    return statistics.median(times)


def run_make24(*arguments, cpu=False):
    """A whole process: its output, wall or CPU time, and peak megabytes."""
    # Linux starts a child's peak at its parent's, so a small process stands between.
    meter = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], stderr=subprocess.DEVNULL);"
        " usage = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime;"
        f"print({'cpu' if cpu else 'wall'}, usage.ru_maxrss / 1024)"
    )
    command = [sys.executable, "-c", meter, sys.executable, "-m", "make24", *map(str, arguments)]
    lines = subprocess.check_output(command, text=True).splitlines()
    return "\n".join(lines[:-1]), *map(float, lines[-1].split())


@contextmanager
def serving(folder):
    """A server's process and its port. It ends as by kill -9."""
    command = [sys.executable, "-m", "make24", "serve", "--port", "0", "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, int(re.search(r":(\d+)/", server.stdout.readline())[1])
        finally:
            server.kill()


def duration(seconds):
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-4 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))
