"""Gear as it is owned: a type, the values in which this one differs from it, and its wear."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from operator import itemgetter
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, TypeAdapter, WrapValidator

from slagbord.core.model import validated
from slagbord.core.rules.pools import MAX_POOL_DICE, Pool
from slagbord.core.rules.tables import find, folded, lookup
from slagbord.core.state.documents import Between, Name, Thing
from slagbord.core.state.spelling import Keys, is_nothing, listed
from slagbord.errors import InputError
from slagbord.messages import msg
from slagbord.vern.rules.gear import Armour, Weapon, trait_effects
from slagbord.vern.rules.pools import check_falls
from slagbord.vern.rules.tables import MAX_NUMBER, VernRules, WeaponAttribute
from slagbord.vern.sheet.terms import ARMOUR_TERMS, WEAPON_TERMS, row_id, whole


def _sides(die: object) -> object:
    return re.sub(r"^1?[dt]", "", die.strip().casefold()) if isinstance(die, str) else die


Amount = Annotated[int, Between(0, MAX_NUMBER)]
Positive = Annotated[int, Between(1, MAX_NUMBER)]
Signed = Annotated[int, Between(-MAX_NUMBER, MAX_NUMBER)]
Sides = Annotated[int, Field(ge=2, le=MAX_NUMBER), BeforeValidator(_sides)]

Cleared = Literal["-"]
# A union would answer a bad number with the faults of both its members.
Requirement = Annotated[
    int | Cleared, WrapValidator(lambda value, _: value if value == "-" else _SIGNED.validate_python(value))
]
_SIGNED: TypeAdapter[int] = TypeAdapter(Signed)

_INITIALS = {"m": "might", "s": "agility", "å": "awareness"}


class OwnedWeapon(Thing):
    """A weapon or shield on a sheet. A value of None is the type's, and a dash is none at all."""

    serial: Annotated[int, Between(0, 10**9)] = 0
    """A running number on its sheet, kept for the programs that read it."""
    type: str | None = None
    name: Name | None = None
    category: str | None = None
    hands: Annotated[int, Between(1, 2)] | None = None
    die: Sides | None = None
    dice: Annotated[int, Between(1, MAX_POOL_DICE)] | None = None
    """How many of the die are rolled."""
    two_handed_die: Sides | None = None
    damage_bonus: Signed | None = None
    attributes: Annotated[tuple[WeaponAttribute, ...], Field(min_length=1, max_length=3)] | None = None
    range: tuple[str, str] | Cleared | None = None
    requirement: Requirement | None = None
    traits: Annotated[tuple[str, ...], Field(max_length=20)] | None = None
    damage_types: Annotated[tuple[str, ...], Field(max_length=20)] | None = None
    rarity: str | None = None
    max_durability: Positive | None = None
    natural: bool = False
    """Claws and the like, which do not wear."""
    wear: Amount = 0
    place: Literal["carried", "hand", "ground"] = "carried"
    loaded: bool = True

    @classmethod
    def read(cls, written: object, rules: VernRules, place: str, *, natural: bool = False) -> Self:
        """Read a type's name or a table of values. `natural` is the default for a weapon of no type."""
        raw = written if isinstance(written, Mapping) else {"name": str(written)}
        values = _WEAPON_KEYS.read(raw, place)
        _settle_type(values, rules.tables.weapons, "die", msg("Weapon"), place)
        _read_weapon_values(values, rules, place)
        left = values.pop("durability", None)
        if "type" not in values:
            values.setdefault("natural", natural and left is None and "max_durability" not in values)
            if left is not None and (fresh := whole(left, place + "durability", MAX_NUMBER)):
                values.setdefault("max_durability", fresh)
        item = validated(cls, values)
        if item.type:
            for key, usual in cls(type=item.type).values(rules).items():
                if key in _BY_TYPE and getattr(item, key) == ("-" if usual is None else usual):
                    setattr(item, key, None)
        weapon = item.new(rules)
        check_falls(weapon.dice, max(weapon.die, weapon.two_handed_die or 0), place + "die")
        versatile = trait_effects(rules, weapon, "versatile")
        if not versatile and item.two_handed_die == item.die:
            item.two_handed_die = None
        if item.two_handed_die and not versatile:
            fault = msg(
                "{place}: a second die needs the trait Allsidig. Add it.", place=place + "two_handed_die"
            )
            raise InputError(fault, place + "traits")
        if left is not None:
            left, item.natural = whole(left, place + "durability", MAX_NUMBER), False
            if left > (item.new(rules).durability or 0):
                item.max_durability = left
            item.wear = (item.new(rules).durability or 0) - left
        return item

    @staticmethod
    def has_second_die(written: Mapping[str, Any]) -> bool:
        """Whether a table of values says what the die is in two hands."""
        values = _WEAPON_KEYS.read(written)
        return "two_handed_die" in values or "/" in str(values.get("die"))

    def use_die_in_both_grips(self, rules: VernRules) -> None:
        """Let an Allsidig weapon's own die count in two hands too. Without one, both are its type's."""
        if trait_effects(rules, self.new(rules), "versatile"):
            usual = OwnedWeapon(type=self.type).new(rules).two_handed_die
            self.two_handed_die = None if self.die == usual else self.die

    def new(self, rules: VernRules) -> Weapon:
        """Give the weapon as it is without wear. What the rules in use no longer have is left out."""
        return _made(rules, _own_values(self.__dict__), 0)

    def _cleared(self) -> list[str]:
        return [key for key in ("range", "requirement") if getattr(self, key) == "-"]

    def now(self, rules: VernRules) -> Weapon:
        return _made(rules, _own_values(self.__dict__), self.wear)

    def usable(self, rules: VernRules) -> bool:
        return self.place != "ground" and not self.now(rules).broken

    def values(self, rules: VernRules) -> dict[str, Any]:
        """Give every value, its own or its type's."""
        row = rules.tables.weapons.get(self.type or "")
        labels = {key: getattr(row, key, None) for key in _LABELS}
        own = self.model_dump(include={*_LABELS, *self._cleared()}, exclude_none=True)
        most = {"max_durability": self.new(rules).durability}
        return self.now(rules)._asdict() | most | labels | own | self.model_dump(include=_STATE)


