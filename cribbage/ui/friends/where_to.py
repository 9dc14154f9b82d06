"""Bare `cribbage` on a terminal: back to a private table, or a game of one's own?"""

import time

from cribbage.errors import Unreadable
from cribbage.store import tickets
from cribbage.store.saved_games import SavedGames
from cribbage.store.tickets import Ticket
from cribbage.table.limits import Limits
from cribbage.ui.game import commands
from cribbage.ui.terminal import text
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words.names import Names

_DAY = 86_400


def offer_tables(saves: SavedGames) -> bool:
    """Say whether the player has been dealt with. Enter takes whichever was played last."""
    screen = Screen()
    if not screen.is_terminal:
        return False
    for damaged in filter(None, [tickets.find_damaged("host"), tickets.find_damaged("guest")]):
        screen.say(text.printable(damaged.error("That table is not offered.")))
    if not (held := _tables()):
        return False
    own_words, own_time = _own_game(saves)
    own = len(held) + 1
    for number, words in enumerate([*map(_table_words, held), own_words], 1):
        screen.say(words, f"  {number}  ")
    usual = own if own_time > held[0].used else 1

    def answer(line: str) -> int:
        if line not in ["", *map(str, range(1, own + 1))]:
            raise Unreadable(f"Type a number from 1 to {own}, or q to leave.")
        return int(line or usual)

    chosen = commands.new_prompter(screen).ask(f"Which one? [{usual}]", answer)
    if not isinstance(chosen, NoAnswer) and chosen != own:
        _return_to(held[chosen - 1])
    return chosen != own


def _tables() -> list[Ticket]:
    """The last that was hosted and the last that was joined, the later first."""
    since = time.time() - Limits().keep_days * _DAY
    last = [*tickets.load_all("host")[:1], *[t for t in tickets.load_all("guest") if t.seated][:1]]
    held = [ticket for ticket in last if ticket.is_unfinished and ticket.used > since]
    return sorted(held, key=lambda ticket: ticket.used, reverse=True)


def _table_words(ticket: Ticket) -> str:
    table = "The table that you host" if ticket.role == "host" else "The table that you sit at"
    if not ticket.others:
        return f"{table}, {ticket.code}"
    return f"{table}, with {text.listed([*map(text.printable, ticket.others)])}"


def _own_game(saves: SavedGames) -> tuple[str, float]:
    """Its words, and when it was last played."""
    record = saves.look()
    if not record:
        return "A new game of your own", 0
    played = saves.save.path.stat().st_mtime
    if not record.under_way:
        return "A new game of your own", played
    return f"Your own game: {Names(record.seats, record.you).standing(record.game.scores)}", played


def _return_to(ticket: Ticket) -> None:
    from cribbage.ui.friends import (
        inviting,
        joining,  # They load the network's libraries.
    )

    if ticket.role == "host":
        inviting.host(inviting.TableRequest(terms={}))
    else:
        joining.join(ticket.code, server=None, name=None, seat=None)
