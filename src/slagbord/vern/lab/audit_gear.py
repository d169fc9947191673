"""Gear that is beaten in every respect, that cannot hurt, or whose traits do nothing."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import inf

from slagbord.core.findings import Answer, Column, Finding, HeatMap, StudyTable, at_least, undercut
from slagbord.messages import counted, msg, verbatim
from slagbord.vern.lab.audit_wear import WIELDER_ASSUMED, landed, life, mean_of, refuse_long_lives
from slagbord.vern.rolls.trials import AttributeTest
from slagbord.vern.rules.attack import attack_odds
from slagbord.vern.rules.attack_plan import plan_attack
from slagbord.vern.rules.fighters import Fighter, Situation
from slagbord.vern.rules.gear import Armour, Weapon
from slagbord.vern.rules.tables import TRAIT_PROPERTIES, VernRules

_SCORES = range(-1, 4)
_WIELDERS = [Fighter(might, *others) for might, others in product(_SCORES, ((0, 0), (3, 0), (0, 3)))]


def gear(rules: VernRules) -> Answer:
    refuse_long_lives(rules)
    armour_findings, armours = _armours(rules)
    weapon_findings, weapons = _weapons(rules)
    assumptions = [
        msg("Nothing has a price or a weight, and rarity is left aside."),
        msg(
            "An armour is judged unworn: by the damage that each weapon does through it, Unnvike and Skritt."
        ),
        msg(
            "A weapon is judged by its mean damage for wielders with Makt −1 to +3, with and without +3 in "
            "another attribute, against no armour and the strongest; and its life, hands, range and traits."
        ),
        msg("A trait is taken to be an advantage. Damage types have no rules, so none counts as better."),
    ]
    return Answer([*armour_findings, *weapon_findings], [armours, weapons], [], assumptions)


def _armours(rules: VernRules) -> tuple[list[Finding], StudyTable]:
    tables = rules.tables
    weapons = [Weapon.of(rules, key) for key in tables.weapons]
    dodging = next(kind.id for kind in tables.tests.values() if kind.dodge)
    profiles, figures = {}, {}
    for key, row in tables.armours.items():
        armour = Armour.of(rules, key)
        taken = [mean_of(landed(rules, weapon, armour), "damage") for weapon in weapons]
        _, (success,) = AttributeTest(kind=dodging, own_armour=key).compute_odds(rules)
        dodge, steps = success.distribution.probability(True), tables.armour_classes[row.armour_class].steps
        profiles[key] = [*(-damage for damage in taken), dodge, Fraction(steps)]
        figures[key] = (armour.name, armour.vern, sum(taken, Fraction()) / len(taken), dodge, steps)
    beaten = undercut(profiles)

    def names(keys: list[str]) -> tuple[str, ...]:
        return tuple(figures[key][0] for key in keys)

    text = counted(
        "{count} of the {all} armours is dominated: {names}. That leaves {left}.",
        "{count} of the {all} armours are dominated: {names}. That leaves {left}.",
        len(beaten),
        all=len(profiles),
        names=names(list(beaten)),
        left=names([key for key in profiles if key not in beaten]),
    )
    grid = StudyTable(
        "armours",
        msg("Armours"),
        [
            Column("armour", msg("Armour"), "text"),
            Column("vern", verbatim("Vern")),
            Column("damage", msg("Mean damage taken")),
            Column("dodge", msg("Unnvike at Smidighet 0"), "chance"),
            Column("steps", verbatim("Skritt")),
            Column("dominated_by", msg("Dominated by"), "text"),
        ],
        [(*row, names(beaten.get(key, []))) for key, row in figures.items()],
    )
    return [Finding("dominated-armour", text if beaten else msg("No armour is dominated."), (*beaten,))], grid


def _working_traits(rules: VernRules, weapon: Weapon) -> set[str]:
    return {
        trait.id
        for trait in map(rules.tables.traits.__getitem__, weapon.traits)
        if (trait.effects or any(getattr(trait, each) for each in TRAIT_PROPERTIES))
        and (trait.always or rules.ruling("trait-effects") == "on")
    }


def _profile(rules: VernRules, key: str) -> list[Fraction | float]:
    tables, weapon = rules.tables, Weapon.of(rules, key)
    strongest = Armour(vern=max(row.vern for row in tables.armours.values()))
    situation = Situation(two_handed=True, target_dodges=False)
    plans = (
        plan_attack(rules, wielder, weapon, Fighter(armour=armour), situation)
        for wielder, armour in product(_WIELDERS, (Armour(), strongest))
    )
    nearest, farthest = map(tables.band, weapon.range) if weapon.range else (0, 0)
    working, category = _working_traits(rules, weapon), tables.categories[weapon.category]
    lifetime = life(rules, weapon).damage
    return [
        *(mean_of(attack_odds(rules, plan), "damage") for plan in plans),
        inf if lifetime is None else lifetime,
        -weapon.hands,
        *(nearest <= band <= farthest for band in range(len(tables.ranges))),
        *(trait in working for trait in tables.traits),
        category.shoots,
        not category.shoots,
        category.shield,
    ]


def _weapons(rules: VernRules) -> tuple[list[Finding], StudyTable]:
    rows = rules.tables.weapons
    numbers = {key: _profile(rules, key) for key in rows}
    labels = sorted({label for row in rows.values() for label in (*row.traits, *row.damage_types)})
    carried = {
        key: [each in (*row.traits, *row.damage_types) for each in labels] for key, row in rows.items()
    }
    beaten = undercut({key: [*numbers[key], *carried[key]] for key in rows})
    suspects = {
        key: rivals
        for key in rows
        if (
            rivals := [
                other
                for other in rows
                if at_least(numbers[other], numbers[key])
                and (numbers[other] != numbers[key] or set(rows[other].traits) > set(rows[key].traits))
            ]
        )
    }

    def names(keys: list[str]) -> tuple[str, ...]:
        return tuple(Weapon.of(rules, key).name for key in keys)

    proven = msg("These weapons are dominated, whatever their labels mean: {names}.", names=names([*beaten]))
    unproven = msg("No weapon is provably dominated: each keeps a number, trait or damage type of its own.")
    findings = [Finding("dominated-weapon", proven if beaten else unproven, tuple(beaten))]
    if suspects:
        text = msg(
            "These are outclassed unless a trait or damage type without rules saves them: {names}.",
            names=names([*suspects]),
        )
        findings.append(Finding("outclassed-weapon", text, tuple(suspects)))
    columns = [Column("weapon", msg("Weapon"), "text"), Column("outclassed_by", msg("Outclassed by"), "text")]
    listed = [(Weapon.of(rules, key).name, names(rivals)) for key, rivals in suspects.items()]
    return findings, StudyTable("weapons", msg("Outclassed weapons"), columns, listed)


def harmless(rules: VernRules) -> Answer:
    weapons = {key: Weapon.of(rules, key) for key in rules.tables.weapons}
    armours = [Armour.of(rules, key) for key in rules.tables.armours]
    blows = {key: [landed(rules, weapon, armour) for armour in armours] for key, weapon in weapons.items()}
    hurting = {key: [blow.chance(lambda each: each.damage) for blow in row] for key, row in blows.items()}
    stopped = {
        key: tuple(
            armour.name
            for armour, blow in zip(armours, row, strict=True)
            if not blow.chance(lambda each: each.damage or each.armour_wear)
        )
        for key, row in blows.items()
    }
    grid = StudyTable(
        "weapons",
        msg("Weapons that an armour stops for good"),
        [Column("weapon", msg("Weapon"), "text"), Column("stopped_by", msg("Stopped by"), "text")],
        [(weapons[key].name, names) for key, names in stopped.items() if names],
    )
    heat = HeatMap(
        msg("The chance that a blow which lands does damage"),
        [weapon.name for weapon in weapons.values()],
        [armour.name for armour in armours],
        list(hurting.values()),
    )
    assumptions = [WIELDER_ASSUMED, msg("An armour stops a weapon for good if no blow can hurt or wear it.")]
    return Answer(list(_stopped_findings(weapons, stopped)), [grid], [heat], assumptions)


def _stopped_findings(weapons: dict[str, Weapon], stopped: dict[str, tuple[str, ...]]) -> Iterator[Finding]:
    if not any(stopped.values()):
        yield Finding("cannot-hurt", msg("Every weapon can get through every armour in the end."))
    for armours in dict.fromkeys(filter(None, stopped.values())):
        keys = tuple(key for key in stopped if stopped[key] == armours)
        text = msg(
            "{weapons} can never hurt someone in {armours}.",
            weapons=tuple(weapons[key].name for key in keys),
            armours=armours,
        )
        yield Finding("cannot-hurt", text, keys)


def traits(rules: VernRules) -> Answer:
    tables = rules.tables
    weapons = [Weapon.of(rules, key) for key in tables.weapons]
    working = set().union(*(_working_traits(rules, weapon) for weapon in weapons))
    idle = tuple(key for key in tables.traits if key not in working)
    text = counted(
        "{count} of the {all} traits changes no roll and no turn: {names}.",
        "{count} of the {all} traits change no roll and no turn: {names}.",
        len(idle),
        all=len(tables.traits),
        names=tuple(tables.traits[key].name or key for key in idle),
    )
    grid = StudyTable(
        "traits",
        msg("Traits"),
        [
            Column("trait", msg("Trait"), "text"),
            Column("works", msg("Has an effect"), "text"),
            Column("weapons", msg("Weapons"), "text"),
        ],
        [
            (row.name or key, key in working, tuple(each.name for each in weapons if key in each.traits))
            for key, row in tables.traits.items()
        ],
    )
    finding = Finding("no-effect", text if idle else msg("Every trait has an effect."), idle)
    return Answer([finding], [grid], [], [msg("A weapon's category is not counted as an effect of a trait.")])
