"""`join`: which table and which seat are meant, and under what name."""

import click

from cribbage import user_text
from cribbage.errors import CribbageError, Unreadable
from cribbage.net import connection
from cribbage.store import tickets
from cribbage.store.tickets import Identity, Ticket
from cribbage.table import codes
from cribbage.table.codes import Link
from cribbage.table.messages import VERSION, Look
from cribbage.ui.friends.invitation import Invitation
from cribbage.ui.friends.sitting import SeatElsewhere, Sitting, command_for
from cribbage.ui.game import commands
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen


def own_name(screen: Screen, given: str | None, fallback: str, is_visitor: bool = False) -> str:
    """A terminal asks once, and remembers. A pipe is never asked.

    A visitor is a second person at this computer, who neither gets nor changes what it remembers.
    """
    if given is None and not is_visitor and (known := tickets.remembered_name()):
        return known
    if given is None and not screen.is_terminal:
        return fallback
    name = None if given is None else user_text.new_name(given)
    while not name:
        try:
            name = user_text.new_name(click.prompt("Your name", prompt_suffix=" > "))
        except Unreadable as refusal:
            screen.say(str(refusal))
    if not is_visitor:
        tickets.remember_name(name)
    return name


def join(written: str | None, server: str | None, name: str | None, seat: int | None) -> None:
    screen, kept = Screen(), tickets.load_all("guest")
    name = None if name is None else user_text.new_name(name)
    link = None if written is None else codes.read_link(written)
    seat_pass = link.seat_pass if link else None
    if not seat_pass and (damaged := tickets.find_damaged("guest", link.code if link else None)):
        raise damaged.error("Move it aside, and ask the host for a link to your seat, from reopen.")
    code = link.code if link else _last_table(kept, name)
    url = _address(Link(link.url if link else None, code), server, kept)
    here = [ticket for ticket in kept if ticket.code == code]
    if seat_pass:
        name = _name_for_pass(url, Look(VERSION, code, seat_pass), name)
        pass_hash = codes.hashed(seat_pass)
        ticket = next(
            (one for one in here if one.identity.pass_hash == pass_hash), _new_ticket(code, here)
        )
        ticket.identity.pass_hash = pass_hash
    else:
        ticket = _ticket_meant(screen, code, here, name, has_link=bool(link))
        name = None if ticket.seated else ticket.identity.typed_name
    ticket.url = url
    ticket.save()  # Before it is used, so that a seat is never taken by a token that is then lost.
    try:
        sitting = Sitting(commands.new_prompter(screen, "say"), ticket, Invitation(url))
        sitting.play(name=name, seat=seat and seat - 1, seat_pass=seat_pass)
    except SeatElsewhere as refusal:
        if seat_pass:
            raise
        raise CribbageError(
            refusal, "A link from reopen, there or by the host, brings it back."
        ) from None


def _ticket_meant(
    screen: Screen, code: str, here: list[Ticket], name: str | None, has_link: bool
) -> Ticket:
    """A person's own, or else a newcomer's. A new name never gets a seat that is held."""
    people = _people(here)
    if not name and len(people) > 1:
        name = _ask_who(screen, list(people.values()))
    alike = (ticket for ticket in people.values() if not name or ticket.identity.has_name(name))
    own = (name and people.get(name.casefold())) or next(alike, None)
    if own and own.seated:
        return own
    if own and not has_link:
        raise CribbageError(
            "You no longer have a seat there. Ask the host for a link, from reopen."
        )
    hosted = [ticket for ticket in tickets.load_all("host") if ticket.code == code]
    is_visitor = bool(hosted) or any(ticket.seated for ticket in here)
    name = own_name(screen, name or (own.identity.name if own else None), "Guest", is_visitor)
    # One whose answer was lost may hold a seat already, so it is for nobody else.
    unused = (ticket for ticket in here if not ticket.seated and ticket.identity.typed_name == name)
    ticket = next(unused, _new_ticket(code, here))
    ticket.identity.typed_name = name
    return ticket


def _new_ticket(code: str, here: list[Ticket]) -> Ticket:
    sharer = max((ticket.identity.sharer + 1 for ticket in here), default=0)
    return Ticket(
        role="guest", code=code, url="", identity=Identity(codes.new_token(), sharer=sharer)
    )


def _last_table(kept: list[Ticket], name: str | None) -> str:
    sat_at = [ticket for ticket in kept if ticket.identity.name]
    if not sat_at:
        raise CribbageError("You have not sat at a table yet. Ask its host for the link.")
    own = (
        ticket
        for ticket in sat_at
        if ticket.seated and (not name or ticket.identity.has_name(name))
    )
    return next(own, sat_at[0]).code


def _address(link: Link, server: str | None, kept: list[Ticket]) -> str:
    if url := (codes.read_url(server) if server else link.url):
        return url
    known = [ticket for ticket in kept if ticket.code == link.code]
    known += [ticket for ticket in kept if ticket.identity.name]
    if not known:
        raise CribbageError("A code alone does not say where the table is. Give the whole link.")
    return known[0].url


def _name_for_pass(url: str, look: Look, name: str | None) -> str | None:
    """The table takes any name for a newcomer's, so the seat's own is not sent."""
    glimpse = connection.fetch_summary(url, look) if name else None
    is_owners = name and glimpse and str(glimpse.name).casefold() == name.casefold()
    return None if is_owners else name


def _people(here: list[Ticket]) -> dict[str, Ticket]:
    """Those who have sat at this table from this computer, each with their best ticket."""
    people: dict[str, Ticket] = {}
    for ticket in sorted(here, key=lambda ticket: not ticket.seated):
        if ticket.identity.name:
            people.setdefault(ticket.identity.name.casefold(), ticket)
    return people


def _ask_who(screen: Screen, people: list[Ticket]) -> str:
    if not screen.is_terminal:
        ways = " or ".join(f"`{command_for(ticket)}`" for ticket in people)
        raise CribbageError(f"Several people have sat there from this computer. Type {ways}.")
    names = text.listed(sorted(text.printable(ticket.identity.name) for ticket in people))
    screen.say(f"{names} have sat at that table from this computer. Who is this?")
    return own_name(screen, None, "", is_visitor=True)
