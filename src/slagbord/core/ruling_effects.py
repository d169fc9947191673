"""Works out what a ruling does, by running its probe under every option."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from slagbord.core.actions.odds import Measure
from slagbord.core.game import Game
from slagbord.core.probes import Probe
from slagbord.core.rules.rulings import Rules, Ruling, T
from slagbord.core.rules.tables import find
from slagbord.dice.distribution import Distribution
from slagbord.errors import SlagbordError
from slagbord.messages import Message, msg


class OptionEffect(NamedTuple):
    """What one option of a ruling does.

    `shift` is the largest change, from the option in force, in the chance of any set of results.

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
    duel_shift: float = 0
    """How far it can move the chance to win a duel, where that has been measured."""

    @property
    def shift(self) -> Fraction | None:
        """Return how far the odds can move.

        None for a ruling that changes a fixed number or the order of play.
        """
        return max((each.shift for each in self.options if each.shift is not None), default=None)


def effect_of(game: Game[T], rules: Rules[T], ruling_id: str) -> RulingEffect:
    ruling = find(rules.tables.rulings, ruling_id, msg("Ruling"), "ruling")
    probe, in_force = game.probes.get(ruling.id) or Probe(ruling.reason), rules.option(ruling.id)
    found = {option: _measured(probe, rules, {ruling.id: option}) for option in ruling.options}
    by_chance = any(len(each.distribution.weights) > 1 for got, _ in found.values() for each in got)
    options = tuple(
        OptionEffect(option, measures, refusal, _shift(found[in_force][0], measures) if by_chance else None)
        for option, (measures, refusal) in found.items()
    )
    return RulingEffect(ruling, probe.about, in_force, options)


def ranked_effects(
    game: Game[T], rules: Rules[T], duel_shifts: Mapping[str, float] | None = None
) -> list[RulingEffect]:
    """List every ruling: first by what it does to duels, then by its own odds, and last those without any."""
    effects = [
        replace(effect_of(game, rules, key), duel_shift=(duel_shifts or {}).get(key, 0))
        for key in rules.tables.rulings
    ]
    return sorted(effects, key=lambda each: (-each.duel_shift, 1 if each.shift is None else -each.shift))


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
