"""The language that text is shown in."""

import gettext
import re
from contextvars import ContextVar
from fractions import Fraction
from functools import cache
from pathlib import Path

from slagbord.messages import Message

language: ContextVar[str] = ContextVar("language", default="en")

_LOCALES = Path(__file__).with_name("locales")
# Control characters and direction overrides could let a name rewrite what a terminal shows.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@cache
def _translations(code: str) -> gettext.NullTranslations:
    return gettext.translation("slagbord", _LOCALES, [code], fallback=True)


def say(message: Message) -> str:
    return printable(message.render(_translations(language.get())))


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def percent(chance: Fraction | float) -> str:
    """One decimal, but never 0% for what can happen or 100% for what can fail."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    shown = f"{float(chance) * 100:.1f}"
    return {"0.0": "<0.1%", "100.0": ">99.9%"}.get(shown, f"{shown}%")
