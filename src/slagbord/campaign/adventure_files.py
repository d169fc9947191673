"""Exports a campaign's adventure, and imports one."""

from collections.abc import Callable
from typing import Any

from slagbord.campaign.adventure.bundle import Adventure
from slagbord.campaign.adventure.namesakes import name_of
from slagbord.campaign.commands.adventures import ImportAdventure
from slagbord.campaign.exchange.adventures.parsing import parsed
from slagbord.campaign.exchange.adventures.reading import checked
from slagbord.campaign.exchange.adventures.writing import adventure_in, written
from slagbord.campaign.exchange.text_files import naming_source
from slagbord.campaign.play.attempts import attempt
from slagbord.campaign.play.undo import refuse_open_rolls
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage import journal, pictures
from slagbord.campaign.storage.failures import as_damage
from slagbord.campaign.storage.records import Course, Step
from slagbord.campaign.storage.store import Store
from slagbord.core.actions.questions import Progress
from slagbord.core.game import Game
from slagbord.core.rules.house.joining import Joined, joined
from slagbord.core.state.documents import Settings
from slagbord.core.state.foes import own_templates
from slagbord.core.state.tabletop import Demo
from slagbord.messages import msg

_demos: dict[bytes, Adventure] = {}
"""Each is read once, since saving its picture anew takes longer than the rest of a demo."""


def exported(campaign: Campaign, name: str | None = None) -> tuple[Adventure, bytes]:
    """Give the adventure and its file. One that no campaign could import is refused."""
    world = campaign.world()
    with as_damage():
        adventure = adventure_in(world)
    shown = dict.fromkeys(each for page in adventure.pages for each in page.pictures)
    stored = list(pictures.read_in_turn(campaign.database, shown))
    adventure = adventure._replace(name=name or adventure.name, pictures=stored)
    content = written(adventure)
    with naming_source(msg("Nothing is exported")):
        checked(parsed(adventure.name, content), campaign.game, lambda _: True)
    return adventure, content


def read(source: str, content: bytes, game_of: Callable[[str], Game[Any]]) -> Adventure:
    """Check a file for whichever game it names, before there is a campaign to bring it into."""
    file = parsed(source, content)
    with naming_source(source):
        return checked(file, game_of(file.game))


def read_for(campaign: Campaign, source: str, content: bytes) -> Adventure:
    """Check a file. Its pictures take time, so the campaign is not held meanwhile."""

    def has_picture(identity: str) -> bool:
        with campaign.database.transaction(write=False):
            return pictures.has(campaign.database.connection, identity)

    file = parsed(source, content)
    with naming_source(source):
        return checked(file, campaign.game, has_picture)


def bring_in(
    campaign: Campaign, adventure: Adventure, *, house_rules: bool = True, request: str | None = None
) -> Step:
    """Import it as one action."""

    def act() -> Step:
        connection, world = campaign.database.connection, campaign.world()
        own = world.get(Settings).house_rules
        rules = joined(campaign.game, own, world.rules.chosen, adventure.house_rules if house_rules else "")
        if rules.text != own:
            refuse_open_rolls(Store(campaign.database))
        for picture in adventure.pictures:
            pictures.put(connection, picture)
        command = ImportAdventure.of(adventure, rules, journal.last_number(connection) + 1)
        return campaign.referee.start(command, Course(progress=Progress()), campaign.random)

    return campaign.once(None, request, act)


def lay_out(campaign: Campaign, demo: Demo, language: str) -> None:
    """Put a demo's adventure in its new campaign. It is there from the start, and not in the log."""
    if not demo.adventure:
        return
    connection, world, store = campaign.database.connection, campaign.world(), Store(campaign.database)
    content = demo.adventure.get(language, demo.adventure["en"]).read_bytes()
    if content not in _demos:
        _demos[content] = read_for(campaign, demo.name, content)
    adventure = _demos[content]
    # The demo's own templates stand, whatever house rules have made of them.
    defined = set(map(name_of, own_templates(world)))
    adventure = adventure._replace(
        templates=[each for each in adventure.templates if each.name not in defined]
    )
    for picture in adventure.pictures:
        pictures.put(connection, picture)
    rules = Joined(world.get(Settings).house_rules)
    attempt(ImportAdventure.of(adventure, rules, journal.last_number(connection)), world, Progress(), None)
    store.write(world.changes())
    store.note_ids(world.ids.issued)
