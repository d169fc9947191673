"""The base of every validated input, table and document, with errors in plain words."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar, cast

from pydantic import BaseModel, ConfigDict, GetPydanticSchema, ValidationError, WithJsonSchema
from pydantic_core import ErrorDetails, core_schema

from slagbord.errors import InputError, LimitError, quoted, unknown
from slagbord.messages import Argument, Message, msg


def _dumped(text: Message, info: core_schema.SerializationInfo) -> object:
    """Dump a message as stored, or in words if the context has a function to `render` it."""
    return info.context["render"](text) if info.context else text.dump()


Text = Annotated[
    Message,
    # pydantic must not look inside Message: the type of its arguments is recursive.
    GetPydanticSchema(
        lambda *_: core_schema.no_info_plain_validator_function(
            Message.load,
            serialization=core_schema.plain_serializer_function_ser_schema(_dumped, info_arg=True),
        )
    ),
    WithJsonSchema({"type": "string"}),
]

_AS_TYPED = str.maketrans({"−": "-", "–": "-", "—": "-", "‐": "-", "‑": "-", "‒": "-", ",": "."})
_PAST_LIMIT = {"less_than_equal", "string_too_long", "too_long"}


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)


M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")


def plain_number(typed: object) -> object:
    """Accept a number as people type it: `+2`, `−1`, `0,5`."""
    return typed.strip().translate(_AS_TYPED) if isinstance(typed, str) else typed


def plain_newlines(typed: T) -> T:
    """End a text's lines with LF, however a browser, Windows or an old Mac ended them."""
    return cast(T, typed.replace("\r\n", "\n").replace("\r", "\n")) if isinstance(typed, str) else typed


def validated(model: type[M], raw: object) -> M:
    try:
        return model.model_validate(raw)
    except ValidationError as failure:
        raise input_error(failure, model) from None


def input_error(
    failure: ValidationError, model: type[BaseModel], labels: Mapping[str, Message] | None = None
) -> InputError:
    """Describe the first fault in `failure`.

    A misspelt key comes first: it usually explains a missing one.
    """
    return _described(
        min(failure.errors(), key=lambda each: each["type"] != "extra_forbidden"), model, labels
    )


def input_errors(failure: ValidationError, model: type[BaseModel]) -> list[InputError]:
    """Describe every fault in `failure`, but not that a list is too short for lack of its faulty entries."""
    faults = failure.errors()
    for each in faults:
        if isinstance(each["input"], dict):
            each["input"] = ", ".join(map(str, each["input"]))
    outer = {each["loc"][:count] for each in faults for count in range(len(each["loc"]))}
    return [_described(each, model, None) for each in faults if each["loc"] not in outer]


def _described(
    fault: ErrorDetails, model: type[BaseModel], labels: Mapping[str, Message] | None
) -> InputError:
    field = _path(fault["loc"])
    top = str(fault["loc"][0]) if fault["loc"] else ""
    if fault["type"] == "extra_forbidden":
        return unknown(msg("Key"), field, _keys_beside(model, fault["loc"]), field)
    what: Argument = (labels or {}).get(top, field or msg("Input"))
    if fault["type"] == "missing":
        return InputError(msg("{what}: this is needed. Fill it in.", what=what), field)
    kind = LimitError if fault["type"] in _PAST_LIMIT else InputError
    return kind(will_not_do(what, fault["input"], fix_for(fault)), field)


def will_not_do(what: Argument, given: object, fix: Message) -> Message:
    """Word the refusal of a value that was given for something."""
    return msg("{what}: “{given}” will not do. {fix}", what=what, given=quoted(given), fix=fix)


def _path(location: tuple[int | str, ...]) -> str:
    """Write a location as people do in an edit or a column heading, where lists count from 1."""
    return ".".join(str(part + 1) if isinstance(part, int) else part for part in location)


def _keys_beside(model: type[BaseModel], location: tuple[int | str, ...]) -> list[str]:
    """List the keys that could have stood at `location`, each with its whole path."""
    schema = model.model_json_schema()
    node: dict[str, Any] = schema
    for part in location[:-1]:
        node = _object_in(node, schema)
        inner = node.get("properties", {}).get(part) or node.get("additionalProperties") or node.get("items")
        node = inner if isinstance(inner, dict) else {}
    return [_path((*location[:-1], key)) for key in _object_in(node, schema).get("properties", ())]


def _object_in(node: dict[str, Any], schema: dict[str, Any]) -> dict[str, Any]:
    node = node.get("anyOf", [node])[0]
    found: dict[str, Any] = schema["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node
    return found


def fix_for(fault: ErrorDetails) -> Message:
    bounds = fault.get("ctx", {})
    kind = fault["type"]
    if kind == "value_error" and isinstance(own := next(iter(bounds["error"].args), None), Message):
        return own
    if kind.startswith("int_"):
        return msg("Give a whole number.")
    if kind.startswith(("float_", "finite_")):
        return msg("Give a number.")
    if kind.startswith("bool_"):
        return msg("Give true or false.")
    if kind.startswith(("list_", "tuple_")):
        return msg("Give a list.")
    if kind.startswith(("dict_", "model_")):
        return msg("Give a table of keys and values.")
    fixes = {
        "greater_than": msg("It must be more than {limit}.", limit=bounds.get("gt", "")),
        "greater_than_equal": msg("The least allowed is {limit}.", limit=bounds.get("ge", "")),
        "less_than_equal": msg("The limit is {limit}.", limit=bounds.get("le", "")),
        "string_too_long": msg("The limit is {limit} characters.", limit=bounds.get("max_length", "")),
        "too_long": msg("The limit is {limit} entries.", limit=bounds.get("max_length", "")),
        "too_short": msg("It needs at least {limit} entries.", limit=bounds.get("min_length", "")),
        "string_too_short": msg("It cannot be empty."),
        "missing": msg("Fill it in."),
        "less_than": msg("It must be less than {limit}.", limit=bounds.get("lt", "")),
        "string_type": msg("Give a text."),
        "string_unicode": msg("Give a text."),
        "literal_error": msg(
            "Choose from: {choices}.", choices=bounds.get("expected", "").replace("' or '", "', '")
        ),
    }
    return fixes.get(kind, msg("Check the value ({detail}).", detail=fault["msg"]))
