"""Command-line flags made from an action's model. Values stay text here: the model validates them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import click

from slagbord.core.actions.inputs import Prompt
from slagbord.errors import InputError, SlagbordError, quoted
from slagbord.messages import Message, msg
from slagbord.text.language import say

_METAVARS = {"whole": "N", "number": "NUMBER", "text": "TEXT"}


def flag_name(field: str) -> str:
    return "--" + field.replace("_", "-")


def switch(name: str, label: Message) -> click.Option:
    return click.Option([name], is_flag=True, help=say(label))


def json_switch() -> click.Option:
    return click.Option(["--json", "as_json"], is_flag=True, help=say(msg("Print one JSON object.")))


def ruling_option() -> click.Option:
    return click.Option(
        ["--ruling"], multiple=True, metavar="ID=OPTION", help=say(msg("Override a ruling. Repeatable."))
    )


def option_for(prompt: Prompt) -> click.Option:
    flag, described = flag_name(prompt.name), say(prompt.ask.label)
    hidden = not prompt.ask.offered
    if prompt.kind == "flag":
        # The second form takes back what a character sheet would fill in.
        return click.Option([f"{flag}/--no-{flag[2:]}"], default=None, help=described, hidden=hidden)
    if prompt.choices:
        described += ": " + ", ".join(prompt.choices)
    metavar = "NAME" if prompt.choices else "FILE" if prompt.ask.picture else _METAVARS[prompt.kind]
    return click.Option([flag], multiple=prompt.many, metavar=metavar, help=described, hidden=hidden)


class ModelCommand(click.Command):
    """A command that lets a repeatable flag take several words in a row, as in `--effect a b`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        repeatable = {name for param in self.params if param.multiple for name in param.opts}
        spread: list[str] = []
        flag = None
        for word in args:
            if word.startswith("--"):
                flag = word if word in repeatable else None
            elif flag and spread[-1] != flag and word != "-h":
                spread.append(flag)
            spread.append(word)
        return super().parse_args(ctx, spread)


def given_values(prompts: Iterable[Prompt], parsed: Mapping[str, Any]) -> dict[str, Any]:
    """Collect the flags that were typed. A list of choices may also be separated by commas."""
    values = {}
    for prompt in prompts:
        value = parsed[prompt.name]
        if prompt.many and prompt.choices:
            value = tuple(part.strip() for word in value for part in word.split(",") if part.strip())
        if value is not None and value != ():
            values[prompt.name] = value
    return values


def parse_pairs(pairs: Iterable[str], field: str) -> dict[str, str]:
    parsed = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise InputError(
                msg("“{pair}” lacks its value. Write it as NAME=VALUE.", pair=quoted(pair)), field
            )
        parsed[name.strip()] = value.strip()
    return parsed


@contextmanager
def naming_flags(fields: Iterable[str]) -> Iterator[None]:
    """Add the flag to any error about one of `fields`."""
    try:
        yield
    except SlagbordError as error:
        field = (error.field or "").partition(".")[0]
        if field in fields:
            error.message = msg("{message} ({flag})", message=error.message, flag=flag_name(field))
        raise


json_flag = click.option("--json", "as_json", is_flag=True, help=say(msg("Print one JSON object.")))
