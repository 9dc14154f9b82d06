"""A guest's session at a private table, for the terminal and the page alike. It does no I/O.

A shell gives it reports and the player's answers. It gives back `news` to show, the `question`
to ask, and an `outbox` to send. Nothing that a server says is taken on trust.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from cribbage.errors import CribbageError, Illegal
from cribbage.rules.events import Discard, Play, Start
from cribbage.rules.moves import Offer
from cribbage.store import save_format
from cribbage.store.record import Record
from cribbage.store.tickets import Ticket
from cribbage.table import codes, messages, questions, report_checks
from cribbage.table.messages import (
    Ending,
    Error,
    FromSeat,
    Hello,
    Lobby,
    Notice,
    Pass,
    Report,
    Update,
)
from cribbage.table.outbox import Outbox
from cribbage.table.questions import CommandName, Kind, Question
from cribbage.table.seen_game import SeenGame, checks_out

NONSENSE = Error("busy", "The server sent something that makes no sense.")
_OLD_SERVER = "This table cannot do that yet. The host must upgrade cribbage."
_DISHONEST = (
    "This game does not match its fingerprint and what you were shown. "
    "It is left out of your history."
)


class Seated(NamedTuple):
    """Who sits where now, and what the player last knew of that."""

    lobby: Lobby
    before: Lobby | None


class Step(NamedTuple):
    """The game has moved on to `game.shown`."""

    game: SeenGame
    is_first: bool


class Finished(NamedTuple):
    """A game that checks out, for the history. Call `recorded` once it is there."""

    number: int
    record: Record
    was_missed: bool
    """Whether the player saw none of it."""


class StoodIn(NamedTuple):
    """The player has taken their seat back from a computer."""

    choices: list[Discard | Play]
    """What it chose for them in the game in play."""
    began_earlier: bool
    """Whether it also played in an earlier game."""
    notice: int
    """The number of the notice that told of it."""


class Online(NamedTuple):
    """The connection has dropped, or has been made again."""

    is_up: bool


class NotDone(NamedTuple):
    """The table has refused one of the player's requests."""

    request: FromSeat
    error: Error


News = Seated | Step | Finished | StoodIn | Online | NotDone | Notice | Pass | Error


