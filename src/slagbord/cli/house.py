"""`slagbord rules` and `slagbord campaign house-rules`: checking and keeping a group's own rules."""

import json
from typing import Any

import click

from slagbord import catalog
from slagbord.campaign.commands.house_rules import house_warnings
from slagbord.campaigns import open_campaign
from slagbord.cli.campaign_play import print_step
from slagbord.cli.flags import json_flag
from slagbord.cli.output import print_json, show_line
from slagbord.core.game import Game
from slagbord.core.rules.house.changes import HouseChange, house_changes
from slagbord.core.rules.house.overlay import usable_rules
from slagbord.core.state.documents import Settings
from slagbord.errors import InputError
from slagbord.house_rules import HouseRules, schema
from slagbord.messages import msg, verbatim
from slagbord.text.language import say


@click.group(help=say(msg("Check a file of house rules, or print its schema.")))
def rules() -> None:
    pass


@rules.command("schema", help=say(msg("Print the JSON Schema of a file of house rules.")))
@json_flag
def print_schema(as_json: bool) -> None:
    click.echo(json.dumps(schema(), indent=None if as_json else 1))


@rules.command(help=say(msg("Check a file of house rules, and list what it changes.")))
@click.argument("file")
@json_flag
def check(file: str, as_json: bool) -> None:
    house = HouseRules.read(file)
    changes = {game: _changes(catalog.game(game), house.text) for game in house.games}
    if as_json:
        print_json({"games": {game: list(map(_as_json, found)) for game, found in changes.items()}})
        return
    for game, found in changes.items():
        _print_changes(game, found)
    if any(changes.values()):
        show_line(msg("{path} is in order.", path=file))
    else:
        show_line(msg("{path} is in order, but changes nothing.", path=file))


@click.command(
    "house-rules", help=say(msg("Show a campaign's house rules, store those in RULES, or remove them."))
)
@click.argument("file")
@click.argument("rules_file", metavar="[RULES]", required=False)
@click.option("--remove", is_flag=True, help=say(msg("Go back to the printed tables.")))
@click.option("--toml", is_flag=True, help=say(msg("Print the stored text, to edit it.")))
@json_flag
def house_rules(file: str, rules_file: str | None, remove: bool, toml: bool, as_json: bool) -> None:
    if sum((rules_file is not None, remove, toml)) > 1:
        raise InputError(msg("Give only one of RULES, --remove and --toml."))
    with open_campaign(file) as campaign:
        if rules_file is not None:
            text = HouseRules.read(rules_file).text
            if not text.strip():
                raise InputError(
                    msg("{path} is empty. To remove the house rules, use --remove.", path=rules_file)
                )
            print_step(campaign, campaign.set_house_rules(text), as_json)
            return
        if remove:
            print_step(campaign, campaign.set_house_rules(""), as_json)
            return
        world = campaign.world()
    text, warnings = world.get(Settings).house_rules, house_warnings(world)
    found = _changes(campaign.game, text)
    if as_json:
        print_json(
            {"text": text, "changes": list(map(_as_json, found)), "warnings": list(map(say, warnings))}
        )
    elif toml:
        # A file in the console's encoding could not be read back.
        click.echo("\n".join(say(verbatim(line)) for line in text.splitlines()).encode())
    else:
        _print_changes(campaign.game.id, found)
        for line in warnings or ([] if found else [msg("The campaign has no house rules.")]):
            show_line(line)


def _changes(game: Game[Any], text: str) -> list[HouseChange]:
    return house_changes(game.rules(), usable_rules(game, text)[0])


def _as_json(change: HouseChange) -> dict[str, object]:
    details = [say(detail) for detail in change.details]
    return {"key": change.key, "title": say(change.title), "added": change.added, "details": details}


def _print_changes(game_id: str, changes: list[HouseChange]) -> None:
    for change in changes:
        key = f"{game_id}.{change.key}"
        if change.added:
            show_line(msg("{key}: {title} is added.", key=key, title=change.title))
        else:
            show_line(msg("{label}: {value}", label=key, value=change.details))
