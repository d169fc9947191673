"""The consequences that are wholly data: a check's five results, and the cost of a Komplikation."""

from slagbord.dice.source import Dice, Purpose
from slagbord.messages import msg
from slagbord.omen.rules.outcomes import Consequence, Values, Verdict, effect_row
from slagbord.omen.rules.tables import CheckRow, Degree, EffectValue, OmenRules, OmenTables
from slagbord.omen.rules.wear import roll_wear

_SECOND_CHANCE = Purpose("second-chance", msg("Second chance"))
_SELF_HARM = Purpose("complication-damage", msg("Skada from the Komplikation"))
_TRUTH = Purpose("truth", msg("Is it true?"), hidden=True)


def printed_results(tables: OmenTables, row: CheckRow, lowest_faces: bool = False) -> Consequence:
    """An effect that a result leaves out is 0 if others roll it, else None."""
    results = row.results.values()
    blank: dict[str, EffectValue] = {name: None for result in results for name in result.effects}
    blank |= {name: 0 for result in results for name in result.rolls}
    has_second_chance = any(result.second_chance for result in results)

    def rule(dice: Dice, verdict: Verdict) -> Values:
        degree: Degree = verdict.degree
        if chance := row.results[degree].second_chance:
            lucky = dice.die(chance.sides, _SECOND_CHANCE) >= chance.at_least
            degree = chance.gives if lucky else chance.otherwise
        values = blank | row.results[degree].effects
        for name, roll in row.results[degree].rolls.items():
            purpose = Purpose(
                name, msg("Roll for {effect}", effect=effect_row(tables, name).title), roll.hidden
            )
            values[name] = roll.times * (
                roll.count if lowest_faces else dice.total(roll.count, roll.sides, purpose)
            )
        return (*values.values(), degree) if has_second_chance else tuple(values.values())

    hidden = {
        name for result in results for name, roll in result.rolls.items() if roll.hidden and not lowest_faces
    }
    return Consequence((*blank, "counts_as") if has_second_chance else tuple(blank), rule, frozenset(hidden))


def printed_number(row: CheckRow, degree: Degree, name: str) -> int:
    return int(row.results[degree].effects.get(name) or 0)


def complication_cost(rules: OmenRules, kind: str, gear_material: str | None) -> Consequence:
    tables = rules.tables
    cost = tables.complications[kind]

    def wear(dice: Dice, _: Verdict) -> Values:
        if kind == "wear" and rules.ruling("complication-wear") == "flat":
            return ("wear", 1)
        return ("wear", roll_wear(dice, tables, gear_material))

    match kind:
        case "wear" | "wear-roll":
            return Consequence(("complication", "complication_wear"), wear)
        case "damage":
            names = ("complication", "complication_damage")
            return Consequence(names, lambda dice, _: (kind, dice.die(cost.sides, _SELF_HARM)))
        case "doubt":
            names = ("complication", "misinformed")
            return Consequence(names, lambda dice, _: (kind, dice.die(cost.sides, _TRUTH) <= cost.up_to))
    return Consequence(("complication",), lambda dice, _: (kind,))
