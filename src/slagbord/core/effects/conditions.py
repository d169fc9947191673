"""Gives, counts down and removes a character's conditions."""

from collections.abc import Callable, Iterator
from typing import Any

from slagbord.core.actions.events import Event
from slagbord.core.actions.report import Line
from slagbord.core.effects.matching import NOBODY, Bearer
from slagbord.core.effects.model import ConditionRow, Duration
from slagbord.core.effects.vocabulary import condition_rows
from slagbord.core.effects.wording import duration_text
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import folded, lookup
from slagbord.core.state.documents import Character, ConditionTerm
from slagbord.messages import msg


class ConditionGained(Event):
    name: str
    condition: str
    lasts: Duration
    secret: bool

    def lines(self) -> Iterator[Line]:
        text = msg("{name} is now {condition}.", name=self.name, condition=self.condition)
        if lasts := duration_text(self.lasts):
            text = msg(
                "{name} is now {condition}, {lasts}.", name=self.name, condition=self.condition, lasts=lasts
            )
        yield self.line(text, privacy="secret" if self.secret else "open")


class ConditionLost(Event):
    name: str
    condition: str
    secret: bool

    def lines(self) -> Iterator[Line]:
        text = msg("{name} is no longer {condition}.", name=self.name, condition=self.condition)
        yield self.line(text, privacy="secret" if self.secret else "open")


def row_of(rules: Rules[Any], name: str) -> ConditionRow:
    """Find a condition's row. A name that has none is a label, which does nothing."""
    return lookup(condition_rows(rules), name) or ConditionRow(id=folded(name), name=name)


def held_as(character: Character, rules: Rules[Any], name: str) -> str | None:
    """Give the name under which a character has this condition, if it has."""
    wanted = row_of(rules, name).id
    return next((each for each in character.conditions if row_of(rules, each).id == wanted), None)


def bearer_of(character: Character, rules: Rules[Any]) -> Bearer:
    """Gather a character's conditions. The game adds its talents, its gear and its other states."""
    bearer = NOBODY
    for name in character.conditions:
        row = row_of(rules, name)
        terms = character.terms_of(name) or [ConditionTerm(name=name)]
        for term in terms if row.stacks else [min(terms, key=lambda each: each.secret)]:
            bearer = bearer.carrying([row], term.secret)
        bearer = bearer._replace(states=bearer.states | {row.id})
    return bearer


def gain(
    character: Character, rules: Rules[Any], name: str, lasts: Duration | None = None, secret: bool = False
) -> list[Event]:
    """Give a condition, for as long as its row says unless `lasts` is given. It stacks or is renewed."""
    row, held = row_of(rules, name), held_as(character, rules, name)
    name, lasts = held or row.name or row.id, lasts or row.lasts
    term = ConditionTerm(name=name, secret=secret or row.secret, **lasts.model_dump())
    earlier = (character.terms_of(name) or [ConditionTerm(name=name)]) if held else []
    if not row.stacks and term in earlier:
        return []
    # An open term and a secret one stand side by side, so that neither tells of the other.
    terms = [*(each for each in earlier if row.stacks or each.secret != term.secret), term]
    _set_terms(character, name, terms)
    return [ConditionGained(character.name, name, lasts, term.secret)]


def lose(character: Character, rules: Rules[Any], name: str, keep_secret: bool = False) -> list[Event]:
    """Remove a condition, however many times it was given, but with `keep_secret` not the secret ones."""
    if (held := held_as(character, rules, name)) is None:
        return []
    secret = held not in character.open_conditions
    _set_terms(character, held, [each for each in character.terms_of(held) if keep_secret and each.secret])
    return [ConditionLost(character.name, held, secret)]


def count_round(character: Character) -> None:
    """Count a round off each condition that lasts rounds. One at 0 holds until `end_counted`."""
    for term in character.condition_terms:
        if term.rounds:
            term.rounds -= 1


def count_minutes(character: Character, minutes: int) -> None:
    for term in character.condition_terms:
        if term.minutes:
            term.minutes = max(0, term.minutes - minutes)


def end_counted(character: Character) -> list[Event]:
    """End the conditions whose rounds or minutes have run out."""
    return end_those(character, lambda term: 0 in (term.rounds, term.minutes))


def end_those(character: Character, is_over: Callable[[ConditionTerm], bool]) -> list[Event]:
    events: list[Event] = []
    for name in list(character.conditions) if character.condition_terms else ():
        terms, was_open = character.terms_of(name), name in character.open_conditions
        if len(left := [each for each in terms if not is_over(each)]) < len(terms):
            _set_terms(character, name, left)
            if name not in (character.open_conditions if was_open else character.conditions):
                events.append(ConditionLost(character.name, name, not was_open))
    return events


def _set_terms(character: Character, name: str, terms: list[ConditionTerm]) -> None:
    """Store the times that a condition is held. One plain time needs only the name."""
    others = [
        each for each in character.condition_terms if each.name != name and each.name in character.conditions
    ]
    character.condition_terms = others if terms == [ConditionTerm(name=name)] else [*others, *terms]
    if not terms:
        character.conditions.remove(name)
    elif name not in character.conditions:
        character.conditions.append(name)
