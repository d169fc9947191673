"""The checks of travel, talk and first aid that add a little to their row of data."""

from dataclasses import dataclass

from slagbord.dice.source import Dice
from slagbord.messages import msg
from slagbord.omen.rules.check import CheckPlan
from slagbord.omen.rules.outcomes import Consequence, Values, Verdict
from slagbord.omen.rules.results import printed_number, printed_results
from slagbord.omen.rules.roll import Terms
from slagbord.omen.rules.side_rolls import FALL_EFFECTS, Landing
from slagbord.omen.rules.tables import OmenRules


@dataclass(kw_only=True)
class FirstAidPlan(CheckPlan):
    id: str = "stop-bleeding"

    def step_resistance(self, rules: OmenRules, table_id: str, chosen: str) -> int:
        if chosen == "unhurt" and rules.ruling("unhurt-patient") == "as-wounded":
            chosen = "wounded"
        return super().step_resistance(rules, table_id, chosen)


@dataclass(kw_only=True)
class VigilancePlan(CheckPlan):
    id: str = "vigilance"
    habit: bool = False
    defence: int = 0
    noise: str | None = None
    discreet_taste: bool = False

    def own_terms(self, rules: OmenRules, terms: Terms) -> None:
        if self.habit:
            terms.add(rules.tables.skills["habit"].title, rules.tables.roll.skill_bonus)
        terms.resist(msg("The sneaker's Lönndom"), self.defence)
        # These are facts about what is hidden, so they stand on the side that players may not see.
        if noise := rules.tables.noises.get(self.noise or ""):
            terms.resist(msg("Noise: {level}", level=noise.title), -noise.bonus)
        if self.discreet_taste:
            taste = rules.tables.extra_effects["discreet-taste"]
            terms.resist(taste.title, taste.taste_penalty)


@dataclass(kw_only=True)
class InfluencePlan(CheckPlan):
    id: str = "influence"
    defence: int = 0

    def own_terms(self, rules: OmenRules, terms: Terms) -> None:
        terms.resist(msg("The listener's defence"), self.defence)


@dataclass(kw_only=True)
class LockpickPlan(CheckPlan):
    id: str = "lockpick"
    burglar: bool = False
    give_up_after: int | None = None
    """In minutes."""

    def consequences(self, rules: OmenRules, terms: Terms) -> list[Consequence]:
        if self.burglar:
            terms.notes.append(msg("Inbrott: the T3 for time always counts as 1."))
        whole, limit = printed_results(rules.tables, self.row(rules), self.burglar), self.give_up_after
        if limit is None:
            return [whole]

        def break_off(dice: Dice, verdict: Verdict) -> Values:
            effects = dict(zip(whole.names, whole.rule(dice, verdict), strict=True))
            late = int(effects.get("minutes") or 0) > limit
            return (*(effects | ({"opened": False, "minutes": limit} if late else {})).values(), late)

        return [Consequence((*whole.names, "broken_off"), break_off, whole.hidden)]


@dataclass(kw_only=True)
class MobilityPlan(Landing, CheckPlan):
    id: str = "mobility"
    height: float | None = None

    def consequences(self, rules: OmenRules, terms: Terms) -> list[Consequence]:
        moving = super().consequences(rules, terms)
        if self.height is None:
            return moving
        row, fall = self.row(rules), self.fall(rules, self.height / 2, terms.notes)

        def slip(dice: Dice, verdict: Verdict) -> Values:
            return fall(dice) if printed_number(row, verdict.degree, "falls") else (0, 0, 0, 0, 0, False)

        return [*moving, Consequence(FALL_EFFECTS, slip)]