_BY_TYPE = {key for key, field in OwnedWeapon.model_fields.items() if field.default is None} - {"type"}
_LABELS = ("damage_types", "rarity")
_STATE = {"id", "serial", "type", "natural", "wear", "place", "loaded"}


_OWN_KEYS = [key for key in Weapon._fields if key in OwnedWeapon.model_fields]
_own_values = itemgetter(*_OWN_KEYS, "max_durability", "natural")


@lru_cache(maxsize=1024)
def _made(rules: VernRules, values: tuple[Any, ...], wear: int) -> Weapon:
    """Lay a weapon's own values over its type's. Every step of a fight asks for this many times."""
    if wear:
        new = _made(rules, values, 0)
        return new if new.durability is None else new._replace(durability=max(0, new.durability - wear))
    *shared, max_durability, natural = values
    own = {key: value for key, value in zip(_OWN_KEYS, shared, strict=True) if value is not None}
    own |= {key: None for key in ("range", "requirement") if own.get(key) == "-"}
    tables, kind = rules.tables, own.get("type", "")
    usual = Weapon.of(rules, kind) if kind in tables.weapons else Weapon(kind, 4)
    weapon = usual._replace(**own)
    category = weapon.category if weapon.category in tables.categories else usual.category
    most = max_durability or usual.durability or tables.categories[category].durability
    return weapon._replace(
        category=category,
        durability=None if natural else most,
        traits=tuple(trait for trait in weapon.traits if trait in tables.traits),
    )


