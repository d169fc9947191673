"""Prepares encounters, and starts them."""

import re
from typing import Annotated, Any, cast

from pydantic import Field

from slagbord.campaign.adventure.encounters import (
    MAX_GROUPS,
    MAX_IN_PLAY,
    TEAMS,
    Encounter,
    Group,
    InPlay,
    Started,
    add_encounter,
    defenders,
    encounter_named,
    find_encounter,
    muster,
    no_foes,
)
from slagbord.campaign.adventure.loot import MAX_GOODS, add_chest, read_contents
from slagbord.core.actions.events import Event
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run, Secrecy
from slagbord.core.combat.positions import MAX_PLACES, Place, Positions, tidy, with_place
from slagbord.core.effects import conditions
from slagbord.core.model import validated, will_not_do
from slagbord.core.rules.tables import folded
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import MAX_COINS, MAX_NOTES, Character, Fact, Name
from slagbord.core.state.foes import Team
from slagbord.core.state.templates import announce, find_template, foes_of
from slagbord.core.state.unknowns import Unknowns
from slagbord.core.state.world import World
from slagbord.errors import InputError, RuleError, unknown
from slagbord.messages import Argument, Message, msg, with_hint

_GROUP = re.compile(r"(?P<template>.+)=\s*(?P<count>[^=@]+?)\s*(?:@\s*(?P<at>[^=@]+))?")
_PLACE = re.compile(r"(?P<name>.*[^\s=@:])[\s=@:]+(?P<at>[^\s=@:]+)")
_PARTS = {
    "foes": msg("The foes"),
    "places": msg("Named places"),
    "scene": msg("Scene"),
    "first": msg("Acts first"),
    "surprised": msg("Taken by surprise"),
    "notes": msg("Notes"),
    "loot": msg("Loot"),
}

_Text = Annotated[str, Field(max_length=200)]
_Texts = Annotated[tuple[_Text, ...], Field(max_length=MAX_GROUPS)]
_Things = Annotated[tuple[Annotated[str, Field(max_length=MAX_NOTES)], ...], Field(max_length=MAX_GOODS)]


class EncounterPrepared(Event):
    privacy, text = "secret", msg("{name} is prepared.")
    name: str


class EncounterHolds(Event):
    kind, privacy, text = "note", "secret", msg("{label}: {value}")
    label: Message
    value: Argument


class EncounterRemoved(Event):
    privacy, text = "secret", msg("{name} is removed.")
    name: str


class EncounterStarted(Event):
    privacy, text = "secret", msg("The encounter {name} begins.")
    name: str


class LootLaidAside(Event):
    privacy, text = "secret", msg("Its loot waits in the secret chest {name}.")
    name: str


