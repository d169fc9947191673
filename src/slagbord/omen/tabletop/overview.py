"""Answers what screens ask about the state: the scene, the fight, running clocks, and what can be made."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from slagbord.core.state.clock import duration
from slagbord.core.state.documents import Fact
from slagbord.core.state.templates import templates_in
from slagbord.messages import Message, counted, msg, verbatim
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld, by_name, donning_rounds
from slagbord.omen.sheet.items import title_in
from slagbord.omen.sheet.stock import amount_in, materials_of
from slagbord.omen.tabletop.gear.doses import dose_effects
from slagbord.omen.tabletop.procedures import sleep
from slagbord.omen.tabletop.procedures.turns import open_actions
from slagbord.omen.tabletop.state.fight import FightState, defences_of, fighters, melee_of, whose_turn
from slagbord.omen.tabletop.state.scene import Locks, OwnPoints, Scene, Stretch


class Clock(NamedTuple):
    character: OmenCharacter
    kind: Literal["bleeding", "treatment", "donning", "dose", "work", "asleep", "awake"]
    text: Message
    secret: bool = False
    """Not even the character knows of it."""


class Makeable(NamedTuple):
    """A recipe in one weight and material. `price` is that of all its material, if known."""

    item: str
    weight: str
    material: str
    units: int
    in_stock: int
    price: int | None
    has_kit: bool

    @property
    def possible(self) -> bool:
        return self.has_kit and self.in_stock >= self.units


def makeable(world: OmenWorld, maker: OmenCharacter) -> list[Makeable]:
    """List every recipe, those that the stock and the kits allow first."""
    tables, found = world.rules.tables, []
    for recipe in tables.recipes.values():
        for material in (tables.materials[key] for key in recipe.resistance if tables.materials[key].kit):
            hardness = [kit.hardness(tables) for kit in maker.ready(tables, str(material.kit))]
            has_kit = bool(world.get(Scene).station) or any(
                each is None or each >= material.hardness for each in hardness
            )
            in_stock = amount_in(materials_of(maker, material.id))
            for weight in recipe.weights_in(material):
                units = recipe.units[weight]
                price = None if material.price is None else material.price * units
                found.append(Makeable(recipe.id, weight, material.id, units, in_stock, price, has_kit))
    return sorted(found, key=lambda each: not each.possible)


def running_clocks(world: OmenWorld) -> list[Clock]:
    return [clock for character in by_name(world) for clock in _clocks_of(world, character)]


def _clocks_of(world: OmenWorld, who: OmenCharacter) -> Iterator[Clock]:
    rules, tables = world.rules, world.rules.tables
    if who.bleeding:
        yield Clock(who, "bleeding", msg("bleeds {damage} each round", damage=who.bleeding))
    if who.treatment:
        left = who.treatment.rounds
        yield Clock(who, "treatment", counted("treated in {count} round", "treated in {count} rounds", left))
    if who.donning and who.armour:
        needed = donning_rounds(rules, who.armour.weight, who.donning.helped)
        text = msg("putting on armour, round {done} of {needed}", done=who.donning.rounds, needed=needed)
        yield Clock(who, "donning", text)
    for dose in who.doses:
        text = msg(
            "{label}: {value}", label=title_in(tables, "extracts", dose.extract), value=dose_effects(dose)
        )
        yield Clock(who, "dose", text, dose.harms or dose.starts_in > 0)
    for work, minutes in zip(who.work, accumulate(each.minutes for each in who.work), strict=True):
        # Nobody works while asleep.
        what, time = title_in(tables, "checks", work.check), duration(minutes + who.sleep.left)
        if work is who.work[0]:
            yield Clock(who, "work", msg("{work}, {time} left", work=what, time=time))
        else:
            yield Clock(who, "work", msg("{work}, queued, done in {time}", work=what, time=time))
    if who.sleep.left:
        yield Clock(who, "asleep", msg("asleep for {time} more", time=duration(who.sleep.left)))
    elif sleep.is_followed(rules, who) and who.sleep.awake:
        yield Clock(who, "awake", msg("awake for {time}", time=duration(who.sleep.awake)))


def scene_settings(world: OmenWorld) -> tuple[Message, ...]:
    scene, tables = world.get(Scene), world.rules.tables
    light = tables.modifiers["light-for-shooting"].rows.get(scene.light or "")
    station = title_in(tables, "stations", scene.station or "")
    parts = (
        (light, light.title if light else verbatim("")),
        (scene.terrain, title_in(tables, "terrains", scene.terrain or "")),
        (scene.wind, msg("wind")),
        (scene.fire, msg("fire")),
        (scene.distance is not None, msg("shots at {metres} m", metres=scene.distance or 0)),
        (scene.ground, msg("ground: {ground}", ground=title_in(tables, "grounds", scene.ground or ""))),
        (scene.station, msg("{station} with a crew of {crew}", station=station, crew=scene.workers)),
        (
            scene.station and scene.station_hardness is not None,
            msg("{label} {value}", label=msg("Hårdhet"), value=scene.station_hardness or 0),
        ),
        (scene.station and scene.station_size, msg("for up to {units} units", units=scene.station_size or 0)),
    )
    return tuple(text for applies, text in parts if applies)


def shown(world: OmenWorld) -> dict[str, Any]:
    """Give the state as JSON. It holds secrets, and is for the game master."""
    current, names = whose_turn(world), {key: each.name for key, each in world.characters.items()}
    order = [
        fighter.model_dump(exclude={"melee", "bled", "climbed"})
        | {
            "name": character.name,
            "in_melee_with": [each.name for each in melee_of(world, character, hidden_too=True)],
            "open_actions": open_actions(world, character),
        }
        for fighter, character in fighters(world)
    ]
    fight, stretch = world.get(FightState), world.get(Stretch)
    return {
        "scene": world.get(Scene).model_dump(),
        "fight": {"round": fight.foremost_round, "turn": current and current.name, "order": order}
        if order
        else None,
        "clocks": [
            {"name": each.character.name, "kind": each.kind, "text": str(each.text)}
            for each in running_clocks(world)
        ],
        "templates": [each.shown(world.rules) for each in templates_in(world)],
        "gm_points": world.get(OwnPoints).points,
        "locks": world.get(Locks).model_dump()["locks"],
        "stretch": stretch.model_dump() | {"name": names.get(stretch.sneaker)} if stretch.sneaker else None,
    }


def facts(world: OmenWorld) -> list[Fact]:
    scene, tables = world.get(Scene), world.rules.tables
    found = [
        Fact(msg("Clock"), msg("{time}, Spelmöte {number}", time=scene.reading.text, number=scene.session))
    ]
    if settings := scene_settings(world):
        found.append(Fact(msg("Scene"), settings))
    if templates := tuple(each.name for each in templates_in(world)):
        found.append(Fact(msg("Monster templates"), templates))
    if points := world.get(OwnPoints).points:
        found.append(Fact(msg("The game master's Komplikationspoäng"), points))
    if current := whose_turn(world):
        found.append(
            Fact(
                msg("Fight"),
                msg(
                    "Round {round}: {name} acts.",
                    round=world.get(FightState).foremost_round,
                    name=current.name,
                ),
            )
        )
        found.append(Fact(msg("Turn order"), tuple(each.name for _, each in fighters(world))))
        costs = open_actions(world, current).items()
        actions = tuple(
            msg("{label} {number}", label=tables.fight_actions[action].title, number=cost)
            for action, cost in costs
        )
        found.append(Fact(msg("Open actions"), actions or msg("None")))
    for _, character in fighters(world):
        stance = [title_in(tables, "fight_actions", each) for each in defences_of(world, character)]
        if others := melee_of(world, character, hidden_too=True):
            stance.append(msg("in Närstrid with {names}", names=tuple(each.name for each in others)))
        if stance:
            found.append(Fact(verbatim(character.name), tuple(stance)))
    return found + [Fact(verbatim(clock.character.name), clock.text) for clock in running_clocks(world)]
