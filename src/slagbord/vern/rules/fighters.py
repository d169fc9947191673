"""Describes those who take part in an attack, and its circumstances, as small hashable values."""

from typing import NamedTuple

from slagbord.core.actions.report import Modifier
from slagbord.core.effects.matching import NOBODY, Bearer
from slagbord.vern.rules.gear import Armour, Weapon, trait_effects
from slagbord.vern.rules.tables import VernRules

STANDARD_DIFFICULTY = 12


class Fighter(NamedTuple):
    """A character or a monster, as it is now. A monster makes no tests: it is met by its two VGs."""

    might: int = 0
    agility: int = 0
    awareness: int = 0
    courage: int | None = None
    armour: Armour = Armour()
    weapon: Weapon | None = None
    """What it holds when attacked. A shield goes in `shield`, also when it is used to strike."""
    shield: Weapon | None = None
    monster: bool = False
    hit_difficulty: int = STANDARD_DIFFICULTY
    """The VG to hit it."""
    dodge_difficulty: int = STANDARD_DIFFICULTY
    """The VG to dodge its attacks."""
    shaken: bool = False
    """Its next test has Ulempe, from Rystende."""
    bearer: Bearer = NOBODY
    """Its talents."""


class Situation(NamedTuple):
    """The circumstances of an attack. `range` is a band's id, or None for the weapon's best."""

    range: str | None = None
    thrown: bool = False
    two_handed: bool = False
    unaware: bool = False
    modifier: int = 0
    disadvantage: bool = False
    target_dodges: bool = True


def guard(rules: VernRules, target: Fighter, against: Weapon, effect: str) -> list[Modifier]:
    """List what the items in a target's hands give of one defensive effect."""
    held = [item for item in dict.fromkeys((target.weapon, target.shield)) if item and not item.broken]
    found = [modifier for item in held for modifier in trait_effects(rules, item, effect)]
    return [] if found and trait_effects(rules, against, "ignores_guard") else found
