"""What this machine keeps of each private table: its seat's token, and how to get back."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, field

from cribbage.errors import CribbageError, Unreadable
from cribbage.rules import json_form
from cribbage.store import files, paths
from cribbage.user_text import new_name

Role = Literal["host", "guest"]


class Serving(Struct):
    """How `cribbage host` served a table."""

    listen: str
    port: int
    public_url: str | None
    trust_proxy: bool = False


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
    sharer: int = 0
    """From 1, for each further person who sits at the table from this computer."""
    is_lost: bool = False
    """Whether the table has gone, or will not have this player back."""

    @property
    def is_unfinished(self) -> bool:
        """Whether there is anything to come back to. A server's owner needs no seat for that."""
        return not (self.finished or self.is_lost) and bool(self.seated or self.serving)

    def keep(self) -> None:
        self.used = time.time()
        stem = f"{self.code}.{self.sharer}" if self.sharer else self.code
        _write(_folder() / f"{stem}.{self.role}.json", json_form.write(self))

    def belongs_to(self, name: str) -> bool:
        """The first release kept no name here, but remembered the one that it was given."""
        names = [self.name, self.typed_name] if self.name else [remembered_name() or name]
        return name.casefold() in [own.casefold() for own in names]


def _folder() -> Path:
    return paths.data_folder() / "seats"


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        files.write(path, text + "\n", is_locked=False)
    except OSError as error:
        raise CribbageError(f"Your seat cannot be kept: {error.strerror}.", path) from None


def kept(role: Role) -> list[Ticket]:
    """The newest first."""
    tickets = []
    for path in _folder().glob(f"*.{role}.json"):
        with suppress(Unreadable):
            tickets.append(json_form.read(Ticket, json_form.parse(path.read_bytes())))
    return sorted(tickets, key=lambda ticket: -ticket.used)


def remembered_name() -> str | None:
    with suppress(OSError, Unreadable):
        return new_name((_folder() / "name.txt").read_text("utf-8-sig", "replace").strip())
    return None


def remember_name(name: str) -> None:
    _write(_folder() / "name.txt", name)
