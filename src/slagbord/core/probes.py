"""Defines probes: one small example for each ruling, which shows what its options do.

A game's probes are `PROBES` in its module `reference.probes`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic

from slagbord.core.actions.action import Action
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.questions import Progress
from slagbord.core.actions.run import Run
from slagbord.core.rules.rulings import Rules, T
from slagbord.core.state.commands import Command
from slagbord.core.state.tabletop import Tabletop
from slagbord.core.state.world import World
from slagbord.dice.distribution import Distribution
from slagbord.messages import Message


@dataclass(frozen=True)
class Probe(Generic[T]):
    """An example of a ruling, which `about` describes.

    Without `measure` there are no numbers, and `about` tells the effect.
    """

    about: Message
    measure: Callable[[Rules[T]], Sequence[Measure]] | None = None
    given: Mapping[str, str] = field(default_factory=dict)
    """Other rulings without which this one does nothing."""


def odds_of(action: Action[T, Any], *names: str) -> Callable[[Rules[T]], list[Measure]]:
    """Make a probe's `measure` from the named odds of a roll that needs no campaign."""
    return lambda rules: _named(action.odds(rules=rules).measures, names)


def certain(label: Message, value: float) -> list[Measure]:
    return [Measure(("value",), label, Distribution({value: 1}))]


def _named(measures: Sequence[Measure], names: Sequence[str]) -> list[Measure]:
    return [measure for name in names for measure in measures if measure.path[-1] == name]


class Rehearsal:
    """A few characters in a campaign that is never stored."""

    def __init__(self, rules: Rules[T], tabletop: Tabletop[T, Any], *sheets: Mapping[str, Any]) -> None:
        self.world: World[Any, Any] = World(rules, tabletop, {})
        self._tabletop = tabletop
        for sheet in sheets:
            self.world.add(tabletop.sheet.from_sheet(sheet, rules))

    def do(self, command: Command[Any, Any], *dice: int) -> Mapping[str, Any]:
        """Play a command, and return its JSON keys. Dice that are not given fall the same way each time."""
        command = command.checked_in(self.world)
        run = Run(command.headline(self.world), Progress(given=dice), Random(1), roles=command.roles)
        command.play(self.world, run)
        if self._tabletop.settle:
            self._tabletop.settle(self.world, run)
        self.world.changes()  # It gives new things their ids.
        return run.data

    def odds(self, command: Command[Any, Any], *names: str) -> list[Measure]:
        """Give the named odds of a command, or all of them."""
        measures = command.checked_in(self.world).preview(self.world)[1]
        return _named(measures, names) if names else measures

    def shown(self, name: str) -> Mapping[str, Any]:
        found: Mapping[str, Any] = self.world.find(name).shown(self.world.rules)
        return found
