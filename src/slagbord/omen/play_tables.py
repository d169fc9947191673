"""The shape of the tables that only a campaign reads: the fight procedure and the draft rules."""

from typing import Annotated

from pydantic import Field

from slagbord.core.model import Model
from slagbord.core.tables import Row, Table


class FightNumbers(Model):
    action_points: Annotated[int, Field(ge=1)]
    guard_skill_bonus: int
    metres_per_unit: int
    alert_cost: Annotated[int, Field(ge=0)]


class FightAction(Row):
    cost: Annotated[int, Field(ge=0)]


class Defence(Row):
    attribute: str
    against: tuple[str, ...]
    weapon: bool = False
    prone: bool = False


class Bleeding(Row):
    damage: int


class Noise(Row):
    bonus: int


class Ship(Row):
    km_per_8h: int
    knots: int


class Drafts(Model):
    waking_hours: int
    night_hours: int
    pass_hours: int
    armour_stiffness: int
    size_step: float
    size_penalties: tuple[int, ...]
    donning: dict[str, int]
    sailing_hours: int


class PlayTables(Model):
    fight: FightNumbers
    fight_actions: Table[FightAction]
    defences: Table[Defence]
    speeds: Table[Row]
    bleedings: Table[Bleeding]
    other_items: Table[Row]
    gear_bonus: dict[str, int]
    check_gear: dict[str, tuple[str, ...]]
    drafts: Drafts
    noises: Table[Noise]
    ships: Table[Ship]
