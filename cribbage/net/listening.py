"""Where a server listens, and the address by which others on the home network can reach it."""

import socket
from ipaddress import ip_address

import ifaddr

from cribbage.errors import CribbageError

USUAL_PORT = 4121
EVERYWHERE, LOOPBACK = "0.0.0.0", "127.0.0.1"
_BACKLOG = 1024
_NOT_HOME = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")
"""How the names of virtual adapters begin. Windows calls its own vEthernet or Virtual."""


def listen(address: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return socket.create_server((address, port), family=family, backlog=_BACKLOG)
    except (OSError, ValueError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or "That is no address").partition(" (")[0]
        raise CribbageError(
            f"Nothing can listen on port {port} of {address}: {cause}.",
            "Choose another with --port or --listen.",
        ) from None


def home_address() -> str:
    """Found by listing this machine's adapters, so nobody is contacted."""
    found = [
        (adapter.nice_name.lower(), ip_address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = sorted(
        (name.startswith(_NOT_HOME) or "virtual" in name, not ip.is_private, -int(ip), str(ip))
        for name, ip in found
        if not (ip.is_loopback or ip.is_link_local)
    )
    return ranked[0][-1] if ranked else LOOPBACK


def url_of(listener: socket.socket, for_others: bool) -> str:
    address, port = listener.getsockname()[:2]
    if ip_address(address).is_unspecified:
        own = LOOPBACK if address == EVERYWHERE else "::1"
        address = home_address() if for_others and address == EVERYWHERE else own
    return f"http://{f'[{address}]' if ':' in address else address}:{port}/"