class Session:
    def __init__(self, ticket: Ticket, stops_in_replay: bool = True) -> None:
        """The session keeps the ticket up to date. Storing it is the shell's job."""
        self.ticket, self._stops_in_replay = ticket, stops_in_replay
        self.lobby: Lobby | None = None
        self.game: SeenGame | None = None
        """The one on the screen."""
        self.endings: dict[int, Record | None] = {}
        """None for a game that did not check out."""
        self.closed: Error | None = None
        self.outbox = Outbox()
        self._games: dict[int, SeenGame] = {}
        self._unread: deque[News | Update] = deque()
        self._has_read = False
        """Whether the player is done with the step on the screen."""
        self.must_retry = False
        """Whether the shell should call `retry` in a while."""
        self._last_notice, self.is_online = ticket.bookmark.last_notice, False
        self._has_said_here = self._was_refused = False

    # From the server.

    def receive(self, report: Report) -> None:
        if self.closed:
            return
        try:
            match report:
                case Lobby():
                    self._take_lobby(report)
                case Update():
                    self._take_update(report)
                case Ending():
                    self._take_ending(report)
                case messages.Done():
                    self.outbox.settle(self.outbox.with_id(report.id))
                case Pass() if self.lobby and report.seat < len(self.lobby.chairs):
                    self.outbox.settle(self.outbox.with_id(report.id))
                    self._unread.append(report)
                case Notice() if not 0 < report.number <= self._last_notice:
                    self._take_notice(report)
                case Error():
                    self._take_error(report)
        except CribbageError:
            self.closed = NONSENSE

    def dropped(self) -> None:
        self.is_online = False
        self._unread.append(Online(is_up=False))

    def _take_notice(self, notice: Notice) -> None:
        self._last_notice = notice.number or self._last_notice
        self._unread.append(notice)
        is_own = self.lobby and notice.name == self.lobby.own_chair.name
        if is_own and (began := notice.began) and (game := self._games.get(notice.game)):
            began_earlier = began.game < notice.game
            choices = game.own_choices(0 if began_earlier else began.since, notice.since)
            self._unread.append(StoodIn(choices, began_earlier, notice.number))

    def _take_lobby(self, lobby: Lobby) -> None:
        report_checks.check_lobby(lobby)
        before, ticket = self.lobby, self.ticket
        ticket.code, ticket.seated = ticket.code or codes.read_code(lobby.code), True
        ticket.identity.name, ticket.is_lost = str(lobby.own_chair.name), False
        ticket.others = [
            one.name for one in lobby.chairs if one.name and one.name != ticket.identity.name
        ]
        if not lobby.game:
            ticket.bookmark.events_read = (
                0  # So a game that starts while the player is away is told from its cut.
            )
        if before and not self.is_online:
            self._unread.append(Online(is_up=True))
            self.outbox.send_again(FromSeat)
        self.lobby, self.is_online, self._has_said_here = lobby, True, False
        # That a stand-in is allowed is no news of the past, so no server sends a notice of it.
        changes = [
            Notice("may_stand_in", name) for name in _overdue(lobby) if name not in _overdue(before)
        ]
        self._unread += (
            [*changes, Seated(lobby, before)] if before else [Seated(lobby, None), *changes]
        )

    def _take_update(self, update: Update) -> None:
        """After a reconnection, an update may repeat what had already come."""
        game = self._games.get(update.game)
        had = game.received if game else []
        if not self.lobby or update.since > len(had) or update.game < max(self._games, default=0):
            raise Illegal("The update does not follow from those before it.")
        report_checks.check_update(update, self.lobby, [*had[: update.since], *update.events])
        if not (new := update.events[len(had) - update.since :]):
            return
        if game:
            game.received += new
        else:
            self._games[update.game] = SeenGame(update)
        if isinstance(new[0], Start) and update.game > self.ticket.bookmark.last_recorded:
            self.ticket.bookmark.fingerprints.setdefault(str(update.game), new[0].fingerprint)
            self.ticket.bookmark.is_finished = False
        self._unread.append(update)
        if awaiting := self._awaiting:
            moved = isinstance(awaiting, messages.Move) and update.turn > awaiting.turn
            if moved or update.game > awaiting.game:
                self.outbox.settle(awaiting)

    def _take_ending(self, ending: Ending) -> None:
        number, record = ending.game, save_format.from_json(ending.record)
        if not self.lobby or number in self.endings:
            return
        me, fingerprint = self.lobby.seat, self.ticket.bookmark.fingerprints.get(str(number))
        if checks_out(record, me, fingerprint, self._games.get(number)):
            record.id, record.sat_at = f"{record.id}-{me}", me
            self.endings[number] = record
            if number > self.ticket.bookmark.last_recorded:
                was_seen = number in self._games or number == self.ticket.bookmark.game
                self._unread.append(Finished(number, record, was_missed=not was_seen))
        else:
            self.endings[number] = None
            self._unread.append(Error("illegal", _DISHONEST))

    def _take_error(self, error: Error) -> None:
        if error.is_final:
            self._close(error)
            return
        if error.refusal == "malformed" and self.lobby and not self.lobby.answers_ids:
            error = replace(error, message=_OLD_SERVER)
        request = self.outbox.refused_by(error)
        if isinstance(request, messages.Ready) and error.refusal == "unsaved":
            if not self._was_refused:
                self._unread.append(error)
            self._was_refused = self.must_retry = True
        else:
            self.outbox.settle(request)
            self._unread.append(NotDone(request, error) if request else error)

    def _close(self, error: Error) -> None:
        self.closed, ticket = error, self.ticket
        if error.refusal in ("removed", "code") and not error.is_about_the_seat:
            ticket.is_lost = True
        if error.about == "withdraw":
            self.outbox.settle(self.outbox.first(messages.Withdraw))
        if error.is_about_the_seat or error.about == "withdraw":
            ticket.seated, ticket.bookmark.is_finished, ticket.bookmark.events_read = (
                False,
                False,
                None,
            )
            if ticket.role == "guest":  # The table's link now brings them as a newcomer.
                ticket.identity.token = codes.new_token()

    # To the screen.

    def news(self) -> Iterator[News]:
        """All that can be shown now. Steps wait for the reader, and the rest goes past them."""
        held: deque[News | Update] = deque()
        while self._unread:
            item = self._unread.popleft()
            if isinstance(item, Notice):
                self.ticket.bookmark.last_notice = item.number or self.ticket.bookmark.last_notice
            if not isinstance(item, Update):
                yield item
            elif held or self._is_reading():
                held.append(item)
            else:
                yield self._step_to(item)
        self._unread = held

    def _step_to(self, update: Update) -> Step:
        game = self._games[update.game]
        is_first = game is not self.game
        game.shown, self.game, self._has_read = update, game, False
        if self.ticket.seated:
            self.ticket.bookmark.game, self.ticket.bookmark.events_read = game.number, game.read
        self._note_if_finished()
        return Step(game, is_first)

    def _note_if_finished(self) -> None:
        game = self.game
        is_recorded = game and max(self._games) == game.number <= self.ticket.bookmark.last_recorded
        self.ticket.bookmark.is_finished = bool(game and is_recorded and game.is_the_last)

    def _is_reading(self) -> bool:
        game = self.game
        if not game or self._has_read or game.is_overtaken:
            return False
        if game.shown.replayed and not self._stops_in_replay:
            return False
        return questions.in_game(game.view(), game.terms).kind in ("confirm", "pause")

    @property
    def question(self) -> Question:
        """Once the `news` has been shown."""
        game, lobby = self.game, self.lobby
        if self.is_withdrawing or not lobby:
            return Question("wait")
        if not game:
            kind: Kind = "rematch" if lobby.own_chair.ready else "wait"
            return Question(kind if lobby.game else "lobby", commands=self._commands())
        asked = questions.in_game(game.view(), game.terms)
        asked = asked._replace(commands=asked.commands | self._commands())
        if asked.kind == "another":
            if lobby.game == game.number and self._has_ending(game.number):
                is_ready = self._awaiting or lobby.own_chair.ready
                return asked._replace(kind="rematch") if is_ready else asked
        elif asked.is_move:
            is_left_to_a_computer = asked.is_forced and lobby.own_chair.stand_in
            if not (self._awaiting or game.shown.replayed or is_left_to_a_computer):
                return asked
        elif asked.kind == "wait" or self._is_reading():
            return asked
        return Question("wait", commands=asked.commands)  # For the server.

    @property
    def _awaiting(self) -> messages.Move | messages.Ready | None:
        return self.outbox.first(messages.Move) or self.outbox.first(messages.Ready)

    @property
    def is_withdrawing(self) -> bool:
        return bool(self.outbox.first(messages.Withdraw))

    @property
    def unanswered(self) -> list[FromSeat]:
        """What the player would lose by leaving. A move or a `ready` is simply asked again."""
        return [
            one for one in self.outbox.requests if one.id and not isinstance(one, messages.Here)
        ]

    @property
    def is_over(self) -> bool:
        """Nothing more will come, and the player has read all that did."""
        return bool(self.closed) and not self._unread

    @property
    def has_unread_end(self) -> bool:
        """Whether the game on the screen is over already, and only its last steps are unread."""
        game = self.game
        return bool(game and game.number in self.endings and game.read < len(game.received))

    def _has_ending(self, number: int) -> bool:
        return number in self.endings or number <= self.ticket.bookmark.last_recorded

    def _commands(self) -> frozenset[CommandName]:
        if not (lobby := self.lobby):
            return frozenset()
        commands: set[CommandName] = {"say", "reopen", "withdraw"}
        commands.add("computer" if lobby.game else "sit")
        if lobby.own_chair.is_host:
            commands.add("remove")
        if not lobby.game and (lobby.own_chair.is_host or lobby.own_chair.is_deputy):
            commands.add("start")
        return frozenset(commands)

    # From the player.

    def answer(self, offer: Offer) -> None:
        """To a question that is a move."""
        assert self.game
        turn = self.game.number, self.game.shown.turn
        helped = offer.helped or self.ticket.bookmark.hinted_turn == turn
        self.outbox.add(messages.Move(*turn, replace(offer, helped=helped)))

    def note_hint(self) -> None:
        assert self.game
        self.ticket.bookmark.hinted_turn = self.game.number, self.game.shown.turn

    def read_on(self) -> None:
        self._has_read = True

    def agree_to_another(self) -> None:
        assert self.game
        self._was_refused = False
        self.outbox.add(messages.Ready(self.game.number))

    def stir(self) -> None:
        """The player has touched a key. The table is told only if it thinks them idle."""
        chair = self.lobby.own_chair if self.lobby and self.is_online else None
        if chair and (chair.may_stand_in or chair.stand_in) and not self._has_said_here:
            self._has_said_here = True
            self.outbox.add(messages.Here())

    # For the shell.

    def stop_showing(self) -> None:
        """The player has gone. Finished games and answers are still news. The rest is replayed."""
        self._unread = deque(
            item for item in self._unread if isinstance(item, Finished | NotDone | Pass)
        )

    def retry(self) -> None:
        self.must_retry = False
        self.outbox.send_again(messages.Ready)

    @property
    def has_requests(self) -> bool:
        return self.is_online and self.outbox.has_unsent

    def requests(self) -> list[FromSeat]:
        """Those that are to be sent now."""
        return self.outbox.take(self.lobby.answers_ids) if self.lobby and self.is_online else []

    def hello(self) -> Hello:
        """The greeting for the next line."""
        ticket = self.ticket
        hello = Hello(
            messages.VERSION, ticket.code, ticket.identity.token, notices=self._last_notice
        )
        if self._games:
            newest = self._games[max(self._games)]
            had = len(newest.received)
            return replace(
                hello,
                game=newest.number,
                since=had,
                read=had,
                recorded=ticket.bookmark.last_recorded,
            )
        recorded = ticket.bookmark.last_recorded
        if ticket.bookmark.game:  # Its ending is asked for again, so that it can still be reviewed.
            recorded = min(recorded, ticket.bookmark.game - 1)
        return replace(
            hello, game=ticket.bookmark.game, read=ticket.bookmark.events_read, recorded=recorded
        )

    def recorded(self, finished: Finished) -> None:
        """A game that could not be stored keeps the count back, so that it is sent again."""
        ticket, number = self.ticket, finished.number
        if ticket.bookmark.last_recorded + 1 == number or number - 1 not in self.endings:
            ticket.bookmark.last_recorded = number
        ticket.bookmark.fingerprints.pop(str(number), None)
        self._note_if_finished()


def _overdue(lobby: Lobby | None) -> list[str]:
    chairs = lobby.chairs if lobby else ()
    return [chair.name for chair in chairs if chair.name and chair.may_stand_in]
