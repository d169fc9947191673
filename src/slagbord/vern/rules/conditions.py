"""Gives and ends the conditions of a fighter that has no sheet, as in a plan or in the lab."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from slagbord.core.effects.model import Duration
from slagbord.vern.rules.tables import VernRules


class Held(NamedTuple):
    """One time that a condition counts. `rounds` are those left, this one included."""

    id: str
    rounds: int | None = None
    secret: bool = False


class Given(NamedTuple):
    """A condition to give, for as long as its row says unless it `lasts` otherwise."""

    id: str
    lasts: Duration | None = None


Conditions: TypeAlias = tuple[Held, ...]


def can_hold(rules: VernRules, condition: str, monster: bool) -> bool:
    """Tell whether a condition can stick. One that ends with a test cannot on a monster, which makes none."""
    return not (monster and rules.tables.conditions[condition].until_test)


def after_gaining(rules: VernRules, held: Conditions, given: Iterable[Given], monster: bool) -> Conditions:
    for key, lasts in given:
        if can_hold(rules, key, monster):
            row = rules.tables.conditions[key]
            kept = [each for each in held if row.stacks or each.id != key]
            new = Held(key, (lasts or row.lasts).rounds, row.secret)
            held = tuple(sorted([*kept, new], key=lambda each: (each.id, each.rounds or 0)))
    return held


def after_test(rules: VernRules, held: Conditions) -> Conditions:
    return tuple(each for each in held if not rules.tables.conditions[each.id].until_test)
