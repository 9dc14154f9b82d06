"""Opens a server's listening sockets, and finds the address that the home network can reach."""

import platform
import re
import socket
from contextlib import ExitStack, suppress
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import NamedTuple

import ifaddr

from cribbage.errors import CribbageError

USUAL_PORT = 4121
LOOPBACK = "127.0.0.1"
_EVERY_IPV4_ADDRESS = "0.0.0.0"
BACKLOG = 1024
"""How many new connections may wait to be accepted."""
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|podman|cni|lx[cd]|incus|br-|bridge\d|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|feth|ppp)"
    r"|virtual|vpn|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx|hamachi|anyconnect"
)
"""This matches bridges and tunnels, by their names on Linux and macOS or drivers on Windows."""
_HOME_NETWORKS = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
"""The private ranges, the likeliest for a home first. Containers and WSL favour the last."""
_TUNNEL_NETWORKS = [IPv4Network(net) for net in ("198.18.0.0/15", "100.64.0.0/10")]


class _Candidate(NamedTuple):
    """One of this machine's addresses, with the signs of whether a friend's phone can reach it."""

    address: IPv4Address
    is_virtual: bool
    """Whether it seems to belong to a container, a virtual machine or a VPN."""
    network_rank: int
    """Its place in `_HOME_NETWORKS`, or one past the end if it is in none of them."""


def listen(address: str, port: int) -> socket.socket:
    """Return a socket that is listening on that address and port, or raise with the cause."""
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        listener = socket.create_server((address, port), family=family, backlog=BACKLOG)
        # Small messages must go at once. Each connection inherits this option from the listener,
        # and asyncio would not set it on this kind of socket.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except (OSError, ValueError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or "That is no address")
        cause = cause.partition(" (")[0]  # Python adds the address, in brackets.
        raise CribbageError(
            f"Nothing can listen on port {port} of {address}: {cause}.",
            "Choose another with --port or --listen.",
        ) from None


def listen_on_all(addresses: list[str], port: int) -> list[socket.socket]:
    """Return a listening socket for each address, all on one port. Port 0 means any free one."""
    listeners = []
    with ExitStack() as close_on_failure:
        for address in dict.fromkeys(addresses):  # An address may have been given twice.
            listener = close_on_failure.enter_context(listen(address, port))
            listeners.append(listener)
            port = port_of(listener)  # If it was 0, the rest must take the one just chosen.
        close_on_failure.pop_all()  # Nothing has failed, so the sockets stay open.
    return listeners


def port_of(listener: socket.socket) -> int:
    return int(listener.getsockname()[1])


def url_of(listener: socket.socket, for_others: bool) -> str:
    """Return the URL at which this machine or, with `for_others`, a friend reaches a listener."""
    address = listener.getsockname()[0]
    # A listener on every address has none of its own, so one must be chosen.
    if address == _EVERY_IPV4_ADDRESS:
        address = home_address() if for_others else LOOPBACK
    elif ip_address(address).is_unspecified:
        address = "::1"  # The listener is on every IPv6 address, and this is IPv6's loopback.
    host = f"[{address}]" if ":" in address else address
    return f"http://{host}:{port_of(listener)}/"


def can_listen_on(address: str) -> bool:
    """Return whether this machine can use one of its IPv4 addresses just now, on any port."""
    with suppress(OSError), socket.socket() as trial:
        trial.bind((address, 0))
        return True
    return False


def home_address() -> str:
    """Return the likeliest of `home_addresses`, or the loopback address if there is none."""
    return next(iter(home_addresses()), LOOPBACK)


def home_addresses() -> list[str]:
    """Return the addresses that this machine may have on the home network, the likeliest first.

    They are found by listing the network adapters, so nobody is contacted.
    """
    down_adapter_names = _adapters_that_are_down()
    candidates = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            is_ipv4 = isinstance(ip.ip, str)  # An IPv6 address comes as a tuple.
            # On Windows it is the address, and not the adapter, that has a name such as "Wi-Fi".
            if not is_ipv4 or ip.nice_name in down_adapter_names:
                continue
            address = IPv4Address(ip.ip)
            if not (address.is_loopback or address.is_link_local):
                candidates.append(_candidate(address, names=[adapter.nice_name, ip.nice_name]))
    candidates.sort(key=lambda candidate: (candidate.is_virtual, candidate.network_rank))
    return [str(candidate.address) for candidate in candidates]


def _adapters_that_are_down() -> set[str]:
    """Return the names of the adapters that are off or unplugged, which may keep an address."""
    import psutil  # Only a host needs it, and a guest should not wait for it to load.

    with suppress(OSError):  # Android does not let a program ask.
        return {name for name, state in psutil.net_if_stats().items() if not state.isup}
    return set()


def _candidate(address: IPv4Address, names: list[str]) -> _Candidate:
    """Judge an address by its range, and by the names of its adapter."""
    has_virtual_name = any(_VIRTUAL_ADAPTER.search(name.lower()) for name in names)
    is_in_tunnel_range = any(address in network for network in _TUNNEL_NETWORKS)
    ranks = [rank for rank, network in enumerate(_HOME_NETWORKS) if address in network]
    return _Candidate(
        address,
        is_virtual=has_virtual_name or is_in_tunnel_range,
        network_rank=ranks[0] if ranks else len(_HOME_NETWORKS),
    )


def is_wsl() -> bool:
    """Return whether this is Linux inside Windows, which as a rule hides it from the network."""
    return platform.system() == "Linux" and "microsoft" in platform.release().lower()
