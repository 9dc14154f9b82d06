"""Turns a record into versioned JSON and back, for saves and the history. See docs/files.md.

A first choice is the cards that a player chose before the tutor warned against them. An advised
seat is one that has had a hint or a warning for the move that it has yet to make.
"""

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
from cribbage.rules.terms import Level, Original, Seats
from cribbage.store.record import OldCounting, Record, Settings, Tutor
from cribbage.user_text import checked_seats, encodable

FORMAT = "cribbage-save"
VERSION = 1
_NULL_IF_MISSING = dict.fromkeys(("weakest", "old_counting", "match", "original"))
"""These keys are always written, but a save that leaves them out still opens."""


class TooNew(CribbageError):
    """The save was written by a later release."""


class _FirstChoice(Struct):
    """One entry of `Record.first_choices`."""

    move: int
    cards: Cards


class _Advised(Struct):
    """One entry of `Record.advised`."""

    seat: int
    first: Cards


class _Saved(Struct, kw_only=True, omit_defaults=True):
    """The keys of a save, in the order in which they are written."""

    version: Literal[1]
    id: str
    started: date
    setup: Setup
    seats: Seats
    settings: Settings
    weakest: Level | None
    old_counting: OldCounting | None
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


def encode(record: Record) -> str:
    return json_form.write(as_json(record)) + "\n"


def decode(data: bytes | str) -> Record:
    return from_json(json_form.parse(data))


def decode_setup(data: bytes) -> Setup:
    """Return only the setup of a save, which is far quicker than replaying its moves."""
    setup = json_form.read(Setup, json_form.parse(data).get("setup"))
    encodable(setup.seed)
    return setup


def as_json(record: Record) -> dict[str, Any]:
    """Return a record as the JSON object of a save."""
    first_choices = sorted(record.first_choices.items())
    saved = _Saved(
        version=1,
        id=record.id,
        started=date.fromisoformat(record.started),
        setup=record.game.setup,
        seats=record.seats,
        settings=record.settings,
        weakest=record.weakest,
        old_counting=record.old_counting,
        known_cards=record.known_cards,
        match=record.match,
        original=record.original,
        helped=tuple(sorted(record.helped)),
        first_choices=[_FirstChoice(move, cards) for move, cards in first_choices],
        advised=[_Advised(seat, first) for seat, first in record.advised.items()],
        sat_at=record.sat_at,
        also_sat_at=record.also_sat_at,
        tutor=record.tutor,
        moves=[],  # They have a fixed form of their own, so they are added below.
    )
    moves = [json_form.stored_move(move) for move in record.game.moves]
    return {"format": FORMAT, **json_form.plain(saved), "moves": moves}


def from_json(raw: dict[str, Any]) -> Record:
    """Check a save's JSON object, replay its moves, and return the record.

    The message of any error completes the sentence "It cannot be opened: ...".
    """
    if raw.get("format") != FORMAT:
        raise Unreadable("it is not a cribbage save")
    if type(raw.get("version")) is int and raw["version"] > VERSION:
        raise TooNew("a newer version of cribbage wrote it")
    saved = json_form.read(_Saved, _NULL_IF_MISSING | raw)
    _check_encodable(saved)
    _check_keys_fit_the_table(saved)
    first_choices = {choice.move: choice.cards for choice in saved.first_choices}
    game = _replay(saved.setup, saved.moves, first_choices)
    advised = _checked_advised(saved.advised, game)
    return Record(
        game=game,
        seats=checked_seats(saved.seats),
        settings=saved.settings,
        known_cards=saved.known_cards,
        match=saved.match,
        original=saved.original,
        weakest=saved.weakest,
        old_counting=saved.old_counting,
        id=saved.id,
        started=saved.started.isoformat(),
        helped=set(saved.helped),
        sat_at=saved.sat_at,
        tutor=saved.tutor,
        first_choices=first_choices,
        advised=advised,
        also_sat_at=saved.also_sat_at,
    )


def _check_encodable(saved: _Saved) -> None:
    """Refuse a seed or an id that JSON can spell but UTF-8 cannot, such as half an emoji."""
    encodable(saved.setup.seed)
    encodable(saved.id)
    if saved.match and saved.match.seed:
        encodable(saved.match.seed)


def _check_keys_fit_the_table(saved: _Saved) -> None:
    """Refuse a save in which some key contradicts the setup or the list of seats."""
    setup = saved.setup
    people = {seat for seat, name in enumerate(saved.seats) if name}
    fits_by_key = {
        "seats": len(saved.seats) == setup.players,
        "sat_at": saved.sat_at is None or saved.sat_at in people,
        "also_sat_at": all(seat in people and seat != saved.sat_at for seat in saved.also_sat_at),
        "match": saved.match is None or _match_fits(saved.match, setup),
        "original": saved.original is None or _original_fits(saved.original, setup),
    }
    for key, fits in fits_by_key.items():
        if not fits:
            raise Unreadable(f'"{key}" does not fit the table')


def _match_fits(match: Match, setup: Setup) -> bool:
    """Return whether the match is undecided, and its games so far could have given its points."""
    games_played = match.number - 1
    least_points = WIN_POINTS * games_played
    most_points = SKUNK_POINTS * games_played
    return match.is_open(setup.players) and least_points <= sum(match.points) <= most_points


def _original_fits(original: Original, setup: Setup) -> bool:
    """Return whether the game that a swap replays had two players and possible scores."""
    is_for_two = setup.players == 2 and len(original.scores) == 2
    return is_for_two and all(0 <= score <= setup.target for score in original.scores)


def _replay(setup: Setup, moves: list[Move], first_choices: dict[int, Cards]) -> Game:
    """Return the game after these moves. Refuse any move, or first choice, that is not legal."""
    game = Game(setup)
    for number, move in enumerate(moves):
        try:
            if number in first_choices and move.seat in game.waiting:
                game.view(move.seat).check_choice(first_choices[number])
            game.apply(move)
        except Illegal:
            raise Illegal(f"move {number + 1} is against the rules") from None
    return game


def _checked_advised(entries: list[_Advised], game: Game) -> dict[int, Cards]:
    """Return the first choice of each advised seat that is to move. Refuse one that is illegal."""
    advised = {entry.seat: entry.first for entry in entries if entry.seat in game.waiting}
    for seat, first_choice in advised.items():
        if first_choice:
            game.view(seat).check_choice(first_choice)
    return advised
