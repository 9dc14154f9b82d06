"""Every message of the table protocol, and the reader that each end uses."""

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
Refusal = Literal[
    "malformed", "illegal", "stale", "unsaved",
    "version", "code", "key", "full", "busy", "removed", "replaced", "closed",
]  # fmt: skip
PASSING: tuple[Refusal, ...] = ("malformed", "illegal", "stale", "unsaved")
"""After any other refusal, the server closes the connection."""


class TableTerms(HouseRules, frozen=True):
    """What the host chose for every game at this table."""

    target: Literal[121, 61] = 121
    level: Level = "normal"
    counting: Counting = "confirm"
    match: Annotated[int, Meta(ge=1, le=MAX_LENGTH)] | None = None
    hints: bool = False


class _Message(Struct, frozen=True, tag_field="type", tag=str.lower):
    pass


class Open(_Message, frozen=True):
    version: int
    token: Token
    name: str
    seats: tuple[Filler, ...]
    """The one person is the host."""
    terms: TableTerms = TableTerms()
    seed: str | None = None
    key: str = ""
    wait_for_start: bool = False

    def as_hello(self, code: str) -> "Hello":
        """Once the table is open."""
        return Hello(self.version, code, self.token)


class Hello(_Message, frozen=True):
    version: int
    code: str
    token: Token
    name: str | None = None
    """Of a newcomer: one who wants an open seat, or who takes over a seat by its pass."""
    seat: Count | None = None
    game: Count = 0
    since: Count = 0
    """How many events of that game the guest has."""
    recorded: Count = 0
    """The last game whose ending the guest has."""
    notices: Count | None = None
    """The last notice that the guest has."""
    read: Count | None = None
    """How many events of that game the player has read. What follows is replayed move by move."""
    if_away: bool = False
    """Return to the token's seat only if nobody is connected to it."""
    wait_for_start: bool | None = None
    """From the host: whether a lobby with no open seat should wait for `start`."""
    page: bool = False
    seat_pass: str | None = field(default=None, name="pass")
    key: str = ""
    """The server's, by which whoever opened the table takes their seat back."""


class Look(_Message, frozen=True):
    """In place of a hello: it takes no seat, and is answered with a `Glimpse`."""

    version: int
    code: str
    seat_pass: str | None = field(default=None, name="pass")


class FromSeat(_Message, frozen=True, kw_only=True):
    id: RequestId | None = None
    """With one, the request is done once however often it is sent, and is always answered."""


class Move(FromSeat, frozen=True):
    game: Count
    turn: Count
    offer: Offer


class Say(FromSeat, frozen=True):
    text: str


class Sit(FromSeat, frozen=True):
    seat: Count


class Remove(FromSeat, frozen=True):
    seat: Count


class AskPass(FromSeat, frozen=True, tag="ask_pass"):
    seat: Count


class Withdraw(FromSeat, frozen=True):
    pass


class Here(FromSeat, frozen=True):
    """The player has touched a key or the screen."""


class StandIn(FromSeat, frozen=True):
    seat: Count


class Start(FromSeat, frozen=True):
    pass


class Ready(FromSeat, frozen=True):
    game: Count
    """The finished game that another should follow."""


class Ping(_Message, frozen=True):
    """It comes straight back. A browser cannot see the WebSocket's own pings."""


class Ask(_Message, frozen=True):
    """From the guest's page, which has no words of its own."""

    about: Literal["hint", "review"]


Request = (
    Open | Hello | Look | Move | Say | Sit | Remove | AskPass | Withdraw | Here | StandIn | Start
    | Ready | Ping | Ask
)  # fmt: skip


class Chair(Struct, frozen=True):
    filler: Filler
    name: str | None = None
    is_host: bool = False
    present: bool = False
    may_stand_in: bool = False
    stand_in: bool = False
    ready: bool = False
    is_deputy: bool = False
    """Whether this person may start, while the host is away."""
    reopened: bool = False
    """Whether a pass to the seat is waiting to be used."""
    vacated: bool = False
    """Whether the person has withdrawn or been removed."""
    wants_seat: Count | None = None
    left_by: str | None = None
    """Who withdrew or was removed, if the seat has since opened or gone to a computer."""


class Lobby(_Message, frozen=True):
    """Who sits where. It answers a hello, and follows every change, during a game too."""

    code: str
    seat: Count
    chairs: tuple[Chair, ...]
    terms: TableTerms
    fixed_cards: bool
    game: Count
    """The number of the game in play, or 0 before the first."""
    sends_notices: bool = True
    answers_ids: bool = False
    """A server that does not knows no passes either."""

    @property
    def own_chair(self) -> Chair:
        return self.chairs[self.seat]

    @property
    def has_vacancy(self) -> bool:
        return any(chair.filler == "open" for chair in self.chairs)


