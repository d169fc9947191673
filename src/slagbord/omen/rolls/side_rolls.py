"""The rolls that are not checks: a fall, and a Slitageslag."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Annotated, ClassVar

from pydantic import Field

from slagbord.core.actions.action import Action
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.dice.enumerating import exact
from slagbord.dice.source import Dice
from slagbord.messages import Message, msg, signed
from slagbord.omen.rolls.base import MAX_EXTENT
from slagbord.omen.rolls.falls import FALL_EFFECTS, Landing
from slagbord.omen.rules.outcomes import Effects, Values, effect_lines, measures
from slagbord.omen.rules.tables import OmenRules, OmenTables, default_rules
from slagbord.omen.rules.wear import roll_wear


class SideRoll(Action[OmenTables, Effects]):
    names: ClassVar[tuple[str, ...]]
    headline: ClassVar[str]

    @classmethod
    def default_rules(cls) -> OmenRules:
        return default_rules()

    @abstractmethod
    def rule(self, rules: OmenRules, notes: list[Message]) -> Callable[[Dice], Values]: ...

    def resolve(self, rules: OmenRules, run: Run) -> Effects:
        notes: list[Message] = []
        rule = self.rule(rules, notes)
        run.tell(Line(kind="note", text=note) for note in notes)
        effects = dict(zip(self.names, rule(run.dice), strict=True))
        amount = int(effects[self.headline] or 0)
        verdict = msg("{label}: {value}", label=rules.tables.effects[self.headline].title, value=amount)
        run.say("verdict", verdict, tone="bad" if amount else "good")
        run.tell(effect_lines(rules.tables, {**effects, self.headline: None}))
        run.data["effects"] = dict(effects)
        return effects

    def compute_odds(self, rules: OmenRules) -> tuple[list[Line], list[Measure]]:
        notes: list[Message] = []
        found = measures(rules.tables, self.names, exact(self.rule(rules, notes)))
        found.sort(key=lambda measure: measure.path[-1] != self.headline)
        return [Line(kind="note", text=note) for note in notes], found


class Fall(Landing, SideRoll):
    id = "fall"
    title = msg("Fall")
    names = FALL_EFFECTS
    headline = "strain"
    height: Annotated[float, Ask(msg("Metres fallen")), Field(ge=0, le=MAX_EXTENT)]

    def rule(self, rules: OmenRules, notes: list[Message]) -> Callable[[Dice], Values]:
        return self.fall(rules, self.height, notes)


class Wear(SideRoll):
    id = "wear"
    title = msg("Wear roll (Slitageslag)")
    aliases = ("Slitageslag", "Slitage")
    names = ("wear", "quality", "unusable")
    headline = "wear"
    quality: Annotated[str, Ask(msg("The item's present quality"), table="qualities")] = "normal"
    material: Annotated[str | None, Ask(msg("Material"), table="materials")] = None

    def rule(self, rules: OmenRules, notes: list[Message]) -> Callable[[Dice], Values]:
        tables = rules.tables
        level = tables.qualities[self.quality].level
        if self.material and (material := tables.materials[self.material]).wear_roll_bonus:
            notes.append(
                msg(
                    "{material}: {bonus} on the die.",
                    material=material.title,
                    bonus=signed(material.wear_roll_bonus),
                )
            )

        def wear(dice: Dice) -> Values:
            worn = min(roll_wear(dice, tables, self.material), level)
            return (worn, tables.quality_at(level - worn), worn == level)

        return wear
