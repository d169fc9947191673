"""The common roll across its net modifier: degrees, Olycka, the Komplikation and idle modifiers."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import Any

from slagbord.core.findings import Answer, Column, Finding, StudyTable, curves, in_percent
from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import exact
from slagbord.messages import Message, msg
from slagbord.omen import GAME
from slagbord.omen.rolls.attacks import Melee, Ranged
from slagbord.omen.rolls.base import BaseCheck
from slagbord.omen.rolls.plain import Check
from slagbord.omen.rules.check import CheckPlan
from slagbord.omen.rules.roll import CheckRoll
from slagbord.omen.rules.tables import OmenRules

NETS = range(-9, 10)
NET = Column("net", msg("Net modifier"), "change")
NET_MEANS = msg("The net modifier is Värde less Motstånd, before the dice.")


def effect(rules: OmenRules, check: BaseCheck | CheckPlan, name: str) -> Distribution[Any]:
    """Compute the odds of one of a check's effects."""
    plan = check.ready(rules)
    consequence = next(each for each in plan.consequences if name in each.names)
    place = consequence.names.index(name)
    return consequence.compute_odds(plan.verdicts()).map(lambda values: values[place])


def degrees(rules: OmenRules) -> Answer:
    bands = rules.tables.degrees
    odds = {net: Check(base=net).ready(rules).verdicts().map(lambda each: each.degree) for net in NETS}
    grid = StudyTable(
        "degrees",
        msg("The chance of each degree"),
        [NET, *(Column(key, msg("{text}", text=key), "chance") for key in bands)],
        [(net, *(each.chance(key.__eq__) for key in bands)) for net, each in odds.items()],
    )
    success = {net: each.chance(lambda degree: bands[degree].tone != "bad") for net, each in odds.items()}
    text = msg(
        "At net 0 a check is at least a partial success {even}% of the time; at −3 it is {low}%, "
        "and at +3 {high}%.",
        even=in_percent(success[0]),
        low=in_percent(success[-3]),
        high=in_percent(success[3]),
    )
    return Answer([Finding("success", text)], [grid], [curves(grid)], [NET_MEANS])


def risky(rules: OmenRules) -> Answer:
    def mishap(net: int, **fields: Any) -> Fraction:
        return Check(base=net, risky=True, **fields).ready(rules).verdicts().chance(lambda each: each.mishap)

    rows = [
        (
            net,
            mishap(net),
            mishap(net, advantage=1),
            mishap(net, advantage=1, keep="safe"),
            effect(rules, Ranged(base=net, into_melee=True), "ally_hit").probability(True),
        )
        for net in NETS
    ]
    columns = [
        NET,
        Column("mishap", msg("Olycka"), "chance"),
        Column("highest", msg("Fördel 1, highest dice"), "chance"),
        Column("safe", msg("Fördel 1, avoiding it"), "chance"),
        Column("ally_hit", msg("A shot hits an ally"), "chance"),
    ]
    grid = StudyTable("mishaps", msg("The chance of an Olycka"), columns, rows)
    plain, safe = [row[1] for row in rows], [row[3] for row in rows]
    flat = max(plain) - min(plain) <= Fraction(1, 50)
    spread = msg(
        "From net {first} to {last} the chance of an Olycka stays between {low}% and {high}%.",
        first=NETS[0],
        last=NETS[-1],
        low=in_percent(min(plain)),
        high=in_percent(max(plain)),
    )
    verdict = msg("Skill and difficulty hardly matter.") if flat else msg("Skill and difficulty do matter.")
    avoided = msg("With Fördel 1, keeping the right dice leaves at most {most}%.", most=in_percent(max(safe)))
    findings = [
        Finding("flat-risk" if flat else "graded-risk", msg("{verdict} {why}", verdict=verdict, why=spread)),
        Finding("avoidable-risk", avoided),
    ]
    threshold = msg("A spread of two percentage points or less counts as no response.")
    return Answer(findings, [grid], [curves(grid)], [NET_MEANS, threshold])


def _lifted(plan: CheckRoll, outcome: int) -> bool:
    bonus = plan.rules.tables.roll.complication_bonus
    return plan.verdict(outcome).degree != plan.verdict(outcome + bonus).degree


