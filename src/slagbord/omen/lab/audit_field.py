"""Bleeding, Motvärn and sneaking."""

from fractions import Fraction
from itertools import product

from slagbord.core.findings import Answer, Column, Finding, StudyTable, curves, in_percent
from slagbord.core.state.world import World
from slagbord.messages import counted, msg, signed, verbatim
from slagbord.omen import GAME
from slagbord.omen.lab.audit_rolls import NET, NET_MEANS, effect
from slagbord.omen.rolls.plain import StopBleeding, Vigilance
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import DOWN, DYING, OmenCharacter, OmenWorld
from slagbord.omen.sheet.timers import Treatment
from slagbord.omen.tabletop.checks.matchups import melee_between
from slagbord.omen.tabletop.procedures.clock import tick_round

_HEALTH, _LONG = 10, 10
_MEDICS, _BLEEDS = (3, 6, 9), (1, 2)
_STRETCHES = (1, 2, 3, 5)
_FAIR = Fraction(1, 2)
_COMBAT, _WEAPON = 5, {"name": "Svärd", "bonus": 3}


def _stage_after(rules: OmenRules, patient: OmenCharacter, rounds: int) -> int:
    world: OmenWorld = World(rules, GAME.tabletop, {})
    helper, patient = world.add(OmenCharacter(name="Helper")), world.add(patient.model_copy(deep=True))
    patient.treatment = Treatment(helper=helper.id, rounds=rounds)
    before = None
    # House rules can make the aid last a million rounds, long after the end is settled.
    while patient.treatment and patient.damage != before and patient.stage(rules) < DYING:
        before = patient.damage
        tick_round(world, patient)
    return patient.stage(rules)


def _fate(rules: OmenRules, damage: int, bleeds: int, medic: int) -> tuple[Fraction, Fraction]:
    """Compute the chances of ending at least Sänkt, and dying."""
    patient = OmenCharacter(name="Patient", health=_HEALTH, damage=damage, bleeding=bleeds)
    rounds = effect(rules, StopBleeding(base=medic, patient=patient.condition(rules)), "rounds")
    stages = rounds.map(lambda count: _stage_after(rules, patient, count))
    return stages.chance(lambda stage: stage >= DOWN), stages.chance(lambda stage: stage >= DYING)


def bleeding(rules: OmenRules) -> Answer:
    waits = {net: effect(rules, StopBleeding(base=net), "rounds") for net in range(-9, 10, 3)}
    aid = StudyTable(
        "first-aid",
        msg("Rounds until the bleeding stops"),
        [NET, Column("rounds", msg("Mean rounds")), Column("long", msg("Ten rounds or more"), "chance")],
        [(net, each.mean(), each.chance(lambda rounds: rounds >= _LONG)) for net, each in waits.items()],
    )
    wounded, down = _HEALTH + 1, 2 * _HEALTH + 1
    fates = {case: _fate(rules, *case) for case in product((wounded, down), _BLEEDS, _MEDICS)}
    columns = [
        Column("damage", msg("Skada at the start")),
        Column("bleeding", verbatim("Blodförlust")),
        Column("helper", msg("The helper's Värde")),
        Column("down", msg("Ends Sänkt or worse"), "chance"),
        Column("dying", msg("Ends dying"), "chance"),
    ]
    ends = StudyTable("fates", msg("How it ends"), columns, [(*case, *fate) for case, fate in fates.items()])
    text = msg(
        "With Blodförlust 1 and a helper of Värde {medic}, someone just Skadad ends up dying {wounded}% of "
        "the time, and someone just Sänkt {down}%. With Blodförlust 2 it is {wounded_2}% and {down_2}%.",
        medic=_MEDICS[1],
        wounded=in_percent(fates[wounded, 1, _MEDICS[1]][1]),
        down=in_percent(fates[down, 1, _MEDICS[1]][1]),
        wounded_2=in_percent(fates[wounded, 2, _MEDICS[1]][1]),
        down_2=in_percent(fates[down, 2, _MEDICS[1]][1]),
    )
    assumptions = [
        msg("The rules leave death to the game master. This counts those who bleed to the stage past Sänkt."),
        msg(
            "The patient has Hälsa {health} and takes no more wounds. Help begins at once, in good light.",
            health=_HEALTH,
        ),
        NET_MEANS,
    ]
    return Answer([Finding("dying", text)], [ends, aid], [curves(aid, "rounds")], assumptions)


