"""Serves a table from its host's computer, while the host plays at it over loopback."""

import socket
from collections import deque
from contextlib import ExitStack, suppress
from functools import partial

from cribbage.errors import CribbageError, Unreadable
from cribbage.net import hosting, listening
from cribbage.net.server import ServerSettings
from cribbage.net.storage import LogError
from cribbage.store import paths
from cribbage.store.tickets import Serving, Ticket
from cribbage.table import codes
from cribbage.table.messages import Open
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.friends.invitation import Invitation
from cribbage.ui.friends.leaving import SeatElsewhere
from cribbage.ui.friends.table_loop import OwnServer, TableLoop
from cribbage.ui.modes.prompting import new_prompter
from cribbage.ui.page.presenter import Presenter
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.terminal.screen import Screen

_NO_NETWORK = (
    "This computer seems to be on no network, so the link will work only here. "
    "Once it is on the Wi-Fi, type q, and host again."
)
_SEAT_IS_ELSEWHERE = (
    "Your seat is on another device, but the table runs on this one. "
    "To take your seat back here, type reopen."
)


def serve_and_play(
    screen: Screen, ticket: Ticket, serving: Serving, opening: Open | None, waits_for_start: bool
) -> None:
    """Serve the ticket's table, or the new one in `opening`, until the host quits here."""
    with hosting.unwinding_on_signals(), ExitStack() as stack:
        listeners = _open_listeners(screen, serving)
        for listener in listeners:
            stack.enter_context(listener)
        key = codes.new_token()
        errors: deque[CribbageError] = deque()
        service = _service(listeners, serving, key, log_error=errors.append)
        server = stack.enter_context(hosting.in_background(service, opening or ticket.code))
        finish_reviews = partial(server.finish_reviews, on_delay=partial(_explain_delay, screen))
        own_server = OwnServer(key, finish_reviews, stop=stack.close, errors=errors)

        # Friends use the first listener, and this terminal the last. The port is kept, so that
        # the same link works when the host carries on.
        serving.port = listening.port_of(listeners[0])
        ticket.code = str(server.only_table)
        ticket.url = listening.url_of(listeners[-1], for_others=False)
        ticket.hosting.serving = serving
        ticket.save()

        if serving.public_url:
            invitation = Invitation(serving.public_url)
        else:
            url = listening.url_of(listeners[0], for_others=True)
            invitation = Invitation(url, is_on_this_machine=True)
        _play(screen, ticket, invitation, own_server, waits_for_start)


def _open_listeners(screen: Screen, serving: Serving) -> list[socket.socket]:
    """Return the listening sockets. Friends use the first, and this terminal uses the last."""
    if serving.listen:
        addresses = [serving.listen]
    elif serving.public_url:
        addresses = [listening.LOOPBACK]  # The tunnel connects from this machine.
    else:
        addresses = [_usable_home_address(screen), listening.LOOPBACK]
    if serving.port is not None:
        return listening.listen_on_all(addresses, serving.port)
    with suppress(CribbageError):
        return listening.listen_on_all(addresses, listening.USUAL_PORT)
    return listening.listen_on_all(addresses, port=0)  # The usual port is taken, so any will do.


def _usable_home_address(screen: Screen) -> str:
    """Return the likeliest address that can be listened on, or else warn and return loopback."""
    for address in listening.home_addresses():
        if listening.can_listen_on(address):
            return address
    screen.say(_NO_NETWORK)
    return listening.LOOPBACK


def _service(
    listeners: list[socket.socket], serving: Serving, key: str, log_error: LogError
) -> hosting.Service:
    """Describe a host's own server. With `key`, this terminal can take the host's seat back."""
    settings = ServerSettings(
        public_url=serving.public_url, trust_proxy=serving.trust_proxy, owner_key=key
    )
    return hosting.Service(
        path=paths.hosted_file(),
        listeners=listeners,
        settings=settings,
        make_presenter=Presenter,
        log_error=log_error,
    )


def _explain_delay(screen: Screen) -> None:
    if screen.is_terminal:
        seconds = hosting.REVIEWS_WAIT_SECONDS
        screen.say(f"Finishing your guests' reviews, for {seconds} seconds at most.")


def _play(
    screen: Screen,
    ticket: Ticket,
    invitation: Invitation,
    own_server: OwnServer,
    waits_for_start: bool,
) -> None:
    """Play until the host leaves. While their seat is on another device, only serve the table."""
    prompter = new_prompter(screen, "say")
    key = ""  # The key takes the seat from any other device, so it is sent only after `reopen`.
    while True:
        loop = TableLoop(prompter, ticket, invitation, own_server)
        try:
            loop.play(wait_for_start=waits_for_start, key=key)
            return
        except SeatElsewhere as closed:
            invitation.show(screen, ticket.code, with_qr_code=False)
            screen.say(str(closed) if closed.state.has_left_for_good else _SEAT_IS_ELSEWHERE)
        wants_seat_back = _wait_for_reopen(prompter, own_server)
        if not wants_seat_back:
            own_server.finish_reviews()
            return
        key = own_server.key


def _wait_for_reopen(prompter: Prompter, own_server: OwnServer) -> bool:
    """Prompt until the host types `reopen`, and return True, or leaves, and return False."""
    prompter.commands = []
    while True:
        for error in own_server.take_errors():
            prompter.screen.say(error)
        answer = prompter.ask(
            "Keep this open. To close the table, type q",
            _read_reopen,
            stop=lambda: bool(own_server.errors),
        )
        if answer is not NoAnswer.INTERRUPTED:
            return answer is True  # Anything else is a `NoAnswer`, for a host who has left.


def _read_reopen(line: str) -> bool:
    """Return True for `reopen`. Refuse any other line, with no message if it is empty."""
    words = line.split()
    if not words or words[0] != "reopen":
        raise Unreadable("Type reopen or q." if line else "")
    return True
