"""The shape of Vern's rule tables, and the checks that they must pass on loading."""

from collections.abc import Iterable, Mapping
from functools import cache
from operator import countOf
from typing import Annotated, Literal, Self, TypeAlias, TypeVar

from pydantic import Field, model_validator

from slagbord.core.effects.model import Circumstance, ConditionRow, EffectSource
from slagbord.core.effects.vocabulary import EffectTables, Vocabulary
from slagbord.core.model import Model, Text, validated
from slagbord.core.rules.pools import DiceText, Pool
from slagbord.core.rules.references import RefersTo
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import Row, Table, in_one, read_data
from slagbord.errors import InputError, unknown
from slagbord.messages import msg
from slagbord.vern.rules.house_rows import CheckRow, MonsterRow, SpellRow
from slagbord.vern.rules.pools import check_falls
from slagbord.vern.rules.subjects import CHANGE_NAMES, subjects

MAX_NUMBER = 100

WeaponAttribute = Literal["might", "agility", "awareness"]
Sides = Annotated[int, Field(ge=2, le=MAX_NUMBER)]
Amount = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
Positive = Annotated[int, Field(ge=1, le=MAX_NUMBER)]
Signed = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]


class WearStep(Model):
    face: Positive
    points: Positive


class Numbers(Model):
    exhausted_at: Amount
    standard_difficulty: Positive
    base_hp: Positive
    courage: Amount
    spell_base: Amount
    spell_step: Amount
    initiative_die: Annotated[int, Field(ge=6, le=MAX_NUMBER)]
    steel_vern: Positive
    steel_wear: Amount
    wear: tuple[WearStep, ...]


class Difficulty(Row):
    """A step on the ladder of Vanskelighetsgrad (VG)."""

    value: Positive


class KindOfTest(Row):
    """A Grunnegenskap, or a save or sense that one adds to."""

    attribute: Annotated[str, RefersTo("tests")]
    """A Grunnegenskap names itself, which is also how a group adds one."""
    dodge: bool = False


class Category(Row):
    """Våpenkategori."""

    durability: Positive
    attribute: Annotated[WeaponAttribute | None, RefersTo("tests")] = None
    shoots: bool = False
    shield: bool = False


class Trait(EffectSource):
    """Våpentrekk. Without `always`, it works only while the ruling trait-effects is on."""

    text: Text
    always: bool = False
    throwable: bool = False
    versatile: bool = False
    reloads: bool = False
    reaches: bool = False
    ignores_guard: bool = False
    """Its attacks meet none of the traits of what the target holds."""
    takes_wear: bool = False
    """A shield with it takes Slitasje before the armour does."""
    shield_wear: Amount = 0


TRAIT_PROPERTIES = (
    "throwable",
    "versatile",
    "reloads",
    "reaches",
    "ignores_guard",
    "takes_wear",
    "shield_wear",
)


class WeaponType(EffectSource):
    """Våpentype. `range` is RV, `attributes` GE, `requirement` MK and `durability` Holdbarhet."""

    category: Annotated[str, RefersTo("categories")]
    hands: Literal[1, 2]
    range: Annotated[tuple[str, str] | None, RefersTo("ranges")] = None
    attributes: Annotated[tuple[WeaponAttribute, ...], Field(min_length=1), RefersTo("tests")]
    die: Sides
    damage: DiceText | None = None
    """Dice such as 2d6+1, in the place of `die`."""
    two_handed_die: Sides | None = None
    damage_types: Annotated[tuple[str, ...], RefersTo("damage_types")] = ()
    traits: Annotated[tuple[str, ...], RefersTo("traits")] = ()
    requirement: Signed | None = None
    durability: Positive | None = None
    rarity: Annotated[str, RefersTo("rarities")]

    @property
    def dice(self) -> Pool:
        return Pool.of(self.damage) if self.damage else Pool(1, self.die, 0)

    @property
    def damage_text(self) -> str:
        grips = filter(None, (self.dice.sides, self.two_handed_die))
        return "/".join(self.dice._replace(sides=sides).short for sides in grips)


class ArmourClass(Row):
    """`steps` is Skritt and `agility` is S.Mod."""

    steps: Signed
    agility: Signed


