"""Defines an OMEN fighter's state in the lab."""

from dataclasses import dataclass
from typing import NamedTuple

from slagbord.omen.lab.rehearsal import Body, Front, Rehearsal, Wounds
from slagbord.omen.sheet.character import DOWN, stage_at


@dataclass(frozen=True, eq=False)
class Script:
    """What stays the same for a fighter all through a fight. Fighters who are alike share one."""

    table: Rehearsal
    turn: str
    shoots: bool
    weapons: int
    """How many usable ones it began with."""
    steady: bool
    """Every turn of it is like the first, and nothing but wounds comes of its blows."""
    fresh: Wounds | None
    """Where wounds are kept in the state: those of a horde's next member."""
    heals: bool


class State(NamedTuple):
    script: Script
    body: Body
    at: float | None
    """Metres from the middle, towards its own side."""
    wounds: Wounds | None = None
    """Kept here only if effects heal them or ask about them. The lab then sees a health of 1."""
    taken: int = 0
    """The steps of its turn so far. 0 is between turns."""
    wishes: tuple[str, ...] = ()
    """What is left of its script in this turn."""


class Target(NamedTuple):
    front: Front
    at: float | None
    wounds: Wounds | None
    heals: bool
    steady: bool


class Struck(NamedTuple):
    """What an action makes of its target."""

    front: Front
    wounds: Wounds | None
    free_attacks: int = 0


class Deed(NamedTuple):
    state: State
    wish: str
    crowded: bool = False


class Opening(NamedTuple):
    """The start of a turn and its first deed, as one step from the state `before`."""

    before: State
    deed: Deed


class Stray(NamedTuple):
    table: Rehearsal
    shooter: Body
    action: str


def stage_of(wounds: Wounds) -> int:
    return stage_at(wounds.damage + wounds.fatigue, wounds.health)


def harmed(target: Target, damage: int, fatigue: int) -> tuple[Front, Wounds | None, int]:
    """Give a fighter's front and wounds after some harm, and what the lab takes off its health."""
    front, _, wounds, heals, _ = target
    if wounds is None:
        return front, None, damage + fatigue
    if not heals:
        damage, fatigue = damage + fatigue, 0
    after = Wounds(wounds.health, wounds.damage + damage, wounds.fatigue + fatigue)
    if (stage := stage_of(after)) >= DOWN:
        return front, wounds, 1
    return front._replace(wounded=stage > 0), after, 0
