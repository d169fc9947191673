"""Holds a prepared fight: its foes and their places, the scene, notes and loot."""

from typing import Annotated, Any

from pydantic import Field

from slagbord.campaign.adventure.loot import Contents
from slagbord.core.actions.run import Run
from slagbord.core.combat.positions import MAX_PLACES, Place, Point, tidy
from slagbord.core.rules.tables import folded
from slagbord.core.state.belongings import several
from slagbord.core.state.documents import (
    Between,
    Character,
    Fact,
    Name,
    Notes,
    Number,
    Part,
    Record,
    Singleton,
)
from slagbord.core.state.foes import Team
from slagbord.core.state.templates import MAX_AT_ONCE, add_copies, foes_of, template_named
from slagbord.core.state.world import World
from slagbord.errors import LimitError, RuleError, unknown
from slagbord.messages import Argument, Message, msg

MAX_ENCOUNTERS = 200
MAX_GROUPS = 20
MAX_IN_PLAY = 4

TEAMS: dict[str, Message] = {"party": msg("The party"), "foes": msg("The foes")}


class Group(Part):
    """Foes of one kind who stand together. The party stands at 0."""

    template: Name
    count: Annotated[int, Between(1, MAX_AT_ONCE)] = 1
    at: Point | None = None
    hidden: bool = False
    """They stay out of sight when the fight begins."""

    @property
    def title(self) -> Message:
        text = several(self.template, self.count)
        text = text if self.at is None else msg("{foes} at {at}", foes=text, at=tidy(self.at))
        return msg("{foes} (hidden)", foes=text) if self.hidden else text


class Encounter(Record):
    """No player sees it. It names templates and never characters, so it fits any party."""

    folder = "encounter"
    name: Name
    foes: Annotated[list[Group], Field(max_length=MAX_GROUPS)] = []
    places: Annotated[list[Place], Field(max_length=MAX_PLACES)] = []
    scene: Annotated[dict[Name, bool | Number | Name], Field(max_length=20)] = {}
    """Values for the game's command that sets the scene."""
    first: Team | None = None
    surprised: Team | None = None
    notes: Notes = ""
    loot: Contents = Field(default_factory=Contents)
    started: bool = False

    def add(self, group: Group) -> None:
        """Add foes. They join a group of their kind that stands in the same place."""
        if sum(each.count for each in (*self.foes, group)) > MAX_AT_ONCE:
            raise LimitError(msg("An encounter holds at most {limit} foes.", limit=MAX_AT_ONCE), "add")
        for each in self.foes:
            if (each.template, each.at, each.hidden) == (group.template, group.at, group.hidden):
                each.count += group.count
                return
        if len(self.foes) >= MAX_GROUPS:
            raise LimitError(msg("An encounter holds at most {limit} groups.", limit=MAX_GROUPS), "add")
        self.foes.append(group)

    def groups_of(self, template: str) -> list[Group]:
        return [each for each in self.foes if folded(each.template) == folded(template)]

    def missing(self, world: World[Any, Any]) -> tuple[str, ...]:
        """Name the templates that it needs and that the campaign no longer has."""
        names = dict.fromkeys(each.template for each in self.foes)
        return tuple(name for name in names if template_named(world, name) is None)

    def setting(self, world: World[Any, Any]) -> list[Fact]:
        """Word the places, the scene, and who has the upper hand."""
        named = ", ".join(f"{each.name} {tidy(each.at)}" for each in self.places)
        found = [Fact(msg("Named places"), named)] if named else []
        for prompt in foes_of(world).scene.prompts(world.rules):
            if (value := self.scene.get(prompt.name)) is not None:
                row = (prompt.choices or {}).get(str(value))
                found.append(Fact(prompt.ask.label, row.title if row else _worded(value)))
        teams = ((msg("Acts first"), self.first), (msg("Taken by surprise"), self.surprised))
        return found + [Fact(label, TEAMS[team]) for label, team in teams if team]


class Started(Part):
    """An encounter, with the ids of the foes and the chest that it brought. Any of them may be gone since."""

    encounter: str
    foes: list[str] = []
    chest: str = ""


class InPlay(Singleton):
    """The encounters of the latest fight, so that the table need not look through them all."""

    key = "encounters-in-play"
    started: Annotated[list[Started], Field(max_length=MAX_IN_PLAY)] = []


def _worded(value: bool | float | str) -> Argument:
    if isinstance(value, bool):
        return msg("Yes") if value else msg("No")
    return value if isinstance(value, str) else tidy(value)


def encounter_names(world: World[Any, Any]) -> dict[str, str]:
    """Give the encounters' names by id, without reading them."""
    return {key: str(body.get("name")) for key, body in world.stored_records(Encounter).items()}


def encounter_facts(world: World[Any, Any]) -> list[Fact]:
    names = tuple(sorted(encounter_names(world).values(), key=folded))
    return [Fact(msg("Encounters"), names)] if names else []


def encounter_named(world: World[Any, Any], name: str) -> Encounter | None:
    """Find an encounter by its id, or by its name in any letter case."""
    keys = (key for key, each in encounter_names(world).items() if folded(name) in (key, folded(each)))
    return world.record(Encounter, next(keys, ""))


def find_encounter(world: World[Any, Any], name: str) -> Encounter:
    if (found := encounter_named(world, name)) is None:
        raise unknown(msg("Encounter"), name, sorted(encounter_names(world).values()), "name")
    return found


def encounters_with(world: World[Any, Any], template: str) -> list[Encounter]:
    """Read only the encounters that use a template."""
    return [
        find_encounter(world, key)
        for key, body in world.stored_records(Encounter).items()
        if any(folded(each["template"]) == folded(template) for each in body.get("foes", ()))
    ]


def add_encounter(world: World[Any, Any], encounter: Encounter) -> Encounter:
    if len(world.stored_records(Encounter)) >= MAX_ENCOUNTERS:
        raise LimitError(msg("A campaign holds at most {limit} encounters.", limit=MAX_ENCOUNTERS))
    return world.add_record(encounter, encounter.name)


def lacking(names: tuple[str, ...]) -> Message:
    return msg("There is no template for {names}. Define one, or change the encounter.", names=names)


def no_foes(encounter: Encounter) -> RuleError:
    return RuleError(msg("{name} has no foes. Add some first.", name=encounter.name), "name")


def muster(world: World[Any, Any], run: Run, encounter: Encounter) -> list[tuple[Character, Group]]:
    """Add an encounter's foes to the world, each with the group that it is of."""
    if not encounter.foes:
        raise no_foes(encounter)
    if missing := encounter.missing(world):
        raise RuleError(lacking(missing), "name")
    found: list[tuple[Character, Group]] = []
    # Those in sight come first, and those of a kind together, so that they are numbered alike.
    for hidden in (False, True):
        for name in dict.fromkeys(each.template for each in encounter.foes if each.hidden == hidden):
            groups = (each for each in encounter.foes if (each.template, each.hidden) == (name, hidden))
            places = [group for group in groups for _ in range(group.count)]
            copies = add_copies(world, run, template_named(world, name), len(places), hidden)
            found += zip(copies, places, strict=True)
    return found


def defenders(world: World[Any, Any]) -> list[Character]:
    """List those of the party's side who are in sight and can fight, and refuse if there are none."""
    foes = foes_of(world)
    friends = (each for each in world.characters.values() if each.is_friendly and not each.hidden)
    if not (found := [each for each in friends if foes.can_fight(each, world.rules)]):
        raise RuleError(msg("Nobody of the party is here and able to fight. Add a character first."))
    return sorted(found, key=lambda each: folded(each.name))
