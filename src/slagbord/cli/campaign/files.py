"""The commands that make a file: a campaign, a backup or an export. None of them overwrites one."""

import os
import shlex
import sys
from pathlib import Path

import click

from slagbord import catalog
from slagbord.campaign.adventure.bundle import Bookmark
from slagbord.campaign.adventure.pages import Page
from slagbord.campaign.exchange import exports
from slagbord.campaigns import Campaign, create_campaign, open_campaign, restore_campaign
from slagbord.cli.campaign.state import print_overview
from slagbord.cli.flags import json_flag
from slagbord.cli.output import print_json, show_line
from slagbord.cli.rules_in_use import given_house_rules, refuse_other_game, rules_option
from slagbord.messages import Message, msg, sentences, verbatim
from slagbord.text.language import say

_GAME_HELP = say(msg("The game: {games}.", games=catalog.GAME_IDS))


@click.command(params=[rules_option()], help=say(msg("Create an empty campaign.")))
@click.argument("file")
@click.option("--game", required=True, metavar="GAME", help=_GAME_HELP)
@click.option("--name", metavar="TEXT", help=say(msg("The campaign's name, if not the file's.")))
@json_flag
def new(file: str, game: str, name: str | None, as_json: bool) -> None:
    with create_campaign(file, game, name=name, house_rules=given_house_rules()) as campaign:
        line = shlex.join(["slagbord", "campaign", "import", file, "SHEET"])
        made = msg("Created {path}. Add characters with: {command}", path=file, command=line)
        _print_made(campaign, Path(file), made, as_json)


@click.command(help=say(msg("Open a campaign that is ready to play, and create it if need be.")))
@click.argument("file", required=False)
@click.option("--game", metavar="GAME", help=_GAME_HELP)
@json_flag
def demo(file: str | None, game: str | None, as_json: bool) -> None:
    chosen = catalog.game(game or catalog.GAME_IDS[0])
    path = file or f"{chosen.id}-demo.slagbord"
    with (
        open_campaign(path)
        if os.path.lexists(path)
        else create_campaign(path, chosen.id, demo=True) as campaign
    ):
        if game:
            refuse_other_game(campaign, chosen)
        lines = [
            f"slagbord {campaign.game.id} {line} --campaign {shlex.quote(path)}"
            for line in campaign.game.tabletop.demo().things_to_try
        ]
        lines += [shlex.join(["slagbord", "campaign", word, path]) for word in ("show", "log", "undo")]
        if as_json:
            print_json({**campaign.show().to_json(say), "file": path, "things_to_try": lines})
            return
        print_overview(campaign, campaign.show())
        world = campaign.world()
    click.echo()
    if page := world.record(Page, world.get(Bookmark).page):
        serve = shlex.join(["slagbord", "serve", path])
        show_line(
            msg(
                "Its adventure begins on the page “{title}”. Play it with: {command}",
                title=page.title,
                command=serve,
            )
        )
    show_line(msg("Things to try:"))
    for line in lines:
        show_line(verbatim(f"  {line}"))


@click.command(help=say(msg("Copy a campaign safely, also while it is in use.")))
@click.argument("file")
@click.argument("copy", required=False)
@json_flag
def backup(file: str, copy: str | None, as_json: bool) -> None:
    with open_campaign(file) as campaign:
        path = campaign.backup(copy)
        _print_made(campaign, path, msg("Backed up to {path}.", path=str(path)), as_json)


@click.command(help=say(msg("Write a whole campaign as JSON, to a new file or to standard output.")))
@click.argument("file")
@click.argument("export", required=False)
@json_flag
def export(file: str, export: str | None, as_json: bool) -> None:
    with open_campaign(file) as campaign:
        if export is None:
            for piece in exports.exported(campaign.database, only_ascii=True):
                sys.stdout.write(piece)
            sys.stdout.flush()
        else:
            exports.write(exports.exported(campaign.database), Path(export))
            _print_made(campaign, Path(export), msg("Exported to {path}.", path=export), as_json)


@click.command(help=say(msg("Create a campaign from an export.")))
@click.argument("export")
@click.argument("file")
@json_flag
def restore(export: str, file: str, as_json: bool) -> None:
    with restore_campaign(export, file) as campaign:
        told = sentences([msg("Restored to {path}.", path=file), exports.NEEDS_NEW_LINKS])
        _print_made(campaign, Path(file), told, as_json)


def _print_made(campaign: Campaign, path: Path, told: Message, as_json: bool) -> None:
    if as_json:
        print_json({"file": str(path), "game": campaign.game.id})
    else:
        show_line(told)
