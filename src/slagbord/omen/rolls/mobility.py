"""Rörlighet: climbing and swimming."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.dice.source import Dice
from slagbord.messages import msg
from slagbord.omen.rolls.base import MAX_EXTENT, BaseCheck, FromTable
from slagbord.omen.rolls.falls import FALL_EFFECTS, Landing
from slagbord.omen.rules.outcomes import Consequence, Values, Verdict
from slagbord.omen.rules.plan import Terms
from slagbord.omen.rules.results import printed_number
from slagbord.omen.rules.tables import OmenRules


class Mobility(Landing, BaseCheck):
    """With `height`, a bad failure also rolls the fall, from half of it."""

    id = "mobility"
    difficulty: FromTable = None
    light: FromTable = None
    height: Annotated[float | None, Ask(msg("Height of the climb in metres")), Field(ge=0, le=MAX_EXTENT)] = (
        None
    )

    def consequences(self, rules: OmenRules, terms: Terms) -> list[Consequence]:
        moving = super().consequences(rules, terms)
        if self.height is None:
            return moving
        row, fall = self.row(rules), self.fall(rules, self.height / 2, terms.notes)

        def slip(dice: Dice, verdict: Verdict) -> Values:
            return fall(dice) if printed_number(row, verdict.degree, "falls") else (0, 0, 0, 0, 0, False)

        return [*moving, Consequence(FALL_EFFECTS, slip)]
