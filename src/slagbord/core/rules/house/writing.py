"""Changes one row in a text of house rules, and leaves its comments, order and spelling as they are."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Table

from slagbord.core.rules.house.overlay import sections_of
from slagbord.core.toml_text import parsed_toml, with_quoted_keys
from slagbord.errors import InputError
from slagbord.messages import msg

_GONE = "slagbord: this heading goes"
_WIDEST = 100


def row_in(text: str, path: Sequence[str]) -> dict[str, Any]:
    """Give what a text has at a path of keys, or an empty table."""
    found: Any = sections_of(text)
    for key in path:
        found = found.get(key, {}) if isinstance(found, dict) else {}
    return found if isinstance(found, dict) else {}


def with_row(text: str, path: Sequence[str], row: Mapping[str, Any]) -> str:
    """Make the table at `path` hold just `row`. An empty one is taken out, and a new one comes last."""
    wanted = sections_of(text)
    holder = wanted
    for key in path[:-1]:
        holder = holder.setdefault(key, {})
    is_new, holder[path[-1]] = path[-1] not in holder, dict(row)
    if is_new and not row:
        return text
    for write in (_appended, _edited) if is_new else (_edited,):
        # A result counts only if it reads back as meant, since TOML can spell one table in many ways.
        with suppress(TOMLKitError, ValueError):
            written = write(text, path, row)
            if _pruned(found := parsed_toml(written)) == _pruned(wanted):
                # Comments that are left need their section, or the text would be for no game.
                return written if path[0] in found or not written.strip() else f"{written}\n[{path[0]}]\n"
    raise InputError(msg("The way that this row is written cannot be kept. Change it in the text instead."))


def with_rows(text: str, rows: Mapping[tuple[str, ...], Mapping[str, Any]]) -> str:
    """Add rows that the text lacks. They are written all at once, unless its spelling forbids that."""
    if not (rows := {path: row for path, row in rows.items() if row}):
        return text
    with suppress(TOMLKitError, ValueError):
        added = (_appended("", path, row).rstrip() for path, row in rows.items())
        parsed_toml(written := "\n\n".join(filter(None, [text.rstrip(), *added])) + "\n")
        return written
    for path, row in rows.items():
        text = with_row(text, path, row)
    return text


def _pruned(table: Mapping[str, Any]) -> dict[str, Any]:
    inner = {key: _pruned(each) if isinstance(each, dict) else each for key, each in table.items()}
    return {key: each for key, each in inner.items() if each != {}}


def _appended(text: str, path: Sequence[str], row: Mapping[str, Any]) -> str:
    lines = [f"[{tomlkit.key(path).as_string()}]"]
    for key, value in row.items():
        of_tables = isinstance(value, dict) and value and all(isinstance(one, dict) for one in value.values())
        pairs = [([key, inner], each) for inner, each in value.items()] if of_tables else [([key], value)]
        lines += [f"{tomlkit.key(keys).as_string()} = {_item(each).as_string()}" for keys, each in pairs]
    return "\n\n".join(filter(None, [text.rstrip(), "\n".join(lines)])) + "\n"


def _edited(text: str, path: Sequence[str], row: Mapping[str, Any]) -> str:
    holder: Any = (document := tomlkit.parse(with_quoted_keys(text).rstrip("\n") + "\n"))
    for key in path[:-1]:
        holder = holder.setdefault(key, tomlkit.inline_table())
    if row:
        _put(holder, path[-1], dict(row))
    else:
        _take(holder, path[-1])
    return "".join(line for line in document.as_string().splitlines(keepends=True) if _GONE not in line)


def _put(holder: Any, key: str, value: Any) -> None:
    old = holder.get(key)
    if isinstance(old, Mapping) and isinstance(value, dict):
        _match(old, value)
    elif isinstance(old, AoT) and value:
        for table, each in zip(old, value, strict=False):
            _match(table, each)
        for table in old[len(value) :]:
            _empty(table)
        old.extend(value[len(old) :])
    elif old is None or isinstance(old, AoT):
        if old is not None:
            del holder[key]
        # Comments at the foot of a table are about the next one, and so stay below the new key.
        body, foot = holder.value.body if isinstance(holder, Table) else [], []
        while body and body[-1][0] is None:
            foot.append(body.pop())
        holder[key] = _item(value)
        body.extend(reversed(foot))
    elif old != value:
        holder[key] = _item(value)


def _match(table: Any, values: Mapping[str, Any]) -> None:
    for key, each in values.items():
        _put(table, key, each)
    for key in [key for key in table if key not in values]:
        _take(table, key)


def _take(holder: Any, key: str) -> None:
    old = holder[key]
    if isinstance(old, AoT):
        for table in old:
            _empty(table)
    elif isinstance(old, Table):
        _empty(old)
    else:
        del holder[key]


def _empty(table: Any) -> None:
    """Take out a table's keys and mark its heading. Deleting it would take the next one's comments along."""
    _match(table, {})
    table.comment(_GONE)


def _item(value: Any) -> Any:
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {_item(each).as_string()}" for key, each in value.items())
        return tomlkit.value(f"{{ {', '.join(pairs)} }}")
    if isinstance(value, list):
        entries = tomlkit.array()
        entries.extend(map(_item, value))
        return entries.multiline(len(entries.as_string()) > _WIDEST)
    return tomlkit.string(value, multiline="\n" in value) if isinstance(value, str) else tomlkit.item(value)