def _wasted(rules: OmenRules, check: BaseCheck, steps: list[int]) -> Iterator[int]:
    """Yield the Utfall at which a better degree leaves every effect as it was."""
    plan = check.ready(rules)
    for outcome in steps:
        before, after = (
            [each.compute_odds(Distribution({plan.verdict(total): 1})) for each in plan.consequences]
            for total in (outcome, outcome + rules.tables.roll.complication_bonus)
        )
        if before == after and any(each.names for each in plan.consequences):
            yield outcome


def _checks(rules: OmenRules) -> Iterator[type[BaseCheck]]:
    return (action for action in GAME.actions(rules).values() if issubclass(action, BaseCheck))


def complication(rules: OmenRules) -> Answer:
    plans = {net: Check(base=net).ready(rules) for net in NETS}
    rolls = {net: exact(plan.roll) for net, plan in plans.items()}
    lifts = {net: rolls[net].chance(lambda total: _lifted(plans[0], total)) for net in NETS}
    steps = sorted({total for roll in rolls.values() for total in roll.weights if _lifted(plans[0], total)})
    chances = StudyTable(
        "lifts",
        msg("How often a Komplikation would raise the degree"),
        [NET, Column("raises", msg("Raises the degree"), "chance")],
        list(lifts.items()),
    )
    text = msg(
        "It raises the degree only on an Utfall of {steps}: on at most {most}% of rolls.",
        steps=tuple(steps),
        most=in_percent(max(lifts.values())),
    )
    findings = [Finding("useful-outcomes", text, tuple(map(str, steps)))]
    probes: list[tuple[Message, BaseCheck]] = [(each.row(rules).title, each()) for each in _checks(rules)]
    probes.append((msg("Melee against Motvärn"), Melee(counter=True)))
    for title, check in probes:
        if wasted := tuple(_wasted(rules, check, steps)):
            text = msg("{check}: at Utfall {steps} it changes no number.", check=title, steps=wasted)
            findings.append(Finding("buys-nothing", text, tuple(f"{check.id}:{each}" for each in wasted)))
    costs = [
        (rules.tables.complications[kind].title, found.label, found.mean)
        for kind in rules.tables.complications
        for found in Check(complication=True, complication_cost=kind).ready(rules).measures()
        if found.path[0] == "effects" and found.mean is not None
    ]
    prices = StudyTable(
        "costs",
        msg("The price"),
        [
            Column("cost", msg("Cost"), "text"),
            Column("in", msg("Paid in"), "text"),
            Column("mean", msg("Mean")),
        ],
        costs,
    )
    assumptions = [
        NET_MEANS,
        msg("The choice is made with the Utfall known. Materials and ingredients are of normal quality."),
    ]
    return Answer(findings, [chances, prices], [curves(chances)], assumptions)


def modifiers(rules: OmenRules) -> Answer:
    findings, rows = [], []
    for check in _checks(rules):
        for field, table_id in check.row(rules).modifiers.items():
            table = rules.tables.modifiers[table_id]
            rolls = {key: check.model_validate({field: key}).ready(rules).net for key in table.rows}
            for _, group in groupby(sorted(rolls, key=rolls.__getitem__), key=rolls.__getitem__):
                if len(keys := list(group)) < 2:
                    continue
                title, alike = check.row(rules).title, tuple(table.rows[key].title for key in keys)
                text = msg("{check}: these give the same odds: {alike}.", check=title, alike=alike)
                findings.append(Finding("same-odds", text, (f"{check.id}.{field}:{'='.join(keys)}",)))
                rows.append((title, table.label, alike, -rolls[keys[0]]))
    columns = [
        Column("check", msg("Check"), "text"),
        Column("table", msg("Rule table"), "text"),
        Column("rows", msg("Rows"), "text"),
        Column("resistance", msg("Motstånd")),
    ]
    none = [Finding("same-odds", msg("Every row of every table gives odds of its own."))]
    assumption = msg("Each table of Motstånd is tried alone, on each check that reads it.")
    return Answer(
        findings or none, [StudyTable("alike", msg("Rows that are alike"), columns, rows)], [], [assumption]
    )
