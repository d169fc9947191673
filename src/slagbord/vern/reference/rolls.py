"""Tests, Ulempe, Pågangsmot and magic."""

from slagbord.core.chapters import Article, GridRow, Point, grid, in_force, joined, named, row_of, term
from slagbord.messages import msg
from slagbord.vern.rules.house_rows import CASTING_TIMES
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import spell_difficulty

_TIERS_SHOWN = range(1, 6)


def entries(rules: VernRules) -> list[Article]:
    return [_tests(rules), _disadvantage(rules), _courage(rules), _magic(rules)]


def _tests(rules: VernRules) -> Article:
    tables = rules.tables
    reaches = " ≥ VG" if rules.option("difficulty-tie") == "meet" else " > VG"
    formula = joined("", [rules.option("test-die"), " + ", msg("Attribute"), reaches])
    attributes = []
    for row in (row for row in tables.tests.values() if row.id == row.attribute):
        uses = [test for test in tables.tests.values() if test.attribute == row.id and test is not row]
        attributes.append(row_of(row, tuple(map(named, uses))))
    ladder = [row_of(step, step.value) for step in tables.difficulties.values()]
    return Article(
        "test",
        msg("Test"),
        [Point(formula, "interpreted", formula=True)],
        [grid([msg("Difficulty"), msg("VG")], ladder), grid([msg("Attribute"), msg("Adds to")], attributes)],
        status="interpreted",
        commands=["test"],
        rulings=["test-die", "difficulty-tie"],
        notes=["criticals", "attributes", "presence"],
        terms=["Vanskelighetsgrad", "Grunnegenskaper"],
    )


def _disadvantage(rules: VernRules) -> Article:
    return Article(
        "disadvantage",
        msg("Ulempe"),
        [in_force(rules, "disadvantage-form"), in_force(rules, "disadvantage-stacks")],
        status="interpreted",
        terms=["disadvantage"],
    )


def _courage(rules: VernRules) -> Article:
    limit = rules.tables.numbers.exhausted_at
    return Article(
        "courage",
        msg("Pågangsmot"),
        [
            Point(msg("At {limit} or less one is Utmattet, and has Ulempe.", limit=limit)),
            in_force(rules, "courage-test"),
        ],
        commands=["courage"],
        rulings=["exhaustion-scope"],
        notes=["courage", "exhaustion"],
        screen_notes=["courage"],
        terms=["Utmattet"],
    )


def _magic(rules: VernRules) -> Article:
    numbers = rules.tables.numbers
    formula = joined("", ["VG = ", numbers.spell_base, " + ", numbers.spell_step, " × Trinn"])
    top = max(step.value for step in rules.tables.difficulties.values())
    tiers = [
        GridRow(
            (tier, spell_difficulty(rules, tier)),
            "stated" if numbers.spell_base + numbers.spell_step * tier <= top else "interpreted",
        )
        for tier in _TIERS_SHOWN
    ]
    times = [
        GridRow((term(time), time.title), "interpreted" if time.id == "now" else "stated", time.spellings)
        for time in CASTING_TIMES.values()
    ]
    return Article(
        "magic",
        msg("Magic (Manekunster)"),
        [
            Point(formula, formula=True),
            Point(msg("After a failed Unnvike a caster must pass the spell's test anew, or lose the round.")),
        ],
        [grid([msg("Trinn"), msg("VG")], tiers), grid([msg("Casting time"), msg("Takes effect")], times)],
        commands=["cast", "release", "define-spell", "learn"],
        rulings=[
            "spell-difficulty",
            "concentration",
            "concentration-trigger",
            "slow-spell-roll",
            "slow-spell-caster",
            "fallen-caster",
        ],
        notes=["spells", "spell-effects", "pending-spells"],
        screen_notes=["spells"],
        terms=["Magi", "Konsentrasjonstest", "spell"],
    )
