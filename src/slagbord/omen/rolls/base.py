"""The keywords that every check shares, and how they become a plan."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import Field

from slagbord.core.actions.action import Action
from slagbord.core.actions.inputs import Ask, Inputs
from slagbord.core.actions.odds import Measure, Odds
from slagbord.core.actions.report import Line, Render
from slagbord.core.actions.run import Run
from slagbord.core.rules.tables import Row
from slagbord.messages import msg, typed_or_read
from slagbord.omen.rolls.play import CheckOutcome, check_odds, play
from slagbord.omen.rules.check import CheckPlan
from slagbord.omen.rules.roll import CheckRoll
from slagbord.omen.rules.tables import ANY_SKILL, CheckRow, OmenRules, OmenTables, default_rules

P = TypeVar("P")

MAX_NUMBER = 1000
MAX_ADVANTAGE = 50
MAX_EXTENT = 10_000
NUMBER = Field(ge=-MAX_NUMBER, le=MAX_NUMBER)
AMOUNT = Field(ge=0, le=MAX_NUMBER)
_ADVANTAGE = Field(ge=0, le=MAX_ADVANTAGE)

FromTable = Annotated[str | None, Ask(msg("Motstånd"))]
"""A row of one of the check's tables of Motstånd, which gives the field its label and choices."""
Untrained = Annotated[bool, Ask(msg("Untrained"))]

_KEEPS = typed_or_read(msg("With nobody to ask, Fördel keeps"), msg("In the odds, Fördel keeps"))
_POLICIES = {"highest": msg("The highest dice"), "safe": msg("The highest dice that avoid an Olycka")}


def with_keywords(plan: P, form: Inputs, tables: Collection[str] = ()) -> P:
    """Put each keyword that was set into the plan. Those in `tables` choose a row of a table of Motstånd."""
    for name in form.model_fields_set:
        if name in tables and isinstance(plan, CheckPlan):
            plan.rows[name] = vars(form)[name]
        elif name in vars(plan):
            setattr(plan, name, vars(form)[name])
    return plan


class CheckOdds(Odds):
    def to_json(self, render: Render = str) -> dict[str, Any]:
        """Give `effects` also for a check that has none, as it is in a roll."""
        tree = super().to_json(render)
        tree.setdefault("effects", {})
        return tree


class BaseCheck(Action[OmenTables, CheckOutcome]):
    """The keywords of any Framgångsslag. Each sets the field of the same name in the check's plan."""

    plan_type: ClassVar[type[CheckPlan]] = CheckPlan

    base: Annotated[int, Ask(msg("Grundegenskap")), NUMBER] = 0
    skill: Annotated[bool, Ask(msg("Grundfärdighet"))] = False
    gear: Annotated[int, Ask(msg("Redskapspaket")), Field(ge=0, le=5)] = 0
    take_time: Annotated[bool, Ask(msg("Ta sin tid"))] = False
    resistance: Annotated[int, Ask(msg("Further Motstånd"), rare=True), NUMBER] = 0
    advantage: Annotated[int, Ask(msg("Fördel")), _ADVANTAGE] = 0
    opposing_advantage: Annotated[int, Ask(msg("The opponent's Fördel"), rare=True), _ADVANTAGE] = 0
    risky: Annotated[bool, Ask(msg("Riskabelt"), rare=True)] = False
    keep: Annotated[str, Ask(_KEEPS, options=_POLICIES, rare=True)] = "highest"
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
        return play(self.ready(rules), run)

    def compute_odds(self, rules: OmenRules) -> tuple[list[Line], list[Measure]]:
        return check_odds(self.ready(rules))

    def plan(self, rules: OmenRules) -> CheckPlan:
        return with_keywords(self.plan_type(id=self.id), self, self.row(rules).modifiers)

    def ready(self, rules: OmenRules) -> CheckRoll:
        return self.plan(rules).ready(rules)
