"""The language of messages. Each thread or request has its own, and English is the default."""

import gettext
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from types import MappingProxyType

LANGUAGES = ("en", "zh-Hans", "zh-Hant")

current: ContextVar[str] = ContextVar("language", default="en")
# For each option that the user has at hand: its flag, or its label on the page.
controls: ContextVar[Mapping[str, str]] = ContextVar("controls", default=MappingProxyType({}))


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    folder = os.path.join(os.path.dirname(__file__), "locale")
    return gettext.translation("make24", folder, [language.replace("-", "_")])


def _(message: str) -> str:
    language = current.get()
    return message if language == "en" else _catalogue(language).gettext(message)


@lru_cache(maxsize=64)
def language_of(tag: str) -> str | None:
    """Our name for a locale or browser tag such as zh_TW.UTF-8, if we speak that language."""
    base, *details = tag.lower().partition(".")[0].partition("@")[0].replace("_", "-").split("-")
    if base != "zh":
        return "en" if base == "en" else None
    traditional = "hans" not in details and {"hant", "tw", "hk", "mo"}.intersection(details)
    return "zh-Hant" if traditional else "zh-Hans"


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = current.set(language)
    try:
        yield
    finally:
        current.reset(token)


def sentences(*texts: str) -> str:
    """One after another. Chinese has no space between them."""
    return (" " if current.get() == "en" else "").join(filter(None, texts))


def enumerated(texts: Iterable[str]) -> str:
    return (", " if current.get() == "en" else "、").join(texts)


def N_(message: str) -> str:
    """Marks a message in a table, for `_` to translate when it is used."""
    return message


def control(option: str) -> str:
    return controls.get().get(option, option)


def advice(option: str, message: str) -> str:
    """A message about a {control}, or nothing if the user has no such option."""
    return message.format(control=control(option)) if option in controls.get() else ""


def choose_with(option: str) -> str:
    return advice(option, _("Choose with {control}."))
