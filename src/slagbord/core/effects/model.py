"""Defines an effect as a rules file writes it: what it applies to, when, and what it changes."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from slagbord.core.model import Model, Text
from slagbord.core.rules.references import RefersTo
from slagbord.core.rules.tables import Row

MAX_EFFECTS = 20
MAX_AMOUNT = 100

ANY_ROLL, DAMAGE, HIT, TURN_START, HOUR = "any-roll", "damage", "hit", "turn-start", "hour"
"""What an effect can be on in every game, beside the game's own rolls and actions."""

Change = Literal[
    "bonus", "advantage", "disadvantage", "damage", "healing", "points", "cost", "forbid", "gives"
]
Circumstance = Literal["light", "terrain", "weapon", "range", "state", "target_state"]
_Signed = Annotated[int, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
_Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]


class When(Model):
    """Circumstances. Each key that is given must hold, and it holds if any of its words does."""

    light: tuple[str, ...] = ()
    terrain: tuple[str, ...] = ()
    weapon: tuple[str, ...] = ()
    range: tuple[str, ...] = ()
    state: tuple[str, ...] = ()
    """The bearer's conditions and states."""
    target_state: tuple[str, ...] = ()
    """Those of the other party: the target, or in a roll against the bearer the one who rolls."""


class Duration(Model):
    """How long a condition lasts. With nothing given, it lasts until it is removed."""

    rounds: Annotated[int, Field(ge=1, le=1000)] | None = None
    minutes: Annotated[int, Field(ge=1, le=1000 * 60)] | None = None
    scene: bool = False


class Effect(Model):
    on: str
    against: bool = False
    """It applies to what others do to the bearer, instead of to what the bearer does."""
    when: When = When()
    unless: When = When()

    bonus: _Signed = 0
    advantage: Annotated[int, Field(ge=-5, le=5)] = 0
    disadvantage: bool = False
    damage: _Amount = 0
    healing: _Amount = 0
    points: _Signed = 0
    """To spend in the turn that starts."""
    cost: _Signed = 0
    forbid: bool = False
    gives: Annotated[str | None, RefersTo("conditions")] = None
    """A condition: on a hit to the one who is hit, and otherwise to the bearer."""
    lasts: Duration | None = None
    """How long that lasts, if not as its own row says."""


EffectList: TypeAlias = Annotated[tuple[Effect, ...], Field(max_length=MAX_EFFECTS)]


class EffectSource(Row):
    """A row that carries effects, such as a talent."""

    text: Text | None = None
    """What it is, in a few words."""
    effects: EffectList = ()


class ConditionRow(EffectSource):
    lasts: Duration = Duration()
    stacks: bool = False
    """Each time that it is given counts. Otherwise giving it again only renews it."""
    secret: bool = False
