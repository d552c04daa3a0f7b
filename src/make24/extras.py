"""Optional dependencies."""

from importlib.util import find_spec

from make24.engine.model.errors import InputError
from make24.language import _


def require(extra: str, *modules: str) -> None:
    try:
        installed = all(map(find_spec, modules))
    except ImportError:
        installed = False
    if not installed:
        raise missing(extra)


def missing(extra: str) -> InputError:
    command = f"pip install 'make24[{extra}]'"
    return InputError(_("This needs an extra. Install it with: {command}").format(command=command))
