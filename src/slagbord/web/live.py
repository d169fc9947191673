"""Server-sent events that say only that a seat's view has changed, and only to the seats whose view has."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field

from fastapi import APIRouter, Request
from fastapi.responses import Response, StreamingResponse

from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.seats.views import table_views
from slagbord.campaign.visibility.sight import ANY_PLAYER
from slagbord.errors import SlagbordError
from slagbord.web.access import is_host, token_of, watched
from slagbord.web.server_state import ServerState

MAX_STREAMS_PER_SEAT = 16
_POLL_SECONDS = 0.25
_PING_SECONDS = 20
_CHANGED = b"event: changed\ndata:\n\n"
# An event, as a page's script is never told of a comment.
_ALIVE = b"event: alive\ndata:\n\n"
_GONE = object()

router = APIRouter(include_in_schema=False)


@dataclass(eq=False)
class _Stream:
    token: str
    view: object
    stirred: asyncio.Event = field(default_factory=asyncio.Event)


class Broadcaster:
    """One watcher for all streams. It looks after each request that may have written, and by the clock for
    the writes of other programs."""

    def __init__(self, server_state: ServerState) -> None:
        self._server_state = server_state
        self._streams: list[_Stream] = []
        self._poked = asyncio.Event()
        self._watcher: asyncio.Task[None] | None = None

    def poke(self) -> None:
        self._poked.set()

    def end_all(self) -> None:
        for stream in self._streams:
            _show(stream, _GONE)

    async def events(self, token: str) -> AsyncIterator[bytes]:
        stream = _Stream(token, (await asyncio.to_thread(self._views, {token})).get(token))
        # A phone that slept leaves a dead stream behind, so it is the oldest that gives way.
        for old in [each for each in self._streams if each.token == token][: 1 - MAX_STREAMS_PER_SEAT]:
            _show(old, _GONE)
        self._streams.append(stream)
        if self._watcher is None or self._watcher.done():
            self._poked = asyncio.Event()
            self._watcher = asyncio.create_task(self._watch())
        try:
            yield b"retry: 1000\n" + _CHANGED
            while stream.view is not _GONE:
                stirred = await _happens(stream.stirred, _PING_SECONDS)
                yield _CHANGED if stirred else _ALIVE
        finally:
            self._streams.remove(stream)

    async def _watch(self) -> None:
        while self._streams:
            await _happens(self._poked, _POLL_SECONDS)
            streams = list(self._streams)
            views = await asyncio.to_thread(self._views, {stream.token for stream in streams})
            for stream in streams:
                _show(stream, views.get(stream.token, stream.view))

    def _views(self, tokens: set[str]) -> dict[str, object]:
        """Empty if the file cannot be read just now. It is then tried again."""
        server_state, snapshot = self._server_state, None
        views: dict[str, object] = dict.fromkeys(tokens, _GONE)
        if campaign := server_state.campaign:
            try:
                with campaign.database.transaction(write=False):
                    snapshot = snapshot_of(campaign)
                    seats = {token: snapshot.seats[token] for token in tokens & snapshot.seats.keys()}
                    seats |= dict.fromkeys(tokens & snapshot.watchers, ANY_PLAYER)
                    tables = table_views(campaign, seats.values())
            except SlagbordError:
                return {}
            views |= {token: tables[player] for token, player in seats.items()}
        # The game master's pages also show what is in no view, such as everyone's notes.
        return views | dict.fromkeys(filter(server_state.is_key, tokens), (snapshot, server_state.addresses))


def _show(stream: _Stream, view: object) -> None:
    if stream.view is not _GONE and stream.view is not view:
        if stream.view != view:
            stream.stirred.set()
        stream.view = view


async def _happens(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    happened = event.is_set()
    event.clear()
    return happened


@router.get("/live")
def live(request: Request) -> Response:
    if not is_host(request):
        watched(request)
    return StreamingResponse(
        request.app.state.broadcaster.events(token_of(request)), media_type="text/event-stream"
    )
