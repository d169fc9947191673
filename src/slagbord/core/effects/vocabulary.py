"""Checks a rule set's effects against the words that its game has for them."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple, Self, get_args

from pydantic import model_validator

from slagbord.core.effects.model import HIT, Change, Circumstance, ConditionRow, Effect, EffectSource, When
from slagbord.core.faults import noting, together
from slagbord.core.rules.rulings import Rules, Tables
from slagbord.core.rules.tables import Row, Table, find, removed_rows
from slagbord.errors import InputError, SlagbordError
from slagbord.messages import Message, msg

CHANGES: Mapping[Change, Message] = {
    "bonus": msg("Bonus"),
    "advantage": msg("Advantage"),
    "disadvantage": msg("Disadvantage"),
    "damage": msg("Damage"),
    "healing": msg("Healing"),
    "points": msg("Points to spend"),
    "cost": msg("Cost"),
    "forbid": msg("Forbidden"),
    "gives": msg("Gives a condition"),
}
CIRCUMSTANCES: Mapping[Circumstance, Message] = {
    "light": msg("Lighting"),
    "terrain": msg("Terrain"),
    "weapon": msg("Weapon"),
    "range": msg("Range"),
    "state": msg("The bearer is"),
    "target_state": msg("The other is"),
}


class Subject(Row):
    """Something that an effect can be on, with the changes that it takes."""

    changes: frozenset[Change]
    opposed: bool = False
    """Someone can be on its receiving end, so an effect can be `against` it."""


class Vocabulary(NamedTuple):
    subjects: Mapping[str, Subject]
    circumstances: Mapping[Circumstance, Mapping[str, Row]]
    """The words of each circumstance that the game has."""
    changes: Mapping[Change, Message] = CHANGES
    """What the game calls each change."""


class EffectTables(Tables):
    """The tables of a game that has effects. Every effect in them is checked, and its terms become ids."""

    conditions: Table[ConditionRow] = {}

    def vocabulary(self) -> Vocabulary:
        raise NotImplementedError

    @model_validator(mode="after")
    def _effects_make_sense(self) -> Self:
        words = self.vocabulary()
        faults: list[SlagbordError] = []
        for path, effect in effects_in(self):
            with noting(faults):
                # Frozen models are put right in place here, as nothing else holds them yet.
                vars(effect).update(vars(checked_effect(effect, words, self.conditions, path)))
        if faults:
            raise together(faults)
        _refuse_circles(self.conditions)
        return self


def condition_rows(rules: Rules[Any]) -> Mapping[str, ConditionRow]:
    return rules.tables.conditions if isinstance(rules.tables, EffectTables) else {}


def effects_of_rows(tables: Tables) -> list[Effect]:
    """List the effects that any row has. A removed row counts, as a sheet may still have it."""
    found: list[Effect] = []
    for table in vars(tables).values():
        rows = [*table.values(), *removed_rows(table).values()] if isinstance(table, dict) else []
        if rows and isinstance(rows[0], EffectSource):
            found += [effect for row in rows for effect in row.effects]
    return found


_PLAIN = (str, int, float, Message)


def effects_in(value: object, path: str = "") -> Iterator[tuple[str, Effect]]:
    """Find every effect in some tables, each with its key."""
    fields = value if isinstance(value, dict) else getattr(value, "__dict__", {})
    for key, each in enumerate(value, 1) if isinstance(value, tuple) else fields.items():
        if each and not isinstance(each, _PLAIN) and key not in ("rulings", "notes"):
            inner = f"{path}.{key}".lstrip(".")
            yield from [(inner, each)] if isinstance(each, Effect) else effects_in(each, inner)


def checked_effect(effect: Effect, words: Vocabulary, conditions: Mapping[str, Row], path: str) -> Effect:
    """Copy an effect with ids for its terms, or refuse one that could do nothing."""
    subject = find(words.subjects, effect.on, f"{path}.on", f"{path}.on")
    allowed = tuple(each for each in get_args(Change) if each in subject.changes)
    made = [each for each in get_args(Change) if getattr(effect, each)]
    if wrong := next((each for each in made if each not in allowed), None) if made else "on":
        refusal = msg(
            "An effect on {subject} needs one of: {changes}.", subject=subject.title, changes=allowed
        )
        raise InputError(refusal, f"{path}.{wrong}")
    if effect.against and not subject.opposed:
        refusal = msg("{subject} is not done against anyone. Leave this out.", subject=subject.title)
        raise InputError(refusal, f"{path}.against")
    if effect.lasts and not effect.gives:
        raise InputError(msg("Only a condition that is given can last. Name one."), f"{path}.gives")
    gives = effect.gives and find(conditions, effect.gives, f"{path}.gives", f"{path}.gives").id
    ids = {key: _checked_when(getattr(effect, key), words, f"{path}.{key}") for key in ("when", "unless")}
    return effect.model_copy(update={"on": subject.id, "gives": gives, **ids})


def _checked_when(when: When, words: Vocabulary, path: str) -> When:
    """Copy circumstances with ids for their terms. A copy of a table has none of its removed rows."""
    found = {
        key: tuple(find(dict(words.circumstances.get(key, {})), each, place, place).id for each in names)
        for key in get_args(Circumstance)
        if (names := getattr(when, key)) and (place := f"{path}.{key}")
    }
    return when.model_copy(update=found)


def _refuse_circles(conditions: Mapping[str, ConditionRow]) -> None:
    """Refuse conditions that give each other to their own bearer, and so would never end."""
    gives = {
        key: {each.gives for each in row.effects if each.gives and each.on != HIT}
        for key, row in conditions.items()
    }
    try:
        TopologicalSorter(gives).prepare()
    except CycleError as circle:
        keys = circle.args[1]
        refusal = msg(
            "These conditions feed on each other, and would never end: {conditions}. Take one link out.",
            conditions=tuple(conditions[key].title for key in keys[1:]),
        )
        raise InputError(refusal, f"conditions.{keys[0]}.effects") from None
