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
    notices: Count | None = None
    wait_for_start: bool = False

    def as_hello(self, code: str) -> "Hello":
        """Once the table is open."""
        return Hello(self.version, code, self.token, notices=self.notices)


class Hello(_Message, frozen=True):
    version: int
    code: str
    token: Token
    name: str | None = None
    """Without a name, it only returns to a seat that the token holds."""
    seat: Count | None = None
    game: Count = 0
    since: Count = 0
    """How many events of that game the guest has."""
    recorded: Count = 0
    """The last game whose ending the guest has."""
    notices: Count | None = None
    """The last notice that the guest has. Without this key it is sent none, and nothing else that
    the first release's client would quit on."""
    read: Count | None = None
    """How many events of that game the player has read. What follows is replayed move by move."""
    if_away: bool = False
    """Return to the token's seat only if nobody is connected to it."""
    wait_for_start: bool | None = None
    """From the host: whether a lobby with no open seat should wait for `start`."""
    page: bool = False


class Move(_Message, frozen=True):
    game: Count
    turn: Count
    offer: Offer


class Say(_Message, frozen=True):
    text: str


class Sit(_Message, frozen=True):
    seat: Count


class Remove(_Message, frozen=True):
    seat: Count


class Reopen(_Message, frozen=True):
    seat: Count


class Withdraw(_Message, frozen=True):
    pass


class Here(_Message, frozen=True):
    """The player has touched a key or the screen."""


class StandIn(_Message, frozen=True):
    seat: Count


class Start(_Message, frozen=True):
    pass


class Ready(_Message, frozen=True):
    game: Count
    """The finished game that another should follow."""


class Ping(_Message, frozen=True):
    """It comes straight back. A browser cannot see the WebSocket's own pings."""


class Ask(_Message, frozen=True):
    """From the guest's page, which has no words of its own."""

    about: Literal["hint", "review"]


Request = (
    Open | Hello | Move | Say | Sit | Remove | Reopen | Withdraw | Here | StandIn | Start | Ready
    | Ping | Ask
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
    """Whether this person may start and reopen, while the host is away."""
    reopened: bool = False
    vacated: bool = False
    """Whether the person has withdrawn or been removed."""
    wants_seat: Count | None = None


class Lobby(_Message, frozen=True):
    """Who sits where. It answers a hello, and follows every change, during a game too."""

    code: str
    seat: Count
    chairs: tuple[Chair, ...]
    terms: TableTerms
    fixed_cards: bool
    game: Count
    """The number of the game in play, or 0 before the first."""
    sends_notices: bool = False
    """The first release's server does not, nor does it know the requests that came with them."""

    @property
    def own_chair(self) -> Chair:
        return self.chairs[self.seat]

    @property
    def has_vacancy(self) -> bool:
        return any(chair.filler == "open" or chair.reopened for chair in self.chairs)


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


class Chat(_Message, frozen=True):
    name: str
    text: str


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
    """The second person in it: who reopened, whose seat was taken over, or with whom to swap."""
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

    @property
    def is_final(self) -> bool:
        return self.refusal not in PASSING


Report = Lobby | Update | Ending | Chat | Notice | Error


class Refused(CribbageError):
    """A refusal that a program may act on."""

    def __init__(self, refusal: Refusal, message: str, about: str | None = None) -> None:
        super().__init__(message)
        self.refusal, self.about = refusal, about


def type_of(message: Request | Report) -> str:
    return str(message.__struct_config__.tag)


def as_error(error: CribbageError, request: Request | None = None) -> Error:
    about = type_of(request) if request else None
    if isinstance(error, Refused):
        return Error(error.refusal, str(error), error.about or about)
    return Error("illegal", str(error), about)


def read_request(data: str | bytes) -> Request:
    try:
        raw = json_form.parse(data)
        version = raw.get("version", VERSION)
        if type(version) is int and version != VERSION:
            who = "You need" if version < VERSION else "The host's server needs"
            raise Refused("version", f"The versions differ. {who} to upgrade cribbage.")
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
