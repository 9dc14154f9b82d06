"""`host`: which table is meant, and on which server."""

import os
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from cribbage import user_text
from cribbage.errors import CribbageError
from cribbage.store import paths, table_store, tickets
from cribbage.store.tickets import Hosting, Identity, Serving, Ticket
from cribbage.table import codes
from cribbage.table.messages import VERSION, Filler, Open, Refused, TableTerms
from cribbage.table.seating import Seating
from cribbage.ui.friends.invitation import Invitation
from cribbage.ui.friends.joining import own_name
from cribbage.ui.friends.sitting import SeatElsewhere, Sitting
from cribbage.ui.game import commands
from cribbage.ui.terminal.screen import Screen

TERMS: tuple[str, ...] = TableTerms.__struct_fields__


class TableRequest(NamedTuple):
    """The table that a command line asks for. None is whatever was not asked for."""

    terms: dict[str, Any]
    name: str | None = None
    seats: str | None = None
    players: int | None = None
    seed: str | None = None
    new: bool = False
    table: str | None = None
    listen: str | None = None
    port: int | None = None
    public_url: str | None = None
    trust_proxy: bool = False
    server: str | None = None


def host(asked: TableRequest) -> None:
    screen = Screen()
    old, serving = _unfinished(asked), None
    if old and (asked.table or not (asked.new or _differs(asked, old))):
        try:
            _sit(screen, asked, old, None)
            return
        except Refused as refusal:
            if refusal.refusal != "code" or asked.table or not old.is_lost:
                raise
        screen.say("Your last table is no longer there, so this is a new one.")
        asked, serving, old = _like(old, asked), old.hosting.serving, None
    opening = _opening(screen, asked)
    url = codes.read_url(asked.server) if asked.server else ""
    ticket = Ticket(
        role="host",
        code="",
        url=url,
        identity=Identity(opening.token),
        hosting=Hosting(serving, _summary(opening)),
    )
    if old:
        screen.say("Your other table is kept. To go back to it:")
        screen.line(f"  cribbage host --table {old.code}")
    _sit(screen, asked, ticket, opening)


def _sit(screen: Screen, asked: TableRequest, ticket: Ticket, opening: Open | None) -> None:
    waits = _chooses_partners(screen, ticket.hosting.asked_for.get("players"))
    if ticket.hosting.serving or not ticket.url:
        from cribbage.ui.friends import own_table  # It loads the server and the page's words.

        own_table.run(
            screen, ticket, _serving(screen, asked, ticket.hosting.serving), opening, waits
        )
        return
    ticket.url = codes.read_url(asked.server) if asked.server else ticket.url
    key, invitation = os.environ.get("CRIBBAGE_KEY", ""), Invitation(ticket.url)
    prompter = commands.new_prompter(screen, "say")
    try:
        Sitting(prompter, ticket, invitation).play(
            opening and replace(opening, key=key), wait_for_start=waits
        )
    except SeatElsewhere:
        if not key:
            raise CribbageError(
                "Your seat is on another device.",
                "To take it back, put the server's key in CRIBBAGE_KEY, and type this again.",
            ) from None
        screen.say("Your seat was on another device. This takes it back.")
        Sitting(prompter, ticket, invitation).play(wait_for_start=waits, key=key)


def _serving(screen: Screen, asked: TableRequest, before: Serving | None) -> Serving:
    """A table keeps what it had, unless that is given again. An empty value drops it."""
    before = before or Serving(listen=None, port=None, public_url=None)
    listen = before.listen if asked.listen is None else asked.listen or None
    port = before.port if asked.port is None else asked.port
    if asked.public_url == "":
        before = replace(before, public_url=None, trust_proxy=False)
    reused = []
    if before.public_url and not asked.public_url:
        reused.append(f"--public-url {before.public_url}")
    if before.trust_proxy and not asked.trust_proxy:
        reused.append("--trust-proxy")
    if reused:
        screen.say(
            f'This table still has {" and ".join(reused)}. To stop that, add --public-url "".'
        )
    public_url = codes.read_url(asked.public_url) if asked.public_url else before.public_url
    trusts = asked.trust_proxy or before.trust_proxy
    return Serving(
        listen=listen,
        port=port,
        public_url=public_url,
        trust_proxy=trusts,
        is_listen_chosen=bool(listen),
    )


def _chooses_partners(screen: Screen, players: int | None) -> bool:
    """So the lobby waits for `start`, which a pipe is never asked for."""
    return screen.is_terminal and players == 4


def _unfinished(asked: TableRequest) -> Ticket | None:
    code = None if asked.table is None else codes.read_link(asked.table).code
    if (code or not asked.new) and (damaged := tickets.find_damaged("host", code)):
        raise damaged.error(
            f"If its table ran on this computer, move it aside, and `cribbage host --table "
            f"{damaged.code}` carries on. `cribbage host --new` opens another."
        )
    kept = tickets.load_all("host")
    if code:
        return next((ticket for ticket in kept if ticket.code == code), None) or _seatless(code)
    server = asked.server and codes.read_url(asked.server)
    last = next((ticket for ticket in kept if server in (None, ticket.url)), None)
    return last if last and last.is_unfinished else None


def _seatless(code: str) -> Ticket:
    """Whoever has the table itself needs no token, for they can take the host's seat back."""
    if paths.hosted_file().exists():
        with table_store.opened(paths.hosted_file()) as store:
            if store.seating(code):
                return Ticket(role="host", code=code, url="", identity=Identity(codes.new_token()))
    raise CribbageError("You have not hosted a table with that code.")


def _like(lost: Ticket, asked: TableRequest) -> TableRequest:
    """The same terms and the same server again."""
    terms = {key: value for key, value in lost.hosting.asked_for.items() if key in TERMS}
    if not asked.seats and (seats := lost.hosting.asked_for.get("seats")):
        asked = asked._replace(seats=seats.replace("person", lost.identity.name or "Host"))
    return asked._replace(terms=terms, server=None if lost.hosting.serving else lost.url)


def _fillers(asked: TableRequest) -> tuple[tuple[Filler, ...], str | None]:
    """Who fills each seat, and any name that --seats gives the host."""
    if asked.seats is None:
        others: list[Filler] = ["open"] * ((asked.players or 2) - 1)
        return ("person", *others), None
    words = user_text.seat_words(asked.seats)
    known: dict[str, Filler] = {"open": "open", "computer": "computer"}
    user_text.check_seat_count(len(words), asked.players)
    name = next((word for word in words if word.casefold() not in known), None)
    return tuple(known.get(word.casefold(), "person") for word in words), name


def _opening(screen: Screen, asked: TableRequest) -> Open:
    fillers, name = _fillers(asked)
    terms = replace(TableTerms(), **asked.terms)
    opening = Open(VERSION, codes.new_token(), "Host", fillers, terms, asked.seed)
    opening = replace(opening, wait_for_start=_chooses_partners(screen, len(fillers)))
    Seating.for_new_table(opening)  # Refuse bad terms before asking for a name.
    return replace(opening, name=own_name(screen, asked.name if name is None else name, "Host"))


def _summary(opening: Open) -> dict[str, object]:
    seats = {"players": len(opening.seats), "seats": ",".join(opening.seats)}
    return {**asdict(opening.terms), **seats, "seed": opening.seed}


def _differs(asked: TableRequest, ticket: Ticket) -> bool:
    seats = None if asked.seats is None else ",".join(_fillers(asked)[0])
    wanted = {**asked.terms, "players": asked.players, "seats": seats, "seed": asked.seed}
    return any(
        value not in (None, ticket.hosting.asked_for.get(key)) for key, value in wanted.items()
    )
