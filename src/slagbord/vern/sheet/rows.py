"""Makes spells and monsters of the rows in a rules file."""

from typing import Any

from slagbord.core.rules.tables import lookup
from slagbord.vern.rules.house_rows import MonsterRow, SpellRow
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.spells import KnownSpell, Spell


def spell_of(row: SpellRow) -> KnownSpell:
    values = row.model_dump(include=KnownSpell.model_fields.keys() - {"id", "name"})
    return KnownSpell(name=row.name or row.id, effect=str(row.text) if row.text else None, **values)


def filled_in(rules: VernRules, spell: Spell, defined: Spell | None = None) -> Spell:
    """Copy a spell with its blanks filled from its definition or its row, or else Trinn 1 and Straks."""
    if defined is None and (row := lookup(rules.tables.spells, spell.name)):
        defined = spell_of(row)
    values = {"tier": 1, "time": "immediate"}
    for source in filter(None, (defined, spell)):
        values |= source.model_dump(exclude_none=True)
    return Spell.model_validate(values)


def sheet_of(rules: VernRules, row: MonsterRow) -> dict[str, Any]:
    given = row.model_dump(include={"hp", "vern", "hit_difficulty", "dodge_difficulty", "armour"})
    given |= {
        "damage_die": row.damage,
        "weapons": list(row.weapons),
        "talents": list(row.talents),
        "spells": [rules.tables.spells[key].name or key for key in row.spells],
        "secret_notes": row.text and str(row.text),
    }
    values = {key: value for key, value in given.items() if value}
    return {"name": row.name or row.id, "kind": "monster", **values}
