"""Tells the picture of the line how far a character strikes, shoots and moves."""

from slagbord.core.combat.positions import MAX_POSITION
from slagbord.core.state.reach import Band, Distances, Reach, Way
from slagbord.messages import msg, sentences, verbatim
from slagbord.vern.rules.distances import REACH, band_ends, reach_of
from slagbord.vern.rules.gear import Weapon, trait_effects
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import next_weapon
from slagbord.vern.tabletop.command import declared_by
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.state.fight import FightState, VernWorld
from slagbord.vern.tabletop.views.moves import turns_due

_MOVE, _NO_PACE = msg("Move along the line"), verbatim("")


def _weapon(world: VernWorld, sheet: VernCharacter) -> Weapon | None:
    declared = declared_by(world, sheet)
    item = (turns.implement(sheet, declared) if declared else None) or next_weapon(world.rules, sheet)
    return item.now(world.rules) if item else None


def _melee(world: VernWorld, sheet: VernCharacter) -> int:
    return reach_of(world.rules, weapon) if (weapon := _weapon(world, sheet)) else REACH


def _ranges(world: VernWorld, sheet: VernCharacter) -> tuple[Band, ...]:
    """List the bands of a weapon that shoots or can be thrown now, out to the end of its Rekkevidde."""
    rules, weapon, declared = world.rules, _weapon(world, sheet), declared_by(world, sheet)
    if weapon is None:
        return ()
    thrown = declared.action == "throw" if declared else trait_effects(rules, weapon, "throwable")
    if not (thrown or rules.tables.categories[weapon.category].shoots):
        return ()
    longest = reach_of(rules, weapon, flies=True)
    ends = zip(band_ends(rules), rules.tables.ranges.values(), strict=False)
    return tuple(Band(end, row.title) for end, row in ends if end <= longest)


def _reach(world: VernWorld, sheet: VernCharacter, player: str | None) -> Reach:
    reach = Reach(_melee(world, sheet), _ranges(world, sheet))
    if sheet.out:
        return reach._replace(hindrance=msg("{name} is out, and cannot act until healed.", name=sheet.name))
    if sheet.id not in world.get(FightState).fighters:
        # Nothing limits the move, so the game master need not choose between moving and putting.
        free = Band(2 * MAX_POSITION, _NO_PACE), Way(_MOVE, msg("No cost"), "move")
        return reach._replace(paces=free[:1], ways=free[1:]) if player else reach
    if all(turn.command == "declare" for turn in turns_due(world).get(sheet.id, ())):
        cause = msg("{name} cannot do that now.", name=sheet.name)
        return reach._replace(hindrance=sentences([cause, turns.state_for(world, sheet)]))
    if not (left := turns.steps_left(world, sheet)):
        fault = msg("{name} has {steps} Skritt left in this round.", name=sheet.name, steps=left)
        return reach._replace(hindrance=fault)
    way = Way(_MOVE, msg("{steps} Skritt left", steps=left), "move")
    return reach._replace(paces=(Band(left, _NO_PACE),), ways=(way,))


DISTANCES = Distances(msg("Skritt"), lambda world, sheet, steps: steps <= _melee(world, sheet), _reach)
