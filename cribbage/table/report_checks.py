"""Refuses reports that are well formed, but that no table could have sent.

Whatever passes here can be narrated and drawn, so any later failure is our own.
"""

import re

from cribbage import user_text
from cribbage.errors import Unreadable
from cribbage.rules import events
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.setup import SKUNK_LINES, check_size
from cribbage.table.messages import Lobby, Update


def _require(*conditions: object) -> None:
    if not all(conditions):
        raise Unreadable("no game could be so")


def check_lobby(lobby: Lobby) -> None:
    check_size(len(lobby.chairs), lobby.terms.target)
    user_text.checked_seats(chair.name for chair in lobby.chairs)
    _require(lobby.seat < len(lobby.chairs) and lobby.chairs[lobby.seat].name)


def check_update(update: Update, lobby: Lobby, log: list[events.Event]) -> None:
    """`log` is the game's events so far, with those of this update."""
    view, terms, seats = update.view, update.terms, range(len(lobby.chairs))
    _require(
        len(user_text.checked_seats(terms.seats)) == view.players == len(seats),
        view.target == terms.target == lobby.terms.target,
        terms.you == view.seat == lobby.seat,
        {view.dealer, *view.waiting, *(seat for seat, _ in view.plays)} <= set(seats),
        terms.match is None or terms.match.is_open(len(seats)),
        terms.original is None,
        (view.ask == "show") == bool(view.showing),
        (view.ask == "over") == any(isinstance(last, events.End) for last in log[-1:]),
        any(isinstance(first, events.Start) for first in log[:1]),
        any(isinstance(event, events.Deal) for event in log),
    )
    if view.showing:
        _require(view.showing.seat in seats, len(view.showing.cards) == HAND_SIZE)
    for number, event in enumerate(update.events, update.since):
        _check_event(event, seats, view.target)
        if isinstance(event, events.Score) and event.source in ("hand", "crib"):
            _require(any(isinstance(earlier, events.Starter) for earlier in log[:number]))


def _check_event(event: events.Event, seats: range, target: int) -> None:
    match event:
        case events.Start():
            _require(re.fullmatch("[0-9a-f]+", event.fingerprint), event.target == target)
            _require(len(event.scores) in (0, len(seats)))
        case events.Cut():
            _require(len(event.seats) == len(event.cards), set(event.seats) <= set(seats))
        case events.Deal():
            _require(event.dealer in seats, len(event.hands) == len(seats))
        case events.Score():
            _require(event.seat in seats, event.parts or event.source != "play")
        case events.End():
            _require(event.winner in seats, len(event.scores) == len(seats))
            _require(0 <= event.skunk <= len(SKUNK_LINES[target]))
        case events.Starter() | events.Hidden():
            pass
        case _:
            _require(event.seat in seats)
