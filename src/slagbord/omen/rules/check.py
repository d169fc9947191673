"""The plan of a Framgångsslag: all that its rule needs to know, from a form or from the situation."""

from dataclasses import dataclass, field

from slagbord.core.actions.report import Modifier
from slagbord.core.effects.matching import NOBODY, Active, Bearer
from slagbord.core.effects.model import ANY_ROLL
from slagbord.errors import RuleError
from slagbord.messages import msg
from slagbord.omen.rules.effect_terms import Meeting, add_to_check
from slagbord.omen.rules.effect_words import ANY_SPELL, PHYSICAL, light_words
from slagbord.omen.rules.outcomes import Consequence
from slagbord.omen.rules.results import complication_cost, printed_results
from slagbord.omen.rules.roll import CheckRoll, Terms
from slagbord.omen.rules.tables import ANY_SKILL, CheckRow, Degree, OmenRules

_WEAR_COSTS = ("wear", "wear-roll")


@dataclass(kw_only=True)
class CheckPlan:
    """Any check. One with a rule of its own adds fields, `own_terms` and `consequences`."""

    id: str
    base: int = 0
    skill: bool = False
    untrained: bool = False
    gear: int = 0
    take_time: bool = False
    modifiers: tuple[Modifier, ...] = ()
    """What else the character adds to the Värde, each under its name."""
    rows: dict[str, str | None] = field(default_factory=dict)
    """The row that applies in each of the check's tables of Motstånd."""
    resistance: int = 0
    advantage: int = 0
    opposing_advantage: int = 0
    risky: bool = False
    keep: str = "highest"
    npc: bool = False
    meticulous: bool = False
    complication: bool = False
    complication_cost: str | None = None
    gear_material: str | None = None
    worn_materials: tuple[str | None, ...] = ()
    """Those of the items of which a Komplikation wears one, where `gear_material` is not given."""
    can_wear: bool = True
    """There is gear for a Komplikation to wear."""
    lower_to: int | None = None
    result: Degree | None = None
    """Set by the game master, whatever the dice show."""
    bearer: Bearer = NOBODY
    """The effects and states of the one who rolls."""
    other: Bearer = NOBODY
    """Those of the one whom the roll is against."""
    circumstances: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The words that hold for light, terrain and weapon."""

    def row(self, rules: OmenRules) -> CheckRow:
        return rules.tables.checks[self.id]

    def ready(self, rules: OmenRules) -> CheckRoll:
        """Work out the numbers and the consequences, and refuse what the rules forbid."""
        row = self.row(rules)
        self._refuse_the_forbidden(row)
        terms, advantage = self.numbers(rules)
        if self.is_risky:
            terms.notes.append(
                msg(
                    "Riskabelt: an Utfall divisible by {divisor} is an Olycka.",
                    divisor=rules.tables.roll.mishap_divisor,
                )
            )
        if row.remark:
            terms.notes.append(row.remark)
        return CheckRoll(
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
            ask_after_roll=not (self.npc or self.complication or self.result or self.lower_to is not None),
            decreed=self.result,
        )

    def numbers(self, rules: OmenRules) -> tuple[Terms, int]:
        """Work out the Värde and the Motstånd, and the net Fördel."""
        terms = Terms()
        self._character_terms(rules, terms)
        self.table_terms(rules, terms)
        self.own_terms(rules, terms)
        terms.resist(msg("Further Motstånd"), self.resistance)
        for label, amount in self.modifiers:
            terms.add(label, amount)
        total = sum(modifier.value for modifier in terms.resistance)
        if total < 0 and rules.ruling("negative-resistance") == "floor":
            terms.resist(msg("Motstånd is never below 0"), -total)
        from_effects = add_to_check(terms, self.meeting(rules).shares(*self._subjects(self.row(rules))))
        return terms, self._net_advantage(rules, terms, *from_effects)

    def meeting(self, rules: OmenRules) -> Meeting:
        """Give both sides' effects, and the circumstances. A light that is chosen wins over the scene's."""
        light = self.rows.get("light")
        chosen = {"light": light_words(light)} if light else {}
        return Meeting(self.bearer, self.other, self.circumstances | chosen)

    def forbidden_by(self, rules: OmenRules) -> list[Active]:
        effects = self.meeting(rules).effects(*self._subjects(self.row(rules)))
        return [each for each, _ in effects if each.effect.forbid]

    def _subjects(self, row: CheckRow) -> tuple[str, ...]:
        return (self.id, ANY_ROLL, *[PHYSICAL] * row.physical, *[ANY_SPELL] * row.spell)

    @property
    def is_risky(self) -> bool:
        return self.risky

    def skill_term(self, rules: OmenRules, terms: Terms) -> None:
        if skill := self.row(rules).skill:
            label = msg("Grundfärdighet") if skill == ANY_SKILL else rules.tables.skills[skill].title
            terms.add(label, rules.tables.roll.skill_bonus)
        else:
            terms.notes.append(msg("No skill adds to this check."))

    def table_terms(self, rules: OmenRules, terms: Terms) -> None:
        for name, table_id in self.row(rules).modifiers.items():
            if (chosen := self.rows.get(name)) is not None:
                table = rules.tables.modifiers[table_id]
                label = msg("{label}: {value}", label=table.label, value=table.rows[chosen].title)
                terms.resistance.append(Modifier(label, self.step_resistance(rules, table_id, chosen)))
        if self.untrained and (skill := self.row(rules).training) and self.lack_of_training_resists(rules):
            label = msg("Without {skill}", skill=rules.tables.skills[skill].title)
            terms.resist(label, rules.tables.roll.untrained_resistance)

    def step_resistance(self, rules: OmenRules, table_id: str, chosen: str) -> int:
        return rules.tables.modifiers[table_id].rows[chosen].resistance

    def lack_of_training_resists(self, rules: OmenRules) -> bool:
        return True

    def own_terms(self, rules: OmenRules, terms: Terms) -> None:
        """Add the numbers that come from this check's own fields."""

    def consequences(self, rules: OmenRules, terms: Terms) -> list[Consequence]:
        """List what the verdict leads to, in the order of its dice. Remarks on it go in `terms`."""
        return [printed_results(rules.tables, self.row(rules))]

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
        attribute = rules.tables.attributes.get(row.attribute or "")
        terms.add(attribute.title if attribute else msg("Grundegenskap"), self.base)
        if self.skill:
            self.skill_term(rules, terms)
        if self.gear:
            if row.gear is None:
                terms.notes.append(msg("No gear adds to this check."))
            elif row.gear_needs_time and not self.take_time:
                terms.notes.append(msg("{gear} adds only with Ta sin tid.", gear=row.gear))
            else:
                terms.add(row.gear, self.gear)
        if self.take_time:
            terms.add(msg("Ta sin tid"), rules.tables.roll.take_time_bonus)

    def _net_advantage(self, rules: OmenRules, terms: Terms, ours: int, theirs: int) -> int:
        ours, theirs = ours + self.advantage, theirs + self.opposing_advantage
        net = ours - theirs
        if ours and theirs:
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
        usual = [kind for kind in self.row(rules).complications if self.can_wear or kind not in _WEAR_COSTS]
        usual += [] if "gm-point" in usual else ["point"]
        kinds = [self.complication_cost] if self.complication_cost else usual
        materials = [self.gear_material or each for each in self.worn_materials or (None,)]
        return {kind: complication_cost(rules, kind, materials) for kind in kinds}