class PrepareEncounter(Command[Any, Any]):
    """Makes an encounter, or changes the one that has this name. What is left out stays as it was."""

    id = "encounter"
    title = msg("Prepare an encounter")
    name: Annotated[Name, Ask(msg("Name"))]
    add: Annotated[_Texts, Ask(msg("Foes, as TEMPLATE=N or TEMPLATE=N@POSITION"))] = ()
    add_hidden: Annotated[_Texts, Ask(msg("Foes who stay out of sight, written the same way"))] = ()
    place: Annotated[
        tuple[_Text, ...], Ask(msg("Named places, as NAME=POSITION")), Field(max_length=MAX_PLACES)
    ] = ()
    scene: Annotated[_Texts, Ask(msg("The scene, such as light=dark"))] = ()
    first: Annotated[str | None, Ask(msg("Acts first"), options=TEAMS)] = None
    surprised: Annotated[str | None, Ask(msg("Taken by surprise"), options=TEAMS)] = None
    notes: Annotated[str | None, Ask(msg("Notes")), Field(max_length=MAX_NOTES)] = None
    coins: Annotated[int | None, Ask(msg("Coins")), Field(ge=0, le=MAX_COINS)] = None
    item: Annotated[_Things, Ask(msg("Things to find"))] = ()
    drop: Annotated[_Things, Ask(msg("Foes or things to take out, by name"))] = ()
    clear: Annotated[tuple[str, ...], Ask(msg("Empty these parts first"), options=_PARTS)] = ()
    rename: Annotated[Name | None, Ask(msg("New name"))] = None
    remove: Annotated[bool, Ask(msg("Remove it"))] = False

    def secrecy(self, world: World[Any, Any]) -> Secrecy:
        return "secret"

    def play(self, world: World[Any, Any], run: Run) -> None:
        if self.remove:
            world.drop_record(gone := find_encounter(world, self.name))
            run.emit(EncounterRemoved(gone.name))
            return
        if self.drop or self.clear or self.rename:
            encounter = find_encounter(world, self.name)
        else:
            encounter = encounter_named(world, self.name) or add_encounter(world, Encounter(name=self.name))
        self._take_out(encounter)
        self._put_in(world, encounter)
        if self.rename:
            if encounter_named(world, self.rename) not in (None, encounter):
                raise name_taken(self.rename, "rename")
            encounter.name = self.rename
        facts = [
            Fact(_PARTS["foes"], tuple(each.title for each in encounter.foes)),
            *encounter.setting(world),
            Fact(_PARTS["loot"], encounter.loot.titles),
            Fact(_PARTS["notes"], encounter.notes),
        ]
        run.emit(EncounterPrepared(encounter.name))
        run.emit(*(EncounterHolds(*fact) for fact in facts if fact.value not in ("", ())))

    def _take_out(self, encounter: Encounter) -> None:
        blank = Encounter(name=encounter.name)
        for part in self.clear:
            setattr(encounter, part, getattr(blank, part))
        for name in self.drop:
            groups, loot = encounter.groups_of(name), encounter.loot
            places = [each for each in encounter.places if folded(each.name) == folded(name)]
            things = [each for each in loot.items if folded(name) in (each.id, folded(each.name))]
            if not (groups or places or things):
                names = [each.template for each in encounter.foes]
                names += [each.name for each in encounter.places] + [each.name for each in loot.items]
                raise unknown(msg("Name"), name, names, "drop")
            encounter.foes = [each for each in encounter.foes if each not in groups]
            encounter.places = [each for each in encounter.places if each not in places]
            loot.items = [each for each in loot.items if each not in things]

    def _put_in(self, world: World[Any, Any], encounter: Encounter) -> None:
        for text in self.place:
            encounter.places = with_place(encounter.places, _named_place(text))
        for field, typed in (("add", self.add), ("add_hidden", self.add_hidden)):
            for text in typed:
                encounter.add(_group(world, encounter, text, field))
        if self.surprised:
            require_surprise(world)
        pairs = (each.partition("=") for each in self.scene)
        encounter.scene |= checked_scene(world, {key.strip(): value.strip() for key, _, value in pairs})
        encounter.first = cast(Team | None, self.first) or encounter.first
        encounter.surprised = cast(Team | None, self.surprised) or encounter.surprised
        if self.notes is not None:
            encounter.notes = self.notes
        if self.coins is not None:
            encounter.loot.coins = self.coins
        found = read_contents(world, self.item)
        encounter.loot.add(found.coins, found.items)


def name_taken(name: str, field: str) -> RuleError:
    return RuleError(msg("There is already an encounter called {name}. Use another name.", name=name), field)


def _named_place(text: str) -> Place:
    try:
        return validated(Place, match.groupdict() if (match := _PLACE.fullmatch(text.strip())) else {})
    except InputError:
        fix = msg("Give a name and a position, such as Bridge 12.")
        raise InputError(will_not_do(_PARTS["places"], text, fix), "place") from None


def _group(world: World[Any, Any], encounter: Encounter, text: str, field: str) -> Group:
    written = match.groupdict() if (match := _GROUP.fullmatch(text.strip())) else {"template": text}
    template = find_template(world, written["template"].strip(), field)
    for each in encounter.places:
        if folded(each.name) == folded(written.get("at") or ""):
            written["at"] = str(tidy(each.at))
    try:
        return validated(Group, written | {"template": template.name, "hidden": field == "add_hidden"})
    except InputError as error:
        label = msg("How many") if error.field == "count" else msg("Position")
        fix = msg("Give a number from 1 to 100.") if error.field == "count" else msg("Give a number.")
        raise InputError(will_not_do(label, written.get(str(error.field)), fix), field) from None


