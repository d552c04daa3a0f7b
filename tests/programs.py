"""Starting another program that listens on a port, such as a browser's driver or a proxy."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import pytest
from conftest import unavailable


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def listening(command, port, **variables):
    """A connection to a program, once it listens."""
    if not all(map(shutil.which, [command[0], *command[2:3] * (command[0] == "xvfb-run")])):
        unavailable(f"{' '.join(command[:3])} is not installed")
    with subprocess.Popen(command, env=os.environ | variables, start_new_session=True) as process:
        try:
            for _ in range(600):
                with (
                    suppress(ConnectionRefusedError),
                    socket.create_connection(("127.0.0.1", port), 120) as line,
                ):
                    yield line
                    return
                time.sleep(0.1)
            pytest.fail(f"{command[0]} did not start")
        finally:
            os.killpg(process.pid, signal.SIGKILL)
