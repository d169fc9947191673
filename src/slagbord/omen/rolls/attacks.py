"""The calculator's forms for attacks."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.messages import msg
from slagbord.omen.rolls.base import (
    AMOUNT,
    MAX_EXTENT,
    NUMBER,
    BaseCheck,
    FromTable,
)
from slagbord.omen.rules.melee import MeleePlan
from slagbord.omen.rules.ranged import RangedPlan

_GROUP = Field(ge=1, le=MAX_EXTENT)


class AttackCheck(BaseCheck):
    defence: Annotated[int, Ask(msg("Defence")), NUMBER] = 0
    aim: Annotated[int, Ask(msg("Manöver or Sikta")), Field(ge=0)] = 0
    light: FromTable = None
    damage_bonus: Annotated[int, Ask(msg("Skadebonus")), NUMBER] = 0
    armour: Annotated[int, Ask(msg("The target's Rustningsvärde")), AMOUNT] = 0
    brutal: Annotated[bool, Ask(msg("Brutal"), rare=True)] = False


class Melee(AttackCheck):
    id = "melee"
    plan_type = MeleePlan
    counter: Annotated[bool, Ask(msg("The defender has Motvärn"))] = False
    counter_damage_bonus: Annotated[int, Ask(msg("The defender's Skadebonus"), rare=True), NUMBER] = 0
    counter_brutal: Annotated[bool, Ask(msg("The defender is Brutal"), rare=True)] = False
    own_armour: Annotated[int, Ask(msg("Own Rustningsvärde"), rare=True), AMOUNT] = 0


class Ranged(AttackCheck):
    id = "ranged"
    plan_type = RangedPlan
    distance: Annotated[float | None, Ask(msg("Distance in metres")), Field(ge=0)] = None
    shooters: Annotated[int, Ask(msg("Number of shooters"), rare=True), _GROUP] = 1
    targets: Annotated[int, Ask(msg("Number of targets")), _GROUP] = 1
    thrown: Annotated[bool, Ask(msg("Thrown"))] = False
    wind: Annotated[bool, Ask(msg("Wind"))] = False
    moving: Annotated[bool, Ask(msg("The target runs sideways"))] = False
    shield: Annotated[bool, Ask(msg("The target has a shield"))] = False
    into_melee: Annotated[bool, Ask(msg("Into melee"))] = False
    sharpshooter: Annotated[bool, Ask(msg("Skarpskytt"))] = False
    weapon_range: Annotated[
        float | None, Ask(msg("The weapon's range in metres"), rare=True), Field(gt=0)
    ] = None
    ally_armour: Annotated[int, Ask(msg("The ally's Rustningsvärde"), rare=True), AMOUNT] = 0
    ally_shield: Annotated[bool, Ask(msg("The ally has a shield"), rare=True)] = False
