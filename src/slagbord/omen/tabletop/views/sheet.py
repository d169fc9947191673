"""One character, for its own player or the game master. Gift in its body is not told here."""

from functools import lru_cache

from pydantic import Field

from slagbord.core.effects.matching import Bearer
from slagbord.core.model import Model, Text
from slagbord.errors import SlagbordError
from slagbord.messages import Message, msg, signed, verbatim
from slagbord.omen import GAME
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.sheet.effects import bearer_of
from slagbord.omen.sheet.items import ARMOUR, Item, title_in
from slagbord.omen.tabletop.checks.base import CheckCommand
from slagbord.omen.tabletop.views.moves import FightButtons, moves

_ELSEWHERE = ("check", "melee", "ranged", "craft", "brew", "repair")


class Score(Model):
    id: str
    title: Text
    value: int


class RollButton(Model):
    """`sources` is what the sheet brings to it."""

    command: str
    title: Text
    sources: tuple[Text, ...]


class Gear(Model):
    """`left` is the Slitage that it can still take."""

    name: str
    kind: str
    state: Text
    bonus: int
    damage_bonus: int
    armour: int
    wear: int
    left: int
    in_use: bool
    loaded: bool
    id: str = Field(default="", exclude=True)


class Supply(Model):
    id: str
    title: Text
    quality: str
    details: tuple[Text, ...]
    amount: int
    effects: tuple[str, ...] = ()
    row: str = Field(default="", exclude=True)
    """The id of its row in the stock. `id` is that of the material or extract."""


class SheetView(Model):
    health: int
    damage: int
    fatigue: int
    bleeding: int
    down: bool
    scores: tuple[Score, ...]
    further: tuple[tuple[Text, Text], ...]
    skills: tuple[str, ...]
    rolls: tuple[RollButton, ...]
    moves: FightButtons
    gear: tuple[Gear, ...]
    materials: tuple[Supply, ...]
    extracts: tuple[Supply, ...]


class ChecksView(Model):
    """What a character can roll, without what goes into each roll. `rolls` are commands' ids and titles."""

    down: bool
    scores: tuple[Score, ...]
    rolls: tuple[tuple[str, Text], ...]


def checks(world: OmenWorld, who: OmenCharacter) -> ChecksView:
    return ChecksView(
        down=who.is_down(world.rules),
        scores=_scores(world, who),
        rolls=tuple((kind.id, kind.row(world.rules).title) for kind in _rolls(world, who)),
    )


def sheet(world: OmenWorld, who: OmenCharacter, player: str | None) -> SheetView:
    tables = world.rules.tables
    return SheetView(
        health=who.health,
        damage=who.damage,
        fatigue=who.fatigue,
        bleeding=who.bleeding,
        down=who.is_down(world.rules),
        scores=_scores(world, who),
        further=_further(world, who),
        skills=tuple(tables.skills[each].name if each in tables.skills else each for each in who.skills),
        rolls=_buttons(world, who),
        moves=moves(world, who, player),
        gear=tuple(_gear(world, who, item) for item in who.gear),
        materials=tuple(
            Supply(
                id=each.material,
                title=title_in(tables, "materials", each.material),
                quality=each.quality,
                details=(title_in(tables, "qualities", each.quality),),
                amount=each.units,
                row=each.id,
            )
            for each in who.materials
            if each.units
        ),
        extracts=tuple(
            Supply(
                id=each.extract,
                title=title_in(tables, "extracts", each.extract),
                quality=each.quality,
                details=(
                    title_in(tables, "qualities", each.quality),
                    *(title_in(tables, "extra_effects", effect) for effect in each.effects),
                ),
                amount=each.doses,
                row=each.id,
                effects=tuple(each.effects),
            )
            for each in who.extracts
            if each.doses
        ),
    )


def _scores(world: OmenWorld, who: OmenCharacter) -> tuple[Score, ...]:
    rows = world.rules.tables.attributes
    return tuple(Score(id=key, title=row.title, value=who.score(key)) for key, row in rows.items())


def _rolls(world: OmenWorld, who: OmenCharacter) -> list[type[CheckCommand]]:
    tables, commands = world.rules.tables, GAME.tabletop.commands(world.rules)
    return [
        kind
        for row in tables.checks.values()
        if row.id not in _ELSEWHERE
        and row.is_open_to(who.skills, tables)
        and issubclass(kind := commands[row.id], CheckCommand)
    ]


def _buttons(world: OmenWorld, who: OmenCharacter) -> tuple[RollButton, ...]:
    carried = bearer_of(who, world.rules)
    return tuple(
        RollButton(
            command=kind.id,
            title=kind.row(world.rules).title,
            sources=_sources(world, _plain(kind, who.id), carried),
        )
        for kind in _rolls(world, who)
    )


@lru_cache(maxsize=1024)
def _plain(kind: type[CheckCommand], actor: str) -> CheckCommand:
    return kind(actor=actor)


def _sources(world: OmenWorld, command: CheckCommand, carried: Bearer) -> tuple[Message, ...]:
    """List what the roll would add to the Värde, and any lack of training."""
    tables, row = world.rules.tables, command.row(world.rules)
    try:
        check = command.unmodified(world, carried)
        terms, _ = check.numbers(world.rules)
    except SlagbordError as refusal:
        return (refusal.message,)
    attribute = tables.attributes.get(row.attribute or "")
    found = [verbatim(f"{attribute.name} {check.base}")] if attribute else []
    found += [
        msg("{label} {value}", label=each.label, value=signed(each.value))
        for each in terms.known(terms.value)
        if attribute is None or each.label != attribute.title
    ]
    if row.training and check.untrained:
        found.append(msg("Without {skill}", skill=tables.skills[row.training].title))
    return tuple(found)


def _gear(world: OmenWorld, who: OmenCharacter, item: Item) -> Gear:
    tables = world.rules.tables
    return Gear(
        name=item.name,
        kind=item.kind,
        state=item.state(tables),
        bonus=item.present_bonus(world.rules),
        damage_bonus=item.damage_bonus,
        armour=item.armour,
        wear=item.wear,
        left=item.level(tables),
        in_use=item is who.armour if item.kind == ARMOUR else item.equipped,
        loaded=item.loaded,
        id=item.id,
    )


def _further(world: OmenWorld, who: OmenCharacter) -> tuple[tuple[Message, Message], ...]:
    rules = world.rules
    numbers = (
        (msg("Temporary Påfrestning"), who.temporary(rules)),
        (verbatim("Rustningsvärde"), who.armour_value(rules)),
        (verbatim("Komplikationspoäng"), who.complication_points),
        (verbatim("Kampglöd"), who.from_doses("fervour")),
        (verbatim("Trevnad"), who.present_comfort(rules)),
        (verbatim("Läkningstak"), who.healing_cap + who.from_doses("healing_cap")),
    )
    found = [(label, msg("{value}", value=value)) for label, value in numbers if value]
    if who.has("meticulous"):
        found.append((msg("Noggrann's reroll"), msg("Used") if who.reroll_used else msg("Unused")))
    bulk, limit = who.bulk(rules), who.carrying_limit(rules)
    load = msg("{bulk} of {limit}/{double}", bulk=bulk, limit=limit, double=limit * 2) if limit else None
    return (*found, (verbatim("Bök"), load or msg("{value}", value=bulk)))
