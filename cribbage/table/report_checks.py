"""Refuses reports that are well formed, but that no real table could have sent.

A guest does not trust the server. Whatever passes these checks can be narrated and drawn without
an error, so any later failure is a fault of our own.
"""

import re

from cribbage import user_text
from cribbage.errors import Unreadable
from cribbage.rules import events
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.setup import SKUNK_LINES, check_size
from cribbage.table.messages import Lobby, Update


def check_lobby(lobby: Lobby) -> None:
    """Raise unless the table has a possible size and safe names, and seats this guest."""
    check_size(len(lobby.chairs), lobby.terms.target)
    user_text.checked_seats(chair.name for chair in lobby.chairs)
    _require(lobby.seat < len(lobby.chairs))
    _require(lobby.own_chair.name)


def check_update(update: Update, lobby: Lobby, log: list[events.Event]) -> None:
    """Raise unless an update fits the lobby and the game so far.

    `log` has all the game's events, from its start to the last one in this update.
    """
    _check_terms(update, lobby)
    _check_view(update, lobby)
    # Every game opens with its start and a deal, and is over exactly when it has an end.
    _require(log and isinstance(log[0], events.Start))
    _require(any(isinstance(event, events.Deal) for event in log))
    is_over = update.view.ask == "over"
    _require(is_over == isinstance(log[-1], events.End))
    seats = range(len(lobby.chairs))
    for number, event in enumerate(update.events, start=update.since):
        _check_event(event, seats, lobby.terms.target)
        if isinstance(event, events.Score) and event.source in ("hand", "crib"):
            # A hand cannot be drawn without a starter.
            _require(any(isinstance(earlier, events.Starter) for earlier in log[:number]))


def _check_terms(update: Update, lobby: Lobby) -> None:
    """Raise unless the game's terms are for this table and this seat."""
    terms = update.terms
    players = len(lobby.chairs)
    _require(len(user_text.checked_seats(terms.seats)) == players)
    _require(terms.target == lobby.terms.target)
    _require(terms.you == lobby.seat)
    _require(terms.match is None or terms.match.is_open(players))
    _require(terms.original is None)  # A private table has no --swap.


def _check_view(update: Update, lobby: Lobby) -> None:
    """Raise unless the view is this seat's, and names only seats that the table has."""
    view = update.view
    seats = range(len(lobby.chairs))
    _require(view.players == len(seats))
    _require(view.target == lobby.terms.target)
    _require(view.seat == lobby.seat)
    _require(view.dealer in seats)
    _require(all(seat in seats for seat in view.waiting))
    _require(all(seat in seats for seat, _card in view.plays))
    if view.showing:
        _require(view.ask == "show")
        _require(view.showing.seat in seats)
        _require(len(view.showing.cards) == HAND_SIZE)
    else:
        _require(view.ask != "show")


def _check_event(event: events.Event, seats: range, target: int) -> None:
    """Raise unless an event could happen in a game with these seats, played to this target."""
    match event:
        case events.Start():
            _require(re.fullmatch("[0-9a-f]+", event.fingerprint))  # It is printed as it comes.
            _require(event.target == target)
            _require(not event.scores or len(event.scores) == len(seats))
        case events.Cut():
            _require(len(event.seats) == len(event.cards))
            _require(all(seat in seats for seat in event.seats))
        case events.Deal():
            _require(event.dealer in seats)
            _require(len(event.hands) == len(seats))
        case events.Score():
            _require(event.seat in seats)
            if event.source == "play":
                _require(event.parts)
        case events.End():
            _require(event.winner in seats)
            _require(len(event.scores) == len(seats))
            _require(0 <= event.skunk <= len(SKUNK_LINES[target]))
        case events.Starter() | events.Hidden():
            pass  # These name no seat.
        case _:
            _require(event.seat in seats)


def _require(condition: object) -> None:
    if not condition:
        raise Unreadable("no game could be so")
