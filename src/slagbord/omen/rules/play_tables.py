"""The shape of the tables that only a campaign reads: the fight procedure and the draft rules."""

from typing import Annotated

from pydantic import Field

from slagbord.core.effects.model import Duration
from slagbord.core.model import Model
from slagbord.core.rules.references import RefersTo
from slagbord.core.rules.tables import Row, Table
from slagbord.omen.rules.gear_tables import Count, Positive

Hours = Annotated[int, Field(ge=1, le=24)]


class FightNumbers(Model):
    action_points: Annotated[int, Field(ge=1, le=10)]
    guard_skill_bonus: int
    metres_per_unit: Positive
    alert_cost: Annotated[int, Field(ge=0)]


class FightAction(Row):
    name: str = Field()
    """Needed, so that a misspelt printed action is not taken for a new one."""
    cost: Annotated[int, Field(ge=0, le=10)]
    gives: Annotated[str | None, RefersTo("conditions")] = None
    """A condition that the one who acts gains."""
    lasts: Duration | None = None
    """How long that lasts, if not as its own row says."""


class Speed(Row):
    units: Annotated[float, Field(gt=0, le=100)]
    """The Enheter that one Förflyttning covers."""


class Defence(Row):
    attribute: Annotated[str, RefersTo("attributes")]
    against: Annotated[tuple[str, ...], RefersTo("checks")]
    weapon: bool = False
    prone: bool = False


class Bleeding(Row):
    damage: Positive


class Noise(Row):
    bonus: int


class Ship(Row):
    km_per_8h: Positive
    knots: Positive


class PointPrice(Row):
    price: Positive
    doubles: bool = False
    """Each one that is bought in a Spelmöte doubles the price of the next."""


class Drafts(Model):
    waking_hours: Positive
    night_hours: Hours
    pass_hours: Hours
    armour_stiffness: Count
    size_step: Annotated[float, Field(ge=0, le=0.9)]
    size_penalties: Annotated[tuple[int, ...], Field(min_length=1)]
    donning: Annotated[dict[str, Annotated[int, Field(ge=1, le=100)]], RefersTo("weights", keys=True)]
    sailing_hours: Hours
    breeches_comfort: int


class PlayTables(Model):
    fight: FightNumbers
    fight_actions: Table[FightAction]
    defences: Table[Defence]
    speeds: Table[Speed]
    bleedings: Table[Bleeding]
    other_items: Table[Row]
    gear_bonus: Annotated[dict[str, Annotated[int, Field(ge=1, le=4)]], RefersTo("weights", keys=True)]
    check_gear: Annotated[
        dict[str, tuple[str, ...]], RefersTo("checks", keys=True), RefersTo("recipes", "kits", "other_items")
    ]
    drafts: Drafts
    noises: Table[Noise]
    ships: Table[Ship]
    point_prices: Table[PointPrice]