class ArmourType(EffectSource):
    """Rustning."""

    armour_class: Annotated[str, RefersTo("armour_classes")]
    vern: Amount


class VernCondition(ConditionRow):
    until_test: bool = False
    """It ends with its bearer's next test."""


class VernTables(EffectTables):
    numbers: Numbers
    difficulties: Annotated[Table[Difficulty], Field(min_length=1)]
    tests: Table[KindOfTest]
    ranges: Annotated[Table[Row], Field(min_length=1)]
    categories: Table[Category]
    damage_types: Table[Row]
    rarities: Table[Row]
    traits: Table[Trait]
    weapons: Table[WeaponType]
    armour_classes: Table[ArmourClass]
    armours: Table[ArmourType]
    conditions: Table[VernCondition]  # type: ignore[assignment]
    talents: Table[EffectSource] = {}
    checks: Table[CheckRow] = {}
    spells: Table[SpellRow] = {}
    monsters: Table[MonsterRow] = {}
    lights: Table[Row]
    terrains: Table[Row]

    def vocabulary(self) -> Vocabulary:
        words: dict[Circumstance, Mapping[str, Row]] = {
            "light": self.lights,
            "terrain": self.terrains,
            "weapon": in_one(self.weapons, self.categories),
            "range": self.ranges,
            "state": self.conditions,
            "target_state": self.conditions,
        }
        return Vocabulary(subjects(self.tests, self.checks), words, CHANGE_NAMES)

    @property
    def attributes(self) -> dict[str, KindOfTest]:
        return {key: row for key, row in self.tests.items() if key == row.attribute}

    @property
    def shields(self) -> dict[str, WeaponType]:
        return {key: row for key, row in self.weapons.items() if self.categories[row.category].shield}

    def band(self, range_id: str) -> int:
        """How far out a range lies, from 0 for melee."""
        return list(self.ranges).index(range_id)

    @model_validator(mode="after")
    def _rows_agree(self) -> Self:
        for armour in self.armours.values():
            _refer(f"armours.{armour.id}.armour_class", [armour.armour_class], self.armour_classes)
        for weapon in self.weapons.values():
            self._check_weapon(weapon, f"weapons.{weapon.id}")
        return self

    def _check_weapon(self, weapon: WeaponType, place: str) -> None:
        _refer(f"{place}.category", [weapon.category], self.categories)
        _refer(f"{place}.rarity", [weapon.rarity], self.rarities)
        _refer(f"{place}.range", weapon.range or (), self.ranges)
        _refer(f"{place}.damage_types", weapon.damage_types, self.damage_types)
        _refer(f"{place}.traits", weapon.traits, self.traits)
        check_falls(weapon.dice.pool, max(weapon.dice.sides, weapon.two_handed_die or 0), f"{place}.damage")
        traits = [self.traits[trait] for trait in weapon.traits]
        flies = self.categories[weapon.category].shoots or any(each.throwable for each in traits)
        if flies and weapon.range is None:
            fault = msg("{place}: a weapon that is shot or thrown needs a range. Add one.", place=place)
        elif weapon.range and self.band(weapon.range[0]) > self.band(weapon.range[1]):
            fault = msg("{place}: the range runs backwards. Put the nearest band first.", place=place)
        elif any(each.versatile for each in traits) != (weapon.two_handed_die is not None):
            fault = msg(
                "{place}: Allsidig and two_handed_die go together. Give both or neither.", place=place
            )
        else:
            return
        raise InputError(fault, place)


def _refer(place: str, ids: Iterable[str], table: Mapping[str, Row]) -> None:
    for each in ids:
        if each not in table:
            raise unknown(place, each, table, place)


VernRules: TypeAlias = Rules[VernTables]
V = TypeVar("V")


@cache
def _printed_tables() -> VernTables:
    return validated(VernTables, read_data("slagbord.vern"))


def default_rules() -> VernRules:
    return Rules(_printed_tables())


def by_ruling(rules: VernRules, ruling_id: str, readings: Mapping[str, V]) -> V:
    """The value under the option in force. The result rests on the ruling only if the readings differ."""
    value = readings[rules.option(ruling_id)]
    if countOf(readings.values(), value) < len(readings):
        rules.ruling(ruling_id)
    return value
