"""Defines what runs on a character's clocks: treatment, doses, work and sleep."""

from typing import Annotated

from slagbord.core.state.clock import HOUR
from slagbord.core.state.documents import Between, Name, Part, Thing
from slagbord.omen.sheet.items import ExtractStock, Item, MaterialStock

Count = Annotated[int, Between(0, 10**9)]


class Treatment(Part):
    helper: str
    rounds: Count


class ActiveDose(Thing):
    """A dose in the body. Its dice are rolled when it is taken, so that passing time rolls none."""

    extract: str
    effects: list[str] = []
    starts_in: Count = 0
    """In minutes, as are all these times."""
    lasts: Count | None = 0
    """How much longer its modifiers hold. None is until it is ended."""
    sense: int = 0
    physical: int = 0
    fervour: int = 0
    gives: str | None = None
    """The name of the condition that holds while it works."""
    healing_cap: int = 0
    damage_at_start: Count = 0
    left: Count = 0
    """The points still to be healed or dealt."""
    rate: Count = 1
    every: Annotated[int, Between(0, HOUR)] = HOUR
    """0 deals everything at the start."""
    next_in: Count = HOUR
    harms: bool = False
    tires: bool = False
    only_poison: bool = False


class Work(Part):
    """A job that is rolled and paid for. What it gives comes when its minutes have run."""

    check: str
    minutes: Count
    item: Item | None = None
    materials: list[MaterialStock] = []
    extracts: list[ExtractStock] = []
    repairs: Name | None = None
    """The name of the item under repair."""
    repairs_id: str = ""
    """Blank on a sheet that was read from a file, until the name has been looked up."""
    owner: str | None = None
    wear_removed: Count = 0

    def mends(self, item: Item) -> bool:
        return bool(self.repairs_id) and self.repairs_id == item.id


class Sleep(Part):
    awake: Count = 0
    """Minutes since the last full night."""
    left: Count = 0
    """Minutes until waking."""
    slept: Count = 0
    missed: Count = 0
    """Sleepless passes that have not been slept off."""
    stiffness: Count = 0
    """Påfrestning from a night in armour."""
    stiff_for: Count = 0


class Donning(Part):
    """The worn armour is not yet all the way on."""

    item: Name
    item_id: str = ""
    rounds: Count = 0
    helped: bool = False
    halted: bool = False
