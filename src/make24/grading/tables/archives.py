"""Tables inside archives: a .gz file, a .zip that holds one, and Inspect's .eval logs."""

import gzip
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZipFile

from make24.engine.model.errors import InputError, as_damage, quoted
from make24.grading.tables.inspect_logs import samples_as_lines
from make24.grading.tables.writing import FORMATS
from make24.language import _

SUFFIXES = (".gz", ".zip", ".eval")


@contextmanager
def unpacked_file(path: Path) -> Iterator[Path]:
    """A temporary copy of the table inside. Any other file is given as it is."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        yield path
        return
    unpack = {".gz": _from_gzip, ".zip": _from_zip, ".eval": samples_as_lines}[suffix]
    with TemporaryDirectory(prefix="make24-") as folder:
        with as_damage(path.name):
            inside = unpack(path, Path(folder))
        yield inside


def _copied(source: IO[bytes] | gzip.GzipFile, path: Path) -> Path:
    with source, path.open("wb") as file:
        shutil.copyfileobj(source, file)
    return path


def _from_gzip(path: Path, folder: Path) -> Path:
    return _copied(gzip.open(path), folder / path.stem)


def _from_zip(path: Path, folder: Path) -> Path:
    with ZipFile(path) as archive:
        # A Mac adds a hidden twin of each file.
        names = [name for name in archive.namelist() if not Path(name).name.startswith(".")]
        tables = [name for name in names if Path(name).suffix.lower() in FORMATS]
        if len(tables) != 1:
            message = _("{name} holds {count} tables. Unzip it, and choose one table.")
            raise InputError(message.format(name=quoted(path.name), count=len(tables)))
        return _copied(archive.open(tables[0]), folder / Path(tables[0]).name)
