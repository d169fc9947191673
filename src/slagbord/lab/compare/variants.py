"""Reads what is to be varied: rulings, tactics, a subject's own values, table values and whole rule files."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from slagbord.core.game import Game
from slagbord.core.rules.house.overlay import with_values
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import folded, lookup
from slagbord.errors import InputError, LimitError, quoted, unknown
from slagbord.messages import Argument, msg, typed_or_read

MAX_VARIANTS = 50
RULES = "rules"

_RANGE = re.compile(r"([+-]?\d{1,9})\s*(?:\.\.\.?|…|-|\u2013)\s*([+-]?\d{1,9})(?::(\d{1,9}))?", re.ASCII)


class Variable(NamedTuple):
    """Something that can be varied. `choices` maps its options, if it has any, to what people call them."""

    label: Argument
    choices: Mapping[str, Argument] = {}


class Variant(NamedTuple):
    rules: Rules[Any]
    tactics: Mapping[str, str]
    values: Mapping[str, object]


@dataclass(frozen=True)
class Variation:
    """The present rules and tactics, and the ways to vary them. `rules_in` reads a file of house rules."""

    game: Game[Any]
    base: Variant
    fields: Mapping[str, Variable]
    tactics: Mapping[str, Variable]
    rules_in: Callable[[object], Rules[Any]]

    def varied(self, changes: Mapping[str, object], flag: str) -> Variant:
        rules, rulings, tactics, values = self.base.rules, {}, dict(self.base.tactics), {}
        in_tables = {}
        for name, value in changes.items():
            ruling, own = lookup(rules.tables.rulings, name), _named(self.fields, name)
            # A ruling and a field can share a name, so the value decides.
            if ruling and (not own or _named(ruling.options, str(value))):
                rulings[ruling.id] = str(value)
            elif tactic := _named(self.tactics, name):
                tactics = {key: each for key, each in tactics.items() if folded(key) != folded(tactic)}
                tactics[tactic] = str(value)
            elif own:
                values[own] = value
            elif folded(name) == RULES:
                rules = self.rules_in(value)
            else:
                in_tables[self._table_path(name, flag)] = _as_in_a_file(value)
        if in_tables:
            rules = self._with_values(rules, in_tables, flag)
        return Variant(rules.with_rulings(rulings), tactics, values)

    def variable(self, name: str, flag: str) -> Variable:
        own = {**self.fields, **self.tactics}
        if ruling := lookup(self.base.rules.tables.rulings, name):
            return Variable(ruling.title, ruling.options)
        if key := _named(own, name):
            return own[key]
        if folded(name) == RULES:
            return Variable(msg("House rules"))
        key = ".".join(self._table_path(name, flag))
        named = (each.label for each in self.game.arena.table_values(self.base.rules) if each.key == key)
        return Variable(next(named, name))

    def swept(self, sweep: str, flag: str) -> tuple[str, Sequence[object]]:
        """Read `NAME` for all its choices, `NAME=a,b,c`, or `NAME=1..9` with an optional `:STEP`."""
        name, _, listed = (part.strip() for part in sweep.partition("="))
        variable = self.variable(name, flag)
        values = values_in(listed) or sorted(variable.choices, key=_place_in_sweep)
        if len(values) < 2:
            typed = msg(
                "A sweep needs two values or more. Write it as {name}=1..5 or {name}=a,b,c.",
                name=quoted(name),
            )
            read = msg("{name}: give two values or more to compare.", name=variable.label)
            raise InputError(typed_or_read(typed, read), flag)
        if len(values) > MAX_VARIANTS:
            refusal = msg(
                "A sweep of {count} values is past the limit of {limit}. Narrow it, or add a step: 0..100:5.",
                count=len(values),
                limit=MAX_VARIANTS,
            )
            raise LimitError(refusal, flag)
        return name, values

    def _with_values(
        self, rules: Rules[Any], values: Mapping[tuple[str, ...], object], flag: str
    ) -> Rules[Any]:
        try:
            return with_values(self.game, rules, values)
        except (InputError, LimitError) as fault:
            read = msg(
                "{name}: the rules cannot take {value}. Try other values.",
                name=tuple(self.variable(".".join(path), flag).label for path in values),
                value=tuple(quoted(str(each)) for each in values.values()),
            )
            raise type(fault)(typed_or_read(fault.message, read), fault.field) from None

    def _table_path(self, name: str, flag: str) -> tuple[str, ...]:
        """Read the key of a table's value, as a file of house rules writes it."""
        tables = self.base.rules.tables
        path = tuple(step.strip('"') for step in name.removeprefix(f"{self.game.id}.").split("."))
        if len(path) < 2 or path[0] not in type(tables).model_fields or path[1].isdecimal():
            known = {key: each.label for key, each in {**self.fields, **self.tactics}.items()}
            raise unknown(msg("Ruling, tactic or value"), name, {**known, **tables.rulings, RULES: ""}, flag)
        return path


def values_in(listed: str) -> Sequence[int] | Sequence[str]:
    """Read the values of a sweep from `a,b,c`, from `0,5; 1,5`, or from `1..9` with an optional `:STEP`."""
    if span := _RANGE.fullmatch(listed.strip().replace("−", "-")):
        first, last, step = int(span[1]), int(span[2]), int(span[3] or 1) or 1
        return range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
    parts = listed.split(";" if ";" in listed else ",")
    return list(dict.fromkeys(part.strip() for part in parts if part.strip()))


def _named(choices: Mapping[str, Any], name: str) -> str | None:
    return next((key for key in choices if folded(key) == folded(name)), None)


def _as_in_a_file(value: object) -> object:
    """Read typed text as a TOML value. A bare word needs no quotes."""
    if not isinstance(value, str):
        return value
    try:
        return tomllib.loads("value = " + re.sub(r"^(-?\d+),(\d+)$", r"\1.\2", value.replace("−", "-")))[
            "value"
        ]
    except (ValueError, RecursionError):
        return value


def _place_in_sweep(choice: object) -> int:
    """Put the choices that are numbers last, and rising. As they are listed, the default comes first."""
    return int(str(choice)) if str(choice).isdecimal() else -1
