"""A record as versioned JSON. The save file and the history both hold this. See docs/files.md."""

from datetime import date
from typing import Any, Literal

from msgspec import Struct

from cribbage.errors import CribbageError, Illegal, Unreadable
from cribbage.rules import json_form
from cribbage.rules.cards import Cards
from cribbage.rules.game import Game
from cribbage.rules.match import SKUNK_POINTS, WIN_POINTS, Match
from cribbage.rules.moves import Move
from cribbage.rules.setup import Setup
from cribbage.rules.terms import Counting, Level, Original, Seats
from cribbage.store.record import Record, Settings, Tutor
from cribbage.user_text import checked_seats, encodable

FORMAT = "cribbage-save"
VERSION = 1
_NULLABLE = ("weakest", "old_counting", "match", "original")
"""These are always written, but may be left out."""


class TooNew(CribbageError):
    """Written by a later release."""


class _OldCounting(Struct):
    deal: int
    counting: Counting


class _FirstChoice(Struct):
    move: int
    cards: Cards


class _Advised(Struct):
    seat: int
    first: Cards


class _Saved(Struct, kw_only=True, omit_defaults=True):
    version: Literal[1]
    id: str
    started: date
    setup: Setup
    seats: Seats
    settings: Settings
    weakest: Level | None
    old_counting: _OldCounting | None
    known_cards: bool
    match: Match | None
    original: Original | None
    helped: tuple[int, ...] = ()
    first_choices: list[_FirstChoice] = []
    advised: list[_Advised] = []
    sat_at: int | None = None
    also_sat_at: tuple[int, ...] = ()
    tutor: Tutor = "off"
    moves: list[Move]


def as_json(record: Record) -> dict[str, Any]:
    saved = _Saved(
        version=1,
        id=record.id,
        started=date.fromisoformat(record.started),
        setup=record.game.setup,
        seats=record.seats,
        settings=record.settings,
        weakest=record.weakest,
        old_counting=_OldCounting(*record.old_counting) if record.old_counting else None,
        known_cards=record.known_cards,
        match=record.match,
        original=record.original,
        helped=tuple(sorted(record.helped)),
        first_choices=[_FirstChoice(*each) for each in sorted(record.first_choices.items())],
        advised=[_Advised(*each) for each in record.advised.items()],
        sat_at=record.sat_at,
        also_sat_at=record.also_sat_at,
        tutor=record.tutor,
        moves=[],
    )
    moves = [json_form.stored_move(move) for move in record.game.moves]
    return {"format": FORMAT, **json_form.plain(saved), "moves": moves}


def encode(record: Record) -> str:
    return json_form.write(as_json(record)) + "\n"


def decode(data: bytes | str) -> Record:
    return from_json(json_form.parse(data))


def from_json(raw: dict[str, Any]) -> Record:
    """Replay a saved game. A failure's message completes "It cannot be opened: ..."."""
    if raw.get("format") != FORMAT:
        raise Unreadable("it is not a cribbage save")
    if type(raw.get("version")) is int and raw["version"] > VERSION:
        raise TooNew("a newer version of cribbage wrote it")
    saved = json_form.read(_Saved, dict.fromkeys(_NULLABLE) | raw)
    setup, old = saved.setup, saved.old_counting
    for text in (setup.seed, saved.id, saved.match and saved.match.seed):
        encodable(text or "")
    people = {seat for seat, name in enumerate(saved.seats) if name}
    fits = {
        "seats": len(saved.seats) == setup.players,
        "sat_at": saved.sat_at in (None, *people),
        "also_sat_at": set(saved.also_sat_at) <= people - {saved.sat_at},
        "match": not saved.match or _match_fits(saved.match, setup),
        "original": not saved.original or _original_fits(saved.original, setup),
    }
    if misfit := next((key for key, fit in fits.items() if not fit), None):
        raise Unreadable(f'"{misfit}" does not fit the table')
    first_choices = {first.move: first.cards for first in saved.first_choices}
    game = _replayed(setup, saved.moves, first_choices)
    advised = {each.seat: each.first for each in saved.advised if each.seat in game.waiting}
    for seat, first in advised.items():
        if first:
            game.view(seat).check_choice(first)
    return Record(
        game,
        checked_seats(saved.seats),
        saved.settings,
        saved.known_cards,
        saved.match,
        saved.original,
        saved.weakest,
        (old.deal, old.counting) if old else None,
        saved.id,
        saved.started.isoformat(),
        set(saved.helped),
        saved.sat_at,
        saved.tutor,
        first_choices,
        advised,
        saved.also_sat_at,
    )


def _replayed(setup: Setup, moves: list[Move], first_choices: dict[int, Cards]) -> Game:
    game = Game(setup)
    for number, move in enumerate(moves):
        first = first_choices.get(number)
        try:
            if first is not None and move.seat in game.waiting:
                game.view(move.seat).check_choice(first)
            game.apply(move)
        except Illegal:
            raise Illegal(f"move {number + 1} is against the rules") from None
    return game


def _match_fits(match: Match, setup: Setup) -> bool:
    played = match.number - 1
    return match.is_open(setup.players) and (
        WIN_POINTS * played <= sum(match.points) <= SKUNK_POINTS * played
    )


def _original_fits(original: Original, setup: Setup) -> bool:
    scores = original.scores
    return len(scores) == setup.players == 2 and all(0 <= s <= setup.target for s in scores)
