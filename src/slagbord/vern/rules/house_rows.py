"""Defines the rows that only a group's own rules have: checks, spells and monsters."""

from typing import Annotated, Literal

from pydantic import Field

from slagbord.core.effects.model import Duration
from slagbord.core.model import Model, Text
from slagbord.core.rules.pools import DiceText
from slagbord.core.rules.references import RefersTo
from slagbord.core.rules.tables import Row
from slagbord.messages import msg

MAX_TIER = 20
MAX_TARGETS = 10

_Amount = Annotated[int, Field(ge=0, le=100)]
_Difficulty = Annotated[int, Field(ge=1, le=100)]
_Condition = Annotated[str | None, RefersTo("conditions")]

CastingTime = Literal["now", "immediate", "round"]
CASTING_TIMES = {
    "now": Row(id="now", name="NÅ", label=msg("At once, after the declarations")),
    "immediate": Row(id="immediate", name="Straks", label=msg("In this round's Magi")),
    "round": Row(id="round", name="1 Runde", label=msg("In the next round's Magi"), aliases=("runde",)),
}


class Consequence(Model):
    """What a result does to one character. Dice are added to the fixed `damage` or `healing`."""

    damage: _Amount = 0
    damage_dice: DiceText | None = None
    ignores_vern: bool = False
    healing: _Amount = 0
    healing_dice: DiceText | None = None
    courage: Annotated[int, Field(ge=-100, le=100)] = 0
    """Pågangsmot gained, or lost if it is negative."""
    weapon_wear: _Amount = 0
    armour_wear: _Amount = 0
    gives: _Condition = None
    lasts: Duration | None = None
    ends: _Condition = None


class CheckResult(Model):
    text: Text | None = None
    actor: Consequence = Consequence()
    target: Consequence = Consequence()


class CheckRow(Row):
    """A group's own check or fight action. Without a `test` it always succeeds."""

    text: Text | None = None
    test: Annotated[str | None, RefersTo("tests")] = None
    difficulty: _Difficulty | None = None
    targets: Annotated[int, Field(ge=0, le=MAX_TARGETS)] = 0
    """How many it can have. With any, it needs at least one."""
    defence: Annotated[str | None, RefersTo("tests")] = None
    defence_difficulty: _Difficulty | None = None
    phase: Literal["melee", "ranged", "magic"] | None = None
    """With one, it is declared, and takes the round's action in that phase."""
    courage_cost: _Amount = 0
    success: CheckResult = CheckResult()
    failure: CheckResult = CheckResult()
    defended: CheckResult = CheckResult()

    @property
    def results(self) -> dict[str, CheckResult]:
        return {"success": self.success, "failure": self.failure, "defended": self.defended}


class SpellRow(Row):
    text: Text | None = None
    tier: Annotated[int, Field(ge=1, le=MAX_TIER)] = 1
    time: CastingTime = "immediate"
    damage: DiceText | None = None
    healing: DiceText | None = None
    ignores_vern: bool = False
    gives: _Condition = None
    lasts: Duration | None = None
    helpful: bool = False
    """It is meant for the caster's own side."""


class MonsterRow(Row):
    text: Text | None = None
    hp: Annotated[int, Field(ge=1, le=1000)]
    vern: _Amount = 0
    damage: DiceText | None = None
    """That of its natural attack."""
    hit_difficulty: _Difficulty | None = None
    dodge_difficulty: _Difficulty | None = None
    weapons: Annotated[tuple[str, ...], RefersTo("weapons")] = ()
    armour: Annotated[str | None, RefersTo("armours")] = None
    spells: Annotated[tuple[str, ...], RefersTo("spells")] = ()
    talents: Annotated[tuple[str, ...], RefersTo("talents")] = ()
