"""Where a server listens, and the address by which others on the home network can reach it."""

import platform
import re
import socket
from contextlib import ExitStack
from ipaddress import IPv4Address, IPv4Network, ip_address

import ifaddr

from cribbage.errors import CribbageError

USUAL_PORT = 4121
EVERYWHERE, LOOPBACK = "0.0.0.0", "127.0.0.1"
BACKLOG = 1024
_NOT_HOME = re.compile(
    r"^(docker|podman|cni|lx[cd]|incus|br-|bridge\d|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|feth|ppp)"
    r"|virtual|vpn|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx|hamachi|anyconnect"
)
"""Bridges and tunnels, by their names on Linux and macOS or their drivers on Windows."""
_HOME_NETWORKS = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
"""The likeliest first. Containers and WSL favour the last."""
_TUNNEL_NETWORKS = [IPv4Network(net) for net in ("198.18.0.0/15", "100.64.0.0/10")]


def listen(address: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        listener = socket.create_server((address, port), family=family, backlog=BACKLOG)
        # Each connection inherits it. asyncio would not set it on this kind of socket.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except (OSError, ValueError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or "That is no address").partition(" (")[0]
        raise CribbageError(
            f"Nothing can listen on port {port} of {address}: {cause}.",
            "Choose another with --port or --listen.",
        ) from None


def listen_at(addresses: list[str], port: int) -> list[socket.socket]:
    """On one port: any that is free, for 0."""
    with ExitStack() as stack:
        listeners = []
        for address in dict.fromkeys(addresses):
            listeners.append(stack.enter_context(listen(address, port)))
            port = listeners[0].getsockname()[1]
        stack.pop_all()
    return listeners


def home_address() -> str:
    """Found by listing this machine's adapters, so nobody is contacted."""
    doubts = {
        address: _doubts(address, adapter.nice_name, ip.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not ((address := IPv4Address(ip.ip)).is_loopback or address.is_link_local)
    }
    return str(min(doubts, key=doubts.__getitem__, default=LOOPBACK))


def _doubts(address: IPv4Address, *names: str) -> tuple[bool, int]:
    """Against an address being the one that a phone can reach, the gravest first."""
    is_virtual = any(_NOT_HOME.search(name.lower()) for name in names)
    is_tunnel = any(address in network for network in _TUNNEL_NETWORKS)
    ranks = (rank for rank, network in enumerate(_HOME_NETWORKS) if address in network)
    return is_virtual or is_tunnel, next(ranks, len(_HOME_NETWORKS))


def is_wsl() -> bool:
    """Linux inside Windows, which as a rule hides it from the home network."""
    return platform.system() == "Linux" and "microsoft" in platform.release().lower()


def url_of(listener: socket.socket, for_others: bool) -> str:
    address, port = listener.getsockname()[:2]
    if ip_address(address).is_unspecified:
        own = LOOPBACK if address == EVERYWHERE else "::1"
        address = home_address() if for_others and address == EVERYWHERE else own
    return f"http://{f'[{address}]' if ':' in address else address}:{port}/"
