"""The inputs that every check shares, and how they become a plan."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from slagbord.core.actions.action import Action
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure, Odds
from slagbord.core.actions.report import Line, Modifier, Render
from slagbord.core.actions.run import Run
from slagbord.core.rules.tables import Row
from slagbord.errors import RuleError
from slagbord.messages import Message, msg
from slagbord.omen.rolls.play import CheckOutcome, play
from slagbord.omen.rules.outcomes import Consequence
from slagbord.omen.rules.plan import Plan, Terms
from slagbord.omen.rules.results import complication_cost, printed_results
from slagbord.omen.rules.tables import ANY_SKILL, CheckRow, OmenRules, OmenTables, default_rules

MAX_NUMBER = 1000
MAX_ADVANTAGE = 50
MAX_EXTENT = 10_000
NUMBER = Field(ge=-MAX_NUMBER, le=MAX_NUMBER)
AMOUNT = Field(ge=0, le=MAX_NUMBER)
_ADVANTAGE = Field(ge=0, le=MAX_ADVANTAGE)

FromTable = Annotated[str | None, Ask(msg("Motstånd"))]
"""A row of one of the check's tables of Motstånd, which gives the field its label and choices."""
Untrained = Annotated[bool, Ask(msg("Untrained"))]

_POLICIES = {"highest": msg("The highest dice"), "safe": msg("The highest dice that avoid an Olycka")}


class CheckOdds(Odds):
    def to_json(self, render: Render = str) -> dict[str, Any]:
        """`effects` is there also for a check that has none, as it is in a roll."""
        tree = super().to_json(render)
        tree.setdefault("effects", {})
        return tree


