"""What this machine keeps of each private table: its seat's token, and how to get back."""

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


class Serving(Struct):
    """How `cribbage host` served a table."""

    listen: str | None
    """None for the usual addresses, which are found afresh each time."""
    port: int | None
    """None until it is known."""
    public_url: str | None
    trust_proxy: bool = False
    is_listen_chosen: bool = False

    def __post_init__(self) -> None:
        """Earlier releases stored their default, which was every address, as if it was chosen."""
        if self.listen == "0.0.0.0" and not self.is_listen_chosen:
            self.listen = None


class Ticket(Struct):
    """It is kept by code and not by address, because a tunnel's address changes."""

    role: Role
    code: str
    token: str
    url: str
    serving: Serving | None = None
    asked_for: dict[str, Any] = field(default_factory=dict)
    """The host's terms, to tell whether a later command means this table or another."""
    seated: bool = False
    finished: bool = False
    recorded: int = 0
    """The last game that went into the history."""
    fingerprints: dict[str, str] = field(default_factory=dict)
    """By game, until it is recorded: the one shown before its first move."""
    used: float = 0
    name: str = ""
    """At the table, which adds a number to a name that is taken."""
    typed_name: str = ""
    others: list[str] = field(default_factory=list)
    game: int = 0
    read: int | None = None
    """How many events of that game the player has been shown."""
    notices: int = 0
    """The last notice that the player has been shown."""
    hinted: tuple[int, int] | None = None
    """The game and the turn of the last hint."""
    sharer: int = 0
    """From 1, for each further person who sits at the table from this computer."""
    is_lost: bool = False
    """Whether the table has gone, or will not have this player back."""
    pass_hash: str | None = None
    """Of the pass that it was made for, so that the same link brings the same seat again."""

    @property
    def is_unfinished(self) -> bool:
        """Whether there is anything to come back to. A host needs no seat for that."""
        return not (self.finished or self.is_lost) and (self.seated or self.role == "host")

    def keep(self) -> None:
        self.used = time.time()
        stem = f"{self.code}.{self.sharer}" if self.sharer else self.code
        _write(_folder() / f"{stem}.{self.role}.json", json_form.write(self))

    def belongs_to(self, name: str) -> bool:
        return name.casefold() in (self.name.casefold(), self.typed_name.casefold())


def _folder() -> Path:
    return paths.data_folder() / "seats"


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        files.write(path, text + "\n", is_locked=False)
    except OSError as error:
        raise CribbageError(f"Your seat cannot be kept: {error.strerror}.", path) from None


class Damaged(NamedTuple):
    """A ticket's file that cannot be read."""

    path: Path
    cause: str

    @property
    def code(self) -> str:
        return self.path.name.partition(".")[0]

    def error(self, way_out: str) -> CribbageError:
        return CribbageError(
            f"The file of your seat cannot be read: {self.cause}.", self.path, way_out
        )


def _read(role: Role) -> Iterator[Ticket | Damaged]:
    for path in _folder().glob(f"*.{role}.json"):
        try:
            yield json_form.read(Ticket, json_form.parse(path.read_bytes()))
        except Unreadable as error:
            yield Damaged(path, str(error))
        except OSError as error:
            yield Damaged(path, str(error.strerror).lower())


def kept(role: Role) -> list[Ticket]:
    """The newest first."""
    tickets = [ticket for ticket in _read(role) if isinstance(ticket, Ticket)]
    for ticket in tickets:
        if role == "guest" and ticket.seated and not ticket.name:
            ticket.name = remembered_name() or "Guest"  # The first release kept no name here.
    return sorted(tickets, key=lambda ticket: -ticket.used)


def damaged(role: Role, code: str | None = None) -> Damaged | None:
    """One that may be the ticket meant: of that table, or else newer than any that can be read."""
    newest = max((ticket.used for ticket in kept(role)), default=0)
    for found in _read(role):
        if isinstance(found, Damaged):
            is_meant = found.code == code if code else found.path.lstat().st_mtime > newest
            if is_meant:
                return found
    return None


def remembered_name() -> str | None:
    with suppress(OSError, Unreadable):
        return new_name((_folder() / "name.txt").read_text("utf-8-sig", "replace").strip())
    return None


def remember_name(name: str) -> None:
    _write(_folder() / "name.txt", name)
