"""Defines every message of the table protocol, and reads them. See docs/protocol.md.

A client sends requests, and the server sends reports. A message's `type` on the wire is its
class's name in lower case, unless the class gives a `tag`. A table's games are numbered from 1,
and a field called `game` holds such a number.
"""

from typing import Annotated, Any, Literal, cast, get_args

from msgspec import Meta, Struct, field

from cribbage.errors import CribbageError, Unreadable
from cribbage.rules import json_form
from cribbage.rules.events import Event
from cribbage.rules.house_rules import HouseRules
from cribbage.rules.match import MAX_LENGTH
from cribbage.rules.moves import Offer
from cribbage.rules.terms import Counting, Level, Terms
from cribbage.rules.view import View

VERSION = 1

Token = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
RequestId = Annotated[str, Meta(min_length=1, max_length=32)]
Count = Annotated[int, Meta(ge=0, le=10**6)]
Filler = Literal["person", "open", "computer"]
"""A seat is filled by a person or a computer, or is open for whoever comes with the link."""
Refusal = Literal[
    "malformed", "illegal", "stale", "unsaved",
    "version", "code", "key", "full", "busy", "removed", "replaced", "closed", "taken",
]  # fmt: skip
_RECOVERABLE: tuple[Refusal, ...] = ("malformed", "illegal", "stale", "unsaved")
"""These refuse one request. After any other refusal, the server closes the connection."""


class TableTerms(HouseRules, frozen=True):
    """What the host chose for every game at this table."""

    target: Literal[121, 61] = 121
    level: Level = "normal"
    counting: Counting = "confirm"
    match: Annotated[int, Meta(ge=1, le=MAX_LENGTH)] | None = None
    hints: bool = False


class _Message(Struct, frozen=True, tag_field="type", tag=str.lower):
    pass


# The first request on a connection.


class Open(_Message, frozen=True):
    """Opens a new table, and seats the sender as its host."""

    version: int
    token: Token
    name: str
    seats: tuple[Filler, ...]
    """What fills each seat. The one "person" is the host."""
    terms: TableTerms = TableTerms()
    seed: str | None = None
    key: str = ""
    """The standing server's secret."""
    wait_for_start: bool = False
    """Whether the game waits for the host's `Start`, even when every seat is taken."""

    def as_hello(self, code: str) -> "Hello":
        """Return the greeting that seats the host, once the table is open and has a code."""
        return Hello(version=self.version, code=code, token=self.token)


class Hello(_Message, frozen=True):
    """Asks for a seat, or returns to the token's seat, and says what the client already has."""

    version: int
    code: str
    token: Token
    name: str | None = None
    """The name of a newcomer, who wants an open seat or takes over someone's by its pass."""
    seat: Count | None = None
    """The open seat that a newcomer would prefer."""
    game: Count = 0
    """The last game that the client has any events of."""
    since: Count = 0
    """How many events of that game the client has."""
    recorded: Count = 0
    """The last game whose ending the client has."""
    notices: Count | None = None
    """The number of the last notice that the client has."""
    read: Count | None = None
    """How many events of that game the player has read. What follows is replayed move by move."""
    if_away: bool = False
    """Whether to return to the token's seat only if nobody is connected to it."""
    if_name_taken: Literal["number", "refuse", "ask_host"] = "number"
    """What to do if a newcomer has the name of someone who is seated: add a number to it, refuse
    them, or refuse them and tell the host that this person wants a link to their own seat."""
    visit: int | None = None
    """A number that is higher each time the player opens the table on this device, and stays the
    same when the client connects again by itself. It keeps an old tab from ousting a new one."""
    wait_for_start: bool | None = None
    """The host's new choice of `Open.wait_for_start`."""
    page: bool = False
    """Whether this is the server's own page, which is sent pictures in place of reports."""
    seat_pass: str | None = field(default=None, name="pass")
    key: str = ""
    """The server's secret, with which whoever opened the table takes their seat back."""


class Look(_Message, frozen=True):
    """Asks for a `TableSummary`, without taking a seat."""

    version: int
    code: str
    seat_pass: str | None = field(default=None, name="pass")


# Requests from someone who has a seat.


class SeatRequest(_Message, frozen=True, kw_only=True):
    """Asks the table to do something for a seated player."""

    id: RequestId | None = None
    """With an id, the request is done once however often it is sent, and is always answered."""


class Move(SeatRequest, frozen=True):
    """Offers a discard, a card or a claim."""

    game: Count
    turn: Count
    """How many moves the seat had made before this one. It lets the table spot a repeat."""
    offer: Offer


class Say(SeatRequest, frozen=True):
    """Sends a line of chat to everyone at the table."""

    text: str


class Sit(SeatRequest, frozen=True):
    """Moves to an open seat in the lobby, or asks to swap with the person in a taken one.

    Naming one's own seat takes back any such request.
    """

    seat: Count
    as_partner: bool = False
    """Whether to ask the person across from that seat to be partners, rather than for a swap."""


