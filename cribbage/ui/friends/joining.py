"""Runs `cribbage join`: works out which table, seat and name are meant, and sits down.

A ticket is this computer's stored claim to one seat. Several people may share a computer, and each
then has a ticket of their own. A table's link gives an open seat, while a link with a pass in it
takes one particular seat, from whoever has it.
"""

from typing import Any

import click

from cribbage import user_text
from cribbage.errors import CribbageError, Unreadable
from cribbage.net import connection
from cribbage.store import tickets
from cribbage.store.tickets import Identity, Ticket
from cribbage.table import codes
from cribbage.table.messages import VERSION, Look
from cribbage.table.session_state import SessionState
from cribbage.ui.asking import answers
from cribbage.ui.friends.invitation import Invitation
from cribbage.ui.friends.leaving import ASK_FOR_A_LINK, SessionClosed, command_to_return
from cribbage.ui.friends.table_loop import TableLoop
from cribbage.ui.modes.prompting import new_prompter
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen

_GAVE_UP_SEAT = f"You gave up your seat at that table. {ASK_FOR_A_LINK}"


def join(typed_link: str | None, server: str | None, name: str | None, seat: int | None) -> None:
    """Sit at the table of a link or a code or, with neither, go back to the player's last table.

    The other arguments are the command's options. `seat` counts from 1, as players do.
    """
    screen = Screen()
    if name is not None:
        name = user_text.new_name(name)
    link = None if typed_link is None else codes.read_link(typed_link)
    seat_pass = link.seat_pass if link else None
    if not seat_pass:  # A pass gives a seat afresh, so it needs no old ticket.
        _check_no_damaged_ticket(link.code if link else None)

    all_tickets = tickets.load_all("guest")
    code = link.code if link else _last_tables_code(all_tickets, name)
    url = _server_address(server, link.url if link else None, code, all_tickets)
    table_tickets = [ticket for ticket in all_tickets if ticket.code == code]
    if seat_pass:
        ticket = _ticket_for_pass(screen, code, seat_pass, table_tickets, name)
        look = Look(version=VERSION, code=code, seat_pass=seat_pass)
        newcomer_name = _name_to_send_with_pass(url, look, name)
    else:
        ticket = _ticket_for_person(screen, code, table_tickets, name, has_link=link is not None)
        newcomer_name = None if ticket.seated else ticket.identity.typed_name

    ticket.url = url
    ticket.save()  # It is saved first, so that a seat is never taken by a token that is then lost.
    # A pipe cannot be asked who it is. With no name, it may not oust someone who is playing.
    may_be_someone_else = ticket.seated and name is None and not screen.is_terminal
    try:
        _play(
            screen,
            ticket,
            name=newcomer_name,
            seat=None if seat is None else seat - 1,
            seat_pass=seat_pass,
            if_away=may_be_someone_else,
        )
    except SessionClosed as closed:
        raise _with_advice(closed, ticket, table_tickets, used_a_pass=bool(seat_pass)) from None


def _play(screen: Screen, ticket: Ticket, **first_hello: Any) -> None:
    """Play at the table, with these fields in the first `Hello`.

    If a newcomer's name is seated already, a terminal asks whether this is the same person, who
    must not take a second seat. In a pipe, the name gets a number.
    """
    prompter = new_prompter(screen, "say")

    def visit(if_name_taken: str) -> None:
        loop = TableLoop(prompter, ticket, Invitation(ticket.url))
        loop.play(if_name_taken=if_name_taken, **first_hello)

    try:
        visit(if_name_taken="refuse" if screen.is_terminal else "number")
    except SessionClosed as closed:
        if closed.state is not SessionState.NAME_TAKEN:
            raise
        screen.say(text.printable(closed))
        is_same_person = _ask_yes_or_no(screen, "Is that you?")
        visit(if_name_taken="ask_host" if is_same_person else "number")


def _with_advice(
    closed: SessionClosed, ticket: Ticket, table_tickets: list[Ticket], used_a_pass: bool
) -> CribbageError:
    """Return the error for a refusal, with whatever this computer can add about the way back."""
    if closed.state is SessionState.TABLE_FULL:
        # A ticket that has a seat is told "full" only if it asked not to oust whoever is using it.
        if ticket.seated:
            return CribbageError(
                f"{ticket.identity.name} is playing at that table from this computer.",
                f"To take that seat over, type `{command_to_return(ticket)}`.",
                "Anyone else gives their own --name.",
            )
        own_ticket = _own_ticket(_best_ticket_by_name(table_tickets), ticket.identity.typed_name)
        if own_ticket and own_ticket.was_given_up:
            return CribbageError(_GAVE_UP_SEAT)
    if closed.state.is_seat_elsewhere and not used_a_pass:  # A pass's refusal has its own advice.
        return CribbageError(closed, "A link from reopen, there or by the host, brings it back.")
    return closed


