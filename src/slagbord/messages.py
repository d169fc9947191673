"""Text for people, kept untranslated until it is shown.

A message's id is its English wording, which is also its gettext id. A stored message therefore renders
without the code that made it. Users' own text only ever travels as an argument, never as an id.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from gettext import NullTranslations
from typing import Any, TypeAlias

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_ENGLISH = NullTranslations()
_NUMERAL = "{numeral}"
_TYPED = "{typed}"
_DECIMAL_COMMA = str.maketrans({".": ",", ",": "\N{NO-BREAK SPACE}"})


@dataclass(frozen=True, slots=True)
class Message:
    id: str
    args: tuple[tuple[str, Argument], ...] = ()
    plural: str | None = None

    def render(self, translations: NullTranslations = _ENGLISH, decimal_comma: bool = False) -> str:
        args = dict(self.args)
        if decimal_comma and self.id == _NUMERAL:
            return self.render().translate(_DECIMAL_COMMA)
        count = args.get("count")
        if self.plural is not None and isinstance(count, int):
            template = translations.ngettext(self.id, self.plural, count)
        else:
            template = translations.gettext(self.id) if self.id else ""
        return _PLACEHOLDER.sub(
            lambda found: (
                _render(args[found[1]], translations, decimal_comma) if found[1] in args else found[0]
            ),
            template,
        )

    def __str__(self) -> str:
        return self.render()

    def for_pages(self) -> Message:
        """Give the message as a page shows it, without the ids and flags that are for typing."""
        if self.id == _TYPED:
            return Message("{text}", (("text", _for_pages(dict(self.args).get("read", ""))),))
        if not any(isinstance(arg, Message | tuple) for _, arg in self.args):
            return self
        return Message(self.id, tuple((name, _for_pages(arg)) for name, arg in self.args), self.plural)

    def dump(self) -> str | dict[str, Any]:
        """The form in which a message is stored."""
        if not self.args:
            return self.id
        stored: dict[str, Any] = {"id": self.id, "args": {name: _dump(arg) for name, arg in self.args}}
        if self.plural is not None:
            stored["plural"] = self.plural
        return stored

    @classmethod
    def load(cls, stored: object) -> Message:
        match stored:
            case Message():
                return stored
            case str():
                return cls(stored)
            case {"id": str(text), "args": dict(args), **rest}:
                plural = str(rest["plural"]) if "plural" in rest else None
                return cls(text, tuple((name, _load(arg)) for name, arg in args.items()), plural)
        raise ValueError("expected a text")


class Named(str):
    """A character's name that carries its id, so that a message says whom it is about."""

    id: str

    def __new__(cls, name: str, id: str = "") -> Named:
        made = super().__new__(cls, name)
        made.id = id
        return made


Argument: TypeAlias = str | int | float | Message | tuple["Argument", ...]


def msg(text: str, /, **args: Argument) -> Message:
    """Mark `text` for translation. `{name}` stands for an argument; a tuple is shown as a list."""
    return Message(text, tuple(args.items()))


def counted(one: str, many: str, count: int, /, **args: Argument) -> Message:
    """A message whose wording depends on `{count}`."""
    return Message(one, (("count", count), *args.items()), many)


def verbatim(text: str) -> Message:
    """Text that is never translated: a user's words, a game term, dice notation."""
    return Message("{text}", (("text", text),))


def typed_or_read(typed: Argument, read: Argument) -> Message:
    """Make a text that is `typed` for the command line and programs, such as an id, and `read` on a page."""
    return Message(_TYPED, (("typed", typed), ("read", read)))


def with_hint(message: Message, command: str) -> Message:
    """Add the command or flag that does what a message advises. Pages leave it out."""
    return typed_or_read(Message("{text} ({command})", (("text", message), ("command", command))), message)


def numeral(written: str) -> Message:
    """A number formatted in English, as 1,234.50, which is shown with the marks of the reader's language."""
    return Message(_NUMERAL, (("numeral", written),))


def sentences(parts: Iterable[Message]) -> Message:
    """Several messages as one, with a space between them."""
    args = tuple((f"_{index}", part) for index, part in enumerate(parts))
    return Message(" ".join(f"{{{name}}}" for name, _ in args), args)


def subjects_of(text: Argument) -> list[str]:
    """Give the ids of the characters that a message names."""
    if isinstance(text, Named):
        return [text.id]
    if isinstance(text, Message):
        return [each for _, arg in text.args if type(arg) not in (str, int) for each in subjects_of(arg)]
    return [each for item in text for each in subjects_of(item)] if isinstance(text, tuple) else []


def with_minus(number: object) -> str:
    """A number as text, with a minus sign in place of the hyphen."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def _render(arg: Argument, translations: NullTranslations, decimal_comma: bool) -> str:
    if isinstance(arg, float):
        arg = numeral(f"{arg:.10g}")
    if isinstance(arg, Message):
        return arg.render(translations, decimal_comma)
    if isinstance(arg, tuple):
        return ", ".join(_render(item, translations, decimal_comma) for item in arg)
    return str(arg)


def _for_pages(arg: Argument) -> Argument:
    if isinstance(arg, tuple):
        return tuple(map(_for_pages, arg))
    return arg.for_pages() if isinstance(arg, Message) else arg


def _dump(arg: Argument) -> object:
    if isinstance(arg, Message):
        return arg.dump() if arg.args else {"id": arg.id, "args": {}}
    return [_dump(item) for item in arg] if isinstance(arg, tuple) else arg


def _load(stored: object) -> Argument:
    if isinstance(stored, str | int | float):
        return stored
    return tuple(_load(item) for item in stored) if isinstance(stored, list) else Message.load(stored)
