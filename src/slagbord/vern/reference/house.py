"""Describes how effects work in Vern, and a group's own checks and spells. Its monsters stay secret."""

from slagbord.core.book import ALL_OF
from slagbord.core.chapters import (
    Article,
    GridRow,
    Point,
    grid,
    joined,
    labelled,
    named,
    row_of,
    term,
)
from slagbord.core.effects.vocabulary import effects_in
from slagbord.messages import Argument, Message, msg
from slagbord.vern.narration.checks import RESULTS, gives_text, result_parts
from slagbord.vern.rules.house_rows import CASTING_TIMES, CheckRow, SpellRow
from slagbord.vern.rules.tables import VernRules, VernTables
from slagbord.vern.rules.trials import spell_difficulty
from slagbord.vern.tabletop.procedures.turns import PHASES


def entries(rules: VernRules) -> list[Article]:
    tables = rules.tables
    found = [_conditions(tables), *(_check(tables, row) for row in tables.checks.values())]
    if tables.spells:
        columns = [msg("Spell"), msg("Trinn"), msg("VG"), msg("Casting time"), msg("Effect")]
        spells = grid(columns, [_spell(rules, row) for row in tables.spells.values()])
        found.append(Article(ALL_OF + "spells", msg("Spells"), grids=[spells], status="house-rule"))
    return found


def _conditions(tables: VernTables) -> Article:
    points = [
        Point(
            msg("A condition of N rounds ends with the Nth round, this one included, or with the fight."),
            "assumed",
        ),
        *(
            Point(msg("{condition} ends with the bearer's next test.", condition=row.term), row.status)
            for row in tables.conditions.values()
            if row.until_test
        ),
    ]
    if any(effect.advantage for _, effect in effects_in(tables)):
        points.append(Point(msg("Fordel is the opposite of Ulempe, and the two cancel out."), "house-rule"))
    return Article(
        "conditions",
        msg("Conditions"),
        points,
        status="assumed",
        commands=["scene"],
        notes=["monster-effects"],
        on_screen=False,
    )


def _facts(facts: dict[Message, Argument | None]) -> list[Message]:
    return [labelled(label, value) for label, value in facts.items() if value]


def _check(tables: VernTables, row: CheckRow) -> Article:
    facts: dict[Message, Argument | None] = {
        msg("Test"): row.test and term(tables.tests[row.test]),
        msg("VG"): row.difficulty,
        msg("Targets"): row.targets,
        msg("Defence"): row.defence and term(tables.tests[row.defence]),
        msg("VG to defend"): row.defence_difficulty,
        msg("Takes the round's action, in"): row.phase and PHASES[row.phase],
        msg("Cost in Pågangsmot"): row.courage_cost,
    }
    texts = [*filter(None, [row.text]), *([joined(" · ", told)] if (told := _facts(facts)) else [])]
    results = [
        GridRow((RESULTS[key], joined(" · ", parts)), "house-rule")
        for key, result in row.results.items()
        if (parts := result_parts(tables, result))
    ]
    return Article(
        f"check-{row.id}",
        named(row),
        [Point(text, "house-rule") for text in texts],
        [grid([msg("Result"), msg("Effect")], results)] if results else [],
        status="house-rule",
        commands=[row.id],
        terms=row.spellings,
    )


def _spell(rules: VernRules, row: SpellRow) -> GridRow:
    parts = [*filter(None, [row.text]), *_facts({msg("Damage"): row.damage, msg("Healing"): row.healing})]
    parts += [msg("Vern does not apply")] if row.ignores_vern else []
    parts += [gives_text(rules.tables, row.gives, row.lasts)] if row.gives else []
    difficulty = spell_difficulty(rules, row.tier)
    return row_of(row, row.tier, difficulty, term(CASTING_TIMES[row.time]), joined(" · ", parts))
