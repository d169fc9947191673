"""Everything that the command line prints goes through here."""

import json

import click
from rich.console import Console, RenderableType

from slagbord.messages import Message
from slagbord.text.language import say


def print_json(result: object) -> None:
    # ASCII escapes keep the output valid, and harmless, in every terminal and pipe.
    click.echo(json.dumps(result))


def show(*parts: RenderableType) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    for part in parts:
        console.print(part)


def show_line(message: Message) -> None:
    """Print one line. It is never wrapped, so that a path or a command in it can be copied."""
    click.echo(say(message))