def own_name(screen: Screen, given: str | None, fallback: str, is_visitor: bool = False) -> str:
    """Return the player's name: the one `given`, the remembered one, or one that is asked for.

    A pipe is never asked, and gets the `fallback`. A name that is given or typed is remembered.
    A visitor is a second person at this computer, who neither gets nor changes that name.
    """
    if given is not None:
        name = user_text.new_name(given)
    elif not is_visitor and (remembered := tickets.remembered_name()):
        return remembered
    elif screen.is_terminal:
        name = _ask_name(screen)
    else:
        return fallback
    if not is_visitor:
        tickets.remember_name(name)
    return name


def _ask_name(screen: Screen) -> str:
    while True:
        try:
            return user_text.new_name(click.prompt("Your name", prompt_suffix=" > "))
        except Unreadable as refusal:
            screen.say(str(refusal))


def _ask_yes_or_no(screen: Screen, question: str) -> bool:
    """Ask until there is a yes or a no. Enter alone is neither, since a seat depends on it."""
    while True:
        line = click.prompt(f"{question} [y/n]", prompt_suffix=" > ").strip().lower()
        try:
            return answers.read_yes_or_no(line, default=False)
        except Unreadable as refusal:
            screen.say(str(refusal))


# Which table.


def _check_no_damaged_ticket(code: str | None) -> None:
    if damaged := tickets.find_damaged("guest", code):
        raise damaged.error("Move it aside, and ask the host for a link to your seat, from reopen.")


def _last_tables_code(all_tickets: list[Ticket], name: str | None) -> str:
    """Return the code of the last table where that person, or anyone here, still has a seat.

    If there is none, return that of the last table at which anyone here sat.
    """
    # A ticket gets its name from the table, so one without a name never had a seat.
    used = [ticket for ticket in all_tickets if ticket.identity.name]
    if not used:
        raise CribbageError("You have not sat at a table yet. Ask its host for the link.")
    for ticket in used:
        if ticket.seated and (name is None or ticket.identity.has_name(name)):
            return ticket.code
    return used[0].code


def _server_address(
    server_option: str | None, url_in_link: str | None, code: str, all_tickets: list[Ticket]
) -> str:
    """Return the address that was given, or else the one last used for this table or any other."""
    if server_option:
        return codes.read_url(server_option)
    if url_in_link:
        return url_in_link
    for_this_table = [ticket for ticket in all_tickets if ticket.code == code]
    for_any_seat = [ticket for ticket in all_tickets if ticket.identity.name]
    known = for_this_table or for_any_seat
    if not known:
        raise CribbageError("A code alone does not say where the table is. Give the whole link.")
    return known[0].url


# Which ticket. In each of these, `table_tickets` has this computer's tickets for the one table.


def _ticket_for_pass(
    screen: Screen, code: str, seat_pass: str, table_tickets: list[Ticket], name: str | None
) -> Ticket:
    """Return the ticket with which to use a pass.

    That is this person's own from the same link, or else one from it that is not seated, or else
    a new one.
    """
    pass_hash = codes.hashed(seat_pass)
    from_this_link = [ticket for ticket in table_tickets if ticket.identity.pass_hash == pass_hash]
    for ticket in from_this_link:
        if ticket.seated and _is_own_seat(screen, ticket, name):
            return ticket
    for ticket in from_this_link:
        if not ticket.seated:
            return ticket  # An earlier try may have won the seat, though its answer was lost.
    ticket = _new_ticket(code, table_tickets)
    ticket.identity.pass_hash = pass_hash
    return ticket


def _is_own_seat(screen: Screen, ticket: Ticket, name: str | None) -> bool:
    """Return whether this is the ticket's player. With no `name`, ask, or in a pipe assume so."""
    if name is not None:
        return ticket.identity.has_name(name)
    if not screen.is_terminal:
        return True
    return _ask_yes_or_no(screen, f"Are you {text.printable(ticket.identity.name)}?")


