"""Keys and values of a sheet as people write them: Norwegian or English, in any letter case."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from slagbord.core.model import plain_number
from slagbord.core.tables import Row, find, folded
from slagbord.errors import InputError, quoted, unknown
from slagbord.messages import msg

_WORDS = {"ja": True, "nei": False}


def keyed(
    raw: Mapping[str, Any], keys: Iterable[str], terms: Mapping[str, str], place: str = ""
) -> dict[str, Any]:
    """`raw` under its proper keys, without blank values. `terms` maps other names to keys."""
    known = tuple(keys)
    proper = {folded(key): key for key in known} | {folded(term): key for term, key in terms.items()}
    found: dict[str, Any] = {}
    for written, value in raw.items():
        if (key := proper.get(folded(str(written)))) is None:
            raise unknown(
                msg("Key"), f"{place}{written}", [place + each for each in known], place + written, terms
            )
        if value is None or (isinstance(value, str) and not value.strip()):
            continue
        if key in found and folded(str(written)) == folded(key):
            continue  # An edit adds its term beside the stored key, and the edit must win.
        found[key] = value
    return found


def flags(values: dict[str, Any], *keys: str) -> None:
    for key in keys:
        if isinstance(word := values.get(key), str):
            values[key] = _WORDS.get(folded(word), word.strip())


def listed(value: object, separators: str = ",;") -> list[Any]:
    if isinstance(value, str):
        return [part.strip() for part in re.split(f"[{separators}]", value) if part.strip()]
    return [each for each in value if each] if isinstance(value, list | tuple) else [value]


def row_id(table: Mapping[str, Row], name: object, place: str) -> str:
    return find(table, str(name), place, place).id


def whole(value: object, place: str, highest: int) -> int:
    """For a derived number, which no model checks."""
    text = str(plain_number(value)).removeprefix("+").removesuffix(".0")
    if not (text.isdecimal() and len(text) < 20 and int(text) <= highest):
        fault = msg(
            "{key}: “{given}” will not do. Give a whole number from 0 to the limit, {limit}.",
            key=place,
            given=quoted(value),
            limit=highest,
        )
        raise InputError(fault, place)
    return int(text)
