"""What follows every command: edited ids are checked, and a turn that cannot go on passes."""

from slagbord.core.actions.run import Run
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.tabletop.edited_ids import check_edited_ids
from slagbord.omen.tabletop.procedures.harm import harm_told
from slagbord.omen.tabletop.procedures.turns import advance, leave_fight, leave_patients, tell_turn
from slagbord.omen.tabletop.state.fight import FightState, fighters, whose_turn
from slagbord.omen.tabletop.state.scene import Locks, Stretch


def forget(world: OmenWorld, character: OmenCharacter) -> None:
    """If it is the character's turn, it keeps its place until `settle`, which can tell who acts next."""
    if world.get(FightState).turn != character.id:
        leave_fight(world, character.id)
    leave_patients(world, character)
    for lock in world.get(Locks).locks:
        lock.failed.pop(character.id, None)
    world.get(Stretch).sightings.pop(character.id, None)
    if world.get(Stretch).sneaker == character.id:
        world.put(Stretch())


def _follow_items(world: OmenWorld) -> None:
    """Keep repairs and armour being put on tied to their items, whatever those are now called."""
    for character in world.characters.values():
        for work in character.work:
            owner = world.characters.get(work.owner or "")
            if owner and (item := owner.owned(work.repairs_id or work.repairs)):
                work.repairs, work.repairs_id = item.name, item.id
        if donning := character.donning:
            if (worn := character.armour) and donning.item_id in ("", worn.id):
                donning.item, donning.item_id = worn.name, worn.id
            else:
                character.donning = None


def settle(world: OmenWorld, run: Run) -> None:
    check_edited_ids(world)
    _follow_items(world)
    fight, current = world.get(FightState), whose_turn(world)
    if not fight.order:
        fight.round, fight.turn = 0, None
        return
    holder = fight.of(fight.turn)
    removed = holder is not None and current is None
    if holder and current and (not current.is_down(world.rules) or current.id in world.waiting):
        return
    if not removed and all(each.is_down(world.rules) for _, each in fighters(world)):
        return
    with harm_told(world, run):
        if holder and removed:
            leave_fight(world, holder.id)
        else:
            advance(world)
        tell_turn(world, run)
