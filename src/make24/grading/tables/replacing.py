"""Output that replaces a file only when it is complete."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from make24.engine.model.errors import InputError, quoted
from make24.language import _


def refuse_overwriting(inputs: Iterable[Path], outputs: Iterable[Path]) -> None:
    """A file is known by its identity, so that no link or other spelling gets past this."""
    others = list(inputs)
    for output in outputs:
        if any(is_same_file(output, other) for other in others):
            message = _("Write to another file: {name} would be lost.")
            raise InputError(message.format(name=quoted(output.name)))
        others.append(output)


def is_same_file(first: Path, second: Path) -> bool:
    if first.exists() and second.exists():
        return first.samefile(second)
    return os.path.realpath(first) == os.path.realpath(second)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write to. If the block fails, the file stays as it was."""
    final = path.resolve()
    if not final.parent.is_dir():
        raise InputError(_("There is no folder {path}.").format(path=path.parent))
    if final.exists() and not final.is_file():
        raise InputError(_("{path} is not an ordinary file.").format(path=path))
    if final.exists() and not (os.access(final, os.W_OK) and final.stat().st_mode & 0o222):
        raise InputError(_("{path} is read-only.").format(path=path))
    with TemporaryDirectory(prefix=".make24-", dir=final.parent) as folder:
        draft = Path(folder, final.name)
        yield draft
        if final.exists():
            shutil.copymode(final, draft)
        os.replace(draft, final)
