import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from make24.search import engine_name

settings.register_profile(
    "quick", deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent
FILES = ROOT / "tests/cases/files"
LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
ENVIRONMENT = {k: v for k, v in os.environ.items() if k not in LOCALE_VARIABLES} | {
    "PYTHONUTF8": "1"
}
MAKE24 = [sys.executable, "-m", "make24"]


def unavailable(reason):
    """Skip on a user's machine. In CI everything must run."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        unavailable("third-party data is not in ../shared/data")
    return folder


@pytest.fixture
def cli(tmp_path):
    """Runs the real program in an empty folder."""

    def run(*arguments, stdin="", **variables):
        result = subprocess.run(
            [*MAKE24, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=ENVIRONMENT | variables,
            timeout=300,
        )
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run


@contextmanager
def serving(port=0):
    """The address of a real server on loopback."""
    command = [*MAKE24, "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.kill()


@pytest.fixture(scope="session")
def server():
    with serving() as address:
        yield address


def assert_refused(result, cause):
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1


native_only = pytest.mark.skipif(engine_name() != "native", reason="too slow on the Python engine")