class BaseCheck(Action[OmenTables, CheckOutcome]):
    """Framgångsslag. A check adds its own fields, `own_terms` and `consequences` to its row of data."""

    base: Annotated[int, Ask(msg("Grundegenskap")), NUMBER] = 0
    skill: Annotated[bool, Ask(msg("Grundfärdighet"))] = False
    gear: Annotated[int, Ask(msg("Redskapspaket")), Field(ge=0, le=5)] = 0
    take_time: Annotated[bool, Ask(msg("Ta sin tid"))] = False
    resistance: Annotated[int, Ask(msg("Further Motstånd"), rare=True), NUMBER] = 0
    advantage: Annotated[int, Ask(msg("Fördel")), _ADVANTAGE] = 0
    opposing_advantage: Annotated[int, Ask(msg("The opponent's Fördel"), rare=True), _ADVANTAGE] = 0
    risky: Annotated[bool, Ask(msg("Riskabelt"), rare=True)] = False
    keep: Annotated[str, Ask(msg("With nobody to ask, Fördel keeps"), options=_POLICIES, rare=True)] = (
        "highest"
    )
    npc: Annotated[bool, Ask(msg("Rolled for an NPC"), rare=True)] = False
    meticulous: Annotated[bool, Ask(msg("Noggrann, with the reroll unused"), rare=True)] = False
    complication: Annotated[bool, Ask(msg("Take a Komplikation"), rare=True)] = False
    complication_cost: Annotated[
        str | None, Ask(msg("Cost of the Komplikation"), table="complications", rare=True)
    ] = None
    gear_material: Annotated[str | None, Ask(msg("The gear's material"), table="materials", rare=True)] = None
    lower_to: Annotated[int | None, Ask(msg("Lower the Utfall to"), rare=True), NUMBER] = None

    @classmethod
    def default_rules(cls) -> OmenRules:
        return default_rules()

    @classmethod
    def row(cls, rules: OmenRules) -> CheckRow:
        return rules.tables.checks[cls.id]

    @classmethod
    def heading(cls, rules: OmenRules) -> Row:
        return cls.row(rules)

    @classmethod
    def ask_for(cls, name: str, rules: OmenRules) -> Ask:
        ask, row, tables = super().ask_for(name, rules), cls.row(rules), rules.tables
        if table := row.modifiers.get(name):
            return replace(ask, label=tables.modifiers[table].label, table=f"modifiers.{table}.rows")
        match name:
            case "base" if row.attribute:
                return replace(ask, label=tables.attributes[row.attribute].title)
            case "skill" if row.skill != ANY_SKILL:
                return (
                    replace(ask, label=tables.skills[row.skill].title)
                    if row.skill
                    else replace(ask, offered=False)
                )
            case "gear":
                return replace(ask, label=row.gear) if row.gear else replace(ask, offered=False)
            case "take_time" | "meticulous":
                return replace(ask, offered=row.take_time is not None)
            case "untrained" if row.training:
                return replace(ask, label=msg("Without {skill}", skill=tables.skills[row.training].title))
        return ask

    def odds(self, *, rulings: Mapping[str, str] | None = None, rules: OmenRules | None = None) -> Odds:
        return CheckOdds(**vars(super().odds(rulings=rulings, rules=rules)))

    def resolve(self, rules: OmenRules, run: Run) -> CheckOutcome:
        return play(self.plan(rules), run)

    def compute_odds(self, rules: OmenRules) -> tuple[list[Line], list[Measure]]:
        plan = self.plan(rules)
        return plan.terms.lines(), plan.measures()

    def plan(self, rules: OmenRules, further: Terms | None = None) -> Plan:
        """Look everything up, and refuse what the rules forbid. `further` adds to the check's own terms."""
        row = self.row(rules)
        self._refuse_the_forbidden(row)
        terms = Terms()
        self._character_terms(rules, terms)
        self.table_terms(rules, terms)
        self.own_terms(rules, terms)
        terms.resist(msg("Further Motstånd"), self.resistance)
        if further:
            terms.value += further.value
            terms.resistance += further.resistance
            terms.notes += further.notes
            terms.target_notes += further.target_notes
        total = sum(modifier.value for modifier in terms.resistance)
        if total < 0 and rules.ruling("negative-resistance") == "floor":
            terms.resist(msg("Motstånd is never below 0"), -total)
        advantage = self._net_advantage(rules, terms)
        if self.is_risky:
            terms.notes.append(
                msg(
                    "Riskabelt: an Utfall divisible by {divisor} is an Olycka.",
                    divisor=rules.tables.roll.mishap_divisor,
                )
            )
        if row.remark:
            terms.notes.append(row.remark)
        return Plan(
            rules=rules,
            row=row,
            terms=terms,
            consequences=tuple(self.consequences(rules, terms)),
            costs=self._costs(rules),
            advantage=advantage,
            risky=self.is_risky,
            avoid_mishap=self.keep == "safe",
            complication=self.complication,
            lower_to=self.lower_to,
            reroll=self.meticulous and self.take_time,
            ask_after_roll=not (self.npc or self.complication or self.lower_to is not None),
        )

    @property
    def is_risky(self) -> bool:
        return self.risky

    def skill_term(self, rules: OmenRules, terms: Terms) -> None:
        if self.row(rules).skill:
            terms.add(self._label("skill", rules), rules.tables.roll.skill_bonus)
        else:
            terms.notes.append(msg("No skill adds to this check."))

    def table_terms(self, rules: OmenRules, terms: Terms) -> None:
        for name, table_id in self.row(rules).modifiers.items():
            if (chosen := getattr(self, name, None)) is not None:
                table = rules.tables.modifiers[table_id]
                label = msg("{label}: {value}", label=table.label, value=table.rows[chosen].title)
                terms.resistance.append(Modifier(label, self.step_resistance(rules, table_id, chosen)))
        if getattr(self, "untrained", False) and self.lack_of_training_resists(rules):
            terms.resist(self._label("untrained", rules), rules.tables.roll.untrained_resistance)

    def step_resistance(self, rules: OmenRules, table_id: str, chosen: str) -> int:
        return rules.tables.modifiers[table_id].rows[chosen].resistance

    def lack_of_training_resists(self, rules: OmenRules) -> bool:
        return True

    def own_terms(self, rules: OmenRules, terms: Terms) -> None:
        """Add the numbers that come from this check's own fields."""

    def consequences(self, rules: OmenRules, terms: Terms) -> list[Consequence]:
        """What the verdict leads to, in the order of its dice. Remarks on it go in `terms`."""
        return [printed_results(rules.tables, self.row(rules))]

    def _label(self, name: str, rules: OmenRules) -> Message:
        return self.ask_for(name, rules).label

    def _refuse_the_forbidden(self, row: CheckRow) -> None:
        if self.take_time and row.take_time is None:
            fix = row.no_time or msg("Leave it out.")
            raise RuleError(
                msg("{check} does not allow Ta sin tid. {fix}", check=row.title, fix=fix), "take_time"
            )
        if self.complication and self.npc:
            raise RuleError(msg("An NPC cannot take a Komplikation. Leave it out."), "complication")
        if self.complication and self.is_risky:
            raise RuleError(msg("A Riskabelt roll cannot take a Komplikation. Leave it out."), "complication")
        if self.lower_to is not None and self.is_risky:
            raise RuleError(msg("A Riskabelt roll cannot be lowered. Leave the lowering out."), "lower_to")

    def _character_terms(self, rules: OmenRules, terms: Terms) -> None:
        row = self.row(rules)
        terms.add(self._label("base", rules), self.base)
        if self.skill:
            self.skill_term(rules, terms)
        if self.gear and row.gear is None:
            terms.notes.append(msg("No gear adds to this check."))
        elif self.gear and row.gear_needs_time and not self.take_time:
            terms.notes.append(msg("{gear} adds only with Ta sin tid.", gear=self._label("gear", rules)))
        else:
            terms.add(self._label("gear", rules), self.gear)
        if self.take_time:
            terms.add(msg("Ta sin tid"), rules.tables.roll.take_time_bonus)

    def _net_advantage(self, rules: OmenRules, terms: Terms) -> int:
        net = self.advantage - self.opposing_advantage
        if self.advantage and self.opposing_advantage:
            if net and rules.ruling("advantage-cancel") == "all":
                net = 0
            terms.notes.append(msg("Opposing Fördel cancels."))
        if net > 0:
            terms.notes.append(msg("Fördel ({count}).", count=net))
        elif net < 0:
            terms.notes.append(msg("The opponent has Fördel ({count}).", count=-net))
        return net

    def _costs(self, rules: OmenRules) -> dict[str, Consequence]:
        if self.npc or self.is_risky:
            return {}
        kinds = (
            [self.complication_cost] if self.complication_cost else [*self.row(rules).complications, "point"]
        )
        return {kind: complication_cost(rules, kind, self.gear_material) for kind in kinds}
