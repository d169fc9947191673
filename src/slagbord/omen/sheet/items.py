"""Defines what a character owns: items, and stocks of materials and extracts."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from slagbord.core.rules.tables import lookup, removed_rows
from slagbord.core.state.documents import Between, Name, Number, Thing
from slagbord.messages import Message, msg, verbatim
from slagbord.omen.rules.gear_tables import GearRow
from slagbord.omen.rules.tables import OmenRules, OmenTables

MAX_STOCK = 100_000
MELEE_WEAPON, RANGED_WEAPON, ARMOUR, OTHER = "melee-weapon", "ranged-weapon", "armour", "other"
Signed = Annotated[int, Between(-100, 100)]
Small = Annotated[int, Between(0, 100)]
Hours = Annotated[Number, Field(ge=0, le=1000)]
Size = Annotated[int, Between(-1, 10)]


def title_in(tables: OmenTables, table: str, key: str) -> Message:
    """Give a row's title. A row that the rules no longer have is shown by its id."""
    row = lookup(getattr(tables, table), key)
    return row.title if row else verbatim(key)


def gear_row(tables: OmenTables, name: str) -> GearRow | None:
    """Find the weapon, armour or item of this name in the rules."""
    everything: tuple[Mapping[str, GearRow], ...] = (tables.weapons, tables.armours, tables.items)
    for table in everything:
        if (table or removed_rows(table)) and (row := lookup(table, name)):
            return row
    return None


class Item(Thing):
    name: Name
    kind: str = OTHER
    bonus: Annotated[int, Between(0, 5)] = 0
    """What it adds to a check while it has no Slitage."""
    damage_bonus: Signed = 0
    armour: Small = 0
    quality: str = "normal"
    """As it was made. Slitage lowers it until it is repaired."""
    wear: Annotated[int, Between(0, 3)] = 0
    material: str | None = None
    weight: str | None = None
    bulk: Annotated[Number, Field(ge=0, le=10_000)] | None = None
    """Bök, where it is not that of its weight."""
    long: bool = False
    """A long weapon weighs more than its weight says."""
    form: str | None = None
    range: Annotated[Number, Field(gt=0, le=10_000)] | None = None
    batch: Annotated[int, Between(1, 1000)] = 1
    """The doses that a Brygdpaket makes at once."""
    size: Size | None = None
    """The size of creature that it was made for, if not its owner's."""
    equipped: bool = True
    loaded: bool = False
    like: str | None = None
    """The row of the rules that it was made from, if it is not found by its name."""

    def row(self, tables: OmenTables) -> GearRow | None:
        return gear_row(tables, self.like or self.name)

    def level(self, tables: OmenTables) -> int:
        """Count the Slitage that it can still take. 0 is Obrukbar."""
        made = tables.qualities.get(self.quality) or tables.qualities["normal"]
        return max(0, made.level - self.wear)

    def present_bonus(self, rules: OmenRules) -> int:
        if not self.level(rules.tables):
            return 0
        if self.wear and self.bonus > 1 and rules.ruling("worn-bonus") == "lowered":
            return max(1, self.bonus - self.wear)
        return self.bonus

    def hardness(self, tables: OmenTables) -> int | None:
        material = tables.materials.get(self.material or "")
        return material.hardness if material else None

    def own_bulk(self, tables: OmenTables) -> float:
        if self.bulk is not None:
            return self.bulk
        recipe = tables.recipes.get(self.kind) or tables.recipes[MELEE_WEAPON]
        return recipe.units.get(self.weight or "", 0) + tables.crafting.long_bulk * self.long

    def state(self, tables: OmenTables) -> Message:
        quality = tables.quality_at(self.level(tables))
        return tables.qualities[quality].title if quality else verbatim("Obrukbar")

    def described(self, rules: OmenRules) -> Message:
        return msg("{name} [{details}]", name=self.name, details=self.details(rules))

    def details(self, rules: OmenRules) -> tuple[Message, ...]:
        parts: list[Message] = [self.state(rules.tables)]
        if bonus := self.present_bonus(rules):
            parts.append(verbatim(f"+{bonus}"))
        if self.armour:
            parts.append(verbatim(f"RV {self.armour}"))
        if self.wear:
            parts.append(msg("{wear} Slitage", wear=self.wear))
        if self.loaded:
            parts.append(msg("loaded"))
        if not self.equipped:
            parts.append(msg("put away"))
        return tuple(parts)


class MaterialStock(Thing):
    material: str
    quality: str = "normal"
    units: Annotated[int, Between(0, MAX_STOCK)] = 1

    def described(self, tables: OmenTables) -> Message:
        return msg(
            "{count} × {what} [{details}]",
            count=self.units,
            what=title_in(tables, "materials", self.material),
            details=title_in(tables, "qualities", self.quality),
        )


class ExtractStock(Thing):
    extract: str
    quality: str = "normal"
    doses: Annotated[int, Between(0, MAX_STOCK)] = 1
    effects: Annotated[list[str], Field(max_length=20)] = []
    per_hour: Annotated[int, Between(1, 100)] = 1
    delay_hours: Hours = 0
    hours: Hours | None = None
    """Verkningstid. The source gives none: without it a drug lasts until it is ended."""
    longer: bool = True
    """Which way Ändrad verkningstid goes."""

    def described(self, tables: OmenTables) -> Message:
        effects = (title_in(tables, "extra_effects", effect) for effect in self.effects)
        return msg(
            "{count} × {what} [{details}]",
            count=self.doses,
            what=title_in(tables, "extracts", self.extract),
            details=(title_in(tables, "qualities", self.quality), *effects),
        )
