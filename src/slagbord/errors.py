"""The errors that a user can cause. Each carries one message with the cause and the fix."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from slagbord.messages import Argument, Message, msg, typed_or_read

__all__ = ["AccessError", "InputError", "LimitError", "RuleError", "SlagbordError", "StorageError"]

_MOST_LISTED = 16
_LONGEST_QUOTE = 60
_MADE_ID = re.compile("[a-z][0-9a-f]{10}")
"""What pages send for a character or a thing."""


class SlagbordError(Exception):
    """The base of every error that a user can cause.

    `field` names the input at fault, where there is one, so that a form can point at it.
    """

    def __init__(self, message: Message, field: str | None = None) -> None:
        super().__init__(message, field)
        self.message = message
        self.field = field

    def __str__(self) -> str:
        return str(self.message)


class InputError(SlagbordError):
    """The input cannot be understood."""


class LimitError(InputError):
    """The input is past a documented limit."""


class RuleError(SlagbordError):
    """The input is understood, but the rules or the state of the game forbid it."""


class StorageError(SlagbordError):
    """A file cannot be read or written. It is left as it was."""


class AccessError(SlagbordError):
    """This seat at the table may not do that."""


def quoted(text: object) -> str:
    """Cut a user's input short enough to stand in a message."""
    whole = str(text)
    return whole if len(whole) <= _LONGEST_QUOTE else whole[: _LONGEST_QUOTE - 1] + "…"


def as_choices(choices: Iterable[str]) -> dict[str, Argument]:
    """Word each choice for its reader. Of a table of rows or labels, a page shows no id."""
    if not isinstance(choices, Mapping):
        return {each: each for each in choices}
    labels = {key: getattr(row, "term", row) for key, row in choices.items()}
    return {
        key: typed_or_read(key, label) if isinstance(label, Message) else key for key, label in labels.items()
    }


def choose_from(choices: Iterable[str]) -> Message:
    listed = tuple(as_choices(choices).values())
    if not listed:
        return msg("There are none to choose from yet.")
    more = ("…",) if len(listed) > _MOST_LISTED else ()
    return msg("Choose from: {choices}.", choices=listed[:_MOST_LISTED] + more)


def unknown(
    what: Argument, given: str, choices: Iterable[str], field: str | None = None, also: Iterable[str] = ()
) -> InputError:
    """Make an error that offers the closest of `choices` and `also` (other spellings), or lists `choices`."""
    choices, given = choices if isinstance(choices, Mapping) else tuple(choices), quoted(given)
    spellings = {name.casefold(): name for name in (*also, *choices)}
    if close := get_close_matches(given.casefold(), spellings, n=1):
        match = spellings[close[0]]
        fix = msg("Did you mean “{match}”?", match=as_choices(choices).get(match, match))
    else:
        fix = choose_from(choices)
    refusal = msg("{what}: “{given}” is unknown. {fix}", what=what, given=given, fix=fix)
    if _MADE_ID.fullmatch(given):
        refusal = typed_or_read(refusal, msg("{what}: that one is no longer here. Choose again.", what=what))
    return InputError(refusal, field)
