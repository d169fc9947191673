"""Tillverka: recipes, materials, stations and time."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from slagbord.dice.source import Dice
from slagbord.errors import InputError, RuleError, choose_from
from slagbord.messages import Message, counted, msg
from slagbord.omen.rules.check import CheckPlan
from slagbord.omen.rules.gear_tables import Material, Recipe
from slagbord.omen.rules.outcomes import Consequence, Values, Verdict, whole_if_possible
from slagbord.omen.rules.roll import Terms
from slagbord.omen.rules.tables import OmenRules, OmenTables


@dataclass(kw_only=True)
class CraftPlan(CheckPlan):
    id: str = "craft"
    item: str | None = None
    weight: str | None = None
    material: str | None = None
    material_quality: str = "normal"
    form: str | None = None
    units: int | None = None
    station: str | None = None
    small_kit: bool = False
    unsupported: bool = False

    def completed(self, tables: OmenTables) -> Self:
        """Copy it with the material, weight and units that the recipe implies. Refuse what it lacks."""
        if self.item is None:
            if self.weight or self.form:
                raise InputError(msg("A weight or kind belongs to a recipe. Choose the item too."), "item")
            return replace(self, units=self.units or 1)
        recipe = tables.recipes[self.item]
        material = self._material(tables, recipe)
        weight = self._weight(tables, recipe, material)
        if self.units not in (None, recipe.units[weight]):
            raise RuleError(msg("The recipe decides the units of material. Leave them out."), "units")
        if self.form and self.form not in (forms := recipe.forms.get(material.id, ())):
            fix = choose_from({key: tables.forms[key] for key in forms}) if forms else msg("Leave it out.")
            raise RuleError(_cannot_be_made(tables.forms[self.form].title, material, fix), "form")
        if self.form and (form := tables.forms[self.form]).weight not in (None, weight):
            raise RuleError(
                msg(
                    "{item} comes in one weight only. Choose {weight}.",
                    item=form.title,
                    weight=str(form.weight),
                ),
                "weight",
            )
        return replace(self, material=material.id, weight=weight, units=recipe.units[weight])

    def own_terms(self, rules: OmenRules, terms: Terms) -> None:
        tables = rules.tables
        work = self.completed(tables)
        if work.material is None:
            return
        material = tables.materials[work.material]
        if work.item and work.weight:
            recipe = tables.recipes[work.item]
            label = msg(
                "{item}, {weight}: {material}",
                item=recipe.title,
                weight=tables.weights[work.weight].title,
                material=material.title,
            )
            terms.resist(label, recipe.resistance[material.id])
        if material.kit:
            kit = tables.kits[material.kit].title
            terms.notes.append(
                msg("Needs {kit} of Hårdhet {hardness} or more.", kit=kit, hardness=material.hardness)
            )
        elif not self.unsupported:
            raise RuleError(
                msg(
                    "The game has no rules yet for working {material}. Choose another material, "
                    "or have the game master allow it as unsupported.",
                    material=material.title,
                ),
                "material",
            )
        if material.needs_fire:
            terms.notes.append(msg("Needs fire."))

    def consequences(self, rules: OmenRules, terms: Terms) -> list[Consequence]:
        tables, row = rules.tables, self.row(rules)
        units = self.completed(tables).units or 1
        hours = self._hours(rules, units, terms)
        cap = tables.qualities[self.material_quality]
        terms.notes.append(msg("The material allows at best: {quality}.", quality=cap.title))

        def finish(dice: Dice, verdict: Verdict) -> Values:
            printed = row.results[verdict.degree].effects
            if (quality := printed.get("quality")) is None:
                return (None, hours, units // 2 if printed.get("saves_half") else 0)
            return (tables.quality_at(min(tables.qualities[str(quality)].level, cap.level)), hours, 0)

        return [Consequence(("quality", "hours", "material_saved"), finish)]

    def _hours(self, rules: OmenRules, units: int, terms: Terms) -> int | float:
        each = rules.tables.crafting.hours_per_unit
        terms.notes.append(
            counted(
                "{count} unit of material, at {hours} hours.",
                "{count} units of material, at {hours} hours each.",
                units,
                hours=each,
            )
        )
        speed = 1
        if self.station:
            station = rules.tables.stations[self.station]
            speed = station.speed
            terms.notes.append(
                msg(
                    "{station}: {speed} times as fast, with a crew of {crew}.",
                    station=station.title,
                    speed=speed,
                    crew=station.crew,
                )
            )
        if self.small_kit:
            terms.notes.append(msg("A kit or station that is too small doubles the time."))
        if self.take_time:
            terms.notes.append(msg("Ta sin tid doubles the time."))
        doublings = self.small_kit + self.take_time
        factor = 1 + doublings if doublings < 2 or rules.ruling("craft-doubling") == "add" else 2**doublings
        return whole_if_possible(Fraction(each * units * factor, speed))

    def _material(self, tables: OmenTables, recipe: Recipe) -> Material:
        possible = {key: tables.materials[key] for key in recipe.resistance}
        if self.material is None and len(possible) > 1:
            fix = choose_from(possible)
            raise InputError(msg("{item} needs a material. {fix}", item=recipe.title, fix=fix), "material")
        material = tables.materials[self.material or next(iter(recipe.resistance))]
        if material.id not in possible:
            raise RuleError(_cannot_be_made(recipe.title, material, choose_from(possible)), "material")
        return material

    def _weight(self, tables: OmenTables, recipe: Recipe, material: Material) -> str:
        possible = recipe.weights_in(material)
        weight = self.weight or next(iter(possible or recipe.units))
        if weight not in possible:
            what = msg("{item}, {weight}", item=recipe.title, weight=tables.weights[weight].title)
            fix = choose_from({key: tables.weights[key] for key in possible})
            raise RuleError(_cannot_be_made(what, material, fix), "weight")
        return weight


def _cannot_be_made(what: Message, material: Material, fix: Message) -> Message:
    return msg(
        "There is no recipe for “{item}” in “{material}”. {fix}",
        item=what,
        material=material.title,
        fix=fix,
    )
