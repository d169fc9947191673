"""The commands that take an adventure out of a campaign, and bring one into it."""

from pathlib import Path

import click

from slagbord.campaign import adventure_files
from slagbord.campaign.exchange.adventures.shape import MAX_MEGABYTES
from slagbord.campaign.exchange.adventures.writing import contents_of
from slagbord.campaign.exchange.sheets.exporting import save
from slagbord.campaign.exchange.text_files import read_bytes
from slagbord.campaigns import open_campaign
from slagbord.cli.campaign.sheets import overwrite_flag, print_written
from slagbord.cli.campaign_play import print_step
from slagbord.cli.flags import json_flag
from slagbord.cli.output import show_line
from slagbord.errors import InputError
from slagbord.messages import msg
from slagbord.text.language import say


@click.command(
    "export-adventure",
    help=say(
        msg("Write pages, templates, encounters, chests and house rules to a .json file, without the party.")
    ),
)
@click.argument("file")
@click.argument("adventure")
@click.option("--name", metavar="TEXT", help=say(msg("The adventure’s name, if not the campaign’s.")))
@overwrite_flag
@json_flag
def export_adventure(file: str, adventure: str, name: str | None, overwrite: bool, as_json: bool) -> None:
    if Path(adventure).suffix.casefold() != ".json":
        raise InputError(msg("{path}: give a name that ends in {endings}.", path=adventure, endings=".json"))
    with open_campaign(file) as campaign:
        found, content = adventure_files.exported(campaign, name)
        save(Path(adventure), content, overwrite)
        print_written(adventure, campaign.game.id, as_json)
        for label, value in () if as_json else contents_of(campaign.world(), found):
            show_line(msg("{label}: {value}", label=label, value=value))


@click.command(
    "import-adventure", help=say(msg("Add an adventure from its file, in secret and as one action."))
)
@click.argument("file")
@click.argument("adventure")
@click.option("--no-house-rules", is_flag=True, help=say(msg("Leave out its house rules.")))
@json_flag
def import_adventure(file: str, adventure: str, no_house_rules: bool, as_json: bool) -> None:
    with open_campaign(file) as campaign:
        found = adventure_files.read_for(campaign, adventure, read_bytes(Path(adventure), MAX_MEGABYTES))
        print_step(
            campaign, adventure_files.bring_in(campaign, found, house_rules=not no_house_rules), as_json
        )
