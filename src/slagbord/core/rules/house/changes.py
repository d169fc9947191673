"""What house rules change, worded for people: each value beside the printed one."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel

from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import Row, removed_rows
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
        for key, row in removed_rows(table).items() if isinstance(table, dict) else ():
            found.append(HouseChange(f"{name}.{key}", row.title, False, (msg("Removed"),)))
    return found


def _details(path: str, was: Any, now: Any) -> Iterator[Message]:
    if isinstance(now, BaseModel | dict):
        before = dict(was or {})
        for key in removed_rows(now) if isinstance(now, dict) else ():
            yield msg("{label}: {value}", label=f"{path}.{key}", value=msg("Removed"))
        for key, value in dict(now).items():
            written = key in now.model_fields_set - {"id", "status"} if isinstance(now, BaseModel) else True
            if written:
                yield from _details(f"{path}.{key}".lstrip("."), before.get(key), value)
    elif was != now:
        change = (
            shown_value(now)
            if was is None
            else msg("{before} → {after}", before=shown_value(was), after=shown_value(now))
        )
        yield msg("{label}: {value}", label=path, value=change) if path else msg("{value}", value=change)


def shown_value(value: Any) -> Argument:
    if isinstance(value, BaseModel):
        value = {key: each for key, each in value if key in value.model_fields_set}
    if isinstance(value, dict):
        return tuple(
            msg("{what} {amount}", what=key, amount=shown_value(each)) for key, each in value.items()
        )
    if value is None:
        return "–"
    if isinstance(value, tuple):
        return tuple(map(shown_value, value)) or "–"
    shown: Argument = str(value).lower() if isinstance(value, bool) else value
    return shown
