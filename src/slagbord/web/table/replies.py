"""What the script of a page is told after a gesture. A refusal is a reply too, to show beside its field."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, ParamSpec

from fastapi import Depends, Header
from fastapi.responses import JSONResponse, Response

from slagbord.errors import AccessError, SlagbordError
from slagbord.messages import Message
from slagbord.text.language import printable, say

P = ParamSpec("P")


async def _request_id(idempotency_key: Annotated[str | None, Header(max_length=100)] = None) -> str | None:
    return idempotency_key


RequestId = Annotated[str | None, Depends(_request_id)]


def done(text: Message | None = None) -> Response:
    return JSONResponse({"done": text and say(text)})


def go(path: str) -> Response:
    return JSONResponse({"go": path})


def refused(error: SlagbordError, **more: object) -> Response:
    field = error.field and printable(error.field)
    return JSONResponse({"problem": say(error.message), "field": field, **more})


def refusing(route: Callable[P, Response]) -> Callable[P, Response]:
    """What a seat may not do at all stays an HTTP error."""

    @wraps(route)
    def replying(*args: P.args, **kwargs: P.kwargs) -> Response:
        try:
            return route(*args, **kwargs)
        except AccessError:
            raise
        except SlagbordError as error:
            return refused(error)

    return replying
