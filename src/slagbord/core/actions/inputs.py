"""One model per action describes its inputs once, for the command line, the routes and the forms."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import NoneType, UnionType
from typing import Any, ClassVar, Literal, Self, Union, get_args, get_origin

from pydantic import ValidationError, ValidationInfo, field_validator
from pydantic.fields import FieldInfo

from slagbord.core.model import Model, input_error, plain_number
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import Row, find
from slagbord.messages import Message

Kind = Literal["flag", "whole", "number", "text"]
_KINDS: dict[object, Kind] = {bool: "flag", int: "whole", float: "number"}


@dataclass(frozen=True, eq=False)
class Ask:
    """How to ask for a field: `x: Annotated[int, Ask(msg("…")), Field(ge=0, le=9)] = 0`."""

    label: Message
    table: str | None = None
    """The dotted path of the rule table that holds the choices."""
    options: Mapping[str, Message] | None = None
    """Choices that belong to the procedure, not to a table."""
    character: bool = False
    """The value names a character of the campaign."""
    picture: bool = False
    """The value is the id of a stored picture. The command line alone takes a file, and stores it."""
    rare: bool = False
    """Folded away on a form."""
    offered: bool = True
    """False for a field that is accepted only so that its refusal can be explained."""


@dataclass(frozen=True)
class Prompt:
    """A field, with its choices taken from the rules in use. `many` fields hold a tuple."""

    name: str
    ask: Ask
    kind: Kind
    many: bool
    required: bool
    default: object
    lowest: float | None
    highest: float | None
    choices: Mapping[str, Row] | None


class Inputs(Model):
    id: ClassVar[str]
    title: ClassVar[Message]
    aliases: ClassVar[tuple[str, ...]] = ()

    def __init__(self, /, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as failure:
            labels = {name: _declared_ask(field).label for name, field in type(self).model_fields.items()}
            raise input_error(failure, type(self), labels) from None

    @field_validator("*", mode="before")
    @classmethod
    def _numbers_as_typed(cls, value: object, info: ValidationInfo) -> object:
        return plain_number(value) if info.field_name in _number_fields(cls) else value

    @classmethod
    def heading(cls, rules: Rules[Any]) -> Row:
        """The action's id, title and other names."""
        return Row(id=cls.id, label=cls.title, aliases=cls.aliases)

    @classmethod
    def ask_for(cls, name: str, rules: Rules[Any]) -> Ask:
        """Override this where the tables decide a field's label or choices."""
        return _declared_ask(cls.model_fields[name])

    @classmethod
    def prompts(cls, rules: Rules[Any]) -> list[Prompt]:
        return [
            _prompt(name, field, cls.ask_for(name, rules), rules) for name, field in cls.model_fields.items()
        ]

    def checked(self, rules: Rules[Any]) -> Self:
        """A copy in which every choice, however it was spelt, is the id of its row."""
        ids: dict[str, object] = {}
        for name in self.model_fields_set:
            value = vars(self)[name]
            if not isinstance(value, str | tuple):
                continue
            ask = self.ask_for(name, rules)
            if (choices := _choices(ask, rules)) is None:
                continue
            if isinstance(value, str):
                ids[name] = find(choices, value, ask.label, name).id
            else:
                ids[name] = tuple(find(choices, each, ask.label, name).id for each in value)
        return self.model_copy(update=ids)

    def given(self) -> dict[str, Any]:
        """The values that were set on purpose, as JSON."""
        return self.model_dump(mode="json", exclude_unset=True)


def _declared_ask(field: FieldInfo) -> Ask:
    return next(marker for marker in field.metadata if isinstance(marker, Ask))


@lru_cache(maxsize=1024)
def _number_fields(kind: type[Inputs]) -> frozenset[str]:
    fields = kind.model_fields.items()
    return frozenset(name for name, field in fields if _shape(field.annotation)[0] in ("whole", "number"))


def _shape(annotation: Any) -> tuple[Kind, bool]:
    if get_origin(annotation) in (Union, UnionType):
        return _shape(next(member for member in get_args(annotation) if member is not NoneType))
    if get_origin(annotation) is tuple:
        return _shape(get_args(annotation)[0])[0], True
    return _KINDS.get(annotation, "text"), False


def _choices(ask: Ask, rules: Rules[Any]) -> Mapping[str, Row] | None:
    if ask.options is not None:
        return {key: Row(id=key, label=label) for key, label in ask.options.items()}
    if ask.table is None:
        return None
    found: Any = rules.tables
    for step in ask.table.split("."):
        found = found[step] if isinstance(found, dict) else getattr(found, step)
    rows: Mapping[str, Row] = found
    return rows


def _prompt(name: str, field: FieldInfo, ask: Ask, rules: Rules[Any]) -> Prompt:
    kind, many = _shape(field.annotation)
    lowest, highest = (
        next((getattr(marker, bound) for marker in field.metadata if hasattr(marker, bound)), None)
        for bound in ("ge", "le")
    )
    required = field.is_required()
    default = None if required else field.get_default(call_default_factory=True)
    return Prompt(name, ask, kind, many, required, default, lowest, highest, _choices(ask, rules))
