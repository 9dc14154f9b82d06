"""Asks someone who types bare `cribbage` whether they want a private table or their own game."""

import time
from typing import NamedTuple

from cribbage.errors import Unreadable
from cribbage.store import tickets
from cribbage.store.saved_games import SavedGames
from cribbage.store.tickets import Ticket
from cribbage.table.limits import Limits
from cribbage.ui.modes.prompting import new_prompter
from cribbage.ui.terminal import text
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words.names import Names

_SECONDS_IN_A_DAY = 86_400


class _OwnGame(NamedTuple):
    """The menu's last entry, which is a game at this keyboard."""

    label: str
    last_played: float
    """The time of the last save, in seconds since the epoch, or 0 if there is none."""


def offer_tables(saves: SavedGames) -> bool:
    """Offer a menu of the player's unfinished tables and their own game, if there are any tables.

    Return False if the caller should go on to the player's own game. Return True if the player
    has been to a table, or has left.
    """
    screen = Screen()
    if not screen.is_terminal:
        return False
    for damaged in (tickets.find_damaged("host"), tickets.find_damaged("guest")):
        if damaged:
            screen.say(text.printable(damaged.error("That table is not offered.")))
    tables = _unfinished_tables()
    if not tables:
        return False

    own_game = _own_game(saves)
    labels = [*map(_table_label, tables), own_game.label]
    own_games_number = len(labels)
    # Enter takes whichever was played last.
    default = own_games_number if own_game.last_played > tables[0].used else 1
    chosen = _ask_from_menu(screen, labels, default)
    if chosen == own_games_number:
        return False
    if not isinstance(chosen, NoAnswer):
        _return_to(tables[chosen - 1])
    return True


def _ask_from_menu(screen: Screen, labels: list[str], default: int) -> int | NoAnswer:
    """List the labels, numbered from 1, and return the number that the player chooses."""
    numbers = [str(number) for number in range(1, len(labels) + 1)]
    for number, label in zip(numbers, labels, strict=True):
        screen.say(label, first=f"  {number}  ")

    def read_choice(line: str) -> int:
        if line and line not in numbers:
            raise Unreadable(f"Type a number from 1 to {len(labels)}, or q to leave.")
        return int(line) if line else default

    return new_prompter(screen).ask(f"Which one? [{default}]", read_choice)


def _unfinished_tables() -> list[Ticket]:
    """Return the last table hosted and the last joined, if unfinished, the more recent first."""
    hosted = tickets.load_all("host")
    joined = [ticket for ticket in tickets.load_all("guest") if ticket.seated]
    # A server would have forgotten a table that is any older.
    earliest_use = time.time() - Limits().keep_days * _SECONDS_IN_A_DAY
    latest = hosted[:1] + joined[:1]
    unfinished = [
        ticket for ticket in latest if ticket.is_unfinished and ticket.used > earliest_use
    ]
    return sorted(unfinished, key=lambda ticket: ticket.used, reverse=True)


def _table_label(ticket: Ticket) -> str:
    table = "The table that you host" if ticket.role == "host" else "The table that you sit at"
    if not ticket.others:
        return f"{table}, {ticket.code}"
    others = [text.printable(name) for name in ticket.others]
    return f"{table}, with {text.listed(others)}"


def _own_game(saves: SavedGames) -> _OwnGame:
    """Return the menu's entry for the saved game, with its score, or else for a new game."""
    record = saves.read_if_possible()
    last_played = saves.save.path.stat().st_mtime if record else 0
    if record and record.under_way:
        score = Names(record.seats, record.you).standing(record.game.scores)
        return _OwnGame(f"Your own game: {score}", last_played)
    return _OwnGame("A new game of your own", last_played)


def _return_to(ticket: Ticket) -> None:
    """Go back to a table, as `cribbage host` or `cribbage join` would."""
    # These load the network's libraries, which a game of one's own does not need.
    from cribbage.ui.friends import inviting, joining

    if ticket.role == "host":
        inviting.host(inviting.HostOptions(terms={}))
    else:
        joining.join(ticket.code, server=None, name=None, seat=None)
