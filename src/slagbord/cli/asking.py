"""Puts a paused roll's questions to the person at the terminal."""

import sys

import click

from slagbord.cli.output import show
from slagbord.core.questions import Decision, Progress, Question
from slagbord.dice.live import parse_given
from slagbord.errors import InputError
from slagbord.messages import msg
from slagbord.text.language import say
from slagbord.text.reports import question_view


def someone_to_ask() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def ask(question: Question, progress: Progress) -> Progress:
    show(question_view(question))
    if isinstance(question, Decision):
        number = click.prompt(say(msg("Choose")), type=click.IntRange(1, len(question.options)), default=1)
        return progress.answered(question.options[number - 1].key)
    while True:
        typed = click.prompt(say(msg("Faces (Enter rolls them for you)")), default="", show_default=False)
        try:
            return progress.with_dice(question.checked(parse_given(typed)))
        except InputError as error:
            click.echo(say(error.message))
