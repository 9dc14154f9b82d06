"""Tells a player who is leaving a private table what has become of their seat, and the way back."""

import re
import shlex

from cribbage.errors import CribbageError
from cribbage.store.tickets import Ticket
from cribbage.table.session import Session
from cribbage.table.session_state import SessionState
from cribbage.ui.terminal.screen import Screen

ASK_FOR_A_LINK = "To come back, ask the host for a link to your seat, from reopen."
_WAY_BACK_TO_THE_LOBBY = "While a seat is open, the table's link brings you back."


class SessionClosed(CribbageError):
    """The server would not seat the player, or has put them out. `state` says why."""

    def __init__(self, state: SessionState, message: str) -> None:
        super().__init__(message)
        self.state = state


class SeatElsewhere(SessionClosed):
    """The table is there, but this device does not hold the seat."""


def say_goodbye(screen: Screen, session: Session, runs_the_table: bool) -> None:
    """Say that the seat is given up, has moved or is held, and how to come back to it.

    If the game is over and the host has left, say how to review it instead. A seat that was lost
    in any other way gets no word here, since an error is about to explain it.
    """
    ticket = session.ticket
    state = session.state
    is_seat_held = not (ticket.bookmark.is_finished or state.has_lost_seat)
    if state is SessionState.WITHDRAWN:
        screen.say(f"You have given up your seat. {_way_back_after_withdrawing(session)}".rstrip())
    elif state is SessionState.SEAT_MOVED and not runs_the_table:
        screen.say("Your seat has moved to another device.")
        if ticket.role == "host":
            screen.say("To take it back, with the server's key in CRIBBAGE_KEY:")
            screen.line(f"  {command_to_return(ticket)}")
    elif is_seat_held:
        screen.say("Your seat is held. To come back:")
        screen.line(f"  {command_to_return(ticket)}")
    elif state is SessionState.HOST_LEFT and screen.is_terminal:
        # The game is over, and the prompt that offered its review has just been taken away.
        screen.say("For a review of the game, type:")
        screen.line("  cribbage review")


def _way_back_after_withdrawing(session: Session) -> str:
    if session.lobby and not session.lobby.has_play_begun:
        return _WAY_BACK_TO_THE_LOBBY
    is_anyone_left_to_ask = bool(session.ticket.others)
    return ASK_FOR_A_LINK if is_anyone_left_to_ask else ""


def command_to_return(ticket: Ticket) -> str:
    """Return the command that brings this ticket's player back to their seat."""
    if ticket.role == "host":
        return "cribbage host"
    # A guest is named, because someone else may sit down from this computer meanwhile.
    name = ticket.identity.name
    quoted = shlex.quote(name)
    needs_quotes = quoted != name
    if needs_quotes and re.fullmatch(r"[\w .'-]+", name):
        quoted = f'"{name}"'  # Windows knows only double quotes, and this name is safe in them.
    return f"cribbage join --name {quoted}"