class Remove(SeatRequest, frozen=True):
    """Sends a player away. Only the host may."""

    seat: Count


class AskPass(SeatRequest, frozen=True, tag="ask_pass"):
    """Asks for a `Pass` to one's own seat or, as the host, to an absent player's."""

    seat: Count


class Withdraw(SeatRequest, frozen=True):
    """Gives up the sender's seat for good."""


class Here(SeatRequest, frozen=True):
    """Says that a player who seemed idle has touched a key or the screen."""


class StandIn(SeatRequest, frozen=True):
    """Lets a computer play for someone who is away or idle."""

    seat: Count


class Start(SeatRequest, frozen=True):
    """Starts the first game, with computers in any open seats."""


class Ready(SeatRequest, frozen=True):
    """Agrees to another game."""

    game: Count
    """The finished game that another should follow."""


class Ping(_Message, frozen=True):
    """Asks to be sent straight back. A browser cannot see the WebSocket's own pings."""


class Ask(_Message, frozen=True):
    """Asks for a hint or a review. Only the page sends it, since a terminal has its own coach."""

    about: Literal["hint", "review"]


Request = (
    Open | Hello | Look | Move | Say | Sit | Remove | AskPass | Withdraw | Here | StandIn | Start
    | Ready | Ping | Ask
)  # fmt: skip


# Reports from the server.


class Chair(Struct, frozen=True):
    """What every guest is told about one seat."""

    filler: Filler
    name: str | None = None
    is_host: bool = False
    present: bool = False
    """Whether the person is connected."""
    may_stand_in: bool = False
    """Whether the person has been away or idle for so long that a computer may stand in."""
    stand_in: bool = False
    """Whether a computer is playing for the person."""
    ready: bool = False
    """Whether the person has agreed to another game."""
    is_deputy: bool = False
    """Whether the person may start the game, because the host is away."""
    reopened: bool = False
    """Whether a pass to the seat is waiting to be used."""
    vacated: bool = False
    """Whether the person has withdrawn or been removed."""
    wants_seat: Count | None = None
    """The seat that the person has asked to swap into."""
    wants_partner: Count | None = None
    """The seat of the player whom the person has asked to be their partner."""
    left_by: str | None = None
    """Who withdrew or was removed, if the seat has since opened or gone to a computer."""

    @property
    def owner(self) -> str | None:
        """Return the name of the person who has the seat, or else of the one who last left it."""
        return self.name or self.left_by


class Lobby(_Message, frozen=True):
    """Says who sits where. It answers a hello, and follows every change, during a game too."""

    code: str
    seat: Count
    """The seat of the guest to whom it is sent."""
    chairs: tuple[Chair, ...]
    terms: TableTerms
    fixed_cards: bool
    """Whether the host chose the seed, and so may know the cards."""
    game_number: Count = field(name="game")
    """The number of the game in play, or 0 before the first."""
    # The protocol promises these two keys to other clients. Ours does not read them.
    sends_notices: bool = True
    answers_ids: bool = True

    @property
    def own_chair(self) -> Chair:
        return self.chairs[self.seat]

    def seat_of(self, name: str) -> int | None:
        """Return the seat of the person with that name, or None if they are no longer here."""
        return next((seat for seat, chair in enumerate(self.chairs) if chair.name == name), None)

    @property
    def has_play_begun(self) -> bool:
        return self.game_number > 0

    @property
    def has_vacancy(self) -> bool:
        return any(chair.filler == "open" for chair in self.chairs)

    @property
    def may_start(self) -> bool:
        """Return whether the first game is yet to begin, and this guest may start it."""
        return not self.has_play_begun and (self.own_chair.is_host or self.own_chair.is_deputy)


class Update(_Message, frozen=True):
    """Gives one seat a game's next events, and its view after them."""

    game: Count
    since: Count
    """The number of the first of these events, counted from 0."""
    events: tuple[Event, ...]
    view: View
    terms: Terms
    turn: Count
    """How many moves this seat has made in the game."""
    replayed: bool = False
    """Whether this is a past position, which is being replayed to a guest who missed it."""
    answered: bool = False
    """Whether this seat has made a choice since that past position."""


class Ending(_Message, frozen=True):
    """Gives a finished game whole, with its seed, so that a guest can check it and keep it."""

    game: Count
    record: dict[str, Any]
    """The game in the save format."""


class TableSummary(_Message, frozen=True, tag="glimpse"):
    """Answers a `Look` with what anyone may know of a table before they sit down."""

    host: str | None
    terms: TableTerms
    players: Count
    open_seats: Count
    name: str | None = None
    """Whose seat the pass takes, if the look had one."""


class Done(_Message, frozen=True):
    """Says that the request with this id has been carried out."""

    id: RequestId


class Pass(_Message, frozen=True):
    """Answers an `AskPass` with a secret that takes the seat once."""

    seat: Count
    seat_pass: Annotated[str, Meta(pattern=r"^[\w-]{1,64}\Z")] = field(name="pass")
    id: RequestId | None = None


