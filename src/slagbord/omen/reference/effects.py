"""Effects and conditions, and the gear and monsters that a group has added."""

from slagbord.core.book import described
from slagbord.core.chapters import Article, GridRow, Point, grid, named, term
from slagbord.core.effects.model import EffectSource
from slagbord.core.rules.tables import Row
from slagbord.messages import Argument, Message, msg, sentences, signed
from slagbord.omen.rules.gear_tables import GearRow
from slagbord.omen.rules.tables import OmenRules, OmenTables
from slagbord.omen.sheet.items import title_in


def entries(rules: OmenRules) -> list[Article]:
    tables = rules.tables
    return [_conditions(tables), _talents(tables), *_gear(tables), *_monsters(tables)]


def _line(tables: OmenTables, row: EffectSource, *cells: Argument) -> GridRow:
    said = described(row, tables)
    return GridRow((named(row), *cells, sentences(said) if said else "–"), row.status, row.spellings)


def _names(rows: list[Row]) -> tuple[Message, ...]:
    return tuple(term(row) for row in rows)


def _conditions(tables: OmenTables) -> Article:
    return Article(
        "conditions",
        msg("Conditions"),
        [
            Point(msg("A condition lasts some rounds, some time, the scene, or until it is removed.")),
            Point(msg("Vaksamhet and Förnimma make the one who rolls Omedveten, Överraskad or neither.")),
            Point(
                msg(
                    "When a fight ends, so do Liggande, Omedveten, Överraskad and conditions that last "
                    "rounds, unless they harm or heal each turn."
                ),
                status="assumed",
            ),
        ],
        [grid([msg("Name"), msg("Effect")], [_line(tables, row) for row in tables.conditions.values()])],
        terms=["conditions"],
        on_screen=False,
    )


def _talents(tables: OmenTables) -> Article:
    rows = [_line(tables, row) for row in tables.skills.values() if row.effects or row.text]
    terrains = _names(list(tables.terrains.values()))
    return Article(
        "talents",
        msg("Skills and talents"),
        [
            Point(
                msg("Vana is for one terrain, as in Vana (Skog), and adds where the scene has that terrain.")
            ),
            Point(msg("{label}: {value}", label=msg("Terrain"), value=terrains), status="assumed"),
            Point(
                msg(
                    "{label}: {value}",
                    label=msg("Attributes"),
                    value=_names(list(tables.attributes.values())),
                )
            ),
            Point(msg("With Fördel on the damage dice, one more is rolled and the lowest is dropped.")),
        ],
        [grid([msg("Name"), msg("Effect")], rows)] if rows else [],
        terms=["talents", "terrain"],
        on_screen=False,
    )


def _monsters(tables: OmenTables) -> list[Article]:
    rows = []
    for row in tables.monsters.values():
        numbers = [(title_in(tables, "attributes", key), value) for key, value in row.attributes.items()]
        numbers += [
            (msg("Rustningsvärde"), row.armour),
            (msg("Antal"), row.count),
            (msg("Storlek"), row.size),
        ]
        scores = tuple(msg("{label} {value}", label=label, value=value) for label, value in numbers if value)
        skills = tuple(title_in(tables, "skills", key) for key in row.skills)
        weapons = tuple(title_in(tables, "weapons", name) for name in row.weapons)
        rows.append(_line(tables, row, row.health, scores, skills or "–", weapons or "–"))
    columns = [msg("Name"), msg("Hälsa"), msg("Numbers"), msg("Skills"), msg("Weapons"), msg("Effect")]
    return [Article("monsters", msg("Monsters"), grids=[grid(columns, rows)])] if rows else []


def _make(tables: OmenTables, row: GearRow, kind: str | None = None, form: str | None = None) -> Argument:
    keys = (("recipes", kind), ("forms", form), ("weights", row.weight), ("materials", row.material))
    parts = [title_in(tables, table, key) for table, key in keys if key]
    if row.bulk is not None:
        parts.append(msg("{label}: {value}", label=msg("Bök"), value=row.bulk))
    return tuple(parts) or "–"


def _gear(tables: OmenTables) -> list[Article]:
    weapons = [
        _line(
            tables,
            row,
            _make(tables, row, row.kind, row.form),
            signed(row.bonus),
            signed(row.damage_bonus),
            row.range or "–",
        )
        for row in tables.weapons.values()
    ]
    armours = [_line(tables, row, _make(tables, row), row.armour) for row in tables.armours.values()]
    items = [_line(tables, row, _make(tables, row), signed(row.bonus)) for row in tables.items.values()]
    lists = (
        ("weapons", msg("Weapons"), [msg("Bonus"), msg("Skadebonus"), msg("Range in metres")], weapons),
        ("armours", msg("Armour"), [msg("Rustningsvärde")], armours),
        ("items", msg("Items"), [msg("Bonus")], items),
    )
    return [
        Article(key, title, grids=[grid([msg("Name"), msg("Kind"), *columns, msg("Effect")], rows)])
        for key, title, columns, rows in lists
        if rows
    ]
