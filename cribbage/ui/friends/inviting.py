"""Runs `cribbage host`: decides between an unfinished table and a new one, and takes the seat.

A table runs either on this computer (see `own_table`) or, with `--server`, on a standing server.
A ticket is what this computer has stored about a table that it has hosted, and the seat there.
"""

import os
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from cribbage import user_text
from cribbage.errors import CribbageError
from cribbage.store import paths, table_store, tickets
from cribbage.store.tickets import Hosting, Identity, Serving, Ticket
from cribbage.table import codes
from cribbage.table.messages import VERSION, Filler, Open, TableTerms
from cribbage.table.seating import PLAYERS_IN_PARTNERSHIPS, Seating
from cribbage.table.session_state import SessionState
from cribbage.ui.friends.invitation import Invitation
from cribbage.ui.friends.joining import own_name
from cribbage.ui.friends.leaving import SeatElsewhere, SessionClosed
from cribbage.ui.friends.table_loop import TableLoop
from cribbage.ui.modes.prompting import new_prompter
from cribbage.ui.terminal.screen import Screen

TERM_NAMES: tuple[str, ...] = TableTerms.__struct_fields__
_USUAL_NAME = "Host"


class HostOptions(NamedTuple):
    """The options of `cribbage host`, with None for each that was not given."""

    terms: dict[str, Any]
    """Those that were given of the options in `TERM_NAMES`, such as `target` and `hints`."""
    name: str | None = None
    seats: str | None = None
    """The seats as they were typed, such as "Ann,open,computer,open"."""
    players: int | None = None
    seed: str | None = None
    new: bool = False
    table: str | None = None
    """The code of an earlier table to carry on."""
    listen: str | None = None
    port: int | None = None
    public_url: str | None = None
    trust_proxy: bool = False
    server: str | None = None


def host(options: HostOptions) -> None:
    """Carry on the host's unfinished table, unless the options ask for a new or different one.

    If the server no longer has that table, open another like it, unless `--table` named it.
    """
    screen = Screen()
    old = _unfinished_table(options)
    if old is None or not _means_to_carry_on(options, old):
        _open_new_table(screen, options, left_behind=old)
        return
    try:
        _take_seat(screen, options, old, opening=None)
        return
    except SessionClosed as closed:
        if closed.state is not SessionState.TABLE_GONE or options.table:
            raise
    screen.say("Your last table is no longer there, so this is a new one.")
    _open_new_table(screen, _options_like(old, options), serving=old.hosting.serving)


# Which table is meant.


def _unfinished_table(options: HostOptions) -> Ticket | None:
    """Return the ticket for the table that `--table` names, or else for the last unfinished one."""
    code = None if options.table is None else codes.read_link(options.table).code
    if code or not options.new:
        _check_no_damaged_ticket(code)
    hosted = tickets.load_all("host")
    if code:
        named = next((ticket for ticket in hosted if ticket.code == code), None)
        return named or _replacement_ticket(code)
    if options.server is not None:  # Only a table on that server can be meant.
        url = codes.read_url(options.server) if options.server else ""
        hosted = [ticket for ticket in hosted if ticket.url == url]
    if hosted and hosted[0].is_unfinished:
        return hosted[0]  # It is the most recently used.
    return None


def _check_no_damaged_ticket(code: str | None) -> None:
    if damaged := tickets.find_damaged("host", code):
        raise damaged.error(
            f"If its table ran on this computer, move it aside, and `cribbage host --table "
            f"{damaged.code}` carries on. `cribbage host --new` opens another."
        )


def _replacement_ticket(code: str) -> Ticket:
    """Return a new ticket for a table that is stored on this computer, but whose ticket is lost.

    Its token holds no seat. But whoever runs a table can take the host's seat back.
    """
    if paths.hosted_file().exists():
        with table_store.opened(paths.hosted_file()) as store:
            if store.seating(code):
                return Ticket(role="host", code=code, url="", identity=Identity(codes.new_token()))
    raise CribbageError("You have not hosted a table with that code.")


def _means_to_carry_on(options: HostOptions, old: Ticket) -> bool:
    """Return whether the options mean the old table, rather than a new one.

    `--table` always does, and `--new` alone never does. Otherwise they do if each option that was
    given is the same as when the old table was opened.
    """
    if options.table:
        return True
    if options.new:
        return False
    seats = None if options.seats is None else ",".join(_seat_fillers(options))
    wanted = {**options.terms, "players": options.players, "seats": seats, "seed": options.seed}
    given = {key: value for key, value in wanted.items() if value is not None}
    return all(value == old.hosting.asked_for.get(key) for key, value in given.items())


def _options_like(lost: Ticket, options: HostOptions) -> HostOptions:
    """Return the options for a new table with the terms, seats and server of one that has gone."""
    old_options = lost.hosting.asked_for
    seats = options.seats
    if not seats and old_options.get("seats"):
        # The ticket has "person" for the host's seat, where `--seats` has their name.
        seats = old_options["seats"].replace("person", lost.identity.name or _USUAL_NAME)
    return options._replace(
        terms={key: value for key, value in old_options.items() if key in TERM_NAMES},
        seats=seats,
        server=None if lost.hosting.serving else lost.url,
    )


# A new table.


def _open_new_table(
    screen: Screen,
    options: HostOptions,
    left_behind: Ticket | None = None,
    serving: Serving | None = None,
) -> None:
    """Open a table and sit at it, after saying how to get back to any that is `left_behind`.

    `serving` has network options to carry over from an earlier table.
    """
    opening = _open_request(screen, options)
    ticket = Ticket(
        role="host",
        code="",
        url=codes.read_url(options.server) if options.server else "",
        identity=Identity(opening.token),
        hosting=Hosting(serving, asked_for=_terms_to_remember(opening)),
    )
    if left_behind:
        screen.say("Your other table is kept. To go back to it:")
        screen.line(f"  cribbage host --table {left_behind.code}")
    _take_seat(screen, options, ticket, opening)


