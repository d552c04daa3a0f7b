"""Optional dependencies."""

from importlib.util import find_spec

from make24.engine.model.errors import InputError
from make24.language import _, sentences


class MissingExtraError(InputError):
    """The input may be sound, so it must not be taken for another kind of file."""


def is_installed(*modules: str) -> bool:
    try:
        return all(map(find_spec, modules))
    except ImportError:
        return False


def require(extra: str, *modules: str) -> None:
    if not is_installed(*modules):
        raise missing(extra)


def missing(extra: str, need: str = "", instead: str = "") -> MissingExtraError:
    """What needs it, and how to do without. The command comes last, where it is easy to copy."""
    command = f"pip install 'make24[{extra}]'"
    if need:
        message = _("Install the extra with: {command}")
    else:
        message = _("This needs an extra. Install it with: {command}")
    return MissingExtraError(sentences(need, instead, message.format(command=command)))
