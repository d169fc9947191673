"""Each browser's language: the one picked in the masthead, or else the one that it asks for."""

import re
from functools import lru_cache

from starlette.requests import HTTPConnection

from slagbord.text.language import closest_language, language

COOKIE = "slagbord-language"

_WISH = re.compile(r"\s*([\w-]+)\s*(?:;\s*q=([01](?:\.\d*)?)\s*)?", re.ASCII)


def language_of(request: HTTPConnection) -> str:
    """With no wish that can be met, it is the language that the server was started in."""
    picked = closest_language(request.cookies.get(COOKIE, ""))
    return picked or _wished_for(request.headers.get("accept-language", "")) or language.get()


@lru_cache(maxsize=64)
def _wished_for(header: str) -> str | None:
    wishes = filter(None, map(_WISH.fullmatch, header.split(",")))
    computed = sorted(((wish[1], float(wish[2] or 1)) for wish in wishes), key=lambda wish: -wish[1])
    return next(filter(None, (closest_language(tag) for tag, weight in computed if weight)), None)
