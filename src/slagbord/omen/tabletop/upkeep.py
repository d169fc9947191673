"""Tidies up after every command: edited ids are checked, and a turn that cannot go on passes."""

from slagbord.core.actions.run import Run
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.tabletop.edited_ids import check_edited_ids
from slagbord.omen.tabletop.procedures import order
from slagbord.omen.tabletop.procedures.clock import under_repair
from slagbord.omen.tabletop.procedures.harm import harm_told
from slagbord.omen.tabletop.procedures.turns import leave_patients
from slagbord.omen.tabletop.state.fight import FightState, fighters
from slagbord.omen.tabletop.state.scene import Locks, Stretch


def forget(world: OmenWorld, character: OmenCharacter) -> None:
    """Take a character out of every other document."""
    order.leave_fight(world, character.id)
    fight = world.get(FightState)
    fight.acted = [each for each in fight.acted if each != character.id]
    leave_patients(world, character)
    for lock in world.get(Locks).locks:
        lock.failed.pop(character.id, None)
    world.get(Stretch).sightings.pop(character.id, None)
    if world.get(Stretch).sneaker == character.id:
        world.put(Stretch())


def settle(world: OmenWorld, run: Run) -> None:
    check_edited_ids(world)
    _follow_items(world)
    if world.get(FightState).order:
        _pass_turn(world, run)
    elif world.get(FightState) != FightState():
        world.put(FightState())


def _follow_items(world: OmenWorld) -> None:
    """Keep repairs and armour being put on tied to their items, whatever those are now called."""
    for character in world.characters.values():
        for work in character.work:
            if found := under_repair(world, work):
                owner, item = found
                work.owner, work.repairs, work.repairs_id = owner.id, item.name, item.id
        if donning := character.donning:
            if (worn := character.armour) and donning.item_id in ("", worn.id):
                donning.item, donning.item_id = worn.name, worn.id
            else:
                character.donning = None


def _pass_turn(world: OmenWorld, run: Run) -> None:
    fight = world.get(FightState)

    def can_go_on(key: str | None) -> bool:
        holder = world.characters.get(key or "") if fight.of(key) else None
        return holder is not None and (not holder.is_down(world.rules) or key in world.waiting)

    if (holder := world.characters.get(fight.turn or "")) and holder.hidden:
        order.set_aside(world, holder)
        fight.turn = None
    for key in [each.id for each in fight.side_turns if not can_go_on(each.id)]:
        order.end_turn(world, run, key)
    for side_turn in fight.side_turns:
        side_turn.revealed = not world.characters[side_turn.id].hidden
    if can_go_on(fight.turn):
        return
    if order.standing(world, hidden=False) or (
        not fight.side_turns
        and order.standing(world, hidden=True)
        and all(each.hidden for _, each in fighters(world))
    ):
        with harm_told(world, run):
            order.advance(world, run)
