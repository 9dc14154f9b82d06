"""Shows the link to a table, or to one seat, with its QR code."""

from typing import NamedTuple
from urllib.parse import urlsplit

from cribbage.net import listening
from cribbage.table.codes import Link
from cribbage.ui.terminal import qr_code
from cribbage.ui.terminal.screen import Screen

_UNDER_WSL = (
    "Under WSL, other devices usually cannot reach this link. Run cribbage on Windows itself, "
    "or turn on WSL's mirrored networking, or use a tunnel with --public-url."
)


class Invitation(NamedTuple):
    """The server's address as friends should be given it."""

    url: str
    is_on_this_machine: bool = False
    """Whether the address is one of this machine's own, rather than a tunnel's or a server's."""

    def show(self, screen: Screen, code: str, with_qr_code: bool) -> None:
        """Print the table's link, after a word on how to use it."""
        screen.gap()
        if self.is_on_this_machine and listening.is_wsl():
            screen.say(_UNDER_WSL)
        words = "This link opens in a browser, or after `cribbage join`."
        if urlsplit(self.url).scheme == "http":
            words += " It is not encrypted, so keep it to a network that you trust."
        screen.say(words)
        # The QR code and the link come last, so that a small window still shows both.
        link = str(Link(self.url, code))
        if with_qr_code:
            qr_code.draw(screen, link)
        screen.say("Send your friends this link:")
        screen.line(link)

    def show_seat(self, screen: Screen, code: str, seat_pass: str, words: str) -> None:
        """Print the link to one seat, under its QR code and the `words` that explain it."""
        link = str(Link(self.url, code, seat_pass))
        screen.gap()
        qr_code.draw(screen, link)
        screen.say(words)
        screen.line(link)
