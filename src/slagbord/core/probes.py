"""What a ruling does: one small example for each, worked out under every option.

A game's probes are `PROBES` in its module `probes`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from slagbord.core.action import Action
from slagbord.core.commands import Command
from slagbord.core.odds import Measure
from slagbord.core.questions import Progress
from slagbord.core.rules import Rules, Ruling, T
from slagbord.core.run import Run
from slagbord.core.tables import find
from slagbord.core.tabletop import Tabletop
from slagbord.core.world import World
from slagbord.dice.distribution import Distribution
from slagbord.errors import SlagbordError
from slagbord.messages import Message, msg

if TYPE_CHECKING:
    from slagbord.core.game import Game


@dataclass(frozen=True)
class Probe(Generic[T]):
    """`about` describes the example. Without `measure` there are no numbers, and it tells the effect."""

    about: Message
    measure: Callable[[Rules[T]], Sequence[Measure]] | None = None
    given: Mapping[str, str] = field(default_factory=dict)
    """Other rulings without which this one does nothing."""


class OptionEffect(NamedTuple):
    """`shift` is the largest change, from the option in force, in the chance of any set of results.

    It is None where nothing is left to chance.
    """

    option: str
    measures: tuple[Measure, ...]
    refusal: Message | None
    shift: Fraction | None


@dataclass(frozen=True)
class RulingEffect:
    ruling: Ruling
    about: Message
    in_force: str
    options: tuple[OptionEffect, ...]

    @property
    def shift(self) -> Fraction | None:
        """How far the odds can move. None for a ruling that changes a fixed number or the order of play."""
        return max((each.shift for each in self.options if each.shift is not None), default=None)


def effect_of(game: "Game[T]", rules: Rules[T], ruling_id: str) -> RulingEffect:
    ruling = find(rules.tables.rulings, ruling_id, msg("Ruling"), "ruling")
    probe, in_force = game.probes[ruling.id], rules.option(ruling.id)
    found = {option: _measured(probe, rules, {ruling.id: option}) for option in ruling.options}
    by_chance = any(len(each.distribution.weights) > 1 for got, _ in found.values() for each in got)
    options = tuple(
        OptionEffect(option, measures, refusal, _shift(found[in_force][0], measures) if by_chance else None)
        for option, (measures, refusal) in found.items()
    )
    return RulingEffect(ruling, probe.about, in_force, options)


def ranked_effects(game: "Game[T]", rules: Rules[T]) -> list[RulingEffect]:
    """Every ruling: those that move the odds most first, and last those without odds."""
    effects = [effect_of(game, rules, ruling_id) for ruling_id in rules.tables.rulings]
    return sorted(effects, key=lambda effect: 1 if effect.shift is None else -effect.shift)


def _measured(
    probe: Probe[T], rules: Rules[T], choice: Mapping[str, str]
) -> tuple[tuple[Measure, ...], Message | None]:
    try:
        return tuple(
            probe.measure(rules.with_rulings({**probe.given, **choice})) if probe.measure else ()
        ), None
    except SlagbordError as refusal:
        return (), refusal.message


def _shift(before: Sequence[Measure], after: Sequence[Measure]) -> Fraction:
    if before and after:
        return max(
            _distance(one.distribution, other.distribution) for one, other in zip(before, after, strict=False)
        )
    # An action that is refused never succeeds.
    allowed = next(iter(before or after), None)
    if allowed is None:
        return Fraction(0)
    return allowed.distribution.probability(True) if allowed.yes_or_no else Fraction(1)


def _distance(one: Distribution[Any], other: Distribution[Any]) -> Fraction:
    return sum(
        (max(Fraction(0), chance - other.probability(value)) for value, chance in one.items()), Fraction(0)
    )


def odds_of(action: Action[T, Any], *names: str) -> Callable[[Rules[T]], list[Measure]]:
    """The measures with these names, of a roll that needs no campaign."""
    return lambda rules: _named(action.odds(rules=rules).measures, names)


def certain(label: Message, value: float) -> list[Measure]:
    return [Measure(("value",), label, Distribution({value: 1}))]


def _named(measures: Sequence[Measure], names: Sequence[str]) -> list[Measure]:
    return [measure for name in names for measure in measures if measure.path[-1] == name]


class Rehearsal:
    """A few characters in a campaign that is never stored."""

    def __init__(self, rules: Rules[T], tabletop: Tabletop[T, Any], *sheets: Mapping[str, Any]) -> None:
        self.world: World[Any, Any] = World(rules, tabletop, {})
        for sheet in sheets:
            self.world.add(tabletop.sheet.from_sheet(sheet, rules))

    def do(self, command: Command[Any, Any], *dice: int) -> Mapping[str, Any]:
        """Play it, and give its JSON keys. Dice that are not given fall the same way each time."""
        run = Run(command.headline(self.world), Progress(given=dice), Random(1))
        command.checked_in(self.world).play(self.world, run)
        if self.world.tabletop.settle:
            self.world.tabletop.settle(self.world, run)
        return run.data

    def odds(self, command: Command[Any, Any], *names: str) -> list[Measure]:
        return _named(command.checked_in(self.world).preview(self.world)[1], names)

    def shown(self, name: str) -> Mapping[str, Any]:
        found: Mapping[str, Any] = self.world.find(name).shown(self.world.rules)
        return found
