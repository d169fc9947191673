"""Names the numbers in OMEN's tables that the lab's page offers to vary."""

from slagbord.core.combat.arena import TableValue, values_in_group, values_in_rows
from slagbord.messages import msg
from slagbord.omen.rules.tables import OmenRules

_ROLL = {
    "sides": msg("Sides of a check's dice"),
    "skill_bonus": msg("Bonus for a skill"),
    "take_time_bonus": msg("Bonus for Ta sin tid"),
    "complication_bonus": msg("Bonus for a Komplikation"),
    "untrained_resistance": msg("Motstånd without training"),
}
_SHOOTING = {
    "shield": msg("What a shield takes off a shot"),
    "long_shot_bonus": msg("Skadebonus of a long shot"),
}


def table_values(rules: OmenRules) -> list[TableValue]:
    tables = rules.tables
    return [
        *values_in_group("fight", tables.fight, {"action_points": msg("Handlingspoäng in a turn")}),
        *values_in_group("attacks", tables.attacks, {"most_aim": msg("The most that Manöver or Sikta adds")}),
        *values_in_group("roll", tables.roll, _ROLL),
        *values_in_group("shooting", tables.shooting, _SHOOTING),
        *values_in_rows("fight_actions", tables.fight_actions, {"cost": msg("Cost in Handlingspoäng")}),
        *values_in_rows("degrees", tables.degrees, {"highest": msg("Highest Utfall")}),
    ]
