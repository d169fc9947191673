"""Server-sent events that say only that a seat's view has changed, and only to the seats whose view has."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from fastapi import APIRouter, Request
from fastapi.responses import Response, StreamingResponse

from slagbord.campaign.seats.snapshot import Snapshot, snapshot_at_hand, snapshot_of
from slagbord.campaign.seats.views import TableView, sheet_for, view_in, view_made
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
    event: bytes = _ALIVE
    """What it sends when it is next stirred."""

    def tell_of_change(self) -> None:
        self.event = _CHANGED
        self.stirred.set()

    async def next_event(self) -> bytes:
        await self.stirred.wait()
        self.stirred.clear()
        event, self.event = self.event, _ALIVE
        return event

    async def ping(self) -> None:
        while True:
            await asyncio.sleep(_PING_SECONDS)
            self.stirred.set()


class _Shown(NamedTuple):
    """What a player's screens are drawn from."""

    snapshot: Snapshot
    view: TableView

    def differs_from(self, earlier: "_Shown") -> bool:
        """Compare the log first, and make the sheets only if all else is alike."""
        now, before = self.view, earlier.view
        if now is before:
            return False
        return now.log != before.log or now != before or sheet_for(*self) != sheet_for(*earlier)


class Broadcaster:
    """One watcher for all streams. It looks after each request that may have written, and by the clock for
    the writes of other programs."""

    def __init__(self, server_state: ServerState) -> None:
        self._server_state = server_state
        self._streams: list[_Stream] = []
        self._poked = asyncio.Event()
        self._watcher: asyncio.Task[None] | None = None
        server_state.after_write = self._prepare

    def poke(self) -> None:
        self._poked.set()

    def end_all(self) -> None:
        for stream in self._streams:
            _end(stream)

    async def events(self, token: str) -> AsyncIterator[bytes]:
        stream = _Stream(token, (await asyncio.to_thread(self._views, {token})).get(token))
        # A phone that slept leaves a dead stream behind, so it is the oldest that gives way.
        for old in [each for each in self._streams if each.token == token][: 1 - MAX_STREAMS_PER_SEAT]:
            _end(old)
        self._streams.append(stream)
        if self._watcher is None or self._watcher.done():
            self._poked = asyncio.Event()
            self._watcher = asyncio.create_task(self._watch())
        pinging = asyncio.create_task(stream.ping())
        try:
            yield b"retry: 1000\n" + _CHANGED
            while stream.view is not _GONE:
                yield await stream.next_event()
        finally:
            pinging.cancel()
            self._streams.remove(stream)

    async def _watch(self) -> None:
        while self._streams:
            poll = asyncio.get_running_loop().call_later(_POLL_SECONDS, self.poke)
            await self._poked.wait()
            poll.cancel()
            self._poked.clear()
            streams = list(self._streams)
            tokens = {stream.token for stream in streams}
            views = self._views_at_hand(tokens) or await asyncio.to_thread(self._views, tokens)
            for stream in streams:
                if stream.view is not _GONE and stream.token in views:
                    earlier, stream.view = stream.view, views[stream.token]
                    if _differs(stream.view, earlier):
                        stream.tell_of_change()

    def _prepare(self) -> None:
        """Make the views in the thread that wrote, which saves the watcher a thread of its own."""
        if tokens := {stream.token for stream in list(self._streams)}:
            with suppress(Exception):  # The write is saved. The watcher will meet the same fault.
                self._views(tokens)

    def _views(self, tokens: set[str]) -> dict[str, object]:
        """Give what each token is shown. It is empty if the file cannot be read just now."""
        if (campaign := self._server_state.campaign) is None:
            return self._for_every(tokens, None, {})
        try:
            with campaign.database.transaction(write=False):
                snapshot = snapshot_of(campaign)
                seats = _seats(snapshot, tokens).items()
                views = {token: view_in(campaign, snapshot, player) for token, player in seats}
        except SlagbordError:
            return {}
        return self._for_every(tokens, snapshot, views)

    def _views_at_hand(self, tokens: set[str]) -> dict[str, object]:
        """Like `_views`, but also empty if that would take reading or waiting."""
        campaign = self._server_state.campaign
        if campaign is None or (snapshot := snapshot_at_hand(campaign)) is None:
            return {}
        seats = _seats(snapshot, tokens)
        views = {token: view for token, player in seats.items() if (view := view_made(snapshot, player))}
        return self._for_every(tokens, snapshot, views) if len(views) == len(seats) else {}

    def _for_every(
        self, tokens: set[str], snapshot: Snapshot | None, views: dict[str, TableView]
    ) -> dict[str, object]:
        server_state = self._server_state
        shown: dict[str, object] = dict.fromkeys(tokens, _GONE)
        if snapshot:
            shown |= {token: _Shown(snapshot, view) for token, view in views.items()}
        # The game master's pages also show what is in no view, such as everyone's notes.
        return shown | dict.fromkeys(filter(server_state.is_key, tokens), (snapshot, server_state.addresses))


def _seats(snapshot: Snapshot, tokens: set[str]) -> dict[str, str]:
    """Give the player whose view each token has."""
    seats = {token: snapshot.seats[token] for token in tokens & snapshot.seats.keys()}
    return seats | dict.fromkeys(tokens & snapshot.watchers, ANY_PLAYER)


def _differs(view: object, earlier: object) -> bool:
    if isinstance(view, _Shown) and isinstance(earlier, _Shown):
        return view.differs_from(earlier)
    return view != earlier


def _end(stream: _Stream) -> None:
    stream.view = _GONE
    stream.tell_of_change()


@router.get("/live")
def live(request: Request) -> Response:
    if not is_host(request):
        watched(request)
    return StreamingResponse(
        request.app.state.broadcaster.events(token_of(request)), media_type="text/event-stream"
    )
