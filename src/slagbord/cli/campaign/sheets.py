"""The commands that bring sheets into a campaign, and take sheets and the log out of it."""

from pathlib import Path
from typing import Any

import click

from slagbord import catalog
from slagbord.campaign.exchange.sheets.exporting import save
from slagbord.campaign.seats.log import story_of
from slagbord.campaigns import open_campaign, write_template
from slagbord.cli.campaign_play import print_step
from slagbord.cli.flags import json_flag
from slagbord.cli.output import print_json, show, show_line
from slagbord.errors import InputError, RuleError
from slagbord.messages import msg, sentences
from slagbord.text.campaigns import character_view
from slagbord.text.language import language, say
from slagbord.text.markdown import log_markdown

overwrite_flag = click.option("--overwrite", is_flag=True, help=say(msg("Write over the file if it exists.")))


@click.command(
    "import", help=say(msg("Add characters, monsters or gear from a spreadsheet, CSV or TOML, all or none."))
)
@click.argument("file")
@click.argument("sheets", metavar="SHEET...", nargs=-1, required=True)
@click.option("--preview", is_flag=True, help=say(msg("Show what would be imported, and change nothing.")))
@click.option(
    "--replace", is_flag=True, help=say(msg("Replace characters with the same name, or an owner's gear."))
)
@click.option(
    "--keep-state",
    is_flag=True,
    help=say(msg("Replace, but keep wounds, wear, coins and notes as they are.")),
)
@click.option(
    "--encoding", metavar="NAME", help=say(msg("For text whose letters come out wrong, such as mac-roman."))
)
@json_flag
def import_sheets(file: str, sheets: tuple[str, ...], preview: bool, as_json: bool, **how: Any) -> None:
    with open_campaign(file) as campaign:
        try:
            found = campaign.preview_import(*sheets, **how)
        except RuleError as error:
            if error.field != "replace":
                raise
            flags = msg("Add --replace, or --keep-state to replace but keep wounds, wear, coins and notes.")
            raise RuleError(sentences([error.message, flags]), error.field) from None
        could_keep = found.losses and not how["keep_state"] and not as_json
        if not preview:
            print_step(campaign, campaign.import_sheets(*sheets, **how), as_json)
            if could_keep:
                show_line(msg("To keep the state of play, undo this and import again with --keep-state."))
            return
    if as_json:
        print_json(found.to_json(say))
        return
    for arrival in found.arrivals:
        show(f"[{say(arrival.told)}]", character_view(arrival.character, found.rules), "")
    for line in (*found.left_out, *found.losses):
        show_line(line)
    if could_keep:
        show_line(msg("To keep the state of play, add --keep-state."))
    show_line(msg("Nothing has been changed. Leave out --preview to import this."))


@click.command(
    "export-sheets", help=say(msg("Write characters, monsters or gear to a .toml, .csv or .xlsx file."))
)
@click.argument("file")
@click.argument("sheets", metavar="SHEET")
@click.option("--only", default="all", metavar="WHAT", help=say(msg("characters, monsters or gear.")))
@click.option(
    "--name", "names", multiple=True, metavar="NAME", help=say(msg("Only this character. Can be repeated."))
)
@overwrite_flag
@json_flag
def export_sheets(
    file: str, sheets: str, only: str, names: tuple[str, ...], overwrite: bool, as_json: bool
) -> None:
    with open_campaign(file) as campaign:
        campaign.export_sheets(sheets, only=only, names=names, language=language.get(), overwrite=overwrite)
        print_written(sheets, campaign.game.id, as_json)


@click.command(help=say(msg("Write a .toml, .csv or .xlsx file to fill in and import.")))
@click.argument("sheets", metavar="SHEET")
@click.option(
    "--game", required=True, metavar="GAME", help=say(msg("The game: {games}.", games=catalog.GAME_IDS))
)
@click.option("--only", default="characters", metavar="WHAT", help=say(msg("characters, monsters or gear.")))
@overwrite_flag
@json_flag
def template(sheets: str, game: str, only: str, overwrite: bool, as_json: bool) -> None:
    write_template(sheets, game, only=only, language=language.get(), overwrite=overwrite)
    print_written(sheets, catalog.game(game).id, as_json)


@click.command("export-log", help=say(msg("Write the log as Markdown, to a .md file or to standard output.")))
@click.argument("file")
@click.argument("log", required=False)
@click.option("--players", is_flag=True, help=say(msg("Only what the players saw.")))
@overwrite_flag
@json_flag
def export_log(file: str, log: str | None, players: bool, overwrite: bool, as_json: bool) -> None:
    if log is not None and Path(log).suffix.casefold() != ".md":
        raise InputError(msg("{path}: give a name that ends in {endings}.", path=log, endings=".md"))
    with open_campaign(file) as campaign:
        pieces = log_markdown(*story_of(campaign, players))
        if log is not None:
            save(Path(log), map(str.encode, pieces), overwrite)
            print_written(log, campaign.game.id, as_json)
        elif as_json:
            print_json({"markdown": "".join(pieces)})
        else:
            for piece in pieces:
                click.echo(piece.encode(), nl=False)


def print_written(path: str, game: str, as_json: bool) -> None:
    if as_json:
        print_json({"file": path, "game": game})
    else:
        show_line(msg("Wrote {path}.", path=path))
