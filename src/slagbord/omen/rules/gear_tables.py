"""The shape of the tables for qualities, materials, recipes and extracts."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field

from slagbord.core.effects.model import EffectSource
from slagbord.core.model import Model
from slagbord.core.rules.references import RefersTo
from slagbord.core.rules.tables import Row, Table

Texture = Literal["paper", "soft", "hard"]
Positive = Annotated[int, Field(ge=1)]
PerHour = Annotated[int, Field(ge=1, le=60)]
Count = Annotated[int, Field(ge=0)]


class Quality(Row):
    level: Positive


class WearRoll(Model):
    wear: Annotated[tuple[Count, ...], Field(min_length=2)]


class Crafting(Model):
    hours_per_unit: Positive
    long_bulk: Count
    """The Bök that a long weapon weighs more. It takes no more material."""


class Repairing(Model):
    wear: Annotated[tuple[int, ...], Field(min_length=2)]
    unusable: int
    soft_kit: int
    training_bonus: int


class Station(Row):
    speed: Positive
    crew: Positive


class Material(Row):
    texture: Texture
    hardness: int
    price: Count | None = None
    kit: Annotated[str | None, RefersTo("kits")] = None
    """None where the source has no rules for working the material."""
    needs_fire: bool = False
    wear_roll_bonus: int = 0


class Form(Row):
    weight: Annotated[str | None, RefersTo("weights")] = None
    """The only weight that it comes in."""


class Recipe(Row):
    units: Annotated[dict[str, Positive], Field(min_length=1), RefersTo("weights", keys=True)]
    resistance: Annotated[dict[str, int], Field(min_length=1), RefersTo("materials", keys=True)]
    textures: Annotated[dict[str, tuple[Texture, ...]], RefersTo("weights", keys=True)] = {}
    forms: Annotated[dict[str, tuple[str, ...]], RefersTo("materials", keys=True), RefersTo("forms")] = {}

    def weights_in(self, material: Material) -> list[str]:
        return [
            weight
            for weight in self.units
            if material.texture in self.textures.get(weight, [material.texture])
        ]


class Brewing(Model):
    ingredients_per_dose: Positive
    levels_above_ingredient: Count
    bulk_per_dose: Annotated[float, Field(ge=0)]


class Amount(Model):
    """`count` dice of `sides`, plus a number."""

    count: Annotated[int, Field(ge=0, le=50)] = 0
    sides: Annotated[int, Field(ge=2, le=100)] = 6
    plus: int = 0


class Dose(Model):
    heals: Count = 0
    healing_cap: Count = 0
    fervour: Amount | None = None
    """Kampglöd."""
    damage: Amount | None = None
    sense: Amount | None = None
    physical: int = 0
    gives: Annotated[str | None, RefersTo("conditions")] = None
    """A condition whose effects hold while the dose works."""
    poison_dice: Annotated[int, Field(ge=0, le=20)] = 0
    poison_bonus: int = 0
    per_hour: Annotated[tuple[PerHour, ...], Field(min_length=1)] = (1,)


class Extract(EffectSource):
    doses: Annotated[dict[str, Dose], RefersTo("qualities", keys=True)]


class ExtraEffect(Row):
    resistance: int
    extract: Annotated[str | None, RefersTo("extracts")] = None
    """The only extract that can take it."""
    most_delay_hours: Count = 0
    duration_change_hours: int = 0
    taste_penalty: int = 0
    instant_divisor: Positive | None = None
    tires: bool = False
    poison_healing_factor: Positive | None = None
    per_hour: tuple[PerHour, ...] = ()
    fervour: int = 0
    physical: int = 0


class GearRow(EffectSource):
    """A thing that sheets and Give can name. An item copies its numbers, and follows its effects."""

    material: Annotated[str | None, RefersTo("materials")] = None
    weight: Annotated[str | None, RefersTo("weights")] = None
    bulk: Annotated[float, Field(ge=0, le=10_000)] | None = None


class WeaponRow(GearRow):
    kind: Annotated[Literal["melee-weapon", "ranged-weapon"], RefersTo("recipes")] = "melee-weapon"
    bonus: Annotated[int, Field(ge=0, le=5)] = 0
    damage_bonus: Annotated[int, Field(ge=-100, le=100)] = 0
    long: bool = False
    form: Annotated[str | None, RefersTo("forms")] = None
    range: Annotated[float, Field(gt=0, le=10_000)] | None = None
    """In metres."""


class ArmourRow(GearRow):
    armour: Annotated[int, Field(ge=0, le=100)] = 0


class ItemRow(GearRow):
    kind: Annotated[str, RefersTo("other_items", "kits", "recipes")] = "other"
    bonus: Annotated[int, Field(ge=0, le=5)] = 0


class GearTables(Model):
    qualities: Table[Quality]
    wear_roll: WearRoll
    crafting: Crafting
    repairing: Repairing
    weights: Table[Row]
    stations: Table[Station]
    kits: Table[Row]
    materials: Table[Material]
    forms: Table[Form]
    recipes: Table[Recipe]
    brewing: Brewing
    extracts: Table[Extract]
    extra_effects: Table[ExtraEffect]
    weapons: Table[WeaponRow] = {}
    armours: Table[ArmourRow] = {}
    items: Table[ItemRow] = {}

    def quality_at(self, level: int) -> str | None:
        """The best quality at or below `level`; None is Obrukbar."""
        reached = [quality for quality in self.qualities.values() if quality.level <= level]
        return max(reached, key=lambda quality: quality.level).id if reached else None

    def gear_references(self) -> Iterator[tuple[str, Iterable[str | None], Mapping[str, object]]]:
        """Each key that names rows of another table: its path, the names and that table."""
        for material in self.materials.values():
            yield f"materials.{material.id}.kit", [material.kit], self.kits
        for form in self.forms.values():
            yield f"forms.{form.id}.weight", [form.weight], self.weights
        for recipe in self.recipes.values():
            yield f"recipes.{recipe.id}.units", recipe.units, self.weights
            yield f"recipes.{recipe.id}.textures", recipe.textures, recipe.units
            yield f"recipes.{recipe.id}.resistance", recipe.resistance, self.materials
            for forms in recipe.forms.values():
                yield f"recipes.{recipe.id}.forms", forms, self.forms
        for extract in self.extracts.values():
            yield f"extracts.{extract.id}.doses", extract.doses, self.qualities
        for effect in self.extra_effects.values():
            yield f"extra_effects.{effect.id}.extract", [effect.extract], self.extracts
