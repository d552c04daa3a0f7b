import os
import signal
import socket
import subprocess
import sys
import time
from functools import partial

import pytest
from conftest import ENVIRONMENT, MAKE24, assert_refused, in_a_process, native_only
from distributed import Client, LocalCluster

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals"),
]


@pytest.fixture
def cli(tmp_path):
    return partial(in_a_process, tmp_path)


GENERATE = ["generate", "--values", "1-100", "--targets", "100-999", "--seed", "1"]


def started(folder, *arguments):
    """The process, once it has begun to write its draft."""
    command = [*MAKE24, *map(str, arguments)]
    process = subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stderr=subprocess.PIPE)
    while not any(draft.stat().st_size for draft in folder.glob(".make24-*/*")):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.01)
    return process


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_leaves_the_old_file(tmp_path, stop):
    (tmp_path / "out.jsonl").write_text("old")
    # A shell's background jobs ignore Ctrl-C, and their children would inherit that.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with started(tmp_path, *GENERATE, "--count", 10**7, "--jobs", 2, "-o", "out.jsonl") as process:
        signal.signal(signal.SIGINT, previous)
        process.send_signal(stop)
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == 128 + stop
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@native_only
def test_a_cluster_that_loses_a_worker_gives_the_same_output(cli, tmp_path):
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        on_cluster = ["--scheduler", cluster.scheduler_address]
        victim = min(client.run(os.getpid).values())
        arguments = [*GENERATE, "--count", 25_000, "-o"]
        with started(tmp_path, *arguments, "there.jsonl", *on_cluster) as process:
            os.kill(victim, signal.SIGKILL)
            assert not (tmp_path / "there.jsonl").exists()
            assert process.wait() == 0, process.stderr.read()
        cli(*arguments, "here.jsonl")
        assert (tmp_path / "there.jsonl").read_bytes() == (tmp_path / "here.jsonl").read_bytes()
        graded = cli("grade", "here.jsonl", "--answer-column", "solution", *on_cluster)
        assert graded.stdout.startswith("25000 of 25000 correct")
        assert "1,362" in cli("census", *on_cluster).stdout


def test_a_scheduler_that_is_not_there(cli):
    assert_refused(cli("census", "--scheduler", "tcp://127.0.0.1:port"), "No Dask scheduler")
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = "tcp://{}:{}".format(*silent.getsockname())
        assert_refused(cli("census", "--scheduler", address), "No Dask scheduler")


def test_workers_end_with_a_killed_parent(tmp_path):
    with started(tmp_path, *GENERATE, "--count", 10**7, "--jobs", 2, "-o", "out.jsonl") as process:
        process.kill()
        process.communicate(timeout=60)  # the pipe stays open for as long as any worker lives
    assert process.returncode == -signal.SIGKILL


def test_a_scheduler_that_stops_mid_run(tmp_path):
    options = {"host": "127.0.0.1", "dashboard_address": None, "processes": False}
    with LocalCluster(n_workers=1, protocol="tcp://", **options) as cluster:
        on_cluster = ["--scheduler", cluster.scheduler_address]
        process = started(tmp_path, *GENERATE, "--count", 10**7, "-o", "out.jsonl", *on_cluster)
    errors = process.communicate(timeout=120)[1].decode()
    assert (process.returncode, list(tmp_path.iterdir())) == (2, []), errors
    assert "scheduler stopped" in errors
    assert "Traceback" not in errors


def test_ctrl_c_ends_a_pool_whose_lock_it_left_held():
    program = """
import sys, time, traceback
from make24.cli.workers import worker_pool
with worker_pool(2) as workers:
    assert list(workers.map(abs, [-1])) == [1]
    workers.executor._work_ids.mutex.acquire()
    workers.executor._executor_manager_thread_wakeup.wakeup()
    manager = workers.executor._executor_manager_thread.ident
    def calls():
        return [frame.f_code for frame, _ in traceback.walk_stack(sys._current_frames()[manager])]
    while workers.executor._work_ids.get.__code__ not in calls():
        time.sleep(0.01)  # until the pool's own thread waits for that lock
    raise KeyboardInterrupt
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert result.returncode == 130, result.stderr
