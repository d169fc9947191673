"""The calculator's forms for a fall and a Slitageslag."""

from typing import Annotated, ClassVar

from pydantic import Field

from slagbord.core.actions.action import Action
from slagbord.core.actions.inputs import Ask, Inputs
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.messages import msg
from slagbord.omen.rolls.base import AMOUNT, MAX_EXTENT, with_keywords
from slagbord.omen.rolls.play import play_side_roll, side_roll_odds
from slagbord.omen.rules.outcomes import Effects
from slagbord.omen.rules.side_rolls import FallPlan, WearPlan
from slagbord.omen.rules.tables import OmenRules, OmenTables, default_rules


class LandingFields(Inputs):
    """All about a fall but its height."""

    ground: Annotated[str | None, Ask(msg("Ground"), table="grounds")] = None
    armour: Annotated[int, Ask(msg("Rustningsvärde"), rare=True), AMOUNT] = 0
    helpless: Annotated[bool, Ask(msg("Handlöst fall"), rare=True)] = False
    rope: Annotated[str | None, Ask(msg("Tied to a rope of quality"), table="qualities", rare=True)] = None


class SideRoll(Action[OmenTables, Effects]):
    plan_type: ClassVar[type[FallPlan | WearPlan]]

    @classmethod
    def default_rules(cls) -> OmenRules:
        return default_rules()

    def resolve(self, rules: OmenRules, run: Run) -> Effects:
        return play_side_roll(rules, with_keywords(self.plan_type(), self), run)

    def compute_odds(self, rules: OmenRules) -> tuple[list[Line], list[Measure]]:
        return side_roll_odds(rules, with_keywords(self.plan_type(), self))


class Fall(LandingFields, SideRoll):
    id = "fall"
    plan_type = FallPlan
    title = msg("Fall")
    height: Annotated[float, Ask(msg("Metres fallen")), Field(ge=0, le=MAX_EXTENT)]


class Wear(SideRoll):
    id = "wear"
    plan_type = WearPlan
    title = msg("Wear roll (Slitageslag)")
    aliases = ("Slitageslag", "Slitage")
    quality: Annotated[str, Ask(msg("The item's present quality"), table="qualities")] = "normal"
    material: Annotated[str | None, Ask(msg("Material"), table="materials")] = None
