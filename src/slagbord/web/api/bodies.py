"""JSON in and out. Texts go out in words, in the reader's language."""

from collections import OrderedDict
from collections.abc import Iterable
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from fastapi.responses import Response
from pydantic import Field, JsonValue
from pydantic_core import from_json, to_json

from slagbord.campaign.seats.views import SeenEntry, SeenQuestion, TableView
from slagbord.core.model import Model
from slagbord.errors import InputError
from slagbord.messages import msg
from slagbord.text.language import language, say

_IN_WORDS = {"render": say}
_MOST_KEPT = 1_024
_KEPT_PARTS = {"characters", "board", "sheet", "log"}


class Refusal(Model):
    error: str
    field: str | None


class Outcome(Model):
    """The reply to a command: an entry if the action is done, a question if it waits, and neither if this
    seat sees nothing of it.
    """

    entry: SeenEntry | None = None
    question: SeenQuestion | None = None
    data: dict[str, JsonValue] | None = None
    """The keys that the command line's `--json` gives. Only the game master gets them."""


class Answer(Model):
    """The answer to a question. With nothing set, the default is chosen or the dice are rolled."""

    choice: str | None = None
    dice: str = ""
    settings: dict[str, JsonValue] = {}


class Invitation(Model):
    command: str
    actors: Annotated[tuple[str, ...], Field(min_length=1, max_length=100)]
    settings: dict[str, Any] = {}


async def _object_sent(request: Request) -> dict[str, Any]:
    try:
        sent = from_json(await request.body() or b"{}", allow_inf_nan=False)
    except ValueError as error:
        raise InputError(msg("The body is not JSON: {cause}. Send one object.", cause=str(error))) from None
    if not isinstance(sent, dict):
        raise InputError(msg("The body is not a JSON object. Send keys and values in braces."))
    return sent


Sent = Annotated[dict[str, Any], Depends(_object_sent)]
RequestId = Annotated[
    str | None,
    Query(alias="request", min_length=1, max_length=100, description="Sent again, it does nothing more."),
]


def respond(content: object) -> Response:
    return as_json(to_json(content, context=_IN_WORDS))


def as_json(body: bytes) -> Response:
    return Response(body, media_type="application/json")


# Holding each part keeps its id from being used again.
_worded: OrderedDict[tuple[int, str], tuple[object, bytes]] = OrderedDict()


def view_json(view: TableView, sheet: Model | None) -> bytes:
    """Encode a view. What the seats share, and what an earlier view had, is put into words only once."""
    own = view.model_dump_json(exclude=_KEPT_PARTS, context=_IN_WORDS).encode()
    kept = _once(view.characters), _once(view.board), _once(sheet), _once(view.log)
    return b'%b,"characters":%b,"board":%b,"sheet":%b,"log":%b}' % (own[:-1], *kept)


def list_json(parts: Iterable[object]) -> bytes:
    return b"[%b]" % b",".join(map(_once, parts))


def _once(part: object) -> bytes:
    key = id(part), language.get()
    if (kept := _worded.pop(key, None)) is None:
        kept = part, list_json(part) if isinstance(part, tuple) else to_json(part, context=_IN_WORDS)
    _worded[key] = kept
    if len(_worded) > _MOST_KEPT:
        _worded.popitem(last=False)
    return kept[1]
