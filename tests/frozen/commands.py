"""The commands with their flags, and the ids that flags and rulings take."""

import click

from slagbord import catalog
from slagbord.campaign.commands.common import commands_of
from slagbord.cli import _root


def walk(command=None, path="slagbord", parent=None):
    command = command or _root()
    with click.Context(command, parent) as context:
        yield path, command
        if isinstance(command, click.Group):
            for name in command.list_commands(context):
                yield from walk(command.get_command(context, name), f"{path} {name}", context)


def facts():
    for path, command in walk():
        yield path, "command"
        arguments = [each for each in command.params if isinstance(each, click.Argument)]
        for place, each in enumerate(arguments, 1):
            yield path, f"argument {place}{' and on' if each.nargs < 0 else ''}{_demand(each)}"
        for each in command.params:
            if isinstance(each, click.Option):
                takes = "" if each.is_flag else " VALUE..." if each.multiple else " VALUE"
                yield from ((path, name + takes + _demand(each)) for name in each.opts + each.secondary_opts)
            for choice in getattr(each.type, "choices", ()):
                yield path, f"{each.opts[0]} takes {choice}"


def _demand(parameter):
    if parameter.required:
        return " required"
    return f" = {parameter.default!r}" if type(parameter.default) in (int, float, str) else ""


def ids():
    for game in catalog.games():
        rules = game.rules()
        for key, ruling in rules.tables.rulings.items():
            yield from ((f"{game.id} ruling {key}", option) for option in ruling.options)
        for tactic in game.arena.tactics:
            yield from ((f"{game.id} tactic {tactic.id}", option) for option in tactic.options)
        for key, model in [*game.actions(rules).items(), *commands_of(game, rules).items()]:
            yield from ((f"{game.id} {key}", f"also {each}") for each in _spellings(model.heading(rules)))
            for prompt in model.prompts(rules):
                yield from _choices(f"{game.id} {key}", prompt, game.id)


def _spellings(row):
    return {row.name, *row.aliases} - {""}


def _choices(command, prompt, game_id):
    if table := prompt.ask.table:
        yield command, f"{prompt.name} from {table}"
        for row in prompt.choices.values():
            yield f"{game_id} table {table}", row.id
            yield from ((f"{game_id} table {table}", f"{row.id} also {each}") for each in _spellings(row))
    else:
        yield from ((command, f"{prompt.name} takes {choice}") for choice in prompt.choices or ())