def counter(rules: OmenRules) -> Answer:
    def fighter(combat: int) -> OmenCharacter:
        sheet = {"name": "Fighter", "combat": combat, "skills": ["close-combat"], "weapons": [_WEAPON]}
        return OmenCharacter.from_sheet(sheet, rules)

    foe, rows = fighter(_COMBAT), []
    for edge in range(-6, 7):
        own = fighter(_COMBAT + edge)
        attack = melee_between(own, foe, rules, ("guard",))
        answer = melee_between(foe, own, rules, ("guard", "counter"))
        struck, returned = (
            effect(rules, attack, "strain").mean(),
            effect(rules, answer, "counter_strain").mean(),
        )
        dice = effect(rules, attack, "damage_dice").mean(), effect(rules, answer, "counter_dice").mean()
        rows.append((edge, *dice, struck, returned, 2 * returned))
    grid = StudyTable(
        "exchanges",
        msg("Mean Påfrestning dealt in a round"),
        [
            Column("edge", msg("Kamp above the foe's"), "change"),
            Column("attack_dice", msg("Dice of an Anfall")),
            Column("counter_dice", msg("Dice of a Motvärn")),
            Column("attack", msg("Anfall and Gard")),
            Column("counter", msg("Motvärn, attacked once")),
            Column("counter_twice", msg("Motvärn, attacked twice")),
        ],
        rows,
    )
    findings = []
    for kind, attacks, place in (("better-against-one", 1, 4), ("better-against-two", 2, 5)):
        edges = tuple(signed(int(row[0])) for row in rows if row[place] > row[3])
        when = counted("Against {count} attack a round", "Against {count} attacks a round", attacks)
        if len(edges) == len(rows):
            text = msg("{when}, Motvärn deals more than an Anfall at every edge tried.", when=when)
        elif all(row[place] == row[3] for row in rows):
            text = msg("{when}, Motvärn deals exactly as much as an Anfall.", when=when)
        elif edges:
            text = msg("{when}, Motvärn deals more at an edge of {edges}.", when=when, edges=edges)
        else:
            text = msg("{when}, Motvärn never deals more than an Anfall.", when=when)
        findings.append(Finding(kind, text, edges))
    assumptions = [
        msg(
            "The rules give no costs in Handlingspoäng. Here a turn buys Gard, and either Anfall or Motvärn."
        ),
        msg(
            "Both have Närkamp, a weapon of +{bonus} and no armour, and stand in Gard. "
            "The foe has Kamp {combat}.",
            bonus=str(_WEAPON["bonus"]),
            combat=_COMBAT,
        ),
    ]
    return Answer(findings, [grid], [curves(grid, "attack", "counter", "counter_twice")], assumptions)


def _fair_stretches(unnoticed: Fraction) -> int | None:
    if unnoticed == 1:
        return None
    count = 0
    while unnoticed ** (count + 1) >= _FAIR:
        count += 1
    return count


def stealth(rules: OmenRules) -> Answer:
    unseen = {
        net: effect(rules, Vigilance(base=net), "state").probability("unaware") for net in range(-12, 4)
    }
    keys = [f"stretches_{count}" for count in _STRETCHES]
    grid = StudyTable(
        "stretches",
        msg("The chance to stay unnoticed"),
        [
            Column("net", msg("The observer's net modifier"), "change"),
            *(
                Column(key, counted("{count} stretch", "{count} stretches", count), "chance")
                for key, count in zip(keys, _STRETCHES, strict=True)
            ),
            Column("fair", msg("Most fair stretches"), blank=msg("any")),
        ],
        [(net, *(one**count for count in _STRETCHES), _fair_stretches(one)) for net, one in unseen.items()],
    )
    findings = []
    for net in (-9, -6, -3):
        most = _fair_stretches(unseen[net])
        text = msg(
            "Against an observer at net {net} a stretch goes unnoticed {chance}% of the time. "
            "Fair stretches: {most}.",
            net=signed(net),
            chance=in_percent(unseen[net]),
            most=msg("any") if most is None else most,
        )
        findings.append(Finding("fair-stretches", text))
    assumptions = [
        msg("One observer rolls once for each stretch. Fair means an even chance or better of passing all."),
        NET_MEANS,
    ]
    return Answer(findings, [grid], [curves(grid, *keys)], assumptions)
