"""A record as versioned JSON. The save file and the history both hold this. See docs/files.md."""

import json
from dataclasses import asdict
from datetime import date
from typing import Any

from cribbage import fields
from cribbage.engine.levels import LEVELS
from cribbage.errors import CribbageError, Illegal, Unreadable
from cribbage.fields import Fields
from cribbage.rules import cards
from cribbage.rules.game import Game, Move, Setup
from cribbage.rules.match import MAX_LENGTH, Match
from cribbage.rules.seats import side_count
from cribbage.store.choices import COUNTINGS, SPEEDS, Settings, checked_seats, encodable
from cribbage.store.record import Original, Record

FORMAT = "cribbage-save"
VERSION = 1


class TooNew(CribbageError):
    """Written by a later release."""


def encode(record: Record) -> str:
    old_counting = record.old_counting
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "id": record.id,
        "started": record.started,
        "setup": asdict(record.game.setup),
        "seats": record.seats,
        "settings": record.settings._asdict(),
        "weakest": record.weakest,
        "old_counting": old_counting and {"deal": old_counting[0], "counting": old_counting[1]},
        "known_cards": record.known_cards,
        "match": record.match and asdict(record.match),
        "original": record.original and record.original._asdict(),
        "moves": [encode_move(move) for move in record.game.moves],
    }
    return json.dumps(saved) + "\n"


def encode_move(move: Move) -> dict[str, Any]:
    saved: dict[str, Any] = {"seat": move.seat, "kind": move.kind}
    if move.cards:
        saved["cards"] = move.cards
    if move.claim is not None:
        saved |= {"claim": move.claim, "muggins": move.muggins}
    return saved


def decode(data: bytes | str) -> Record:
    """Replay a saved game. A failure's message completes "It cannot be opened: ..."."""
    saved = fields.parse(data)
    if saved.raw.get("format") != FORMAT:
        raise Unreadable("it is not a cribbage save")
    if saved.get("version", int) > VERSION:
        raise TooNew("a newer version of cribbage wrote it")
    saved.get("version", int, (VERSION,))
    game, settings = _game(saved), Fields(saved.get("settings", dict))
    names = saved.get("seats", list)
    if len(names) != game.setup.players or not all(isinstance(n, str | None) for n in names):
        raise Unreadable('"seats" does not fit the table')
    record = Record(
        game,
        checked_seats(names),
        Settings(
            settings.get("speed", str, SPEEDS),
            settings.get("level", str, LEVELS),
            settings.get("counting", str, COUNTINGS),
        ),
        known_cards=saved.get("known_cards", bool),
        weakest=saved.get("weakest", str, LEVELS, default=None),
        id=encodable(saved.get("id", str)),
        started=_date(saved.get("started", str)),
    )
    if old := saved.part("old_counting"):
        record.old_counting = (old.get("deal", int), old.get("counting", str, COUNTINGS))
    if match := saved.part("match"):
        record.match = _match(match, game.setup)
    if original := saved.part("original"):
        record.original = _original(original, game.setup)
    return record


def _game(saved: Fields) -> Game:
    setup = Fields(saved.get("setup", dict))
    game = Game(
        Setup(
            encodable(setup.get("seed", str)),
            setup.get("players", int),
            setup.get("target", int),
            setup.get("stinkhole", bool),
            setup.get("dealer", int, default=None),
        )
    )
    for number, move in enumerate(map(Fields, saved.get("moves", list)), 1):
        try:
            game.apply(
                Move(
                    move.get("seat", int),
                    move.get("kind", str, ("discard", "play", "show")),
                    cards.from_json(move.get("cards", list, default=[])),
                    move.get("claim", int, default=None),
                    move.get("muggins", bool, default=False),
                )
            )
        except Illegal:
            raise Illegal(f"move {number} is against the rules") from None
    return game


def _date(text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise Unreadable('"started" is not a date') from None


def _match(saved: Fields, setup: Setup) -> Match:
    length = saved.get("length", int, range(1, MAX_LENGTH + 1))
    points = saved.each("points", int, range(length))
    if not len(points) == side_count(setup.players) == 2:
        raise Unreadable('"match" does not fit the table')
    seed = saved.get("seed", str, default=None)
    number = saved.get("number", int, range(1, length + 1))
    return Match(length, number, points, seed and encodable(seed))


def _original(saved: Fields, setup: Setup) -> Original:
    scores = saved.each("scores", int, range(setup.target + 1))
    if not len(scores) == setup.players == 2:
        raise Unreadable('"original" does not fit the table')
    return Original(saved.get("id", str), scores, saved.get("level", str, LEVELS))
