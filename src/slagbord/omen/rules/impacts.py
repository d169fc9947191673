"""The shape of what a group's own check does to a sheet, and of the defence against it."""

from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field

from slagbord.core.effects.model import Duration
from slagbord.core.model import Model
from slagbord.core.rules.pools import Pool
from slagbord.core.rules.references import RefersTo
from slagbord.messages import msg

MAX_IMPACT = 1000
MAX_TARGETS = 20

Side: TypeAlias = Literal["target", "actor"]
Worn: TypeAlias = Literal["weapon", "armour", "shield", "random"]


def _amount(written: int | str) -> int | str:
    if isinstance(written, str) and not (written.strip().isdecimal() and len(written) < 10):
        return str(Pool.of(written))
    if not 0 <= int(written) <= MAX_IMPACT:
        raise ValueError(msg("Give a number from 0 to {limit}.", limit=MAX_IMPACT))
    return int(written)


Amount = Annotated[int | str, AfterValidator(_amount)]
"""A number, or dice such as 2d6+1."""


class Impact(Model):
    """What one result does to one character."""

    damage_dice: Annotated[int, Field(ge=0, le=12)] = 0
    """Skadetärningar, which Rustningsvärde and effects on damage change."""
    damage_bonus: Annotated[int, Field(ge=-20, le=20)] = 0
    strain: Amount = 0
    """Påfrestning that no armour stops."""
    damage: Amount = 0
    fatigue: Amount = 0
    healing: Amount = 0
    """Påfrestning that is healed, Skada first."""
    wear: Amount = 0
    wear_on: Worn = "random"
    bleeding: Annotated[str | None, RefersTo("bleedings")] = None
    gives: Annotated[str | None, RefersTo("conditions")] = None
    lasts: Duration | None = None
    """How long that lasts, if not as its own row says."""
    removes: Annotated[str | None, RefersTo("conditions")] = None

    @property
    def harms(self) -> bool:
        return bool(self.damage_dice or self.strain or self.damage or self.fatigue)


class CheckDefence(Model):
    """What the target adds to the Motstånd."""

    base: Annotated[int, Field(ge=-100, le=100)] = 0
    attribute: Annotated[str | None, RefersTo("attributes")] = None
    skill: Annotated[str | None, RefersTo("skills")] = None
    standing: bool = False
    """Gard, Ducka and Dyka count as against an attack at the check's range."""
