"""The commands that show a campaign's present state, and change it directly."""

import shlex
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import click

from slagbord.campaign.adventure.encounters import encounter_facts
from slagbord.campaign.adventure.loot import loot_facts
from slagbord.campaign.commands.patches import as_text
from slagbord.campaign.world import game_of
from slagbord.campaigns import Campaign, Edit, Overview, open_campaign
from slagbord.cli.campaign_play import how_to_go_on, print_step
from slagbord.cli.flags import json_flag, parse_pairs
from slagbord.cli.output import print_json, show, show_line
from slagbord.cli.rulings import ruling_json
from slagbord.core.combat.positions import line_facts
from slagbord.core.state.documents import Fact
from slagbord.core.toml_text import parsed_toml
from slagbord.messages import msg, verbatim
from slagbord.text.campaigns import character_view, facts_view, heading_view, waiting_view, warning_view
from slagbord.text.language import say
from slagbord.text.sorting import by_name
from slagbord.text.tables import rulings_view


@click.command("show", help=say(msg("Show the present state, or one character or document.")))
@click.argument("file")
@click.argument("name", required=False)
@json_flag
def show_state(file: str, name: str | None, as_json: bool) -> None:
    with open_campaign(file) as campaign:
        if document := campaign.game.tabletop.singletons.get(name or ""):
            values = campaign.world().get(document).model_dump(mode="json")
            if as_json:
                print_json({"document": name, "values": values})
            else:
                show(facts_view(_paths(values)))
        elif as_json:
            print_json(campaign.show(name).to_json(say))
        else:
            print_overview(campaign, campaign.show(name))


@click.command(
    help=say(
        msg(
            "Change a character, or a document such as settings.\n\nA key may be a path, as in "
            "weapons.1.name. KEY= with no value resets it, or takes it out of its list."
        )
    )
)
@click.argument("file")
@click.argument("name")
@click.argument("pairs", metavar="KEY=VALUE...", nargs=-1, required=True)
@click.option("--note", metavar="TEXT", help=say(msg("Why, for the log.")))
@json_flag
def edit(file: str, name: str, pairs: tuple[str, ...], note: str | None, as_json: bool) -> None:
    changes = {key: _value(text) for key, text in parse_pairs(pairs, "changes").items()}
    with open_campaign(file) as campaign:
        subject: dict[str, Any] = {"document" if name in campaign.game.tabletop.singletons else "actor": name}
        print_step(campaign, campaign.do(Edit(**subject, changes=changes, override=note or None)), as_json)


@click.command(help=say(msg("List the campaign's own rulings, or change them.")))
@click.argument("file")
@click.argument("pairs", metavar="[ID=OPTION]...", nargs=-1)
@json_flag
def rulings(file: str, pairs: tuple[str, ...], as_json: bool) -> None:
    with open_campaign(file) as campaign:
        entries = campaign.set_rulings(parse_pairs(pairs, "ruling")) if pairs else []
        rules = campaign.world().rules
        if as_json:
            listed = rules.tables.rulings.values()
            print_json(
                {"rulings": [ruling_json(each) | {"chosen": rules.option(each.id)} for each in listed]}
            )
        elif entries:
            for entry in entries:
                print_step(campaign, entry, as_json=False)
        else:
            show(rulings_view(rules))
            line = shlex.join(["slagbord", "campaign", "rulings", file, "ID=OPTION"])
            show_line(msg("Change one for the whole campaign with: {command}", command=line))


def print_overview(campaign: Campaign, overview: Overview) -> None:
    world = overview.world
    show(heading_view(overview.settings.name, campaign.game.name))
    if overview.only is None and (
        facts := game_of(world).tabletop.facts(world)
        + line_facts(world)
        + encounter_facts(world)
        + loot_facts(world)
    ):
        show(facts_view(facts))
    for character in sorted(by_name(overview.characters), key=lambda each: not each.is_pc):
        show("", character_view(character, world.rules))
    if not overview.characters:
        show("", say(msg("There are no characters yet.")))
    for roll in overview.open_rolls:
        show("", say(roll.report.title), waiting_view(roll.question))
        show_line(how_to_go_on(campaign.path, roll))
    if warnings := overview.warnings:
        show("", *map(warning_view, warnings))
    for ruling in overview.changed_defaults:
        line = shlex.join(
            ["slagbord", "campaign", "rulings", str(campaign.path), f"{ruling.id}={ruling.default}"]
        )
        offer = msg(
            "The default of {id} is now {default}, and this campaign keeps {chosen}. To follow it: {command}",
            id=ruling.id,
            default=ruling.default,
            chosen=world.rules.option(ruling.id),
            command=line,
        )
        show_line(offer)


def _paths(value: Any, path: str = "") -> Iterator[Fact]:
    """Yield each value under the key that `edit` takes for it."""
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        value = dict(enumerate(value, 1))
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from _paths(inner, f"{path}.{key}" if path else key)
    else:
        yield Fact(verbatim(path), as_text(value))


def _value(text: str) -> Any:
    """Read the value of an edit.

    A list or a table is written as on a sheet. All else stays text, for the document to read.
    """
    if text.startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return parsed_toml(f"value = {text}")["value"]
    return text or None
