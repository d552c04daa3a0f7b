"""Output that replaces a file only when it is complete."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from make24.language import _
from make24.model.errors import InputError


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
