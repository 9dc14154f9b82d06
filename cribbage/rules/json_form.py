"""The one JSON form of cards, views, events and moves: in saves, logs and on both protocols.

Each Struct declares its own keys. This module writes them, and checks what comes from outside.
"""

import json
import re
from typing import Any, TypeVar

import msgspec

from cribbage.errors import Unreadable
from cribbage.rules import house_rules
from cribbage.rules.cards import DECK, Card, Cards
from cribbage.rules.moves import Move
from cribbage.rules.scoring import Kind, Part
from cribbage.rules.view import View

T = TypeVar("T")
_CARD_BY_SPELLING = {str(card): card for card in DECK}
_COMMON_KEYS = ("ask", "seat", "dealer", "players", "scores", "target", "hand")
_PLAY_KEYS = ("discarded", "starter", "plays", "pile", "count")
_OPTIONAL_KEYS = (*house_rules.NAMES, "match")
_DERIVED_KEYS = ("players", "count")
"""A bot is given these for its convenience. A view works them out from its fields."""
_KEY_IN_ERROR = r"^Object missing required field `(?P<missing>\w+)`|\.(?P<wrong>\w+)[][\d]*`$"
"""msgspec names a missing key, or ends its message with a path such as `$.cards[0]`."""


class _PartFields(msgspec.Struct):
    """The keys of a `Part`, which is not itself a Struct that msgspec could check."""

    kind: Kind
    cards: Cards
    points: int


def _encode_card_or_part(value: Card | Part) -> object:
    """Stand in for the two types that msgspec cannot write by itself."""
    return vars(value) if isinstance(value, Part) else str(value)


def _decode_card_or_part(wanted_type: type, value: object) -> Card | Part:
    """Build one of the two types that msgspec cannot read by itself."""
    if wanted_type is Part:
        fields = msgspec.convert(value, _PartFields, dec_hook=_decode_card_or_part)
        return Part(fields.kind, fields.cards, fields.points)
    if not isinstance(value, str) or value not in _CARD_BY_SPELLING:
        raise ValueError("not a card")
    return _CARD_BY_SPELLING[value]


def plain(value: object) -> Any:
    """Return `value` as the dicts, tuples, text and numbers that JSON can spell."""
    return msgspec.to_builtins(value, enc_hook=_encode_card_or_part)


def write(value: object) -> str:
    return json.dumps(plain(value))


def parse(data: bytes | str) -> dict[str, Any]:
    """Parse a JSON object, in any encoding that JSON allows.

    A refusal is a clause such as "it is nested too deep", for the caller to put in a sentence.
    """
    try:
        value = json.loads(data)
    except RecursionError:
        raise Unreadable("it is nested too deep") from None
    except ValueError:
        raise Unreadable("it is cut short or is not JSON") from None
    if not isinstance(value, dict):
        raise Unreadable("a JSON object was expected")
    return value


def read(kind: type[T], value: object) -> T:
    """Check parsed JSON against the type `kind`, and return it as one.

    A refusal names the key. It never repeats the value, which may not be safe to show.
    """
    try:
        return msgspec.convert(value, kind, dec_hook=_decode_card_or_part)
    except (msgspec.ValidationError, UnicodeError) as error:
        found = re.search(_KEY_IN_ERROR, str(error))
        what = f'"{found["missing"] or found["wrong"]}"' if found else "a part"
        raise Unreadable(f"{what} is missing or has a wrong value") from None


def stored_move(move: Move) -> dict[str, Any]:
    """Return a move as saves hold it. The history hashes this form, so it must not change."""
    stored: dict[str, Any] = plain(move)
    if move.claim is not None:
        stored["muggins"] = move.muggins  # `plain` would leave it out when it is false.
    return stored


def bot_request(view: View) -> dict[str, Any]:
    """Return the request that asks a bot for its move in this view."""
    whole_view = plain(view) | {key: getattr(view, key) for key in _DERIVED_KEYS}
    return {key: whole_view[key] for key in _bot_keys(whole_view)}


def _bot_keys(request: dict[str, Any]) -> list[str]:
    """Return the keys that the bot protocol has in this request. Optional ones count if set."""
    keys = list(_COMMON_KEYS)
    if request.get("ask") == "play":
        keys += _PLAY_KEYS
    return keys + [key for key in _OPTIONAL_KEYS if request.get(key)]


def read_bot_request(request: dict[str, Any]) -> View:
    """Return the view in a bot's request. `positions.check` says whether a game could reach it."""
    keys = _bot_keys(request)
    view = read(View, {key: request.get(key) for key in keys})
    if view.ask not in ("discard", "play"):
        raise Unreadable('"ask" is missing or has a wrong value')
    for key in _DERIVED_KEYS:
        given = request.get(key)
        # The type is tested because in Python true equals 1, and 2.0 equals 2.
        is_right = type(given) is int and given == getattr(view, key)
        if key in keys and not is_right:
            raise Unreadable(f'"{key}" is missing or does not follow from the rest')
    return view
