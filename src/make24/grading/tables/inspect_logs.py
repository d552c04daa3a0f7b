"""Inspect's logs: an .eval archive, or one JSON document. Each has a header and its samples."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from make24.engine.model.errors import as_damage
from make24.extras import require
from make24.grading.tables.documents import Scanner

if TYPE_CHECKING:
    from zipfile import ZipFile

_START = 200  # bytes, within which a log in JSON has said what it is


class Log(NamedTuple):
    task: str  # the id that a run shares with its retries
    created: str
    status: str
    planned: int  # samples, over all epochs
    has_samples: bool


def log_of(path: Path) -> Log | None:
    """None for any other file."""
    suffix = path.suffix.lower()
    if suffix not in (".eval", ".json"):
        return None
    with as_damage(path.name):
        if suffix == ".eval":
            with _archive(path) as archive:
                return _log(_header(archive), bool(_samples(archive)))
        with path.open("rb") as file:
            start = file.read(_START)
        if not all(key in start for key in (b'"version"', b'"status"', b'"eval"')):
            return None
        with path.open(encoding="utf-8-sig", errors="replace") as text:
            header, has_samples = Scanner(text).members_before("samples")
        return _log(header, has_samples) if "task_id" in header["eval"] else None


def _log(header: dict[str, Any], has_samples: bool) -> Log:
    run = header["eval"]
    ids = run.get("dataset", {}).get("sample_ids") or ()
    planned = len(ids) * (run.get("config", {}).get("epochs") or 1)
    status = header.get("status", "started")
    return Log(run["task_id"], run["created"], status, planned, has_samples)


def samples_as_lines(path: Path, folder: Path) -> Path:
    """Each gets the header's model. Its own is the name that the provider gave, or none."""
    rows = folder / f"{path.stem}.jsonl"
    with _archive(path) as archive, rows.open("w", encoding="utf-8") as file:
        model = {"model": _header(archive)["eval"]["model"]}
        for name in _samples(archive):
            print(json.dumps(model | json.loads(archive.read(name))), file=file)
    return rows


def _archive(path: Path) -> "ZipFile":
    """It is compressed with Zstandard."""
    if sys.version_info >= (3, 14):
        import zipfile
    else:
        require("data", "backports.zstd")
        from backports.zstd import zipfile
    return zipfile.ZipFile(path)  # type: ignore[return-value,unused-ignore]


def _header(archive: "ZipFile") -> Any:
    """A run that was killed has only what it wrote as it started."""
    is_closed = "header.json" in archive.namelist()
    return json.loads(archive.read("header.json" if is_closed else "_journal/start.json"))


def _samples(archive: "ZipFile") -> list[str]:
    names = dict.fromkeys(archive.namelist())
    return [name for name in names if name.startswith("samples/") and name.endswith(".json")]
