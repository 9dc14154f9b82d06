"""Every message of the table protocol, and the reader that each end uses."""

from typing import Annotated, Any, Literal, TypeVar, cast

from msgspec import Meta, Struct, field

from cribbage.errors import CribbageError, Unreadable
from cribbage.rules import json_form
from cribbage.rules.events import Event
from cribbage.rules.house_rules import HouseRules
from cribbage.rules.match import MAX_LENGTH
from cribbage.rules.moves import Offer
from cribbage.rules.terms import Counting, Level, Terms
from cribbage.rules.view import View

T = TypeVar("T")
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

    about: Literal["hint", "rules"]
    topic: str = ""


Request = Open | Hello | Move | Say | Sit | Remove | StandIn | Start | Ready | Ping | Ask


class Chair(Struct, frozen=True):
    filler: Filler
    name: str | None = None
    is_host: bool = False
    present: bool = False
    may_stand_in: bool = False
    stand_in: bool = False
    ready: bool = False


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
    """The first release's server does not."""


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


NoticeKind = Literal["said", "sat", "away", "back", "may_stand_in", "stand_in", "ready", "removed"]


class Notice(_Message, frozen=True, omit_defaults=True):
    """What someone said, or what became of them. It follows event `since` - 1 of that `game`."""

    kind: NoticeKind
    name: str
    text: str = ""
    number: Count = 0
    """It counts up through the table's life. One that is not kept has 0."""
    game: Count = 0
    since: Count = 0


class Error(_Message, frozen=True):
    refusal: Refusal = field(name="reason")
    message: str
    about: str | None = None
    """The type of the request that is refused."""

    @property
    def is_final(self) -> bool:
        return self.refusal not in PASSING


Report = Lobby | Update | Ending | Chat | Notice | Error


class Refused(CribbageError):
    """A refusal that a program may act on."""

    def __init__(self, refusal: Refusal, message: str) -> None:
        super().__init__(message)
        self.refusal = refusal


def type_of(message: Request | Report) -> str:
    return str(message.__struct_config__.tag)


def as_error(error: CribbageError, about: Request | None = None) -> Error:
    refusal = error.refusal if isinstance(error, Refused) else "illegal"
    return Error(refusal, str(error), type_of(about) if about else None)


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


def read_report(data: str | bytes) -> Report:
    return json_form.read(cast(type[Report], Report), json_form.parse(data))
