"""Puts a paused roll's questions to the person at the terminal."""

import sys

import click

from slagbord.cli.output import show
from slagbord.core.actions.questions import Decision, Question
from slagbord.dice.live import Given, parse_given
from slagbord.errors import InputError
from slagbord.messages import msg
from slagbord.text.language import say
from slagbord.text.reports import question_view


def someone_to_ask() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def ask(question: Question) -> tuple[str | None, list[Given]]:
    """Ask a question, and return the key of the option chosen, or the dice typed."""
    show(question_view(question))
    if isinstance(question, Decision):
        number = click.prompt(say(msg("Choose")), type=click.IntRange(1, len(question.options)), default=1)
        return question.options[number - 1].key, []
    while True:
        typed = click.prompt(say(msg("Faces (Enter rolls them for you)")), default="", show_default=False)
        try:
            return None, question.checked(parse_given(typed))
        except InputError as error:
            click.echo(say(error.message))
