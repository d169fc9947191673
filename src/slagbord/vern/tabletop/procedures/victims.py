"""Reads off a sheet all that a blow or a spell needs to know of its target."""

from typing import NamedTuple

from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import grip_of
from slagbord.vern.sheet.spells import Spell
from slagbord.vern.tabletop.state.fight import FightState, VernWorld
from slagbord.vern.tabletop.state.scene import fighter_in


class Victim(NamedTuple):
    """A target as a plan holds it. `gear` has the ids of its armour and shield, `spells` what it can lose."""

    id: str
    fighter: Fighter
    gear: tuple[str, ...]
    resonance: int
    spells: dict[str, Spell]

    @staticmethod
    def of(world: VernWorld, sheet: VernCharacter) -> "Victim":
        grip = grip_of(world.rules, sheet)
        gear = tuple(item.id for item in (sheet.armour, grip.shield) if item)
        fighter = fighter_in(world, sheet, grip)
        return Victim(sheet.id, fighter, gear, sheet.resonance, spells_at_stake(world, sheet))


def spells_at_stake(world: VernWorld, sheet: VernCharacter) -> dict[str, Spell]:
    """Give the spells that a caster could lose, by the key of the dice that test them."""
    if sheet.out or sheet.kind == "monster":
        return {}
    fight = world.get(FightState)
    found = {
        f"pending-{each.due}-{each.spell.id}": each.spell for each in fight.queue if each.caster == sheet.id
    }
    part = fight.fighters.get(sheet.id)
    if part and part.declared and not part.done and (spell := part.declared.spell) and spell.time != "now":
        found["declared"] = spell
    return found
