"""The library's way into campaigns of any game."""

from os import PathLike
from pathlib import Path

from slagbord import catalog
from slagbord.campaign import exports, files
from slagbord.campaign.editing import AddCharacters, Edit, RemoveCharacter, SetRuling
from slagbord.campaign.everyday import Coins, Condition, FreeRoll, Note
from slagbord.campaign.overview import Overview
from slagbord.campaign.records import Entry, OpenRoll
from slagbord.campaign.service import Campaign

__all__ = [
    "AddCharacters",
    "Campaign",
    "Coins",
    "Condition",
    "Edit",
    "Entry",
    "FreeRoll",
    "Note",
    "OpenRoll",
    "Overview",
    "RemoveCharacter",
    "SetRuling",
    "create_campaign",
    "open_campaign",
    "restore_campaign",
]


def create_campaign(
    path: str | PathLike[str], game: str, *, name: str | None = None, demo: bool = False
) -> Campaign:
    """Never overwrites a file."""
    return files.create(Path(path), catalog.game(game), name, demo=demo)


def open_campaign(path: str | PathLike[str]) -> Campaign:
    """A file in an older format is backed up beside itself and upgraded."""
    return files.open_file(Path(path), catalog.game)


def restore_campaign(export: str | PathLike[str], path: str | PathLike[str]) -> Campaign:
    """Make a new campaign file from what `Campaign.export` wrote. Never overwrites a file."""
    exports.restore(Path(export), Path(path), catalog.game)
    return open_campaign(path)
