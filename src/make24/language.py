"""The language of messages. Each thread or request has its own, and English is the default."""

import gettext
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from types import MappingProxyType

LANGUAGE_NAMES = {"en": "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文"}
LANGUAGES = tuple(LANGUAGE_NAMES)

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


class Advice(str):
    """A message that sends the user to a control, and knows the name of its option."""

    option: str


def _about(option: str, text: str) -> Advice:
    message = Advice(text)
    message.option = option
    return message


def sentences(*texts: str) -> str:
    """One after another. If any is advice, so is the whole."""
    whole = _separators(current.get())[0].join(filter(None, texts))
    for text in texts:
        if isinstance(text, Advice):
            return _about(text.option, whole)
    return whole


def enumerated(texts: Iterable[str]) -> str:
    return _separators(current.get())[1].join(texts)


@cache
def _separators(language: str) -> tuple[str, str]:
    """What a language puts between two sentences, and between two items of a list."""
    with speaking(language):
        between_sentences = _("{sentence} {next_sentence}").format(sentence="", next_sentence="")
        return between_sentences, _("{item}, {next_item}").format(item="", next_item="")


def codes_are_words() -> bool:
    """Our codes, such as wrong-value, are English. Any other language gets names in their place."""
    return current.get() == "en"


def N_(message: str) -> str:
    """Marks a message in a table, for `_` to translate when it is used."""
    return message


def control(option: str) -> str:
    return controls.get().get(option, option)


def advice(option: str, message: str) -> str:
    """A message about a {control}, or nothing if the user has no such option."""
    if option not in controls.get():
        return ""
    return _about(option, message.format(control=control(option)))


def choose_with(option: str) -> str:
    return advice(option, _("Choose with {control}."))


def no_effect(option: str, reason: str) -> str:
    """The one line about an option that is accepted, though it changes nothing."""
    return sentences(_("{control} has no effect.").format(control=control(option)), reason)
