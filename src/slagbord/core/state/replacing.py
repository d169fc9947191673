"""Puts a new sheet in the place of a character: what that loses, and how the state of play is kept."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from slagbord.core.model import validated
from slagbord.core.rules.rulings import Rules, T
from slagbord.core.rules.tables import folded
from slagbord.core.state.identity import without_ids
from slagbord.core.state.sheet_forms import SheetForms
from slagbord.core.state.world import Body, C
from slagbord.messages import Argument, msg

_COMMON_STATE = ("hidden", "absent", "coins", "experience_points", "conditions", "condition_terms")
_TEXTS = ("notes", "secret_notes")


class _Thing(NamedTuple):
    """An item or the like. `values` is a part of its owner's dump, and `key` says where it stands there."""

    key: str
    name: str
    values: Body


def with_state_kept(old: C, new: C, forms: SheetForms[T, C], rules: Rules[T]) -> C:
    """The new sheet with what play has done to the old one.

    Both sheets' notes are kept, and so is a list of belongings that the new sheet leaves empty.
    """
    before, after = old.model_dump(mode="json"), new.model_dump(mode="json")
    after |= {key: before[key] for key in _COMMON_STATE} | forms.state_of_play(old, new)
    after |= {key: _both(before[key], after[key]) for key in _TEXTS}
    empty = [key for key in forms.belongings if not after[key]]
    for was, now in _pairs(_things(old, before, forms, rules), _things(new, after, forms, rules)):
        if now:
            shared = was.values.keys() & now.values.keys()
            now.values.update({key: was.values[key] for key in ("id", *forms.item_state) if key in shared})
        elif was.key in empty:
            _add(was, after)
    return validated(type(new), after)


def with_things_of(other: C, character: C, forms: SheetForms[T, C], rules: Rules[T]) -> C:
    """The character, with those belongings of `other` added that it has no namesake of and has room for."""
    theirs, dump = other.model_dump(mode="json"), character.model_dump(mode="json")
    for thing, namesake in _pairs(
        _things(other, theirs, forms, rules), _things(character, dump, forms, rules)
    ):
        if namesake is None:
            _add(thing, dump)
    return type(character).from_sheet(dump, rules)


def _add(thing: _Thing, dump: Body) -> None:
    there = dump[thing.key]
    dump[thing.key] = [*there, thing.values] if isinstance(there, list) else there or thing.values


def losses(old: C, new: C, forms: SheetForms[T, C], rules: Rules[T]) -> tuple[Argument, ...]:
    """Name the state, notes and belongings that `old` has and `new` lacks."""
    before, after = old.model_dump(mode="json"), new.model_dump(mode="json")
    lost: list[Argument] = []
    for key, value in ({key: before[key] for key in _COMMON_STATE} | forms.state_of_play(old, new)).items():
        if without_ids(value) != without_ids(after[key]) and (
            value or key in old.model_dump(exclude_defaults=True)
        ):
            lost.append(_worded(forms.label(key, before, rules), before[key]))
    lost += [forms.labels_of(rules)[key] for key in _TEXTS if before[key] not in after[key]]
    for was, now in _pairs(_things(old, before, forms, rules), _things(new, after, forms, rules)):
        name = was.name or forms.label(was.key, before, rules)
        if now is None:
            lost.append(name)
        elif changed := tuple(
            _worded(forms.labels_of(rules)[f".{key}"], was.values[key])
            for key in forms.item_state
            if key in was.values and was.values[key] not in (0, now.values.get(key))
        ):
            lost.append(msg("{item} ({state})", item=name, state=changed))
    return tuple(lost)


def _worded(label: Argument, value: Any) -> Argument:
    return msg("{label} {number}", label=label, number=value) if type(value) is int else label


def _both(old: str, new: str) -> str:
    return new if old in new else old if new in old else f"{old}\n\n{new}"


def _things(character: C, dump: Body, forms: SheetForms[T, C], rules: Rules[T]) -> list[_Thing]:
    written = forms.written(character, rules)
    return [
        _Thing(key, named.get("name", "") if isinstance(named, dict) else named, values)
        for key in forms.belongings
        for named, values in zip(_as_list(written.get(key)), _as_list(dump[key]), strict=True)
    ]


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _pairs(old: list[_Thing], new: list[_Thing]) -> Iterator[tuple[_Thing, _Thing | None]]:
    """Each old thing with the new one of its name. Several of one name are paired in their order."""
    namesakes: dict[str, list[_Thing]] = {}
    for thing in new:
        namesakes.setdefault(folded(thing.name), []).append(thing)
    for thing in old:
        left = namesakes.get(folded(thing.name))
        yield thing, left.pop(0) if left else None
