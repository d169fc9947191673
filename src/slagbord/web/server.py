"""The socket and the HTTP server."""

import errno
import socket

import uvicorn
from starlette.types import ASGIApp

from slagbord.errors import InputError
from slagbord.messages import msg

_LOOPBACK = "127.0.0.1"


def listen(port: int) -> socket.socket:
    """Listen before the link is shown, so that the link works from the moment that it is."""
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as failure:
        if failure.errno == errno.EADDRINUSE:
            cause = msg(
                "Port {port} is in use, perhaps by another slagbord. Stop that one, or give another --port.",
                port=port,
            )
        else:
            cause = msg("This computer does not allow port {port}. Give another --port.", port=port)
        raise InputError(cause, "port") from None


def link_to(listener: socket.socket) -> str:
    return f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"


def serving(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app, log_level="warning", proxy_headers=False, server_header=False, timeout_graceful_shutdown=2
    )
    return uvicorn.Server(config)
