"""Changes values on the sheets of a comparison."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from slagbord.core.combat.arena import AxisValue
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import folded
from slagbord.core.state.documents import Character
from slagbord.errors import InputError, quoted
from slagbord.lab.compare.variants import Variable
from slagbord.messages import msg

SECOND = "second."

_AND = re.compile(r"\+(?!\s*\d)")
_SAYS_NOTHING = {"id", "name", "kind"}


def sheet_keys(game: Game[Any]) -> list[str]:
    """List the game's own keys of a sheet."""
    return [key for key in game.tabletop.sheet.model_fields if key not in Character.model_fields]


def axis_value(value: object) -> AxisValue:
    text = str(value).strip().replace("−", "-")
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else text


def sheet_variables(game: Game[Any], rules: Rules[Any], sheets: Sequence[Character]) -> dict[str, Variable]:
    """List the keys that all the sheets have, also nested ones such as `weapons.1.bonus`."""
    dumps = [each.model_dump(mode="json") for each in sheets]
    first = dumps[0]
    paths = [{path: None for key in sheet_keys(game) for path in _paths(dump[key], key)} for dump in dumps]
    label, yes_or_no = game.tabletop.forms.label, {"false": msg("No"), "true": msg("Yes")}
    return {
        path: Variable(label(path, first, rules), yes_or_no if isinstance(first.get(path), bool) else {})
        for path in paths[0]
        if all(path in each for each in paths[1:])
    }


def edited(
    game: Game[Any],
    rules: Rules[Any],
    character: Character,
    values: Mapping[str, object],
    cast: Sequence[Character],
) -> Character:
    """Return a sheet with other values. Gear that is named is taken from it, or from another in `cast`."""
    if not values:
        return character
    dump, forms = character.model_dump(mode="json"), game.tabletop.forms
    named: list[str] = []
    # The deepest first, as a change further out may replace what holds them.
    for path in sorted(values, key=len, reverse=True):
        key, *inner = (int(step) - 1 if step.isdecimal() else step for step in path.split("."))
        *steps, last = key, *inner
        node: Any = dump
        for step in steps:
            node = node[step]
        value: Any = None if str(values[path]).casefold() == "none" else axis_value(values[path])
        if key in forms.gear_lists and isinstance(value, str) and (not inner or isinstance(last, int)):
            several = isinstance(node[last], list)
            names = [each.strip() for each in _AND.split(value)] if several else [value]
            gear = [_owned(game, str(key), name, [character, *cast]) or name for name in names]
            named += [each for each in gear if isinstance(each, str)]
            # Text is left whole for the sheet's reader, which also takes a list with commas.
            value = gear if several and gear != [value] else gear[0]
        node[last] = value
    changed = type(character).from_sheet(dump, rules.fresh())
    written = changed.model_dump(mode="json", exclude_defaults=True)
    for item in (item for key in forms.gear_lists for item in _items(written.get(key))):
        if item.get("name") in named and item.keys() <= _SAYS_NOTHING:
            refusal = msg(
                "“{name}” is on none of these sheets and in no table. Give its numbers too, as on a sheet.",
                name=quoted(item["name"]),
            )
            raise InputError(refusal)
    return changed


def _owned(game: Game[Any], key: str, name: str, cast: Sequence[Character]) -> dict[str, Any] | None:
    """Find the item of this name on a sheet, as it was before play wore it or put it away."""
    of_play = {"id", *game.tabletop.forms.item_state}
    for item in (item for each in cast for item in _items(each.model_dump(mode="json")[key])):
        if folded(item.get("name") or "") == folded(name):
            return {field: value for field, value in item.items() if field not in of_play}
    return None


def _items(held: object) -> list[dict[str, Any]]:
    return [each for each in (held if isinstance(held, list) else [held]) if isinstance(each, dict)]


def _paths(node: object, path: str) -> Iterator[str]:
    yield path
    if isinstance(node, dict | list):
        for key, inner in node.items() if isinstance(node, dict) else enumerate(node, 1):
            yield from _paths(inner, f"{path}.{key}")
