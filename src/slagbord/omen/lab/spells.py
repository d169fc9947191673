"""Picks the spell that a fighter casts in the lab."""

from slagbord.omen.rules.tables import CheckRow, OmenRules
from slagbord.omen.sheet.character import OmenCharacter


def spell_of(rules: OmenRules, sheet: OmenCharacter) -> CheckRow | None:
    """Find the first of its spells that is cast at an enemy. A check that needs a talent counts as one."""
    known = (row for row in rules.tables.checks.values() if row.is_open_to(sheet.skills, rules.tables))
    return next((row for row in known if (row.spell or row.requires) and _can_be_followed(row)), None)


def conditions_from(row: CheckRow) -> set[str]:
    impacts = (*row.impacts("target").values(), *row.impacts("actor").values())
    return {each.gives for each in impacts if each.gives}


def _can_be_followed(row: CheckRow) -> bool:
    on_target = row.impacts("target").values()
    beyond = any(
        each.healing or (each.wear and each.wear_on == "random")
        for each in (*on_target, *row.impacts("actor").values())
    )
    return row.cost is not None and bool(on_target) and not beyond
