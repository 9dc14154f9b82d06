"""The bot protocol: a view as one JSON line, and cards as the reply."""

import json
from collections.abc import Iterator
from typing import BinaryIO

from cribbage.engine.levels import choose
from cribbage.errors import CribbageError, Unreadable
from cribbage.notation import positions
from cribbage.rules import json_form
from cribbage.rules.cards import Cards
from cribbage.rules.moves import Offer
from cribbage.rules.terms import Level
from cribbage.rules.view import View

LINE_LIMIT = 65_536


def read_request(line: bytes) -> View:
    """Return the view that a request describes, and refuse one that no game could reach."""
    if len(line) > LINE_LIMIT:
        raise Unreadable(f"a request may take {LINE_LIMIT} bytes at most")
    view = json_form.read_bot_request(json_form.parse(line))
    positions.check(view)
    return view


def read_reply(line: bytes) -> Cards:
    """Return the cards in a bot's reply, ignoring any other keys, or raise Unreadable."""
    reply = json_form.parse(line)
    return json_form.read(Offer, {"cards": reply.get("cards")}).cards


def serve(level: Level, requests: BinaryIO) -> Iterator[str]:
    """Yield one line of JSON for each line of `requests`: the level's cards, or an error."""
    while line := requests.readline(LINE_LIMIT + 1):
        # Skip the rest of a line that is too long, so that it gets one refusal and not many.
        rest = line
        while len(rest) > LINE_LIMIT and not rest.endswith(b"\n"):
            rest = requests.readline(LINE_LIMIT + 1)
        try:
            yield json.dumps({"cards": choose(level, read_request(line))})
        except CribbageError as error:
            yield json.dumps({"error": str(error)})
