"""`join`: which table and which seat are meant, and under what name."""

import click
from msgspec.structs import replace

from cribbage import user_text
from cribbage.errors import CribbageError, Unreadable
from cribbage.store import tickets
from cribbage.store.tickets import Ticket
from cribbage.table import codes
from cribbage.table.messages import Refused
from cribbage.table.session import Session
from cribbage.ui.modes.invitation import Invitation
from cribbage.ui.modes.sitting import Sitting
from cribbage.ui.terminal.screen import Screen


def own_name(screen: Screen, given: str | None, fallback: str) -> str:
    """A terminal asks once, and remembers. A pipe is never asked."""
    if given is None and (known := tickets.remembered_name()):
        return known
    if given is None and not screen.is_terminal:
        return fallback
    name = None if given is None else user_text.new_name(given)
    while not name:
        try:
            name = user_text.new_name(click.prompt("Your name", prompt_suffix=" > "))
        except Unreadable as refusal:
            screen.say(str(refusal))
    tickets.remember_name(name)
    return name


def join(invitation: str | None, server: str | None, name: str | None, seat: int | None) -> None:
    kept = tickets.kept("guest")
    name = None if name is None else user_text.new_name(name)
    url, code = _table_meant(invitation, server, name, kept)
    here = [ticket for ticket in kept if ticket.code == code]
    held = [ticket for ticket in here if ticket.seated]
    if own := next((ticket for ticket in held if not name or ticket.belongs_to(name)), None):
        _sit(own, url)
        return
    for ticket in held:
        if not ticket.name:  # The remembered name is all that says whose it is, and will change.
            ticket.name = tickets.remembered_name() or ""
            ticket.keep()
    unused = next((ticket for ticket in here if not ticket.seated), None)
    sharer = max((ticket.sharer + 1 for ticket in here), default=0)
    ticket = unused or Ticket("guest", code, codes.new_token(), url, sharer=sharer)
    ticket.typed_name = own_name(Screen(), name, "Guest")
    try:
        _sit(ticket, url, seat)
    except Refused as refusal:
        if refusal.refusal != "full" or not held:
            raise
        _sit(held[0], url, if_away=True)  # With no seat open, a new name is the same person.


def _table_meant(
    invitation: str | None, server: str | None, name: str | None, kept: list[Ticket]
) -> tuple[str, str]:
    """Its address and its code."""
    sat_at = [ticket for ticket in kept if ticket.seated or ticket.name]
    if invitation is not None:
        url, code = codes.read_invitation(invitation)
    elif sat_at:
        own = (
            ticket for ticket in sat_at if ticket.seated and (not name or ticket.belongs_to(name))
        )
        url, code = None, next(own, sat_at[0]).code
        if not any(ticket.seated for ticket in sat_at if ticket.code == code):
            raise CribbageError("You no longer have a seat at a table. Ask its host for the link.")
    else:
        raise CribbageError("You have not sat at a table yet. Ask its host for the link.")
    known = [ticket.url for ticket in kept if ticket.code == code] + [t.url for t in sat_at]
    if server:
        url = codes.read_url(server)
    if not (url or known):
        raise CribbageError("A code alone does not say where the table is. Give the whole link.")
    return url or known[0], code


def _sit(ticket: Ticket, url: str, seat: int | None = None, if_away: bool = False) -> None:
    screen, ticket.url = Screen(), url
    ticket.keep()  # Before it is used, so that a seat is never taken by a token that is then lost.
    session = Session(ticket, stops_in_replay=screen.is_terminal)
    name = None if ticket.seated else ticket.typed_name
    hello = replace(session.hello(), name=name, seat=seat and seat - 1, if_away=if_away)
    Sitting(screen, session, Invitation(url)).play(hello)