class Update(_Message, frozen=True):
    game: Count
    since: Count
    events: tuple[Event, ...]
    view: View
    terms: Terms
    turn: Count
    """How many moves this seat has made in the game."""
    replayed: bool = False
    """Whether the game has gone on since."""
    answered: bool = False
    """Whether this seat has made a choice since."""


class Ending(_Message, frozen=True):
    game: Count
    record: dict[str, Any]


class Glimpse(_Message, frozen=True):
    """What someone may know of a table before they sit down."""

    host: str | None
    terms: TableTerms
    players: Count
    open_seats: Count
    name: str | None = None
    """Whose seat the pass takes."""


class Done(_Message, frozen=True):
    id: RequestId


class Pass(_Message, frozen=True):
    seat: Count
    seat_pass: Annotated[str, Meta(pattern=r"^[\w-]{1,64}\Z")] = field(name="pass")
    id: RequestId | None = None


NoticeKind = Literal[
    "said", "sat", "away", "back", "may_stand_in", "stand_in", "took_back", "ready", "removed",
    "withdrew", "reopened", "took_over", "wants_swap", "host",
]  # fmt: skip


class Moment(Struct, frozen=True):
    """A point in a table's life: so many events into that game."""

    game: Count = 0
    since: Count = 0


class Notice(_Message, frozen=True, omit_defaults=True):
    """What someone said, or what became of them. It follows event `since` - 1 of that `game`."""

    kind: NoticeKind
    name: str
    text: str = ""
    other: str = ""
    """The second person in it: who made the pass, whose seat was taken, or with whom to swap."""
    began: Moment | None = None
    """For `took_back`: when the computer began to stand in."""
    number: Count = 0
    """It counts up through the table's life. One that is not kept has 0."""
    game: Count = 0
    since: Count = 0


class Error(_Message, frozen=True):
    refusal: Refusal = field(name="reason")
    message: str
    about: str | None = None
    """The type of the request that is refused, or of the one that cost this guest its seat."""
    id: RequestId | None = None

    @property
    def is_final(self) -> bool:
        return self.refusal not in PASSING

    @property
    def is_about_the_seat(self) -> bool:
        """Whether the table is there, but the token's seat has moved or it never had one."""
        return self.is_final and self.about in ("pass", "hello")


Report = Lobby | Update | Ending | Notice | Glimpse | Done | Pass | Error


class Refused(CribbageError):
    """A refusal that a program may act on."""

    def __init__(self, refusal: Refusal, message: str, about: str | None = None) -> None:
        super().__init__(message)
        self.refusal, self.about = refusal, about


def type_of(message: _Message) -> str:
    return str(message.__struct_config__.tag)


def as_error(error: CribbageError, request: _Message | None = None) -> Error:
    about = type_of(request) if request else None
    request_id = request.id if isinstance(request, FromSeat) else None
    if isinstance(error, Refused):
        return Error(error.refusal, str(error), error.about or about, request_id)
    return Error("illegal", str(error), about, request_id)


def read_request(data: str | bytes) -> Request:
    try:
        raw = json_form.parse(data)
        version = raw.get("version", VERSION)
        if type(version) is int and version != VERSION:
            who = "You need" if version < VERSION else "The host's server needs"
            raise Refused("version", f"The versions differ. {who} to upgrade cribbage.")
        if _is_new(raw, "type", _tags(Request)):
            raise Refused("malformed", "The server knows no such request. Upgrade cribbage.")
        return json_form.read(cast(type[Request], Request), raw)
    except Unreadable as error:
        raise Refused("malformed", f"The message cannot be read: {error}.") from None


def read_report(data: str | bytes) -> Report | None:
    """What a later release has added is passed over: a whole message gives None."""
    raw = json_form.parse(data)
    if _is_new(raw, "type", _tags(Report)):
        return None
    if raw.get("type") == "notice" and _is_new(raw, "kind", get_args(NoticeKind)):
        return None
    if _is_new(raw, "reason", get_args(Refusal)):
        raw["reason"] = "illegal"  # If it is final, the next hello will be refused too.
    for event in _objects(raw.get("events")):
        if _is_new(event, "event", _tags(Event)):
            event["event"] = "hidden"  # It keeps its number.
    for chair in _objects(raw.get("chairs")):
        if _is_new(chair, "filler", get_args(Filler)):
            chair["filler"] = "person" if chair.get("name") else "computer"
    return json_form.read(cast(type[Report], Report), raw)


def _tags(union: object) -> tuple[str, ...]:
    return tuple(kind.__struct_config__.tag for kind in get_args(union))


def _is_new(raw: dict[str, Any], key: str, known: tuple[str, ...]) -> bool:
    return isinstance(raw.get(key), str) and raw[key] not in known


def _objects(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
