"""Keeps a ticket for each seat that this computer has at a private table, and the player's name.

A ticket is what a player needs in order to come back to their seat. Each is a private JSON file
in `seats/`. The file is flat: the keys of the ticket's three parts lie beside its own.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec import Struct, field

from cribbage.errors import CribbageError, Unreadable
from cribbage.rules import json_form
from cribbage.store import files, paths
from cribbage.user_text import new_name

Role = Literal["host", "guest"]
"""A ticket is made by `cribbage host` or by `cribbage join`."""


class Identity(Struct):
    """Who the player is at one table."""

    token: str
    """The secret that proves the player's right to the seat."""
    name: str = ""
    """The name that the table gave the player. It adds a number to a name that is taken."""
    typed_name: str = ""
    """The name that the player asked for."""
    sharer: int = 0
    """This is 0 for the table's first ticket on this computer, and counts up for later ones."""
    pass_hash: str | None = None
    """The hash of the pass that gave the seat, so that its link finds this ticket again."""

    def has_name(self, name: str) -> bool:
        """Return whether this is the name that the player was given or asked for, in any case."""
        return name.casefold() in (self.name.casefold(), self.typed_name.casefold())


class Bookmark(Struct):
    """How far the player has got at one table, whose games are numbered from 1."""

    game: int = 0
    """The game that the player was last shown, or 0 for none."""
    events_read: int | None = field(default=None, name="read")
    """How many events of that game the player has been shown, if that is known."""
    last_notice: int = field(default=0, name="notices")
    """The number of the last notice that the player has been shown."""
    last_recorded: int = field(default=0, name="recorded")
    """The last game that went into the history."""
    is_finished: bool = field(default=False, name="finished")
    """Whether the last game has been read to its end and recorded, with no match to go on."""
    fingerprints: dict[str, str] = field(default_factory=dict)
    """The fingerprint shown at the start of each game that is not yet recorded, by its number."""
    hinted_turn: tuple[int, int] | None = field(default=None, name="hinted")
    """The game and the turn in which the player last took a hint."""


class Serving(Struct, kw_only=True):
    """The network options with which `cribbage host` served a table from this computer."""

    listen: str | None
    """The address to listen on, or None for the usual ones, which are found afresh each time."""
    port: int | None
    """The port, or None until one has been chosen."""
    public_url: str | None
    trust_proxy: bool = False
    is_listen_chosen: bool = False
    """Whether the host gave `--listen`."""

    def __post_init__(self) -> None:
        # The first release stored its default, which was every address, as if it had been chosen.
        if self.listen == "0.0.0.0" and not self.is_listen_chosen:
            self.listen = None


class Hosting(Struct):
    """How the host opened the table, and how it is served. A guest's is empty."""

    serving: Serving | None = None
    """How this computer serves the table, or None if it is on a standing server."""
    asked_for: dict[str, Any] = field(default_factory=dict)
    """The host's options, which tell whether a later `host` command means this table."""


_PARTS = ("identity", "bookmark", "hosting")


class Ticket(Struct, kw_only=True):
    """All that this computer remembers of one player's seat at one private table."""

    role: Role
    code: str
    """The table's room code, which is empty until a new table has been opened."""
    url: str
    """The server's address when it was last reached."""
    identity: Identity
    bookmark: Bookmark = field(default_factory=Bookmark)
    hosting: Hosting = field(default_factory=Hosting)
    seated: bool = False
    """Whether the token held a seat when the table was last heard from."""
    is_lost: bool = False
    """Whether the table has gone, or will not have this player back."""
    others: list[str] = field(default_factory=list)
    """The names of the other people at the table."""
    used: float = 0
    """When the ticket was last saved, in seconds since the epoch."""

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Ticket":
        """Return the ticket in a file's flat JSON object."""
        # Each part is given the whole object, from which it picks out its own keys.
        parts = dict.fromkeys(_PARTS, stored)
        return json_form.read(cls, stored | parts)

    def as_json(self) -> dict[str, Any]:
        """Return the flat object that a ticket's file holds."""
        stored: dict[str, Any] = json_form.plain(self)
        for part in _PARTS:
            stored.update(stored.pop(part))
        return stored

    @property
    def is_unfinished(self) -> bool:
        """Return whether there is anything to come back to at this table."""
        if self.bookmark.is_finished or self.is_lost:
            return False
        # A host whose seat has moved to another device can still take it back.
        return self.seated or self.role == "host"

    @property
    def was_given_up(self) -> bool:
        """Return whether the player withdrew. One who was removed still counts as `seated`."""
        return self.is_lost and not self.seated

    def save(self) -> None:
        """Write the ticket's file. It is named by code, because a tunnel's address changes."""
        self.used = time.time()
        # Each further person who sits at the table from this computer gets a numbered file.
        sharer = self.identity.sharer
        stem = f"{self.code}.{sharer}" if sharer else self.code
        _write(paths.seats_folder() / f"{stem}.{self.role}.json", json_form.write(self.as_json()))


class DamagedTicket(NamedTuple):
    """A ticket's file that cannot be read."""

    path: Path
    cause: str

    @property
    def code(self) -> str:
        """Return the table's room code, with which the file's name begins."""
        return self.path.name.partition(".")[0]

    def error(self, advice: str) -> CribbageError:
        cause = f"The file of your seat cannot be read: {self.cause}."
        return CribbageError(cause, self.path, advice)


def load_all(role: Role) -> list[Ticket]:
    """Return the tickets for that role that can be read, the most recently used first."""
    tickets = [ticket for ticket in _read_files(role) if isinstance(ticket, Ticket)]
    for ticket in tickets:
        # The first release kept no name in a ticket.
        if role == "guest" and ticket.seated and not ticket.identity.name:
            ticket.identity.name = remembered_name() or "Guest"
    return sorted(tickets, key=lambda ticket: ticket.used, reverse=True)


def find_damaged(role: Role, code: str | None = None) -> DamagedTicket | None:
    """Return a damaged file that may be the ticket that the player means, if there is one.

    With a `code`, that is a file for that table. Without one, the player means their last
    table, so it is a file that is newer than every ticket that can be read.
    """
    damaged = [file for file in _read_files(role) if isinstance(file, DamagedTicket)]
    if code:
        return next((file for file in damaged if file.code == code), None)
    last_used = max((ticket.used for ticket in load_all(role)), default=0)
    return next((file for file in damaged if file.path.lstat().st_mtime > last_used), None)


def remembered_name() -> str | None:
    """Return the name that this computer's owner last gave at a table, if it can be read."""
    with suppress(OSError, Unreadable):
        stored = _name_file().read_text(encoding="utf-8-sig", errors="replace")
        return new_name(stored.strip())
    return None


def remember_name(name: str) -> None:
    _write(_name_file(), name)


def _name_file() -> Path:
    return paths.seats_folder() / "name.txt"


def _read_files(role: Role) -> Iterator[Ticket | DamagedTicket]:
    """Yield the ticket in each file for that role, or else the reason why it cannot be read."""
    files.make_stored_files_private()
    for path in paths.seats_folder().glob(f"*.{role}.json"):
        try:
            yield Ticket.from_json(json_form.parse(path.read_bytes()))
        except Unreadable as error:
            yield DamagedTicket(path, str(error))
        except OSError as error:
            yield DamagedTicket(path, str(error.strerror).lower())


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        files.write(path, text + "\n", is_locked=False)
    except OSError as error:
        raise CribbageError(f"Your seat cannot be kept: {error.strerror}.", path) from None
