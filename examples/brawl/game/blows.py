"""The game's tables and its one rule."""

from functools import cache
from typing import Annotated, NamedTuple

from pydantic import Field

from slagbord.core.rules.rulings import Rules, Tables
from slagbord.core.rules.tables import Row, Table, read_data
from slagbord.dice.source import Dice, Purpose
from slagbord.messages import msg


class Weapon(Row):
    die: Annotated[int, Field(ge=2, le=20)]


class BrawlTables(Tables):
    weapons: Table[Weapon]


class Plan(NamedTuple):
    needed: int
    die: int


@cache
def _printed() -> BrawlTables:
    return BrawlTables.model_validate(read_data("slagbord.brawl"))


def default_rules() -> Rules[BrawlTables]:
    return Rules(_printed())


def plan_blow(rules: Rules[BrawlTables], weapon: str, skill: int) -> Plan:
    target = 7 if rules.ruling("tie") == "hits" else 8
    return Plan(target - skill, rules.tables.weapons[weapon].die)


def roll_blow(dice: Dice, plan: Plan) -> int:
    if dice.total(2, 6, Purpose("hit", msg("To hit"))) < plan.needed:
        return 0
    return dice.die(plan.die, Purpose("damage", msg("Damage die")))
