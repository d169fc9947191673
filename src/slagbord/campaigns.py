"""The library's way into campaigns of any game."""

from os import PathLike
from pathlib import Path

from slagbord import catalog
from slagbord.campaign import files
from slagbord.campaign.commands.common import FreeRoll, Note
from slagbord.campaign.commands.conditions import Condition
from slagbord.campaign.commands.edits import Edit
from slagbord.campaign.commands.imports import AddCharacters
from slagbord.campaign.commands.positions import LineUp, SetPlace, SetPosition
from slagbord.campaign.commands.removal import RemoveCharacter
from slagbord.campaign.commands.settings import SetRuling
from slagbord.campaign.commands.sharing import Coins
from slagbord.campaign.exchange import restoring
from slagbord.campaign.exchange.sheets import SheetFile, exporting
from slagbord.campaign.exchange.sheets.importing import Arrival, ImportPreview
from slagbord.campaign.overview import Overview
from slagbord.campaign.seats.log import story_of
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage.records import Entry, OpenRoll
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import Character
from slagbord.house_rules import HouseRules
from slagbord.text.language import language

__all__ = [
    "AddCharacters",
    "Arrival",
    "Campaign",
    "Character",
    "Coins",
    "Command",
    "Condition",
    "Edit",
    "Entry",
    "FreeRoll",
    "ImportPreview",
    "LineUp",
    "Note",
    "OpenRoll",
    "Overview",
    "RemoveCharacter",
    "SetPlace",
    "SetPosition",
    "SetRuling",
    "SheetFile",
    "create_campaign",
    "log_as_markdown",
    "open_campaign",
    "restore_campaign",
    "write_template",
]


def create_campaign(
    path: str | PathLike[str],
    game: str,
    *,
    name: str | None = None,
    demo: bool = False,
    house_rules: HouseRules | None = None,
) -> Campaign:
    """Create a campaign file and open it. Never overwrites a file."""
    text = house_rules.text if house_rules else ""
    return files.create(
        Path(path), catalog.game(game), name, demo=demo, house_rules=text, language=language.get()
    )


def open_campaign(path: str | PathLike[str]) -> Campaign:
    """Open a campaign file. A file in an older format is backed up beside itself and upgraded."""
    return files.open_file(Path(path), catalog.game)


def restore_campaign(export: str | PathLike[str], path: str | PathLike[str]) -> Campaign:
    """Make a new campaign file from what `Campaign.export` wrote. Never overwrites a file."""
    restoring.restore(Path(export), Path(path), catalog.game)
    return open_campaign(path)


def write_template(
    path: str | PathLike[str],
    game: str,
    *,
    only: str = "characters",
    language: str = "en",
    overwrite: bool = False,
) -> None:
    """Write a TOML, CSV or xlsx file to fill in with `characters`, `monsters` or `gear`."""
    exporting.save(
        Path(path), exporting.template(str(Path(path)), catalog.game(game), only, language), overwrite
    )


def log_as_markdown(campaign: Campaign, *, for_players: bool = False) -> str:
    """Give the whole log as Markdown. `for_players` leaves out what the players have not seen."""
    from slagbord.text.markdown import log_markdown

    return "".join(log_markdown(*story_of(campaign, for_players)))
