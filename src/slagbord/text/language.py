"""The language that text is shown in."""

import gettext
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import cache
from pathlib import Path

from slagbord.errors import unknown
from slagbord.messages import Message, msg, numeral

LANGUAGES = {"sv": "Svenska", "nb": "Norsk bokmål", "en": "English"}

language: ContextVar[str] = ContextVar("language", default="en")
on_a_page: ContextVar[bool] = ContextVar("on_a_page", default=False)
"""True where the reader taps and does not type, and so has no use for ids and flags."""

_READ_AS = {"no": "nb", "nn": "nb"}
_LOCALES = Path(__file__).with_name("locales")
# Control characters and direction overrides could let a name rewrite what a terminal shows.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@cache
def _translations(code: str) -> gettext.NullTranslations:
    return gettext.translation("slagbord", _LOCALES, [code], fallback=True)


def translations() -> gettext.NullTranslations:
    return _translations(language.get())


def closest_language(tag: str) -> str | None:
    """Return the language for a tag such as sv-FI, nb_NO.UTF-8 or no."""
    code = tag.strip().lower().replace("_", "-").partition("-")[0]
    return code if code in LANGUAGES else _READ_AS.get(code)


def language_named(tag: str) -> str:
    if (code := closest_language(tag)) is None:
        raise unknown(msg("Language"), tag, LANGUAGES)
    return code


@contextmanager
def speaking(tag: str) -> Iterator[None]:
    """Make this thread or task say everything in a language, within the block."""
    before = language.set(language_named(tag))
    try:
        yield
    finally:
        language.reset(before)


@contextmanager
def for_pages(wanted: bool = True) -> Iterator[None]:
    before = on_a_page.set(wanted)
    try:
        yield
    finally:
        on_a_page.reset(before)


def say(message: Message) -> str:
    code = language.get()
    worded = message.for_pages() if on_a_page.get() else message
    return printable(worded.render(_translations(code), decimal_comma=code != "en"))


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def percent(chance: Fraction | float) -> str:
    """Write a chance with one decimal, but never 0% for what can happen or 100% for what can fail."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    shown = f"{float(chance) * 100:.1f}"
    return say(numeral({"0.0": "<0.1%", "100.0": ">99.9%"}.get(shown, f"{shown}%")))
