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
_SPELLED = {str(card): card for card in DECK}
_DISCARD_KEYS = ("ask", "seat", "dealer", "players", "scores", "target", "hand")
_PLAY_KEYS = ("discarded", "starter", "plays", "pile", "count")
_OPTIONAL_KEYS = (*house_rules.NAMES, "match")


class _Part(msgspec.Struct):
    kind: Kind
    cards: Cards
    points: int


def _write_own(value: Card | Part) -> object:
    return vars(value) if isinstance(value, Part) else str(value)


def _read_own(kind: type, value: object) -> Card | Part:
    if kind is Part:
        return Part(*msgspec.structs.astuple(msgspec.convert(value, _Part, dec_hook=_read_own)))
    if not isinstance(value, str) or value not in _SPELLED:
        raise ValueError("not a card")
    return _SPELLED[value]


def plain(value: object) -> Any:
    """`value` as the dicts, tuples, text and numbers that JSON can spell."""
    return msgspec.to_builtins(value, enc_hook=_write_own)


def write(value: object) -> str:
    return json.dumps(plain(value))


def parse(data: bytes | str) -> dict[str, Any]:
    """A JSON object, in any encoding that JSON allows. Failures complete a sentence."""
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
    """Parsed JSON as a `kind`. A refusal names the key, and never repeats the value."""
    try:
        return msgspec.convert(value, kind, dec_hook=_read_own)
    except (msgspec.ValidationError, UnicodeError) as error:
        keys = re.search(r"^Object missing required field `(\w+)`|\.(\w+)[][\d]*`$", str(error))
        what = f'"{keys[1] or keys[2]}"' if keys else "a part"
        raise Unreadable(f"{what} is missing or has a wrong value") from None


def stored_move(move: Move) -> dict[str, Any]:
    """A claim always has its `muggins`. The history hashes this form, so it must not change."""
    stored: dict[str, Any] = plain(move)
    return stored if move.claim is None else stored | {"muggins": move.muggins}


def bot_request(view: View) -> dict[str, Any]:
    """A view's keys as a bot gets them, with `players` and `count` worked out for it."""
    whole = plain(view) | {"players": view.players, "count": view.count}
    return {key: whole[key] for key in _bot_keys(whole)}


def _bot_keys(request: dict[str, Any]) -> list[str]:
    keys = list(_DISCARD_KEYS)
    if request.get("ask") == "play":
        keys += _PLAY_KEYS
    return keys + [key for key in _OPTIONAL_KEYS if request.get(key)]


def read_bot_request(asked: dict[str, Any]) -> View:
    """The view in a request. Whether it could exist is for `positions.check` to say."""
    keys = _bot_keys(asked)
    view = read(View, {key: asked.get(key) for key in keys})
    if view.ask not in ("discard", "play"):
        raise Unreadable('"ask" is missing or has a wrong value')
    for key in ("players", "count"):
        if key in keys and (type(asked.get(key)) is not int or asked[key] != getattr(view, key)):
            raise Unreadable(f'"{key}" is missing or does not follow from the rest')
    return view
