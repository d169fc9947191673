"""Tillreda: refining two extracts into one, with extra effects."""

from dataclasses import dataclass
from fractions import Fraction

from slagbord.core.actions.report import Modifier
from slagbord.dice.source import Dice
from slagbord.errors import InputError, RuleError
from slagbord.messages import msg
from slagbord.omen.rules.check import CheckPlan
from slagbord.omen.rules.gear_tables import ExtraEffect
from slagbord.omen.rules.outcomes import Consequence, Values, Verdict, whole_if_possible
from slagbord.omen.rules.roll import Terms
from slagbord.omen.rules.tables import OmenRules, OmenTables


@dataclass(kw_only=True)
class BrewPlan(CheckPlan):
    id: str = "brew"
    extract: str | None = None
    ingredient_quality: str = "normal"
    effect: tuple[str, ...] = ()
    doses: int = 1

    def own_terms(self, rules: OmenRules, terms: Terms) -> None:
        if self.effect and self.rows.get("knowledge") not in (None, "deep"):
            raise RuleError(
                msg("Extra effects need Fördjupad kunskap (deep knowledge) of extracts. Brew without them."),
                "effect",
            )
        for name in dict.fromkeys(self.effect):
            effect = rules.tables.extra_effects[name]
            self._refuse_misfit(rules.tables, effect)
            terms.resistance.append(Modifier(effect.title, effect.resistance))
        ingredients = self.doses * rules.tables.brewing.ingredients_per_dose
        terms.notes.append(
            msg("Needs fire, a Brygdpaket and {ingredients} ingredients.", ingredients=ingredients)
        )

    def consequences(self, rules: OmenRules, terms: Terms) -> list[Consequence]:
        tables, row = rules.tables, self.row(rules)
        worse = tables.qualities[self.ingredient_quality].level
        cap = worse + tables.brewing.levels_above_ingredient
        best = tables.qualities[tables.quality_at(cap) or self.ingredient_quality]
        terms.notes.append(msg("The ingredients allow at best: {quality}.", quality=best.title))
        hours = whole_if_possible(Fraction(row.duration(self.take_time), 60))
        half = self.doses * tables.brewing.ingredients_per_dose // 2

        def finish(dice: Dice, verdict: Verdict) -> Values:
            printed = row.results[verdict.degree].effects
            if (quality := printed.get("quality")) is None:
                return (None, hours, half if printed.get("saves_half") else 0)
            level = min(tables.qualities[str(quality)].level, cap)
            if level < worse and rules.ruling("brew-lowers") == "no":
                level = worse
            return (tables.quality_at(level), hours, 0)

        return [Consequence(("quality", "hours", "ingredients_saved"), finish)]

    def _refuse_misfit(self, tables: OmenTables, effect: ExtraEffect) -> None:
        if not (effect.extract or effect.duration_change_hours):
            return
        if self.extract is None:
            raise InputError(
                msg("{effect} suits only some extracts. Choose the extract.", effect=effect.title), "extract"
            )
        if effect.extract not in (None, self.extract):
            suited = tables.extracts[str(effect.extract)].title
            raise RuleError(
                msg(
                    "{effect} can only be added to: {extract}. Leave it out.",
                    effect=effect.title,
                    extract=suited,
                ),
                "effect",
            )
        modifies_checks = any(
            dose.sense or dose.physical for dose in tables.extracts[self.extract].doses.values()
        )
        modifies_checks |= any(tables.extra_effects[name].physical for name in self.effect)
        if effect.duration_change_hours and not modifies_checks:
            raise RuleError(
                msg(
                    "{effect} suits only an extract that modifies checks. Leave it out.", effect=effect.title
                ),
                "effect",
            )
