"""A table's link, as its host passes it on."""

from typing import NamedTuple
from urllib.parse import urlsplit

from cribbage.net import listening
from cribbage.ui.terminal import qr_code
from cribbage.ui.terminal.screen import Screen

_UNDER_WSL = (
    "Under WSL, other devices usually cannot reach this link. Run cribbage on Windows itself, "
    "or turn on WSL's mirrored networking, or use a tunnel with --public-url."
)


class Invitation(NamedTuple):
    url: str
    is_on_this_machine: bool = False
    """Whether the address is one of this machine's own."""

    def link(self, code: str) -> str:
        return f"{self.url}#{code}"

    def show(self, screen: Screen, code: str, with_qr_code: bool) -> None:
        """The QR code and the link come last, so that a small window still shows both."""
        screen.gap()
        if self.is_on_this_machine and listening.is_wsl():
            screen.say(_UNDER_WSL)
        words = "This link opens in a browser, or after `cribbage join`."
        if urlsplit(self.url).scheme == "http":
            words += " It is not encrypted, so keep it to a network that you trust."
        screen.say(words)
        if with_qr_code:
            qr_code.draw(screen, self.link(code))
        screen.say("Send your friends this link:")
        screen.line(self.link(code))
