"""The HTTP server."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any

import uvicorn
from fastapi import FastAPI
from fastapi.concurrency import run_in_threadpool

from slagbord.web.network import LOOPBACK, Listeners, listen

__all__ = ["link_to", "listen", "serving"]

_IDLE_SECONDS = 60


def link_to(listener: socket.socket) -> str:
    """Return the server's address on this computer, without anyone's token."""
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}/"


def serving(app: FastAPI, when_up: Callable[[], None] = lambda: None) -> uvicorn.Server:
    """Make a server for the app. Start it with `run([listen(port)])`."""
    return _Server(app, when_up)


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI, when_up: Callable[[], None]) -> None:
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=_IDLE_SECONDS,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._state, self._when_up = app.state, when_up

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Windows' default loop stops listening for good when a phone drops out while it connects.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        server_state = self._state.server_state
        if sockets:
            server_state.port = sockets[0].getsockname()[1]
        server_state.listeners = Listeners(self._protocol, self._hang_up_on_guests, server_state.port)
        await super().startup(sockets)
        await run_in_threadpool(server_state.resume_inviting)
        await run_in_threadpool(self._when_up)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._state.broadcaster.end_all()
        await self._state.server_state.listeners.shut()
        await super().shutdown(sockets)

    def _protocol(self) -> asyncio.Protocol:
        kind: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        return kind(config=self.config, server_state=self.server_state, app_state=self.lifespan.state)

    def _hang_up_on_guests(self) -> None:
        connections: list[Any] = list(self.server_state.connections)
        for transport in (connection.transport for connection in connections):
            if transport.get_extra_info("sockname")[0] != LOOPBACK:
                transport.close()
