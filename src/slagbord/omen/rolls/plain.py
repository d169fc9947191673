"""The checks that are little more than their row of data."""

from typing import Annotated

from slagbord.core.actions.inputs import Ask
from slagbord.messages import msg
from slagbord.omen.rolls.base import NUMBER, BaseCheck, FromTable, Untrained
from slagbord.omen.rules.outcomes import Consequence
from slagbord.omen.rules.plan import Terms
from slagbord.omen.rules.results import printed_results
from slagbord.omen.rules.tables import OmenRules


class Check(BaseCheck):
    """Framgångsslag with no table of its own."""

    id = "check"
    difficulty: FromTable = None


class StopBleeding(BaseCheck):
    """Stoppa blodförlust."""

    id = "stop-bleeding"
    patient: FromTable = None
    light: FromTable = None

    def step_resistance(self, rules: OmenRules, table_id: str, chosen: str) -> int:
        if chosen == "unhurt" and rules.ruling("unhurt-patient") == "as-wounded":
            chosen = "wounded"
        return super().step_resistance(rules, table_id, chosen)


class Vigilance(BaseCheck):
    """Vaksamhet, also called Perception."""

    id = "vigilance"
    habit: Annotated[bool, Ask(msg("Vana that fits"))] = False
    defence: Annotated[int, Ask(msg("The sneaker's Lönndom")), NUMBER] = 0
    exposure: FromTable = None
    activity: FromTable = None
    alertness: FromTable = None
    light: FromTable = None

    def own_terms(self, rules: OmenRules, terms: Terms) -> None:
        if self.habit:
            terms.add(rules.tables.skills["habit"].title, rules.tables.roll.skill_bonus)
        terms.resist(msg("The sneaker's Lönndom"), self.defence)


class Sense(BaseCheck):
    """Förnimma."""

    id = "sense"
    difficulty: FromTable = None
    alertness: FromTable = None


class Information(BaseCheck):
    id = "information"
    difficulty: FromTable = None
    knowledge: FromTable = None


class Influence(BaseCheck):
    """Inflytande."""

    id = "influence"
    defence: Annotated[int, Ask(msg("The listener's defence")), NUMBER] = 0
    leverage: FromTable = None
    toward_speaker: FromTable = None
    toward_words: FromTable = None

    def own_terms(self, rules: OmenRules, terms: Terms) -> None:
        terms.resist(msg("The listener's defence"), self.defence)


class Track(BaseCheck):
    """Följa spår."""

    id = "track"
    untrained: Untrained = False
    difficulty: FromTable = None
    light: FromTable = None


class Lockpick(BaseCheck):
    """Dyrka och desarmera."""

    id = "lockpick"
    burglar: Annotated[bool, Ask(msg("Inbrott"))] = False
    difficulty: FromTable = None

    def consequences(self, rules: OmenRules, terms: Terms) -> list[Consequence]:
        if self.burglar:
            terms.notes.append(msg("Inbrott: the T3 for time always counts as 1."))
        return [printed_results(rules.tables, self.row(rules), lowest_faces=self.burglar)]
