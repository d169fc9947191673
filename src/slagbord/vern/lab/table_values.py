"""Names the numbers in Vern's tables that the lab's page offers to vary."""

from slagbord.core.combat.arena import TableValue, values_in_group, values_in_rows
from slagbord.messages import msg
from slagbord.vern.rules.tables import VernRules

_NUMBERS = {
    "standard_difficulty": msg("The usual VG"),
    "spell_base": msg("A spell's VG before its Trinn"),
    "spell_step": msg("A spell's VG for each Trinn"),
    "steel_vern": msg("The Vern from which Stål mot Stål applies"),
    "steel_wear": msg("Slitasje from Stål mot Stål"),
    "exhausted_at": msg("The Pågangsmot at which one is Utmattet"),
}
_WEAPON = {
    "two_handed_die": msg("Sides in two hands"),
    "requirement": msg("Makt needed"),
    "durability": msg("Holdbarhet"),
}


def table_values(rules: VernRules) -> list[TableValue]:
    tables = rules.tables
    with_one_die = {key: row for key, row in tables.weapons.items() if not row.damage}
    return [
        *values_in_group("numbers", tables.numbers, _NUMBERS),
        *values_in_rows("weapons", with_one_die, {"die": msg("Sides of the damage die")}),
        *values_in_rows("weapons", tables.weapons, _WEAPON),
        *values_in_rows("categories", tables.categories, {"durability": msg("Holdbarhet of a category")}),
        *values_in_rows("armours", tables.armours, {"vern": msg("Vern")}),
        *values_in_rows(
            "armour_classes", tables.armour_classes, {"agility": msg("S.Mod"), "steps": msg("Skritt")}
        ),
        *values_in_rows("spells", tables.spells, {"tier": msg("Trinn")}),
    ]
