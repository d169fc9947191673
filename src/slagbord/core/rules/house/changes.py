"""What house rules change, worded for people: each value beside the printed one."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel

from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import Row
from slagbord.messages import Argument, Message, msg, verbatim


class HouseChange(NamedTuple):
    """One thing that house rules change. `key` is the ruling, row or group of numbers as a file writes it."""

    key: str
    title: Message
    added: bool
    details: tuple[Message, ...]


def house_changes(printed: Rules[Any], rules: Rules[Any]) -> list[HouseChange]:
    found = [
        HouseChange(f"rulings.{key}", ruling.title, False, (ruling.options[rules.chosen[key]],))
        for key, ruling in rules.tables.rulings.items()
        if key in rules.chosen
    ]
    for name, table in rules.tables:
        before = getattr(printed.tables, name)
        parts = (
            [(f"{name}.{key}", before.get(key), row) for key, row in table.items()]
            if isinstance(table, dict)
            else [(name, before, table)]
        )
        for key, was, now in parts:
            details = () if was is now else tuple(_details("", was, now))
            if details or was is None:
                title = now.title if isinstance(now, Row) else getattr(now, "label", verbatim(key))
                found.append(HouseChange(key, title, was is None, details))
    return found


def _details(path: str, was: Any, now: Any) -> Iterator[Message]:
    if isinstance(now, BaseModel | dict):
        before = dict(was or {})
        for key, value in dict(now).items():
            written = key in now.model_fields_set - {"id", "status"} if isinstance(now, BaseModel) else True
            if written:
                yield from _details(f"{path}.{key}".lstrip("."), before.get(key), value)
    elif was != now:
        change = (
            _shown(now) if was is None else msg("{before} → {after}", before=_shown(was), after=_shown(now))
        )
        yield msg("{label}: {value}", label=path, value=change) if path else msg("{value}", value=change)


def _shown(value: Any) -> Argument:
    if isinstance(value, BaseModel):
        return " ".join(f"{key}={each}" for key, each in value)
    if isinstance(value, tuple):
        return tuple(map(_shown, value)) or "–"
    shown: Argument = str(value).lower() if isinstance(value, bool) else value
    return shown
