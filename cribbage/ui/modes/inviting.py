"""`host` and `join`: which table is meant, how it is served, and the invitation to it."""

import os
import socket
from contextlib import ExitStack, suppress
from functools import partial
from typing import NamedTuple

import click
from msgspec.structs import asdict, replace

from cribbage import user_text
from cribbage.errors import CribbageError, Unreadable
from cribbage.net import listening
from cribbage.store import paths, tickets
from cribbage.store.tickets import Serving, Ticket
from cribbage.table import codes
from cribbage.table.messages import VERSION, Filler, Open, TableTerms
from cribbage.table.seating import Seating
from cribbage.table.session import Session
from cribbage.ui.modes.sitting import Sitting
from cribbage.ui.terminal import qr_code
from cribbage.ui.terminal.screen import Screen

TERMS: tuple[str, ...] = TableTerms.__struct_fields__


class TableRequest(NamedTuple):
    """The table that a command line asks for. None is whatever was not asked for."""

    name: str | None
    seats: str | None
    players: int | None
    seed: str | None
    terms: dict[str, object]
    new: bool
    table: str | None
    listen: str | None
    port: int | None
    public_url: str | None
    trust_proxy: bool
    server: str | None


def own_name(screen: Screen, given: str | None, fallback: str) -> str:
    """A terminal asks once, and remembers. A pipe is never asked."""
    if given is None and (known := tickets.remembered_name()):
        return known
    if given is None and not screen.is_terminal:
        return fallback
    name = None if given is None else user_text.checked_name(given)
    while not name:
        try:
            name = user_text.checked_name(click.prompt("Your name", prompt_suffix=" > "))
        except Unreadable as refusal:
            screen.say(str(refusal))
    tickets.remember_name(name)
    return name


def join(invitation: str | None, server: str | None, name: str | None, seat: int | None) -> None:
    screen, kept = Screen(), tickets.kept("guest")
    last = next((ticket for ticket in kept if ticket.seated), None)
    if invitation is not None:
        url, code = codes.read_invitation(invitation)
    elif last:
        url, code = None, last.code
    else:
        raise CribbageError("You have not sat at a table yet. Ask its host for the link.")
    ticket = next((t for t in kept if t.code == code), Ticket("guest", code, codes.new_token(), ""))
    ticket.url = (
        codes.read_url(server) if server else url or ticket.url or (last.url if last else "")
    )
    if not ticket.url:
        raise CribbageError("A code alone does not say where the table is. Give the whole link.")
    name = None if ticket.seated else own_name(screen, name, "Guest")
    ticket.keep()  # Before it is used, so that a seat is never taken by a token that is then lost.
    hello = replace(Session(ticket).hello(), name=name, seat=seat and seat - 1)
    Sitting(screen, ticket, hello).play()


def host(asked: TableRequest) -> None:
    screen = Screen()
    server = asked.server and codes.read_url(asked.server)
    old = _unfinished(asked.table, server)
    opening = None
    if old and (asked.table or not (asked.new or _differs(asked, old))):
        ticket = old
    else:
        opening = _opening(screen, asked)
        ticket = Ticket("host", "", opening.token, server or "", asked_for=_summary(opening))
    with ExitStack() as stack:
        if ticket.serving or (opening and not server):
            public_url = _serve(stack, asked, ticket, opening)
            opening_there = None
        else:
            public_url = ticket.url = server or ticket.url
            opening_there = opening and replace(opening, key=os.environ.get("CRIBBAGE_KEY", ""))
        invite = partial(_invite, screen, public_url, ticket, old if opening else None)
        Sitting(screen, ticket, opening_there or Session(ticket).hello()).play(invite)


def _unfinished(table: str | None, server: str | None) -> Ticket | None:
    kept = tickets.kept("host")
    if table is not None:
        code = codes.read_invitation(table)[1]
        if not (ticket := next((ticket for ticket in kept if ticket.code == code), None)):
            raise CribbageError("You have not hosted a table with that code.")
        return ticket
    last = next((ticket for ticket in kept if server in (None, ticket.url)), None)
    return None if last and last.finished else last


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
    Seating.opened(opening)  # Refuse bad terms before asking for a name.
    return replace(opening, name=own_name(screen, asked.name if name is None else name, "Host"))


def _summary(opening: Open) -> dict[str, object]:
    seats = {"players": len(opening.seats), "seats": ",".join(opening.seats)}
    return {**asdict(opening.terms), **seats, "seed": opening.seed}


def _differs(asked: TableRequest, ticket: Ticket) -> bool:
    seats = None if asked.seats is None else ",".join(_fillers(asked)[0])
    wanted = {**asked.terms, "players": asked.players, "seats": seats, "seed": asked.seed}
    return any(value not in (None, ticket.asked_for.get(key)) for key, value in wanted.items())


def _serve(stack: ExitStack, asked: TableRequest, ticket: Ticket, opening: Open | None) -> str:
    """Start this machine's own server, and give the address for the link."""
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
    code = stack.enter_context(hosting.in_background(path, listener, policy, Presenter, opening))
    ticket.code, ticket.url = code or ticket.code, listening.url_of(listener, for_others=False)
    ticket.serving = Serving(address, listener.getsockname()[1], public_url, trust)
    ticket.keep()
    return public_url or listening.url_of(listener, for_others=True)


def _listener(address: str, port: int | None, before: Serving | None) -> socket.socket:
    if before:
        return listening.listen(address, port or before.port)
    if port is None:
        with suppress(CribbageError):
            return listening.listen(address, listening.USUAL_PORT)
    return listening.listen(address, port or 0)


def _invite(screen: Screen, url: str, ticket: Ticket, put_aside: Ticket | None) -> None:
    if put_aside:
        screen.say("Your other table is kept. To reopen it:")
        screen.line(f"  cribbage host --table {put_aside.code}")
        screen.gap()
    link = f"{url}#{ticket.code}"
    qr_code.draw(screen, link)
    screen.say("Send your friends this link:")
    screen.line(link)
    screen.say("It opens in a browser, or after `cribbage join`.")
    if url.startswith("http:"):
        screen.say("It is not encrypted, so keep it to a network that you trust.")
