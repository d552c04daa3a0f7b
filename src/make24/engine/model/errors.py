"""The two ways in which a request fails."""

from collections.abc import Iterator
from contextlib import contextmanager

from make24.language import Advice, _


class InputError(ValueError):
    """The input is unusable. The message is one line that names the cause."""

    __module__ = "make24"  # so that a traceback shows the public name

    @property
    def control(self) -> str:
        """The option that the message advises, if any. An error that rewords another keeps it."""
        if self.args and isinstance(self.args[0], Advice):
            return self.args[0].option
        return self.__context__.control if isinstance(self.__context__, InputError) else ""


class SearchLimitError(RuntimeError):
    """A time or memory limit came first, so the result is unknown."""

    __module__ = "make24"


def quoted(value: object) -> str:
    """Someone's input, made short and printable enough for a one-line message."""
    text = str(value)
    shown = printable_text(text[:30])
    return f'"{shown}…"' if len(text) > 30 else f'"{shown}"'


def printable_text(text: str) -> str:
    """With control characters spelt out, so that none can act on a terminal."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def at_line(number: int, cause: object) -> InputError:
    return InputError(_("Line {number}: {message}").format(number=number, message=cause))


def damaged(name: str, cause: object) -> InputError:
    message = _("{name} is damaged, or is not the kind of file that its name says: {cause}")
    return InputError(message.format(name=quoted(name), cause=quoted(cause)))


@contextmanager
def as_damage(name: str) -> Iterator[None]:
    """Around a library's reader: none of them has one error for a damaged file."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise damaged(name, error) from None
