"""`--lang`, which is read before anything else, so that help and click's own errors follow it."""

import os
from collections.abc import Sequence

import click

from slagbord.errors import InputError
from slagbord.messages import msg
from slagbord.text.language import LANGUAGES, language, language_named, say, translations

_FLAG = "--lang"
_VARIABLE = "SLAGBORD_LANG"


def language_option() -> click.Option:
    """Build `--lang` for the help. `split_language` has taken the flag away before click looks."""
    described = msg("The language, with any command. {variable} sets it for good.", variable=_VARIABLE)
    return click.Option([_FLAG], metavar="|".join(LANGUAGES), expose_value=False, help=say(described))


def split_language(arguments: Sequence[str]) -> tuple[str, list[str]]:
    """Return the language asked for, and the other arguments."""
    source, code = _VARIABLE, os.environ.get(_VARIABLE) or language.get()
    others: list[str] = []
    words = iter(arguments)
    for word in words:
        flag, equals, value = word.partition("=")
        if flag == _FLAG:
            source, code = _FLAG, value if equals else next(words, "")
        else:
            others += [word, *words] if word == "--" else [word]
    try:
        return language_named(code), others
    except InputError as error:
        raise InputError(msg("{message} ({flag})", message=error.message, flag=source)) from None


def translate_click() -> None:
    """Make click's own texts follow the chosen language.

    By itself it asks gettext's process-wide domain, which follows the system's locale.
    """
    for module in (
        click.core,
        click.decorators,
        click.exceptions,
        click.formatting,
        click.parser,
        click.types,
    ):
        vars(module).update(
            _=lambda text: translations().gettext(text),
            ngettext=lambda one, many, count: translations().ngettext(one, many, count),
        )
