"""Putting the site into a folder that may hold other people's files."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from make24.engine.model.errors import InputError
from make24.grading.tables.replacing import replacing

RECORD = "make24-files.txt"  # a line for each file that was written: its hash, then its name
_MISSING_PAGE = "404.html"


def publish(files: dict[str, bytes], folder: Path) -> None:
    """Only a file that is just as an earlier run wrote it is ever replaced or deleted."""
    record, root = folder / RECORD, folder.resolve()
    earlier = record.read_text("utf-8", "replace").splitlines() if record.is_file() else []
    lines = [_line(name, content) for name, content in files.items()]

    def is_ours(name: str) -> bool:
        path = root / name
        is_inside = path.resolve().is_relative_to(root) and not path.is_symlink()
        return is_inside and path.is_file() and _line(name, path.read_bytes()) in earlier + lines

    # The site works without its own page for a missing address, so the owner's stays.
    if (root / _MISSING_PAGE).exists() and not is_ours(_MISSING_PAGE):
        files = {name: content for name, content in files.items() if name != _MISSING_PAGE}
        lines = [_line(name, content) for name, content in files.items()]
    for name in files:
        if (root / name).exists() and not is_ours(name):
            raise InputError(
                f"{folder / name} is not as make24 wrote it. Move it, or choose another folder."
            )
    # The record comes first, so that a run which is cut short can be repeated.
    _write(record, "\n".join([*earlier, *lines, ""]).encode())
    for name, content in files.items():
        _write(folder / name, content)
    for name in {line.partition("  ")[2] for line in earlier} - files.keys():
        if is_ours(name):
            (root / name).unlink()
            for parent in Path(name).parents[:-1]:
                with suppress(OSError):  # it is not empty
                    (root / parent).rmdir()
    _write(record, "\n".join([*lines, ""]).encode())


def _line(name: str, content: bytes) -> str:
    return f"{sha256(content).hexdigest()}  {name}"


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        draft.write_bytes(content)
