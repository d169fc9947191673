"""Turns the names that an edit put into the documents into ids, or refuses them.

Only what changed is checked, so that a campaign can go on when a rule pack that it used is gone.
"""

from collections.abc import Iterator, Mapping

from slagbord.core.rules.tables import Row, find
from slagbord.core.state.documents import Part
from slagbord.core.state.world import Body
from slagbord.errors import InputError
from slagbord.messages import msg, verbatim
from slagbord.omen.sheet.character import OmenWorld
from slagbord.omen.tabletop.state.fight import FightState, Procedure
from slagbord.omen.tabletop.state.scene import Locks, Scene, Stretch


def check_edited_ids(world: OmenWorld) -> None:
    tables = world.rules.tables
    steps = {key: table.rows for key, table in tables.modifiers.items()}
    before = {key: change.before or {} for key, change in world.changes(of_characters=False).items()}
    if Scene.key in before:
        scenery: dict[str, Mapping[str, Row]] = {
            "light": steps["light-for-shooting"],
            "ground": tables.grounds,
            "station": tables.stations,
        }
        _resolve(world.get(Scene), before[Scene.key], scenery)
    if Stretch.key in before:
        stretch, was = world.get(Stretch), before[Stretch.key]
        _resolve(stretch, was, {"exposure": steps["exposure"], "activity": steps["activity"]})
        _resolve(stretch, was, {"noise": tables.noises})
        if stretch.sneaker and stretch.sneaker != was.get("sneaker"):
            stretch.sneaker = world.find(stretch.sneaker, "sneaker").id
    if Locks.key in before:
        by_id = {lock["id"]: lock for lock in before[Locks.key].get("locks", ())}
        for lock in world.get(Locks).locks:
            _resolve(lock, by_id.get(lock.id, {}), {"difficulty": steps["difficulty"]})
    if Procedure.key in before:
        procedure = world.get(Procedure)
        procedure.costs = dict(_costs(world, procedure.costs, before[Procedure.key].get("costs", {})))
    if FightState.key in before:
        _check_fight(world, before[FightState.key])


def _resolve(document: Part, before: Body, tables: Mapping[str, Mapping[str, Row]]) -> None:
    for key, table in tables.items():
        if (name := getattr(document, key)) is not None and name != before.get(key):
            setattr(document, key, find(table, name, verbatim(key), key).id)


def _costs(world: OmenWorld, costs: dict[str, int], before: Body) -> Iterator[tuple[str, int]]:
    actions = world.rules.tables.fight_actions
    for key, cost in costs.items():
        yield key if key in before else find(actions, key, msg("Fight action"), f"costs.{key}").id, cost


def _check_fight(world: OmenWorld, before: Body) -> None:
    fight, actions = world.get(FightState), world.rules.tables.fight_actions
    earlier = {fighter["id"]: fighter for fighter in before.get("order", ())}
    for fighter in fight.order:
        if fighter.id not in earlier:
            fighter.id = world.find(fighter.id, "order").id
        if fighter.defences != earlier.get(fighter.id, {}).get("defences"):
            fighter.defences = [find(actions, each, msg("Defence"), "order").id for each in fighter.defences]
    if len({fighter.id for fighter in fight.order}) < len(fight.order):
        raise InputError(msg("A fighter has one place in the turn order. Name each once."), "order")
    if fight.turn and fight.turn != before.get("turn"):
        fight.turn = world.find(fight.turn, "turn").id
        if fight.of(fight.turn) is None:
            raise InputError(msg("That character is not in the fight. Name one who is."), "turn")
        if (fight.round, fight.acted) == (before.get("round"), before.get("acted")):
            # The turn was set by hand, and the round goes on from there.
            places = [fighter.id for fighter in fight.order]
            fight.acted = places[: places.index(fight.turn) + 1]
