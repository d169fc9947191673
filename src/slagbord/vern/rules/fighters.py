"""Describes those who take part in an attack, and its circumstances, as small hashable values."""

from typing import NamedTuple

from slagbord.core.effects.matching import NOBODY, Bearer
from slagbord.vern.rules.conditions import Conditions
from slagbord.vern.rules.gear import Armour, Weapon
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
    bearer: Bearer = NOBODY
    """Its talents. `rules.effects` adds its conditions and its gear."""
    conditions: Conditions = ()
    light: str = ""
    terrain: str = ""


def ordinary(rules: VernRules) -> Fighter:
    """Make a fighter with no sheet, who is met by the standard VG."""
    standard = rules.tables.numbers.standard_difficulty
    return Fighter(hit_difficulty=standard, dodge_difficulty=standard)


class Situation(NamedTuple):
    """The circumstances of an attack. `range` is a band's id, or None for the weapon's best."""

    range: str | None = None
    thrown: bool = False
    two_handed: bool = False
    unaware: bool = False
    modifier: int = 0
    disadvantage: bool = False
    target_dodges: bool = True