class OwnedArmour(Thing):
    """An armour on a sheet. A value of None is the type's. A hide is `natural`, and has no name."""

    type: str | None = None
    name: Name | None = None
    armour_class: str | None = None
    max_vern: Amount | None = None
    agility: Signed | None = None
    steps: Signed | None = None
    natural: bool = False
    wear: Amount = 0

    @classmethod
    def read(cls, written: object, rules: VernRules) -> Self:
        raw = written if isinstance(written, Mapping) else {"name": str(written)}
        values = _ARMOUR_KEYS.read(raw, "armour.")
        if lookup(rules.tables.armour_classes, str(values.get("type"))):
            values["armour_class"] = values.pop("type")  # The source's column Type holds the class.
        left = values.pop("vern", None)
        if values.get("natural") is not True:
            if left is not None and not lookup(
                rules.tables.armours, str(values.get("type", values.get("name")))
            ):
                values.setdefault("max_vern", left)
            _settle_type(values, rules.tables.armours, "max_vern", msg("Armour"), "armour.")
        if "armour_class" in values:
            values["armour_class"] = row_id(
                rules.tables.armour_classes, values["armour_class"], "armour_class"
            )
        item = validated(cls, values)
        if left is not None:
            item.set_vern(rules, whole(left, "armour.vern", MAX_NUMBER))
        return item

    def set_vern(self, rules: VernRules, left: int) -> None:
        if left > self.values(rules)["max_vern"] or (self.natural and left != self.now(rules).vern):
            self.max_vern = left
        self.wear = self.values(rules)["max_vern"] - left

    def values(self, rules: VernRules) -> dict[str, Any]:
        """Give every value, its own or its type's."""
        row = rules.tables.armours.get(self.type or "")
        every: dict[str, Any] = {"name": self.type, "max_vern": 0, "agility": 0, "steps": 0}
        if row:
            every.update(name=row.name or row.id, max_vern=row.vern, armour_class=row.armour_class)
        if weight := rules.tables.armour_classes.get(self.armour_class or every.get("armour_class", "")):
            every.update(agility=weight.agility, steps=weight.steps)
        for key, own in vars(self).items():
            if own is not None:
                every[key] = own
        every["vern"] = max(0, every["max_vern"] - self.wear)
        return every

    def now(self, rules: VernRules) -> Armour:
        every = self.values(rules)
        return Armour(every["name"] or "", every["vern"], every["agility"], self.natural, self.type)


_WEAPON_KEYS = Keys(OwnedWeapon, WEAPON_TERMS, also=("durability",))
_ARMOUR_KEYS = Keys(OwnedArmour, ARMOUR_TERMS, also=("vern",))


def _settle_type(values: dict[str, Any], types: Mapping[str, Any], own: str, what: Any, place: str) -> None:
    """Find an item's type from its name. Only one that gives its `own` chief value can do without."""
    if "type" not in values and "name" not in values:
        raise InputError(msg("{what}: this needs a name. Fill it in.", what=what), place + "name")
    name = str(values.get("type", values.get("name")))
    if "type" in values or own not in values or lookup(types, name):
        row = find(types, name, what, place + "name")
        values["type"] = row.id
        if lookup(types, str(values.get("name"))) is row:
            del values["name"]


def _read_weapon_values(values: dict[str, Any], rules: VernRules, place: str) -> None:
    tables = rules.tables
    if isinstance(values.get("die"), str) and "/" in values["die"]:
        values["die"], values["two_handed_die"] = values["die"].split("/", 1)
    with suppress(ValueError):
        pool, sides, bonus = Pool.of(str(values.get("die")))
        values |= (
            {"die": sides} | ({"dice": pool} if pool > 1 else {}) | ({"damage_bonus": bonus} if bonus else {})
        )
    if isinstance(values.get("hands"), str):
        values["hands"] = values["hands"].split("/")[0].strip().rstrip("hH")
    for key in ("range", "requirement", "traits", "damage_types"):
        if is_nothing(values.get(key)):
            values[key] = "-" if key == "requirement" else []
    for key, table in (("category", tables.categories), ("rarity", tables.rarities)):
        if key in values:
            values[key] = row_id(table, values[key], place + key)
    if "attributes" in values:
        values["attributes"] = [
            _INITIALS.get(folded(str(each)), each)
            for each in listed(values["attributes"], "attributes", ",;/")
        ]
    lists: dict[str, tuple[Mapping[str, Any], str]] = {
        "attributes": (tables.tests, ",;/"),
        "traits": (tables.traits, ",;"),
        "damage_types": (tables.damage_types, ",;/"),
        "range": (tables.ranges, ",;–-"),
    }
    for key, (rows, separators) in lists.items():
        if key in values:
            values[key] = [row_id(rows, each, place + key) for each in listed(values[key], key, separators)]
    if "range" in values:
        bands = sorted(values["range"], key=tables.band)
        values["range"] = (bands[0], bands[-1]) if bands else "-"
