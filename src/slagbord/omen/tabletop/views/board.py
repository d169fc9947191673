"""Shows the scene, the clocks and the fight. Locks and sneaking are the game master's alone."""

from pydantic import Field

from slagbord.core.model import Model, Text
from slagbord.core.state.clock import duration
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld, by_name
from slagbord.omen.sheet.items import title_in
from slagbord.omen.tabletop.checks.stealth import who_picks_where
from slagbord.omen.tabletop.overview import Clock, running_clocks, scene_settings
from slagbord.omen.tabletop.state.fight import (
    Combatant,
    FightState,
    defences_of,
    fighters,
    melee_of,
    points_a_turn,
    whose_turn,
)
from slagbord.omen.tabletop.state.scene import Locks, OwnPoints, Scene, Stretch
from slagbord.omen.tabletop.views.moves import (
    FightButtons,
    Someone,
    free_targets,
    in_sight,
    moves,
    someone,
)

ANYONE = ""
"""Stands for a player who has no character of her own."""


class SeenScene(Model):
    light: str | None
    wind: bool
    fire: bool
    settings: tuple[Text, ...]
    time: Text
    session: int


class SeenClock(Model):
    name: str
    kind: str
    text: Text
    secret: bool


class SeenFighter(Someone):
    """`points` and `aim` are None where they are not the seat's to know."""

    down: bool
    points: int | None
    aim: int | None
    defences: tuple[Text, ...]
    melee: tuple[str, ...]
    free_attacks: tuple[Someone, ...]
    acts: bool = Field(default=False, exclude=True)
    """Its turn is open. A hidden fighter's is open at the same time as another's."""


class SeenFight(Model):
    """`turn` is the foremost of the open turns that the seat knows of. `moves` are for the game master."""

    round: int
    turn: str | None
    points_a_turn: int
    order: tuple[SeenFighter, ...]
    moves: FightButtons | None


class SeenLock(Model):
    id: str = Field(default="", exclude=True)
    name: str
    difficulty: str | None
    trap: bool
    opened: bool
    hidden: bool = Field(default=False, exclude=True)
    failed: tuple[tuple[str, int], ...]


class Observer(Someone):
    """`state` is None until it has rolled for this stretch."""

    state: Text | None


class SeenStretch(Someone):
    number: int
    defence: int
    observers: tuple[Observer, ...]
    verdict: Text | None


class Holder(Someone):
    points: int


class Board(Model):
    scene: SeenScene
    clocks: tuple[SeenClock, ...]
    fight: SeenFight | None
    complication_points: tuple[Holder, ...]
    locks: tuple[SeenLock, ...]
    stretch: SeenStretch | None
    gm_points: int = Field(default=0, exclude=True)


def board(world: OmenWorld, player: str | None) -> Board:
    scene = world.get(Scene)
    return Board(
        scene=SeenScene(
            light=scene.light,
            wind=scene.wind,
            fire=scene.fire,
            settings=scene_settings(world),
            time=duration(scene.minutes),
            session=scene.session,
        ),
        clocks=clocks(world, player),
        fight=_fight(world, player),
        complication_points=tuple(
            Holder(id=each.id, name=each.name, points=each.complication_points)
            for each in by_name(world)
            if each.complication_points and _numbers_known(each, player)
        ),
        gm_points=world.get(OwnPoints).points if player is None else 0,
        locks=_locks(world) if player is None else (),
        stretch=_stretch(world) if player is None else None,
    )


def clocks(world: OmenWorld, player: str | None) -> tuple[SeenClock, ...]:
    return tuple(
        SeenClock(name=each.character.name, kind=each.kind, text=each.text, secret=not _known(each, ANYONE))
        for each in running_clocks(world)
        if player is None or _known(each, player)
    )


def _known(clock: Clock, player: str) -> bool:
    return not clock.secret and _numbers_known(clock.character, player)


def _numbers_known(character: OmenCharacter, player: str | None) -> bool:
    return player in (None, character.id) or (character.is_pc and not character.hidden)


def _fight(world: OmenWorld, player: str | None) -> SeenFight | None:
    fight = world.get(FightState)
    seen = [(fighter, who) for fighter, who in fighters(world) if in_sight(who, player)]
    if not seen:
        return None
    current = whose_turn(world, player)
    return SeenFight(
        round=fight.foremost_round if player is None else fight.round,
        turn=current.id if current else None,
        points_a_turn=points_a_turn(world),
        order=tuple(_fighter(world, fighter, who, player) for fighter, who in seen),
        moves=moves(world, current, None) if current and player is None else None,
    )


def _fighter(world: OmenWorld, fighter: Combatant, who: OmenCharacter, player: str | None) -> SeenFighter:
    known, tables = _numbers_known(who, player), world.rules.tables
    return SeenFighter(
        id=who.id,
        name=who.name,
        down=who.is_down(world.rules),
        points=fighter.points if known else None,
        aim=fighter.aim if known else None,
        defences=tuple(title_in(tables, "fight_actions", each) for each in defences_of(world, who)),
        melee=tuple(each.name for each in _melee(world, who, player)),
        acts=world.get(FightState).has_turn(who.id),
        free_attacks=free_targets(world, who, player),
    )


def _melee(world: OmenWorld, who: OmenCharacter, player: str | None) -> list[OmenCharacter]:
    others = [each for each in melee_of(world, who, hidden_too=True) if in_sight(each, player)]
    return others if any(each.team != who.team for each in others) and not who.is_down(world.rules) else []


def _locks(world: OmenWorld) -> tuple[SeenLock, ...]:
    known = world.characters
    return tuple(
        SeenLock(
            id=lock.id,
            name=lock.name,
            difficulty=lock.difficulty,
            trap=lock.trap,
            opened=lock.opened,
            hidden=lock.hidden,
            failed=tuple((known[key].name, value) for key, value in lock.failed.items() if key in known),
        )
        for lock in world.get(Locks).locks
    )


def _stretch(world: OmenWorld) -> SeenStretch | None:
    stretch = world.get(Stretch)
    if (sneaker := world.characters.get(stretch.sneaker or "")) is None:
        return None
    words = world.rules.tables.effects["state"].values
    states = {key: words.get(sighting.state) for key, sighting in stretch.sightings.items()}
    return SeenStretch(
        **dict(someone(sneaker)),
        number=stretch.number,
        defence=stretch.defence,
        observers=tuple(
            Observer(id=each.id, name=each.name, state=states.get(each.id))
            for each in by_name(world)
            if each.id in states or (each.team != sneaker.team and not each.is_down(world.rules))
        ),
        verdict=who_picks_where(world) if states else None,
    )
