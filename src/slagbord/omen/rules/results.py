"""The consequences that are wholly data: a check's five results, and the cost of a Komplikation."""

from collections.abc import Sequence

from slagbord.dice.source import Dice, Purpose
from slagbord.messages import msg
from slagbord.omen.rules.outcomes import Consequence, Values, Verdict, effect_row
from slagbord.omen.rules.tables import CheckRow, Degree, EffectValue, OmenRules, OmenTables
from slagbord.omen.rules.wear import pick_at_random, roll_wear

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


def complication_cost(rules: OmenRules, kind: str, materials: Sequence[str | None]) -> Consequence:
    """`materials` has one entry for each item that can be worn. Of several, one is picked at random."""
    tables = rules.tables
    cost = tables.complications[kind]

    def wear(dice: Dice, _: Verdict) -> Values:
        place = pick_at_random(dice, len(materials))
        flat = kind == "wear" and rules.ruling("complication-wear") == "flat"
        amount = 1 if flat else roll_wear(dice, tables, materials[place])
        return ("wear", amount, place + 1) if len(materials) > 1 else ("wear", amount)

    match kind:
        case "wear" | "wear-roll":
            return Consequence(
                ("complication", "complication_wear", *["complication_item"] * (len(materials) > 1)), wear
            )
        case "damage":
            names = ("complication", "complication_damage")
            return Consequence(names, lambda dice, _: (kind, dice.die(cost.sides, _SELF_HARM)))
        case "doubt":
            names = ("complication", "misinformed")
            return Consequence(names, lambda dice, _: (kind, dice.die(cost.sides, _TRUTH) <= cost.up_to))
    return Consequence(("complication",), lambda dice, _: (kind,))
