"""A table that runs on its host's computer: where it listens, and the host's seat at it."""

import socket
from collections import deque
from contextlib import ExitStack, suppress

from cribbage.errors import CribbageError, Unreadable
from cribbage.net import hosting, listening
from cribbage.net.server import ServerSettings
from cribbage.store import paths
from cribbage.store.tickets import Serving, Ticket
from cribbage.table import codes
from cribbage.table.messages import Open
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.friends.invitation import Invitation
from cribbage.ui.friends.sitting import OwnServer, SeatElsewhere, Sitting
from cribbage.ui.game import commands
from cribbage.ui.page.presenter import Presenter
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.terminal.screen import Screen

_ELSEWHERE = (
    "Your seat is on another device, but the table runs on this one. "
    "To take your seat back here, type reopen."
)


def run(screen: Screen, ticket: Ticket, how: Serving, opening: Open | None, waits: bool) -> None:
    """The table is served for as long as this lasts, wherever the host's seat goes."""
    with hosting.unwinding_on_signals(), ExitStack() as stack:
        own, owner_key = OwnServer(stack.close, deque()), codes.new_token()
        listeners = [stack.enter_context(listener) for listener in _listeners(how)]
        policy = ServerSettings(None, how.public_url, how.trust_proxy, owner_key=owner_key)
        service = hosting.Service(
            paths.hosted_file(), listeners, policy, Presenter, own.complaints.append
        )
        ticket.code = str(
            stack.enter_context(hosting.in_background(service, opening or ticket.code))
        )
        ticket.url = listening.url_of(listeners[-1], for_others=False)
        ticket.hosting.serving, how.port = how, listeners[0].getsockname()[1]
        ticket.save()
        for_others = how.public_url or listening.url_of(listeners[0], for_others=True)
        invitation, key = Invitation(for_others, is_on_this_machine=not how.public_url), ""
        prompter = commands.new_prompter(screen, "say")
        while True:
            try:
                Sitting(prompter, ticket, invitation, own).play(wait_for_start=waits, key=key)
                return
            except SeatElsewhere as refusal:
                invitation.show(screen, ticket.code, with_qr_code=False)
                screen.say(str(refusal) if refusal.refusal == "removed" else _ELSEWHERE)
            if not _serve_until_the_seat_is_wanted(prompter, own):
                return
            key = owner_key


def _listeners(how: Serving) -> list[socket.socket]:
    """The first is for the link. A tunnel needs only loopback."""
    addresses = [how.listen] if how.listen else [listening.LOOPBACK]
    if not (how.listen or how.public_url):
        addresses.insert(0, listening.home_address())
    if how.port is None:
        with suppress(CribbageError):
            return listening.listen_on_all(addresses, listening.USUAL_PORT)
    return listening.listen_on_all(addresses, how.port or 0)


def _serve_until_the_seat_is_wanted(prompter: Prompter, own: OwnServer) -> bool:
    prompter.commands = []
    wanted: bool | NoAnswer = NoAnswer.INTERRUPTED
    while wanted is NoAnswer.INTERRUPTED:
        for complaint in own.take_complaints():
            prompter.screen.say(complaint)
        wanted = prompter.ask(
            "Keep this open. To close the table, type q", _reopen, stop=lambda: bool(own.complaints)
        )
    return wanted is True


def _reopen(line: str) -> bool:
    if line.split()[:1] != ["reopen"]:
        raise Unreadable("Type reopen or q." if line else "")
    return True
