"""Where the server listens: on loopback always, and on the local network while players are invited."""

import asyncio
import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr

from slagbord.errors import InputError, RuleError
from slagbord.messages import msg

LOOPBACK = "127.0.0.1"
_SECONDS_TO_CLOSE = 2


def local_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest for a home network first."""
    listed = {
        IPv4Address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4
    }
    usable = (each for each in listed if not each.is_loopback and not each.is_link_local)
    # 172.16/12 is mostly containers and virtual machines.
    rank = {192: 0, 10: 1}
    return [str(each) for each in sorted(usable, key=lambda each: (rank.get(each.packed[0], 2), each))]


def listen(port: int, address: str = LOOPBACK) -> socket.socket:
    """Listen before a link is shown, so that the link works from the moment that it is."""
    try:
        listener = socket.create_server((address, port))
    except OSError as failure:
        if failure.errno == errno.EADDRINUSE:
            cause = msg(
                "Port {port} is in use, perhaps by another slagbord. Stop that one, or give another --port.",
                port=port,
            )
        else:
            cause = msg("This computer does not allow port {port}. Give another --port.", port=port)
        raise InputError(cause, "port") from None
    # Accepted sockets inherit it. Without it an answer's body waits 40 ms for the headers' acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Listeners:
    """The further sockets of a running server. Call `open` and `close` from outside its event loop."""

    def __init__(
        self, protocol: Callable[[], asyncio.Protocol], hang_up: Callable[[], None], port: int
    ) -> None:
        self._protocol, self._hang_up, self._port = protocol, hang_up, port
        self._loop = asyncio.get_running_loop()
        self._servers: list[asyncio.Server] = []

    def open(self, addresses: list[str]) -> list[str]:
        """The addresses that could be listened on. It fails only if there is none."""
        opened, failure = [], no_network()
        for address in addresses:
            try:
                serving = self._loop.create_server(self._protocol, sock=listen(self._port, address))
            except InputError as error:
                failure = RuleError(error.message)
                continue
            self._servers.append(asyncio.run_coroutine_threadsafe(serving, self._loop).result())
            opened.append(address)
        if not opened:
            raise failure
        return opened

    def close(self) -> None:
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(self.shut(), self._loop).result(_SECONDS_TO_CLOSE)

    async def shut(self) -> None:
        while self._servers:
            self._servers.pop().close()
        self._hang_up()


def no_network() -> RuleError:
    return RuleError(msg("This computer is on no network. Join the players' Wi-Fi and try again."))
