"""Single weapons and armours as small hashable values. `_replace` makes one differ from its type."""

from operator import attrgetter
from typing import NamedTuple

from slagbord.core.actions.report import Modifier
from slagbord.core.rules.pools import Pool
from slagbord.core.rules.tables import find
from slagbord.messages import msg, verbatim
from slagbord.vern.rules.tables import VernRules, WeaponAttribute, by_ruling

_value = attrgetter("value")


class Weapon(NamedTuple):
    """`durability` is the Holdbarhet that is left, or None for claws and the like, which do not wear."""

    name: str
    die: int
    durability: int | None = None
    category: str = "normal"
    hands: int = 1
    attributes: tuple[WeaponAttribute, ...] = ("might",)
    two_handed_die: int | None = None
    range: tuple[str, str] | None = None
    requirement: int | None = None
    traits: tuple[str, ...] = ()
    damage_bonus: int = 0
    dice: int = 1
    type: str | None = None

    @staticmethod
    def of(rules: VernRules, name: str) -> "Weapon":
        """An unworn weapon of a type in the table."""
        row = find(rules.tables.weapons, name, msg("Weapon"), "weapon")
        return Weapon(
            name=row.name or row.id,
            die=row.dice.sides,
            durability=row.durability or rules.tables.categories[row.category].durability,
            category=row.category,
            hands=row.hands,
            attributes=row.attributes,
            two_handed_die=row.two_handed_die,
            range=row.range,
            requirement=row.requirement,
            traits=row.traits,
            damage_bonus=row.dice.bonus,
            dice=row.dice.pool,
            type=row.id,
        )

    def dice_text(self, sides: int) -> str:
        return Pool(self.dice, sides, 0).short

    @property
    def broken(self) -> bool:
        return self.durability == 0


class Armour(NamedTuple):
    """`vern` is what is left of it, and `agility` is its S.Mod. The default is no armour."""

    name: str = ""
    vern: int = 0
    agility: int = 0
    natural: bool = False
    type: str | None = None

    @staticmethod
    def of(rules: VernRules, name: str | None) -> "Armour":
        """An unworn armour of a type in the table, or none."""
        if name is None:
            return Armour()
        row = find(rules.tables.armours, name, msg("Armour"), "armour")
        agility = rules.tables.armour_classes[row.armour_class].agility
        return Armour(row.name or row.id, row.vern, agility, type=row.id)


def trait_effects(rules: VernRules, weapon: Weapon, effect: str) -> list[Modifier]:
    """List what a weapon's working traits give of one property, such as `throwable`. A flag counts as 1."""
    found = []
    for trait_id in weapon.traits:
        trait = rules.tables.traits[trait_id]
        value = int(getattr(trait, effect))
        if value and (trait.always or rules.ruling("trait-effects") == "on"):
            found.append(Modifier(verbatim(f"{weapon.name}: {trait.name or trait.id}"), value))
    return found


def armour_penalty(rules: VernRules, armour: Armour, *, dodging: bool) -> list[Modifier]:
    """S.Mod, for a roll of Smidighet."""
    if not armour.agility:
        return []
    penalty = [Modifier(msg("S.Mod of {armour}", armour=armour.name), armour.agility)]
    return (
        penalty if dodging else by_ruling(rules, "armour-penalty", {"all-agility": penalty, "dodge-only": []})
    )


def summed(modifiers: list[Modifier]) -> int:
    return sum(map(_value, modifiers)) if modifiers else 0
