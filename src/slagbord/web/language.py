"""Each browser's language: the one picked in the masthead, or else the one that it asks for."""

import re

from starlette.requests import HTTPConnection

from slagbord.text.language import closest_language, language

COOKIE = "slagbord-language"

_WISH = re.compile(r"\s*([\w-]+)\s*(?:;\s*q=([01](?:\.\d*)?)\s*)?", re.ASCII)


def language_of(request: HTTPConnection) -> str:
    """With no wish that can be met, it is the language that the server was started in."""
    wishes = filter(None, map(_WISH.fullmatch, request.headers.get("accept-language", "").split(",")))
    computed = sorted(((wish[1], float(wish[2] or 1)) for wish in wishes), key=lambda wish: -wish[1])
    tags = [request.cookies.get(COOKIE, ""), *(tag for tag, weight in computed if weight)]
    return next(filter(None, map(closest_language, tags)), language.get())
