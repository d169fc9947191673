"""Checks all of an adventure file under its own house rules, before any campaign is touched."""

from base64 import b64decode
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from slagbord.campaign.adventure.bundle import Adventure
from slagbord.campaign.adventure.encounters import Encounter, Group
from slagbord.campaign.adventure.loot import Chest, Contents, read_contents
from slagbord.campaign.adventure.namesakes import name_of
from slagbord.campaign.adventure.pages import Page
from slagbord.campaign.adventure.pictures import Picture, megapixels_in, saved_anew
from slagbord.campaign.commands.encounters import checked_scene, require_surprise
from slagbord.campaign.exchange.adventures import shape
from slagbord.campaign.exchange.text_files import naming_source
from slagbord.campaign.world import GameWorld
from slagbord.core.game import Game
from slagbord.core.model import validated
from slagbord.core.rules.house.overlay import rules_under, sections_of
from slagbord.core.rules.tables import folded
from slagbord.core.state.belongings import Good
from slagbord.core.state.documents import Character
from slagbord.core.state.foes import shelf_of
from slagbord.core.state.identity import things_in, without_ids
from slagbord.errors import InputError, LimitError, SlagbordError, quoted, unknown
from slagbord.messages import msg

Raw = TypeVar("Raw")
Made = TypeVar("Made")


def checked(
    file: shape.AdventureFile, game: Game[Any], has_picture: Callable[[str], bool] = lambda _: False
) -> Adventure:
    """Read everything in it. A picture is saved anew, unless the campaign has just those bytes already."""
    if file.game != game.id:
        raise InputError(msg("This adventure is for another game. Choose one for {game}.", game=game.name))
    with naming_source("house_rules"):
        house_rules = file.house_rules if game.id in sections_of(file.house_rules) else ""
        reader = _Reader(GameWorld(game, rules_under(game, file.house_rules), {}))
    if game.tabletop.foes is None and (file.templates or file.definitions or file.encounters):
        raise InputError(msg("This game has no templates. Import it as a hidden character."))
    templates = reader.each("templates", file.templates, reader.template)
    definitions = {kind: reader.definitions(kind, rows) for kind, rows in file.definitions.items()}
    encounters = reader.each("encounters", file.encounters, reader.encounter)
    chests = reader.each("chests", file.chests, reader.chest)
    pages = reader.each("pages", file.pages, lambda page: Page(title=page.title, text=page.text))
    if not (pages or templates or any(definitions.values()) or encounters or chests or house_rules):
        raise InputError(msg("The adventure has no pages, templates, encounters, chests or house rules."))
    pictures = dict(_pictures(file, has_picture))
    for page, written in zip(pages, file.pages, strict=True):
        page.pictures = [pictures[name].id for name in written.pictures]
    stored = list(pictures.values())
    return Adventure(
        file.name, game.id, pages, templates, definitions, encounters, chests, house_rules, stored
    )


class _Reader:
    def __init__(self, world: GameWorld) -> None:
        self._world, self._things = world, 0

    def each(self, key: str, rows: Iterable[Raw], read: Callable[[Raw], Made]) -> list[Made]:
        found: dict[str, Made] = {}
        for number, row in enumerate(rows, 1):
            with naming_source(f"{key}.{number}"):
                made = read(row)
                if found.setdefault(folded(name_of(made)), made) is not made:
                    raise InputError(msg("Two of them are called {name}. Rename one.", name=name_of(made)))
            self._things += sum(1 for _ in things_in(made))
            if self._things > shape.MAX_THINGS:
                raise LimitError(msg("An adventure holds at most {limit} things.", limit=shape.MAX_THINGS))
        return list(found.values())

    def template(self, sheet: Mapping[str, Any]) -> Character:
        values, world = {"kind": "monster", **without_ids(sheet)}, self._world
        try:
            template: Character = world.sheet.from_sheet(values, world.rules)
        except SlagbordError as fault:
            # A campaign keeps a sheet that its rules no longer allow, and so must its adventure.
            if values.keys() != world.sheet.model_fields.keys() - {"id"}:
                raise
            try:
                template = validated(world.sheet, values)
            except SlagbordError:
                raise fault from None
        return template

    def definitions(self, kind: str, rows: Sequence[Mapping[str, Any]]) -> list[Any]:
        shelf = type(shelf_of(self._world))
        if kind not in (kinds := shelf.model_fields.keys() - {"monsters"}):
            raise unknown(msg("Key"), kind, sorted(kinds), "definitions")
        return self.each(
            f"definitions.{kind}",
            rows,
            lambda row: getattr(validated(shelf, {kind: [without_ids(row)]}), kind)[0],
        )

    def encounter(self, written: shape.EncounterInFile) -> Encounter:
        if written.surprised:
            require_surprise(self._world)
        values = written.model_dump(include={"name", "places", "first", "surprised", "notes"})
        encounter = validated(Encounter, values | {"scene": checked_scene(self._world, written.scene)})
        for group in written.foes:
            encounter.add(validated(Group, group.model_dump()))
        encounter.loot = self._contents(written.loot)
        return encounter

    def chest(self, written: shape.ChestInFile) -> Chest:
        return Chest(name=written.name, contents=self._contents(written))

    def _contents(self, loot: shape.LootInFile) -> Contents:
        contents = validated(Contents, {"coins": loot.coins})
        for item in loot.items:
            if isinstance(item, str):
                typed = read_contents(self._world, [item])
                contents.add(typed.coins, typed.items)
            else:
                contents.add(items=[self._good(item)])
        return contents

    def _good(self, written: object) -> Good:
        """Try it on a blank sheet, so that whatever comes can later be shown and taken."""
        good, world = validated(Good, without_ids(written)), self._world
        belongings, taker = world.game.tabletop.belongings, world.sheet.from_sheet({"name": "-"}, world.rules)
        belongings.details(world.rules, good)
        belongings.put_in(world.rules, taker, good)
        return good


def _pictures(file: shape.AdventureFile, has_picture: Callable[[str], bool]) -> Iterator[tuple[str, Picture]]:
    """Give those that the pages show. All are measured before any is decoded."""
    contents, megapixels = {}, 0.0
    for name in dict.fromkeys(name for page in file.pages for name in page.pictures):
        if name not in file.pictures:
            raise unknown(msg("Picture"), name, file.pictures, "pictures")
        with naming_source(f"pictures.{quoted(name)}"):
            contents[name] = _decoded(file.pictures[name])
            megapixels += megapixels_in(contents[name])
        if megapixels > shape.MAX_ALL_MEGAPIXELS:
            raise LimitError(
                msg(
                    "An adventure’s pictures hold at most {limit} megapixels.", limit=shape.MAX_ALL_MEGAPIXELS
                )
            )
    for name, content in contents.items():
        with naming_source(f"pictures.{quoted(name)}"):
            picture = Picture(content) if has_picture(Picture(content).id) else saved_anew(content)
        yield name, picture


def _decoded(base64: str) -> bytes:
    """What is not Base64 gives no bytes, which are then refused as no picture."""
    try:
        return b64decode(base64)
    except ValueError:
        return b""
