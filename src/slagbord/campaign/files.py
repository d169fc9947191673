"""Making a campaign file, and opening one."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from slagbord.campaign.adventure.bundle import Adventure
from slagbord.campaign.adventure_files import bring_in, lay_out
from slagbord.campaign.commands.house_rules import store_in
from slagbord.campaign.commands.imports import AddCharacters
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage.database import Database
from slagbord.campaign.storage.store import Store
from slagbord.core.game import Game
from slagbord.core.model import validated
from slagbord.core.state.documents import Settings
from slagbord.core.state.world import Change


def create(
    path: Path,
    game: Game[Any],
    name: str | None = None,
    *,
    demo: bool = False,
    house_rules: str = "",
    language: str = "en",
    adventure: Adventure | None = None,
) -> Campaign:
    """A new campaign, which stores every ruling so that a later change of default is not imposed on it.

    `language` is that of a demo's adventure.
    """
    sample = game.tabletop.demo() if demo else None
    defaults = {ruling.id: ruling.default for ruling in game.rules().tables.rulings.values()}
    title = name or (sample.name if sample else path.stem[:80].strip() or game.name)
    settings = validated(Settings, {"name": title, "rulings": defaults, "ruling_defaults": defaults})
    store_in(settings, game, house_rules)

    def fill(database: Database) -> None:
        Store(database).write({Settings.key: Change(None, settings.model_dump(mode="json"))})
        campaign = Campaign(database, game)
        if adventure:
            bring_in(campaign, adventure)
        if sample:
            for command in (AddCharacters(sheets=tuple(map(dict, sample.sheets))), *sample.setup):
                campaign.do(command, seed=1)
            lay_out(campaign, sample, language)

    Database.create(path, game.id, fill)
    return Campaign(Database.open(path), game)


def open_file(path: Path, game_of: Callable[[str], Game[Any]]) -> Campaign:
    database = Database.open(path)
    try:
        return Campaign(database, game_of(database.game_id()))
    except BaseException:
        database.close()
        raise
