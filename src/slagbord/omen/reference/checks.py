"""Every check in the tables, with its formula, its Motstånd and its five results."""

from collections.abc import Iterator
from dataclasses import replace

from slagbord.core.chapters import Article, GridRow, Point, RuleTable, grid, joined, labelled, row_of, term
from slagbord.core.rules.tables import Status
from slagbord.messages import Argument, Message, msg, sentences, signed, verbatim
from slagbord.omen.reference.basics import check_dice, spans
from slagbord.omen.reference.own_checks import impacts_of, use_of
from slagbord.omen.reference.particulars import particulars
from slagbord.omen.rules.tables import ANY_SKILL, CheckResult, CheckRow, EffectValue, OmenRules, OmenTables

# The result's own text tells of these, or a ruling does.
_TOLD_IN_WORDS = ("saves_half", "keeps_material")
_READ_INTO_THE_SOURCE = {("vigilance", "VL"), ("sense", "VL")}


def entries(rules: OmenRules) -> list[Article]:
    own = particulars(rules)
    return [
        _entry(rules, row, own.get(row.id, Article(row.id, row.title)))
        for row in rules.tables.checks.values()
    ]


def _entry(rules: OmenRules, row: CheckRow, own: Article) -> Article:
    tables = rules.tables
    return replace(
        own,
        id=f"check-{row.id}",
        title=row.title,
        status=row.status,
        points=[_formula(tables, row), *own.points, *use_of(tables, row), *_conditions(rules, row)],
        grids=[
            *(_resistance(rules, each) for each in row.modifiers.values()),
            *own.grids,
            _results(tables, row),
        ],
        commands=[row.id, *own.commands],
        terms=row.spellings,
        on_screen=row.id != "check",
    )


def _formula(tables: OmenTables, row: CheckRow) -> Point:
    parts: list[Argument] = [check_dice(tables)]
    parts.append(term(tables.attributes[row.attribute]) if row.attribute else msg("Grundegenskap"))
    if row.skill:
        skill = msg("Grundfärdighet") if row.skill == ANY_SKILL else term(tables.skills[row.skill])
        parts.append(joined("", [tables.roll.skill_bonus, " (", skill, ")"]))
    if row.gear:
        parts.append(row.gear)
    return Point(joined(" − ", [joined(" + ", parts), msg("Motstånd")]), formula=True)


def _conditions(rules: OmenRules, row: CheckRow) -> Iterator[Point]:
    tables = rules.tables
    if row.training and not (row.id == "repair" and rules.option("repair-skill") == "bonus-only"):
        without = msg("Without {skill}", skill=term(tables.skills[row.training]))
        yield Point(
            labelled(without, joined(" ", [msg("Motstånd"), signed(tables.roll.untrained_resistance)]))
        )
    if row.minutes:
        yield Point(labelled(msg("Time"), _duration(row.minutes)))
    if row.take_time is None:
        barred = msg("{check} does not allow Ta sin tid. {fix}", check=term(row), fix=row.no_time or "")
        yield Point(barred, on_screen=False)
    else:
        longer = [joined("", ["+", _duration(row.take_time.minutes)])] if row.take_time.minutes else []
        gain: Argument = (signed(tables.roll.take_time_bonus), *longer)
        yield Point(labelled(msg("Ta sin tid"), gain))
    if row.gear and row.gear_needs_time:
        yield Point(msg("{gear} adds only with Ta sin tid.", gear=row.gear))
    if row.complications:
        costs = joined(" / ", [tables.complications[each].title for each in row.complications])
        yield Point(labelled(msg("Komplikation"), costs), "interpreted" if row.id == "ranged" else "stated")
    if row.remark:
        yield Point(row.remark, on_screen=False)


def _duration(minutes: int) -> Message:
    return verbatim(f"{minutes} min" if minutes % 60 else f"{minutes // 60} h")


def _resistance(rules: OmenRules, table_id: str) -> RuleTable:
    table = rules.tables.modifiers[table_id]
    values = {step.id: step.resistance for step in table.rows.values()}
    if table_id == "patient" and rules.option("unhurt-patient") == "as-wounded":
        values["unhurt"] = values["wounded"]
    rows = [row_of(step, values[step.id]) for step in table.rows.values()]
    return grid([table.label, msg("Motstånd")], rows, on_screen=table_id != "difficulty")


def _results(tables: OmenTables, row: CheckRow) -> RuleTable:
    rows, outcomes = [], spans(tables)
    for degree, result in row.results.items():
        status: Status = "interpreted" if (row.id, degree) in _READ_INTO_THE_SOURCE else "stated"
        effects = [*_effects(tables, result), *impacts_of(tables, result)]
        told = sentences([result.text, joined(" · ", effects)]) if effects else result.text
        rows.append(GridRow((f"{degree} {outcomes[degree]}", told), status))
    return grid([msg("Utfall"), msg("Result")], rows)


def _effects(tables: OmenTables, result: CheckResult) -> Iterator[Message]:
    def name(key: str) -> Message:
        return tables.effects[key].title if key in tables.effects else verbatim(key)

    for key, value in result.effects.items():
        if key in _TOLD_IN_WORDS or value is False or value is None:
            continue
        yield name(key) if value is True else labelled(name(key), _value(tables, key, value))
    for key, roll in result.rolls.items():
        yield labelled(
            name(key), f"{roll.count}T{roll.sides}" + (f" × {roll.times}" if roll.times != 1 else "")
        )
    if chance := result.second_chance:
        yield msg(
            "{die}: {face} or more counts as {gives}, less as {otherwise}.",
            die=f"1T{chance.sides}",
            face=chance.at_least,
            gives=chance.gives,
            otherwise=chance.otherwise,
        )


def _value(tables: OmenTables, key: str, value: EffectValue) -> Argument:
    effect = tables.effects.get(key)
    if effect and effect.values_from and value in (rows := getattr(tables, effect.values_from)):
        return term(rows[value])
    return effect.values.get(str(value), str(value)) if effect else str(value)
