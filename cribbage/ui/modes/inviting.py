"""`host`: which table is meant, and how it is served."""

import os
import socket
from collections import deque
from contextlib import ExitStack, suppress
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from cribbage import user_text
from cribbage.errors import CribbageError
from cribbage.net import listening
from cribbage.store import paths, tickets
from cribbage.store.tickets import Serving, Ticket
from cribbage.table import codes
from cribbage.table.messages import VERSION, Filler, Hello, Open, Refused, TableTerms
from cribbage.table.seating import Seating
from cribbage.table.session import Session
from cribbage.ui.modes.invitation import Invitation
from cribbage.ui.modes.joining import own_name
from cribbage.ui.modes.sitting import OwnServer, Sitting
from cribbage.ui.terminal.screen import Screen

TERMS: tuple[str, ...] = TableTerms.__struct_fields__


class TableRequest(NamedTuple):
    """The table that a command line asks for. None is whatever was not asked for."""

    terms: dict[str, Any]
    name: str | None = None
    seats: str | None = None
    players: int | None = None
    seed: str | None = None
    new: bool = False
    table: str | None = None
    listen: str | None = None
    port: int | None = None
    public_url: str | None = None
    trust_proxy: bool = False
    server: str | None = None


def host(asked: TableRequest) -> None:
    screen = Screen()
    server = asked.server and codes.read_url(asked.server)
    old = _unfinished(asked.table, server)
    if old and (asked.table or not (asked.new or _differs(asked, old))):
        try:
            _sit(screen, asked, old, None)
            return
        except Refused as refusal:
            if refusal.refusal != "code" or asked.table:
                raise
        screen.say("Your last table is no longer there, so this is a new one.")
        asked, old = _like(old, asked), None
    opening = _opening(screen, asked)
    url = codes.read_url(asked.server) if asked.server else ""
    ticket = Ticket("host", "", opening.token, url, asked_for=_summary(opening))
    if old:
        screen.say("Your other table is kept. To reopen it:")
        screen.line(f"  cribbage host --table {old.code}")
    _sit(screen, asked, ticket, opening)


def _sit(screen: Screen, asked: TableRequest, ticket: Ticket, opening: Open | None) -> None:
    session = Session(ticket, stops_in_replay=screen.is_terminal)
    if ticket.serving or not ticket.url:
        from cribbage.net import hosting

        with hosting.unwinding_on_signals(), ExitStack() as stack:
            own_server = OwnServer(stack.close, deque())
            invitation = _serve(stack, asked, ticket, opening, own_server)
            Sitting(screen, session, invitation, own_server).play(_hello(screen, session))
        return
    ticket.url = codes.read_url(asked.server) if asked.server else ticket.url
    key = os.environ.get("CRIBBAGE_KEY", "")
    greeting = replace(opening, key=key) if opening else _hello(screen, session)
    Sitting(screen, session, Invitation(ticket.url)).play(greeting)


def _hello(screen: Screen, session: Session) -> Hello:
    """A host who has reopened their own seat takes it again, if no other device has."""
    ticket = session.ticket
    name = None if ticket.seated else ticket.name or None
    waits = _chooses_partners(screen, ticket.asked_for.get("players"))
    return replace(session.hello(), name=name, wait_for_start=waits)


def _chooses_partners(screen: Screen, players: int | None) -> bool:
    """So the lobby waits for `start`, which a pipe is never asked for."""
    return screen.is_terminal and players == 4


def _unfinished(table: str | None, server: str | None) -> Ticket | None:
    kept = tickets.kept("host")
    if table is not None:
        code = codes.read_invitation(table)[1]
        if not (ticket := next((ticket for ticket in kept if ticket.code == code), None)):
            raise CribbageError("You have not hosted a table with that code.")
        return ticket
    last = next((ticket for ticket in kept if server in (None, ticket.url)), None)
    return last if last and last.is_unfinished else None


def _like(lost: Ticket, asked: TableRequest) -> TableRequest:
    """The same terms and the same server again."""
    terms = {key: value for key, value in lost.asked_for.items() if key in TERMS}
    if not asked.seats and (seats := lost.asked_for.get("seats")):
        asked = asked._replace(seats=seats.replace("person", lost.name or "Host"))
    if not (served := lost.serving):
        return asked._replace(terms=terms, server=lost.url)
    return asked._replace(
        terms=terms,
        listen=served.listen,
        port=served.port,
        public_url=served.public_url,
        trust_proxy=served.trust_proxy,
    )


def _fillers(asked: TableRequest) -> tuple[tuple[Filler, ...], str | None]:
    """Who fills each seat, and any name that --seats gives the host."""
    if asked.seats is None:
        others: list[Filler] = ["open"] * ((asked.players or 2) - 1)
        return ("person", *others), None
    words = user_text.seat_words(asked.seats)
    known: dict[str, Filler] = {"open": "open", "computer": "computer"}
    user_text.check_seat_count(len(words), asked.players)
    name = next((word for word in words if word.casefold() not in known), None)
    return tuple(known.get(word.casefold(), "person") for word in words), name


def _opening(screen: Screen, asked: TableRequest) -> Open:
    fillers, name = _fillers(asked)
    terms = replace(TableTerms(), **asked.terms)
    opening = Open(VERSION, codes.new_token(), "Host", fillers, terms, asked.seed, notices=0)
    opening = replace(opening, wait_for_start=_chooses_partners(screen, len(fillers)))
    Seating.opened(opening)  # Refuse bad terms before asking for a name.
    return replace(opening, name=own_name(screen, asked.name if name is None else name, "Host"))


def _summary(opening: Open) -> dict[str, object]:
    seats = {"players": len(opening.seats), "seats": ",".join(opening.seats)}
    return {**asdict(opening.terms), **seats, "seed": opening.seed}


def _differs(asked: TableRequest, ticket: Ticket) -> bool:
    seats = None if asked.seats is None else ",".join(_fillers(asked)[0])
    wanted = {**asked.terms, "players": asked.players, "seats": seats, "seed": asked.seed}
    return any(value not in (None, ticket.asked_for.get(key)) for key, value in wanted.items())


def _serve(
    stack: ExitStack, asked: TableRequest, ticket: Ticket, opening: Open | None, own: OwnServer
) -> Invitation:
    """Start this machine's own server."""
    from cribbage.net import hosting
    from cribbage.net.server import Policy
    from cribbage.ui.page.presenter import Presenter

    before = ticket.serving or Serving(listening.EVERYWHERE, 0, None)
    address = asked.listen or before.listen
    public_url = codes.read_url(asked.public_url) if asked.public_url else before.public_url
    listener = stack.enter_context(_listener(address, asked.port, ticket.serving))
    trust = asked.trust_proxy or before.trust_proxy
    policy = Policy(public_url=public_url, trust_proxy=trust)
    path = paths.data_folder() / "hosted.sqlite3"
    service = hosting.Service(path, listener, policy, Presenter, own.complaints.append)
    code = stack.enter_context(hosting.in_background(service, opening))
    ticket.code, ticket.url = code or ticket.code, listening.url_of(listener, for_others=False)
    ticket.serving = Serving(address, listener.getsockname()[1], public_url, trust)
    ticket.keep()
    if public_url:
        return Invitation(public_url)
    return Invitation(listening.url_of(listener, for_others=True), is_on_this_machine=True)


def _listener(address: str, port: int | None, before: Serving | None) -> socket.socket:
    if before:
        return listening.listen(address, before.port if port is None else port)
    if port is None:
        with suppress(CribbageError):
            return listening.listen(address, listening.USUAL_PORT)
    return listening.listen(address, port or 0)
