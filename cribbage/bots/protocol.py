"""The bot protocol: a view as one JSON line, and cards as the reply."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, BinaryIO

from cribbage import fields
from cribbage.engine.levels import choose
from cribbage.errors import CribbageError, Illegal, Unreadable
from cribbage.rules import cards
from cribbage.rules.game import TARGETS
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import PLAYER_COUNTS, discard_size, side_of
from cribbage.rules.view import View

LINE_LIMIT = 65_536


def request(view: View) -> dict[str, Any]:
    keys = ["ask", "seat", "dealer", "players", "scores", "target", "hand"]
    if view.ask == "play":
        keys += ["discarded", "starter", "plays", "pile", "count"]
    return {key: getattr(view, key) for key in keys}


def read_request(line: bytes) -> View:
    """The view that a request describes, if a game could reach it."""
    if len(line) > LINE_LIMIT:
        raise Unreadable(f"a request may take {LINE_LIMIT} bytes at most")
    asked = fields.parse(line)
    ask = asked.get("ask", str, ("discard", "play"))
    players = asked.get("players", int, PLAYER_COUNTS)
    target = asked.get("target", int, TARGETS)
    seats = range(players)
    scores = asked.each("scores", int, range(target))
    if len(scores) != players or any(scores[s] != scores[side_of(s, players)] for s in seats):
        raise Illegal('"scores" needs a score for each seat, and the same one for partners')
    seat, dealer = asked.get("seat", int, seats), asked.get("dealer", int, seats)
    view = View(ask, seat, dealer, scores, target, cards.from_json(asked.get("hand", list)))
    if ask == "play":
        view = _with_play(view, asked)
    cards.check_one_deck(view.seen)
    if ask == "play":
        _check_play(view, asked.get("count", int))
    elif len(view.hand) != (dealt := HAND_SIZE + discard_size(players)):
        raise Illegal(f'"hand" needs {dealt} cards')
    return view


def _with_play(view: View, asked: fields.Fields) -> View:
    plays = asked.each("plays", list)
    seats = range(view.players)
    if not all(len(play) == 2 and type(play[0]) is int and play[0] in seats for play in plays):
        raise Unreadable('each of "plays" needs a seat and a card')
    return replace(
        view,
        discarded=cards.from_json(asked.get("discarded", list)),
        starter=cards.from_json([asked.get("starter", str)])[0],
        plays=tuple((seat, cards.from_json([card])[0]) for seat, card in plays),
        pile=cards.from_json(asked.get("pile", list)),
    )


def _check_play(view: View, count: int) -> None:
    kept = len(view.hand) + len(view.played_by(view.seat))
    if (kept, len(view.discarded)) != (HAND_SIZE, discard_size(view.players)):
        raise Illegal('"hand", "discarded" and the seat\'s "plays" do not make up a dealt hand')
    if not view.playable:
        raise Illegal("no card can be played")
    pegging = view.pegging()
    if (pegging.pile, view.count) != (view.pile, count):
        raise Illegal('"pile" and "count" do not follow from "plays"')
    if pegging.turn != view.seat:
        raise Illegal("it is not this seat's turn")


def read_reply(line: bytes) -> cards.Cards:
    return cards.from_json(fields.parse(line).get("cards", list))


def serve(level: str, requests: BinaryIO) -> Iterator[str]:
    """One reply for each line."""
    while line := requests.readline(LINE_LIMIT + 1):
        rest = line
        while len(rest) > LINE_LIMIT and not rest.endswith(b"\n"):
            rest = requests.readline(LINE_LIMIT + 1)
        try:
            yield json.dumps({"cards": choose(level, read_request(line))})
        except CribbageError as error:
            yield json.dumps({"error": str(error)})