NoticeKind = Literal[
    "said", "sat", "away", "back", "may_stand_in", "stand_in", "took_back", "ready", "removed",
    "withdrew", "reopened", "took_over", "wants_swap", "host", "wants_partner", "partners", "stays",
    "wants_link",
]  # fmt: skip


class Moment(Struct, frozen=True):
    """A point in a table's life: after the first `since` events of that `game`."""

    game: Count = 0
    since: Count = 0


class Notice(_Message, frozen=True, omit_defaults=True):
    """Tells everyone what someone said, or that they came, went or changed their role."""

    kind: NoticeKind
    name: str
    text: str = ""
    other: str = ""
    """The second person in it: who made the pass, whose seat was taken, or who is being asked."""
    seat: Count | None = None
    """The seat that was taken, for a notice of `sat`. Its person may have moved since."""
    began: Moment | None = None
    """When the computer began to stand in, for a notice of `took_back`."""
    number: Count = 0
    """Its place among the table's notices, from 1. One that could not be stored has 0."""
    # It came after the first `since` events of that `game`.
    game: Count = 0
    since: Count = 0


class Error(_Message, frozen=True):
    """Refuses a request, or says why the connection is ending."""

    refusal: Refusal = field(name="reason")
    message: str
    about: str | None = None
    """The type of the request that is refused, or of the one that cost this guest its seat."""
    id: RequestId | None = None

    @property
    def is_final(self) -> bool:
        """Return whether the connection ends after this error."""
        return self.refusal not in _RECOVERABLE


Report = Lobby | Update | Ending | Notice | TableSummary | Done | Pass | Error


class Refused(CribbageError):
    """An `Error` as an exception, with a reason that a program can act on."""

    def __init__(self, refusal: Refusal, message: str, about: str | None = None) -> None:
        super().__init__(message)
        self.refusal = refusal
        self.about = about


def type_of(message: _Message) -> str:
    """Return the message's `type` as it is spelled on the wire."""
    return str(message.__struct_config__.tag)


def as_error(error: CribbageError, request: _Message | None = None) -> Error:
    """Return the report that tells a guest of an exception, and of any request that caused it."""
    about = type_of(request) if request else None
    request_id = request.id if isinstance(request, SeatRequest) else None
    if isinstance(error, Refused):
        return Error(error.refusal, str(error), about=error.about or about, id=request_id)
    return Error("illegal", str(error), about=about, id=request_id)


def read_request(data: str | bytes) -> Request:
    """Return the request in a client's message, or raise `Refused` with what is wrong with it."""
    try:
        raw = json_form.parse(data)
        version = raw.get("version", VERSION)
        # Another version's message may have any shape, so this is checked before the rest is read.
        if type(version) is int and version != VERSION:
            who = "You need" if version < VERSION else "The host's server needs"
            raise Refused("version", f"The versions differ. {who} to upgrade cribbage.")
        if _is_unknown(raw.get("type"), _wire_names(Request)):
            raise Refused("malformed", "The server knows no such request. Upgrade cribbage.")
        return json_form.read(cast(type[Request], Request), raw)
    except Unreadable as error:
        raise Refused("malformed", f"The message cannot be read: {error}.") from None


def read_report(data: str | bytes) -> Report | None:
    """Return the report in a server's message, or raise `Unreadable`.

    A later release may send words that this one does not know. A whole report or notice of a new
    kind gives None. A new reason, event or filler is read as the nearest known one.
    """
    raw = json_form.parse(data)
    if _is_unknown(raw.get("type"), _wire_names(Report)):
        return None
    if raw.get("type") == "notice" and _is_unknown(raw.get("kind"), get_args(NoticeKind)):
        return None
    if _is_unknown(raw.get("reason"), get_args(Refusal)):
        raw["reason"] = "illegal"  # If it was meant to be final, the next hello is refused too.
    for event in _objects_in(raw.get("events")):
        if _is_unknown(event.get("event"), _wire_names(Event)):
            event["event"] = "hidden"  # It is not dropped, so that later events keep their numbers.
    for chair in _objects_in(raw.get("chairs")):
        if _is_unknown(chair.get("filler"), get_args(Filler)):
            chair["filler"] = "person" if chair.get("name") else "computer"
    return json_form.read(cast(type[Report], Report), raw)


def _wire_names(union: object) -> tuple[str, ...]:
    """Return the tag of each class in a union of messages or events."""
    return tuple(kind.__struct_config__.tag for kind in get_args(union))


def _is_unknown(word: object, known: tuple[str, ...]) -> bool:
    """Return whether this is a new word. Anything but text is left for the reader to refuse."""
    return isinstance(word, str) and word not in known


def _objects_in(value: object) -> list[dict[str, Any]]:
    """Return the JSON objects in a value that should be a list of them, but may be anything."""
    if not isinstance(value, list):
        return []
    return [item for item in value if isinstance(item, dict)]