def _name_to_send_with_pass(url: str, look: Look, name: str | None) -> str | None:
    """Return the name to send with a pass, or None if it is that of the seat's own player.

    The table takes any name that comes with a pass to mean that someone else is taking over.
    """
    if name is None:
        return None
    summary = connection.fetch_summary(url, look)
    is_seats_owner = summary is not None and str(summary.name).casefold() == name.casefold()
    return None if is_seats_owner else name


def _ticket_for_person(
    screen: Screen, code: str, table_tickets: list[Ticket], name: str | None, has_link: bool
) -> Ticket:
    """Return the ticket with which this person holds a seat, or else one for them as a newcomer.

    If no name is given, and anyone has a seat here or several people have had, ask who this is.
    Someone who has lost their seat is a newcomer only with the table's link. Without it, raise.
    """
    ticket_by_name = _best_ticket_by_name(table_tickets)
    if name is None and len(ticket_by_name) > 1:
        name = _ask_who(screen, list(ticket_by_name.values()))
    own_ticket = _own_ticket(ticket_by_name, name)
    if own_ticket and own_ticket.seated and not _is_own_seat(screen, own_ticket, name):
        name = _ask_name(screen)  # It is someone else at the same computer.
        own_ticket = _own_ticket(ticket_by_name, name)
    if own_ticket and own_ticket.seated:
        return own_ticket
    if own_ticket and not has_link:
        no_seat = f"You no longer have a seat there. {ASK_FOR_A_LINK}"
        raise CribbageError(_GAVE_UP_SEAT if own_ticket.was_given_up else no_seat)
    if own_ticket and name is None:
        name = own_ticket.identity.name
    return _newcomers_ticket(screen, code, table_tickets, name)


def _best_ticket_by_name(table_tickets: list[Ticket]) -> dict[str, Ticket]:
    """Return one ticket for each name that has sat at the table, preferring one that is seated."""
    seated = [ticket for ticket in table_tickets if ticket.seated]
    unseated = [ticket for ticket in table_tickets if not ticket.seated]
    ticket_by_name: dict[str, Ticket] = {}
    for ticket in seated + unseated:
        if ticket.identity.name:
            ticket_by_name.setdefault(ticket.identity.name.casefold(), ticket)
    return ticket_by_name


def _own_ticket(ticket_by_name: dict[str, Ticket], name: str | None) -> Ticket | None:
    """Return the ticket of the person with that name or, with no name, of the only person."""
    if name is None:
        return next(iter(ticket_by_name.values()), None)
    if name.casefold() in ticket_by_name:
        return ticket_by_name[name.casefold()]
    # They may have asked for this name, and been given it with a number.
    return next(
        (ticket for ticket in ticket_by_name.values() if ticket.identity.has_name(name)), None
    )


def _ask_who(screen: Screen, people: list[Ticket]) -> str:
    """Ask which of several people this is. In a pipe, raise with the command for each."""
    if not screen.is_terminal:
        ways = " or ".join(f"`{command_to_return(ticket)}`" for ticket in people)
        raise CribbageError(f"Several people have sat there from this computer. Type {ways}.")
    names = sorted(text.printable(ticket.identity.name) for ticket in people)
    screen.say(f"{text.listed(names)} have sat at that table from this computer. Who is this?")
    return _ask_name(screen)


def _newcomers_ticket(
    screen: Screen, code: str, table_tickets: list[Ticket], name: str | None
) -> Ticket:
    """Return a ticket with which to ask for an open seat, under a name that may be asked for."""
    is_hosted_here = any(ticket.code == code for ticket in tickets.load_all("host"))
    is_visitor = is_hosted_here or any(ticket.seated for ticket in table_tickets)
    name = own_name(screen, name, fallback="Guest", is_visitor=is_visitor)
    # An earlier try may have won a seat though its answer was lost. So its ticket is used again,
    # but only by the same person.
    for ticket in table_tickets:
        if not ticket.seated and ticket.identity.typed_name == name:
            return ticket
    ticket = _new_ticket(code, table_tickets)
    ticket.identity.typed_name = name
    return ticket


def _new_ticket(code: str, table_tickets: list[Ticket]) -> Ticket:
    """Return a ticket with a new token, numbered after this computer's others for the table."""
    sharer = max((ticket.identity.sharer + 1 for ticket in table_tickets), default=0)
    identity = Identity(codes.new_token(), sharer=sharer)
    return Ticket(role="guest", code=code, url="", identity=identity)
