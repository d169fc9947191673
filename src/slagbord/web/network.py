"""Where the server listens: on loopback always, and on the local network while players are invited."""

import asyncio
import errno
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr

from slagbord.errors import InputError, RuleError
from slagbord.messages import msg

LOOPBACK = "127.0.0.1"
_SECONDS_TO_CLOSE = 2
# An adapter's name on Linux and macOS, or words in its description on Windows.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|feth|ipsec|lx[cd]|podman|ppp|tap|u?tun|veth|virbr|vmnet|vnic|wg|zt)"
    r"|virtual|vbox|vmware|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx"
    r"|anyconnect|juniper|loopback|bluetooth",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wlan|wireless|802\.11", re.IGNORECASE)
_LONGEST_SHARED_PREFIX = 30  # A longer one leaves no room for phones: it is a tunnel.


def networks() -> dict[str, str]:
    """Map this computer's addresses to their adapters' names, the likeliest to reach the phones first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if each.is_IPv4 and not ((address := IPv4Address(each.ip)).is_loopback or address.is_link_local):
                names = (each.nice_name, adapter.nice_name)
                ranked.append((_rank(address, each.network_prefix, names), address, each.nice_name))
    return {str(address): name for _, address, name in sorted(ranked)}


def local_addresses() -> list[str]:
    """List this computer's addresses on its networks, the likeliest to reach the phones first."""
    return list(networks())


def _rank(address: IPv4Address, prefix: int, names: tuple[str, ...]) -> tuple[int, ...]:
    """Order networks: real before virtual, Wi-Fi before cable, and then by what homes usually have."""
    return (
        any(map(_VIRTUAL.search, names)) or prefix > _LONGEST_SHARED_PREFIX,
        not any(map(_WIRELESS.search, names)),
        address.packed[3] == 1,  # A network that this computer runs itself, as for virtual machines.
        {192: 0, 10: 1}.get(address.packed[0], 2),
    )


def listen(port: int, address: str = LOOPBACK) -> socket.socket:
    """Open a listening socket. Do so before a link is shown, so that the link works at once."""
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
        """Listen on these addresses, and return those that worked. It fails only if none did."""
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
