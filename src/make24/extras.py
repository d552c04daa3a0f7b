"""Optional dependencies."""

from importlib.util import find_spec

from make24.engine.model.errors import InputError
from make24.language import _


class MissingExtraError(InputError):
    """The input may be sound, so it must not be taken for another kind of file."""


def require(extra: str, *modules: str) -> None:
    try:
        installed = all(map(find_spec, modules))
    except ImportError:
        installed = False
    if not installed:
        raise missing(extra)


def missing(extra: str) -> MissingExtraError:
    command = f"pip install 'make24[{extra}]'"
    message = _("This needs an extra. Install it with: {command}")
    return MissingExtraError(message.format(command=command))