def require_surprise(world: World[Any, Any]) -> None:
    if not foes_of(world).surprise:
        raise InputError(msg("This game has no rule for surprise. Say who acts first."), "surprised")


def checked_scene(world: World[Any, Any], typed: dict[str, Any]) -> dict[str, Any]:
    """Check the values as the game's own command does."""
    foes = foes_of(world)
    for key in sorted(typed.keys() - set(foes.scenery)):
        raise unknown(msg("Scene"), key, foes.scenery, "scene")
    return foes.scene(**typed).checked(world.rules).given()


class StartEncounter(Command[Any, Any]):
    """Brings in an encounter's foes and starts the fight. If one is going on, they join that instead."""

    id = "start-encounter"
    title = msg("Start an encounter")
    name: Annotated[Name, Ask(msg("Encounter"))]
    again: Annotated[bool, Ask(msg("Start it again"), rare=True)] = False

    def headline(self, world: World[Any, Any]) -> Message:
        """The players read it, and need not know what was prepared."""
        return msg("Foes appear")

    def unknowns(self, world: World[Any, Any]) -> Unknowns:
        unknowns, encounter = Unknowns(), encounter_named(world, self.name)
        if encounter and encounter.started and not self.again:
            unknowns.pick("again", _started(encounter), {"true": msg("Start it again")})
        return unknowns

    def play(self, world: World[Any, Any], run: Run) -> None:
        encounter, foes = find_encounter(world, self.name), foes_of(world)
        if encounter.started and not self.again:
            raise RuleError(with_hint(_started(encounter), "--again"))
        party = [] if foes.fighting(world) else defenders(world)
        run.emit(EncounterStarted(encounter.name))
        mustered = muster(world, run, encounter)
        newcomers = [each for each, _ in mustered]
        _line_up(world, party, mustered, encounter.places if party else [])
        if party:
            _begin(world, run, encounter, [*party, *newcomers])
        else:
            announce(world, run, newcomers)
        started = Started(encounter=encounter.id, foes=[each.id for each in newcomers])
        if encounter.loot:
            chest = add_chest(world, encounter.name, encounter.loot)
            started.chest, chest.from_play = chest.id, True
            run.emit(LootLaidAside(chest.name))
        earlier = [] if party else world.get(InPlay).started
        world.get(InPlay).started = [*earlier, started][-MAX_IN_PLAY:]
        if encounter.notes:
            run.emit(EncounterHolds(_PARTS["notes"], encounter.notes))
        encounter.started = True
        run.data["added"] = [str(each.name) for each in newcomers]


def _started(encounter: Encounter) -> Message:
    return msg("{name} has been started already. Once more brings new foes and loot.", name=encounter.name)


def _line_up(
    world: World[Any, Any],
    party: list[Character],
    mustered: list[tuple[Character, Group]],
    places: list[Place],
) -> None:
    """Put places and foes on the line, and the party at 0. The hidden move nobody, as that would tell."""
    positions = world.get(Positions)
    for place in places:
        positions.places = with_place(positions.places, place)
    if places or any(group.at is not None and not group.hidden for _, group in mustered):
        positions.at |= {each.id: 0 for each in party}
    positions.at |= {each.id: group.at for each, group in mustered if group.at is not None}


def _begin(world: World[Any, Any], run: Run, encounter: Encounter, fighters: list[Character]) -> None:
    foes = foes_of(world)
    if all(each.is_friendly for each in fighters):
        raise no_foes(encounter)
    if encounter.scene:
        scenery: dict[str, Any] = {
            key: value for key, value in encounter.scene.items() if key in foes.scenery
        }
        foes.scene(**scenery).checked(world.rules).play(world, run)
    for each in fighters:
        if foes.surprise and encounter.surprised == ("party" if each.is_friendly else "foes"):
            run.emit(*conditions.gain(each, world.rules, foes.surprise))
    foes.begin(world, run, fighters, encounter.first)
