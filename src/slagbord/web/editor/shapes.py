"""Turns the model of a table's rows into the shape of a form."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from slagbord.core.effects.model import Effect, When
from slagbord.core.effects.vocabulary import CIRCUMSTANCES, EffectTables
from slagbord.core.rules.house.merging import NOT_THE_GROUPS, choices_in, members_of
from slagbord.core.rules.references import Longest, RefersTo, reference_of
from slagbord.core.rules.tables import Row
from slagbord.messages import Message, verbatim
from slagbord.text.language import say

Kind = Literal["text", "prose", "number", "flag", "one", "many", "named", "group", "pair", "list", "carried"]
Options = Mapping[Any, str]


@dataclass(frozen=True)
class Shape:
    """A field. A `group` or a `pair` has `parts`, and a `list` has one, which is the shape of an entry.

    `named` is like `many`, but is written as a table. What is `carried` is kept and not shown.
    """

    key: str
    kind: Kind
    label: Message | None = None
    required: bool = False
    default: Any = None
    options: Options = field(default_factory=dict)
    parts: tuple["Shape", ...] = ()
    numeric: bool = False
    """A text that is written as a number where it is one."""
    depends: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """It is shown only while these fields beside it have one of these values."""

    def shown(self, values: Mapping[str, Any]) -> Iterator["Shape"]:
        """List the parts that make sense with these values."""
        for part in self.parts:
            if all(values.get(key) in allowed for key, allowed in part.depends.items()):
                yield part

    def by_key(self, value: Any) -> dict[str, Any]:
        """Give the values of the parts, which a pair holds as a list."""
        return {str(at): each for at, each in enumerate(value, 1)} if isinstance(value, list) else value or {}

    def in_order(self, chosen: list[Any]) -> list[Any]:
        """List the options so that the chosen keep their order, which may count."""
        kept = (each for each in chosen if each in self.options)
        return [next(kept) if key in chosen else key for key in self.options]

    def without(self, keys: set[str]) -> "Shape":
        return replace(self, parts=tuple(part for part in self.parts if part.key not in keys))


def plain(value: Any) -> Any:
    """Give a value of the tables as a file would write it: in the reader's words, and without defaults."""
    if isinstance(value, Message):
        return say(value).strip()
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        found = {key: plain(each) for key, each in value if each != fields[key].default}
        return {key: each for key, each in found.items() if key not in NOT_THE_GROUPS and each != {}}
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return list(map(plain, value)) if isinstance(value, tuple | frozenset) else value


def row_name(row: Row) -> str:
    title = say(row.title)
    return title if row.name.casefold() in title.casefold() or len(row.name) < 2 else f"{title} · {row.name}"


def options_from(rows: Mapping[str, Row]) -> dict[str, str]:
    """Name the rows of a pick list. Those that read alike are told apart by their ids."""
    names = {key: row_name(row) for key, row in rows.items()}
    alike = Counter(names.values())
    return {key: f"{name} · {key}" if alike[name] > 1 else name for key, name in names.items()}


@dataclass(frozen=True)
class Shaper:
    """Makes shapes with the pick lists of these tables. `options` are lists that no marker tells of."""

    tables: EffectTables
    labels: Mapping[str, Message]
    lists: Mapping[str, RefersTo]
    options: Mapping[str, Options]

    def of_table(self, table: str) -> Shape:
        model = get_args(type(self.tables).model_fields[table].annotation)[1]
        return Shape(table, "group", required=True, parts=self._parts(model, table))

    def _parts(self, model: type[BaseModel], outer: str) -> tuple[Shape, ...]:
        if model is When:
            return tuple(
                Shape(key, "many", CIRCUMSTANCES[key], default=[], options=options_from(rows))
                for key, rows in self.tables.vocabulary().circumstances.items()
                if rows
            )
        changes = self.tables.vocabulary().changes if issubclass(model, Effect) else {}
        parts = []
        for key, info in model.model_fields.items():
            if key not in NOT_THE_GROUPS:
                label = dict[str, Message](changes.items()).get(key) or self._label(outer, key)
                shape = self._shape(key, info.annotation, info) if label else Shape(key, "carried")
                default = None if info.is_required() else plain(info.get_default(call_default_factory=True))
                required = info.is_required() or key == "name"
                if key == "lasts" and "gives" in model.model_fields:
                    shape = replace(shape, depends={"gives": frozenset(self.tables.conditions)})
                parts.append(replace(shape, label=label, required=required, default=default))
        return tuple(map(self._of_effect, parts)) if changes else tuple(parts)

    def _label(self, outer: str, key: object) -> Message | None:
        return self.labels.get(f"{outer}.{key}") or self.labels.get(str(key))

    def _of_effect(self, part: Shape) -> Shape:
        """Offer only what an effect's subject can take."""
        words = self.tables.vocabulary()
        if part.key == "on":
            return replace(part, kind="one", options=options_from(words.subjects))
        if part.depends:
            return part
        takers = frozenset(
            key
            for key, subject in words.subjects.items()
            if (part.key in subject.changes if part.key in words.changes else True)
            and (subject.opposed or part.key != "against")
        )
        return replace(part, depends={"on": takers})

    def _shape(self, key: str, annotation: Any, info: FieldInfo) -> Shape:
        members = members_of(annotation)
        kind, inner = members[0], get_args(members[0])
        if get_origin(kind) is dict:
            return self._of_dict(key, inner, info)
        if get_origin(kind) is tuple:
            return self._of_tuple(key, inner, info)
        if kind is Message:
            return Shape(key, "prose" if any(isinstance(each, Longest) for each in info.metadata) else "text")
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            return Shape(key, "group", parts=self._parts(kind, key))
        if (options := self._options(key, members, reference_of(info) or self.lists.get(key))) is not None:
            return Shape(key, "one", options=options)
        if members == [bool]:
            return Shape(key, "flag")
        numbers = [each in (int, float) for each in members]
        return Shape(key, "number" if all(numbers) else "text", numeric=any(numbers))

    def _of_tuple(self, key: str, inner: tuple[Any, ...], info: FieldInfo) -> Shape:
        entry = self._shape(key, inner[0], info)
        if inner[-1] is not ...:
            parts = (
                replace(entry, key=str(place), label=self._label(key, place), required=True)
                for place in range(1, len(inner) + 1)
            )
            return Shape(key, "pair", parts=tuple(parts))
        if entry.kind == "one":
            return replace(entry, kind="many")
        return Shape(key, "list", parts=(replace(entry, label=self._label(key, "add"), required=True),))

    def _of_dict(self, key: str, inner: tuple[Any, ...], info: FieldInfo) -> Shape:
        entry = self._shape(key, inner[1], info)
        keys = self._options(key, members_of(inner[0]), reference_of(info, keys=True))
        if keys is None:
            return replace(entry, kind="named") if entry.kind == "one" else Shape(key, "carried")
        parts = (
            replace(entry, key=each, label=verbatim(name), required=info.is_required())
            for each, name in keys.items()
        )
        return Shape(key, "group", parts=tuple(parts))

    def _options(self, key: str, members: list[Any], reference: RefersTo | None) -> Options | None:
        allowed = choices_in(members)
        if key in self.options:
            return self.options[key]
        if not reference and not allowed:
            return None
        rows = options_from(reference.rows(self.tables)) if reference else {}
        return {
            each: say(label) if (label := self.labels.get(f"{key}.{each}")) else rows.get(each, str(each))
            for each in allowed or rows
            if each in rows or not reference
        }