def _open_request(screen: Screen, options: HostOptions) -> Open:
    """Return the message that opens the table, asking for the host's name if it is not known."""
    fillers = _seat_fillers(options)
    opening = Open(
        version=VERSION,
        token=codes.new_token(),
        name=_USUAL_NAME,
        seats=fillers,
        terms=TableTerms(**options.terms),
        seed=options.seed,
        wait_for_start=_waits_for_start(screen, players=len(fillers)),
    )
    Seating.for_new_table(opening)  # This refuses bad terms before anyone is asked for a name.
    name_in_seats = _name_in_seats(options)
    given_name = options.name if name_in_seats is None else name_in_seats
    return replace(opening, name=own_name(screen, given_name, fallback=_USUAL_NAME))


def _seat_fillers(options: HostOptions) -> tuple[Filler, ...]:
    """Return what is to fill each seat. Without `--seats`, all but the host's are open."""
    if options.seats is None:
        players = options.players or 2
        open_seats: list[Filler] = ["open"] * (players - 1)
        return ("person", *open_seats)
    words = user_text.seat_words(options.seats)
    user_text.check_seat_count(len(words), options.players)
    return tuple(_filler_for(word) for word in words)


def _filler_for(word: str) -> Filler:
    """Return what a word of `--seats` stands for. Any word but these two is a person's name."""
    keywords: dict[str, Filler] = {"open": "open", "computer": "computer"}
    return keywords.get(word.casefold(), "person")


def _name_in_seats(options: HostOptions) -> str | None:
    if options.seats is None:
        return None
    words = user_text.seat_words(options.seats)
    return next((word for word in words if _filler_for(word) == "person"), None)


def _terms_to_remember(opening: Open) -> dict[str, object]:
    """Return what the ticket keeps of a new table, for `_means_to_carry_on` to compare with."""
    return {
        **asdict(opening.terms),
        "players": len(opening.seats),
        "seats": ",".join(opening.seats),
        "seed": opening.seed,
    }


def _waits_for_start(screen: Screen, players: int | None) -> bool:
    """Return whether a full lobby should wait for the host's `start`.

    Four players want time to choose partners. But a script in a pipe cannot be asked to start.
    """
    return screen.is_terminal and players == PLAYERS_IN_PARTNERSHIPS


# Sitting down.


def _take_seat(screen: Screen, options: HostOptions, ticket: Ticket, opening: Open | None) -> None:
    """Play at the ticket's table until the host leaves. With `opening`, open that table first."""
    waits_for_start = _waits_for_start(screen, ticket.hosting.asked_for.get("players"))
    # A ticket that is new, or that replaces a lost one, has a `url` only after `--server`.
    runs_on_this_computer = ticket.hosting.serving is not None or not ticket.url
    if runs_on_this_computer:
        from cribbage.ui.friends import own_table  # It loads the server and the page's words.

        serving = _serving_options(screen, options, ticket.hosting.serving)
        own_table.serve_and_play(screen, ticket, serving, opening, waits_for_start)
    else:
        if options.server:
            ticket.url = codes.read_url(options.server)
        _play_on_standing_server(screen, ticket, opening, waits_for_start)


def _play_on_standing_server(
    screen: Screen, ticket: Ticket, opening: Open | None, waits_for_start: bool
) -> None:
    """Play as the host on a standing server, using its key to take the seat back if need be."""
    key = os.environ.get("CRIBBAGE_KEY", "")
    if opening:
        opening = replace(opening, key=key)
    prompter = new_prompter(screen, "say")
    invitation = Invitation(ticket.url)
    try:
        TableLoop(prompter, ticket, invitation).play(opening, wait_for_start=waits_for_start)
    except SeatElsewhere:
        if not key:
            raise CribbageError(
                "Your seat is on another device.",
                "To take it back, put the server's key in CRIBBAGE_KEY, and type this again.",
            ) from None
        screen.say("Your seat was on another device. This takes it back.")
        TableLoop(prompter, ticket, invitation).play(wait_for_start=waits_for_start, key=key)


def _serving_options(screen: Screen, options: HostOptions, before: Serving | None) -> Serving:
    """Return how to serve a table: as `before`, changed by any network options that were given.

    An empty `--listen` or `--public-url` goes back to the default.
    """
    before = before or Serving(listen=None, port=None, public_url=None)
    if options.public_url == "":
        before = replace(before, public_url=None, trust_proxy=False)
    _mention_reused_options(screen, options, before)
    listen = before.listen if options.listen is None else options.listen
    return Serving(
        listen=listen or None,
        port=before.port if options.port is None else options.port,
        public_url=codes.read_url(options.public_url) if options.public_url else before.public_url,
        trust_proxy=options.trust_proxy or before.trust_proxy,
        is_listen_chosen=bool(listen),
    )


def _mention_reused_options(screen: Screen, options: HostOptions, before: Serving) -> None:
    """Tell the host if the table is keeping a tunnel's options that were not given this time."""
    reused = []
    if before.public_url and not options.public_url:
        reused.append(f"--public-url {before.public_url}")
    if before.trust_proxy and not options.trust_proxy:
        reused.append("--trust-proxy")
    if reused:
        listed = " and ".join(reused)
        screen.say(f'This table still has {listed}. To stop that, add --public-url "".')
