"""Follows a private table for one guest, on the terminal and the page alike. It does no I/O.

Its caller hands it the server's reports and the player's answers. It gives back the `news` to
show, the `question` to ask, and the requests to send. Nothing that a server says is taken on trust.

An `Update` brings a game's next events, an `Ending` the whole of a finished game, a `Notice` chat
or a coming or going, and a `Lobby` who sits where. A table's games are numbered from 1, and the
`game` of a message or a bookmark is such a number. A stand-in is a computer that plays for someone
who is away. A game's fingerprint is a hash of its seed, which is shown before the first move.

The ticket is the file in which this device keeps what it needs to come back to its seat: above all
the token, which is the secret that holds the seat. The ticket's bookmark is how far the player has
read, so that a later visit can go on from there. A game is recorded once it is in the history.
"""

from collections import deque
from collections.abc import Iterator

from msgspec.structs import replace

from cribbage.errors import CribbageError, Illegal
from cribbage.rules import events
from cribbage.rules.moves import Offer
from cribbage.store import save_format
from cribbage.store.record import Record
from cribbage.store.tickets import Ticket
from cribbage.table import codes, messages, questions, report_checks
from cribbage.table.messages import (
    Ending,
    Error,
    Hello,
    Lobby,
    Notice,
    Pass,
    Report,
    SeatRequest,
    Update,
)
from cribbage.table.news import (
    ConnectionChanged,
    GameAdvanced,
    GameFinished,
    LobbyChanged,
    News,
    RequestRefused,
    SeatTakenBack,
)
from cribbage.table.outbox import Outbox
from cribbage.table.questions import CommandName, Question
from cribbage.table.seating import PLAYERS_IN_PARTNERSHIPS
from cribbage.table.seen_game import SeenGame, is_genuine
from cribbage.table.session_state import SessionState

NONSENSE = Error("busy", "The server sent something that makes no sense.")
_NOT_GENUINE = (
    "This game does not match its fingerprint and what you were shown. "
    "It is left out of your history."
)


class Session:
    """One guest's side of a private table, through any number of games and dropped connections.

    Reports are checked as they arrive, and then wait as unread news, so that the player can read
    at their own pace. The session keeps the ticket up to date, and its caller saves it.
    """

    def __init__(
        self, ticket: Ticket, stops_in_replay: bool = True, visit: int | None = None
    ) -> None:
        """Start a session that has yet to connect.

        With `stops_in_replay`, missed moves are shown with their usual pauses. A script wants
        them all at once. `visit` goes into every hello, where it is explained.
        """
        self.ticket = ticket
        self._stops_in_replay = stops_in_replay
        self._visit = visit
        self.state = SessionState.CONNECTING
        self.final_error: Error | None = None
        """The error that closed the session."""
        self.lobby: Lobby | None = None
        self.game: SeenGame | None = None
        """The game that is on the screen. A later one may have been received."""
        self.endings: dict[int, Record | None] = {}
        """The finished games by number, with None for one that was not genuine."""
        self.outbox = Outbox()
        self._games: dict[int, SeenGame] = {}
        self._unread: deque[News | Update] = deque()
        self._last_notice_received = ticket.bookmark.last_notice
        self._lobby_answered_with_here: Lobby | None = None

    # From the server.

    def receive(self, report: Report) -> None:
        """Take in one report. One that no real table could have sent closes the session."""
        if self.state.is_closed:
            return
        try:
            match report:
                case Lobby():
                    self._receive_lobby(report)
                case Update():
                    self._receive_update(report)
                case Ending():
                    self._receive_ending(report)
                case Notice():
                    self._receive_notice(report)
                case messages.Done():
                    self.outbox.remove(self.outbox.with_id(report.id))
                case Pass():
                    self._receive_pass(report)
                case Error() if report.is_final:
                    self._close(report)
                case Error():
                    self._receive_refusal(report)
        except CribbageError:
            self._close(NONSENSE)

    def connection_dropped(self) -> None:
        if self.state is SessionState.ONLINE:
            self.state = SessionState.RECONNECTING
            self._unread.append(ConnectionChanged(is_up=False))

    def _receive_lobby(self, lobby: Lobby) -> None:
        """Note who sits where. A lobby opens every connection, so it also means we are online."""
        report_checks.check_lobby(lobby)
        self._note_seat_in_ticket(lobby)
        game = self._games.get(lobby.game_number)
        if game and not game.has_received_the_end:  # A finished game keeps its own players' names.
            game.seats = tuple(chair.name for chair in lobby.chairs)
        if self.state is SessionState.RECONNECTING:
            self._unread.append(ConnectionChanged(is_up=True))
            self.outbox.resend_all()
        self.state = SessionState.ONLINE

        before = self.lobby
        self.lobby = lobby
        # The server sends no notice that a stand-in is allowed, since that is soon out of date.
        overdue_before = _overdue_names(before) if before else []
        newly_overdue = [name for name in _overdue_names(lobby) if name not in overdue_before]
        notices = [Notice("may_stand_in", name) for name in newly_overdue]
        if before:
            self._unread += [*notices, LobbyChanged(lobby, before)]
        else:  # The table is introduced before anything is said about it.
            self._unread += [LobbyChanged(lobby, before=None), *notices]

    def _note_seat_in_ticket(self, lobby: Lobby) -> None:
        """Record in the ticket that it holds a seat, under what name, and with whom."""
        ticket = self.ticket
        own_name = str(lobby.own_chair.name)
        if not ticket.code:
            ticket.code = codes.read_code(lobby.code)
        ticket.seated = True
        ticket.is_lost = False
        ticket.identity.name = own_name
        ticket.others = [
            chair.name for chair in lobby.chairs if chair.name and chair.name != own_name
        ]
        if not lobby.has_play_begun:
            # If the game starts while the player is away, it is then replayed from its cut.
            ticket.bookmark.events_read = 0

    def _receive_update(self, update: Update) -> None:
        """Check an update, and queue it to be shown if it has any events that are new."""
        game = self._games.get(update.game)
        received = game.received if game else []
        leaves_a_gap = update.since > len(received)
        is_of_an_earlier_game = update.game < max(self._games, default=0)
        if self.lobby is None or leaves_a_gap or is_of_an_earlier_game:
            raise Illegal("The update does not follow from those before it.")
        report_checks.check_update(update, self.lobby, [*received[: update.since], *update.events])

        # After a reconnection, an update may repeat events that had already come.
        repeated_count = len(received) - update.since
        new_events = update.events[repeated_count:]
        if not new_events:
            return
        if game:
            game.received += new_events
            game.seats = update.terms.seats
        else:
            self._games[update.game] = SeenGame(update)
        if isinstance(new_events[0], events.Start):
            self._note_start_in_ticket(update.game, new_events[0])
        self._unread.append(update)
        self._remove_answer_confirmed_by(update)

    def _note_start_in_ticket(self, number: int, start: events.Start) -> None:
        """Keep a game's fingerprint, to check its ending against, unless it is recorded already."""
        bookmark = self.ticket.bookmark
        if number > bookmark.last_recorded:
            # The first one counts, or a server could change the seed between two visits.
            bookmark.fingerprints.setdefault(str(number), start.fingerprint)
            bookmark.is_finished = False

    def _remove_answer_confirmed_by(self, update: Update) -> None:
        """Remove a move or a `Ready` from the outbox, once an update shows that play is past it."""
        answer = self._pending_answer
        if answer is None:
            return
        is_later_turn = isinstance(answer, messages.Move) and update.turn > answer.turn
        if is_later_turn or update.game > answer.game:
            self.outbox.remove(answer)

    def _receive_ending(self, ending: Ending) -> None:
        """Check a finished game against what was shown, and offer a new one for the history."""
        number = ending.game
        record = save_format.from_json(ending.record)
        if self.lobby is None or number in self.endings:
            return
        seat = self.lobby.seat
        bookmark = self.ticket.bookmark
        fingerprint = bookmark.fingerprints.get(str(number))
        if not is_genuine(record, seat, fingerprint, self._games.get(number)):
            self.endings[number] = None
            self._unread.append(Error("illegal", _NOT_GENUINE))
            return
        record.id = f"{record.id}-{seat}"  # Each seat's copy has an id of its own in a history.
        record.sat_at = seat
        self.endings[number] = record
        if number > bookmark.last_recorded:
            was_seen = number in self._games or number == bookmark.game
            self._unread.append(GameFinished(number, record, was_missed=not was_seen))

    def _receive_notice(self, notice: Notice) -> None:
        """Queue a notice, unless it has come before. One that was not stored has no number."""
        if notice.number:
            if notice.number <= self._last_notice_received:
                return
            self._last_notice_received = notice.number
        self._unread.append(notice)
        is_about_this_player = self.lobby and notice.name == self.lobby.own_chair.name
        # Only the notice that a stand-in has ended says when it `began`.
        if is_about_this_player and notice.began:
            self._queue_stand_ins_choices(notice, notice.began)

    def _queue_stand_ins_choices(self, notice: Notice, began: messages.Moment) -> None:
        """Queue news of what a stand-in chose, from when it `began` to the notice of its end."""
        game = self._games.get(notice.game)
        if game is None:
            return
        began_earlier = began.game < notice.game
        first_event = 0 if began_earlier else began.since
        choices = game.own_choices(first_event, until=notice.since)
        self._unread.append(SeatTakenBack(choices, began_earlier, notice_number=notice.number))

    def _receive_pass(self, answer: Pass) -> None:
        """Queue a pass that the player asked for, unless it is to a seat that does not exist."""
        if self.lobby and answer.seat < len(self.lobby.chairs):
            self.outbox.remove(self.outbox.with_id(answer.id))
            self._unread.append(answer)

    def _receive_refusal(self, error: Error) -> None:
        """Deal with an error that refuses one request, and leaves the connection open."""
        if error.refusal == "stale":
            # A stand-in has made that move. The updates tell of it, and clear it from the outbox.
            return
        request = self.outbox.refused_by(error)
        if request is None:
            self._unread.append(error)
        elif isinstance(request, messages.Ready) and error.refusal == "unsaved":
            # The player is not asked again. Their yes is sent until it is saved, and they are
            # told of the trouble once.
            times_refused = self.outbox.postpone(request)
            if times_refused == 1:
                self._unread.append(error)
        else:
            self.outbox.remove(request)
            self._unread.append(RequestRefused(request, error))

    def _close(self, error: Error) -> None:
        """End the session with a final error, and note in the ticket what became of the seat.

        After most errors the seat is still held for this device, so the ticket is left alone.
        """
        self.state = SessionState.after(error)
        self.final_error = error
        match self.state:
            case SessionState.WITHDRAWN:
                # The player gave up the seat, and this error is the answer to their request.
                self.outbox.remove(self.outbox.first_of_type(messages.Withdraw))
                self.ticket.is_lost = True
                self._forget_seat()
            case SessionState.SEAT_MOVED | SessionState.NO_SEAT:
                # Another device has the seat. The table is not lost, as the seat can move back.
                self._forget_seat()
            case SessionState.REMOVED | SessionState.TABLE_GONE:
                # The token is kept, so that another try is told the same, and takes no open seat.
                self.ticket.is_lost = True

    def _forget_seat(self) -> None:
        """Clear from the ticket whatever was true only while its token held the seat."""
        ticket = self.ticket
        ticket.seated = False
        # Play goes on without this device, so it no longer knows how far the player has read, or
        # that the last game is over. A host's table must count as unfinished, to be carried on.
        ticket.bookmark.events_read = None
        ticket.bookmark.is_finished = False
        if ticket.role == "guest":
            # With a new token, the table's link brings them back as a newcomer. A host keeps
            # the old one, which takes the seat back together with the server's key.
            ticket.identity.token = codes.new_token()

    # To the screen.

    def news(self) -> Iterator[News]:
        """Yield all that can be shown now, oldest first.

        While the player is reading one position, the game's later updates are held back. Chat and
        all other news go past them.
        """
        held_back: deque[News | Update] = deque()
        while self._unread:
            item = self._unread.popleft()
            if isinstance(item, Notice) and item.number:
                self.ticket.bookmark.last_notice = item.number
            if not isinstance(item, Update):
                yield item
            elif held_back or self._is_player_reading():
                held_back.append(item)
            else:
                yield self._show(item)
        self._unread = held_back

    def _show(self, update: Update) -> GameAdvanced:
        """Make this update the one on the screen, and move the ticket's bookmark to it."""
        game = self._games[update.game]
        is_first = game is not self.game
        self.game = game
        game.show(update)
        if self.ticket.seated:
            self.ticket.bookmark.game = game.number
            self.ticket.bookmark.events_read = game.events_shown
        self._note_if_finished()
        return GameAdvanced(game, is_first)

    def _note_if_finished(self) -> None:
        """Note in the ticket whether the newest game is recorded, and read to the very end."""
        game = self.game
        bookmark = self.ticket.bookmark
        bookmark.is_finished = (
            game is not None
            and game.number == max(self._games)
            and game.number <= bookmark.last_recorded
            and game.is_read_to_the_finish
        )

    def _is_player_reading(self) -> bool:
        """Return whether the position on the screen should stay until the player dismisses it."""
        game = self.game
        if game is None or game.is_dismissed or game.has_chosen_since_shown:
            return False
        if game.shown.replayed and not self._stops_in_replay:
            return False
        return questions.in_game(game.view(), game.terms).kind in ("confirm", "pause")

    @property
    def question(self) -> Question:
        """Return what to ask the player, once the `news` has been shown."""
        lobby = self.lobby
        is_withdrawing = self.outbox.first_of_type(messages.Withdraw) is not None
        if lobby is None or is_withdrawing:
            return Question("wait")  # Without a seat to keep, the player has no commands.
        commands = _table_commands(lobby)
        if self.game:
            return self._question_in_game(self.game, lobby, commands)
        if not lobby.has_play_begun:
            return Question("lobby", commands=commands)
        if lobby.own_chair.ready:
            # The player sat down after a game had ended, which counts as agreeing to the next.
            return Question("rematch", commands=commands)
        return Question("wait", commands=commands)  # The game's first update is on its way.

    def _question_in_game(
        self, game: SeenGame, lobby: Lobby, table_commands: frozenset[CommandName]
    ) -> Question:
        """Return the question for the position on the screen, or a wait if it cannot be put now."""
        question = questions.in_game(game.view(), game.terms)
        commands = question.commands | table_commands
        question = question._replace(commands=commands)
        wait_for_server = Question("wait", commands=commands)
        has_answered = self._pending_answer is not None

        if question.kind == "another":
            has_next_game_begun = lobby.game_number != game.number
            if has_next_game_begun or not self._has_ending(game.number):
                return wait_for_server
            if has_answered or lobby.own_chair.ready:
                return question._replace(kind="rematch")  # Only the others have yet to agree.
            return question
        if question.is_move:
            # If a forced card played itself, the table would think that the player was back.
            is_left_to_stand_in = question.is_forced and lobby.own_chair.stand_in
            if has_answered or game.shown.replayed or is_left_to_stand_in:
                return wait_for_server
            return question
        if question.kind == "wait" or self._is_player_reading():
            return question
        return wait_for_server

    @property
    def _pending_answer(self) -> messages.Move | messages.Ready | None:
        """Return the player's move, or yes to another game, if the table has yet to take it."""
        return self.outbox.first_of_type(messages.Move) or self.outbox.first_of_type(messages.Ready)

    def _has_ending(self, number: int) -> bool:
        """Return whether that game's `Ending` has come, on this visit or an earlier one."""
        return number in self.endings or number <= self.ticket.bookmark.last_recorded

    @property
    def has_unread_news(self) -> bool:
        return bool(self._unread)

    @property
    def has_unread_end(self) -> bool:
        """Return whether the game on the screen is over, but its last moves are yet to be shown."""
        game = self.game
        if game is None or game.number not in self.endings:
            return False
        return game.events_shown < len(game.received)

    def stop_showing(self) -> None:
        """Drop the unread news, because the player is leaving and will be sent it again next time.

        Finished games, refusals and passes are kept, since they must be stored or shown now.
        """
        self._unread = deque(
            item for item in self._unread if isinstance(item, GameFinished | RequestRefused | Pass)
        )

    def note_recorded(self, finished: GameFinished) -> None:
        """Note in the ticket that a finished game is now in the history."""
        bookmark = self.ticket.bookmark
        number = finished.number
        # If the game before could not be stored, the bookmark stays, so that it is sent again.
        previous = number - 1
        is_next_to_record = bookmark.last_recorded == previous or previous not in self.endings
        if is_next_to_record:
            bookmark.last_recorded = number
        bookmark.fingerprints.pop(str(number), None)  # It was kept only to check this ending.
        self._note_if_finished()

    # From the player.

    def answer(self, offer: Offer) -> None:
        """Queue the player's move for the turn on the screen."""
        assert self.game
        number = self.game.number
        turn = self.game.shown.turn
        had_hint = self.ticket.bookmark.hinted_turn == (number, turn)
        offer = replace(offer, helped=offer.helped or had_hint)
        self.outbox.add(messages.Move(game=number, turn=turn, offer=offer))

    def note_hint(self) -> None:
        """Note in the ticket that this turn had a hint, so that leaving cannot hide it."""
        assert self.game
        self.ticket.bookmark.hinted_turn = (self.game.number, self.game.shown.turn)

    def read_on(self) -> None:
        """Dismiss the position on the screen, so that `news` gives the next one."""
        if self.game:
            self.game.is_dismissed = True

    def agree_to_another(self) -> None:
        assert self.game
        self.outbox.add(messages.Ready(self.game.number))

    def note_activity(self) -> None:
        """Tell the table that the player has touched a key, if it takes them for idle."""
        lobby = self.lobby
        if lobby is None or self.state is not SessionState.ONLINE:
            return
        seems_idle = lobby.own_chair.may_stand_in or lobby.own_chair.stand_in
        # One `Here` is enough for each lobby that says so, however many keys are pressed.
        if seems_idle and lobby is not self._lobby_answered_with_here:
            self._lobby_answered_with_here = lobby
            self.outbox.add(messages.Here())

    # To the server.

    @property
    def has_requests_to_send(self) -> bool:
        return self.state is SessionState.ONLINE and self.outbox.has_unsent

    def take_requests(self) -> list[SeatRequest]:
        """Return the requests to send now. While the connection is down, they are kept back."""
        return self.outbox.take_unsent() if self.state is SessionState.ONLINE else []

    @property
    def unanswered(self) -> list[SeatRequest]:
        """Return the requests that the player would lose by leaving now.

        A move and a `Ready`, which have no id, are not among them. They are asked for again. Nor
        is a `Here`, which means nothing once the player has left.
        """
        return [
            request
            for request in self.outbox.requests
            if request.id and not isinstance(request, messages.Here)
        ]

    def hello(self) -> Hello:
        """Return the greeting for the next connection, which asks for whatever has been missed.

        In it, `since` is how many of the game's events the session has, and so need not be sent.
        `read` is how many the player has seen, after which the server replays move by move.
        """
        bookmark = self.ticket.bookmark
        hello = Hello(
            version=messages.VERSION,
            code=self.ticket.code,
            token=self.ticket.identity.token,
            notices=self._last_notice_received,
            recorded=bookmark.last_recorded,
            visit=self._visit,
        )
        if self._games:
            # This is a reconnection, so the session needs only what follows the events it has.
            newest = self._games[max(self._games)]
            received = len(newest.received)
            return replace(hello, game=newest.number, since=received, read=received)
        if bookmark.game:
            # The ending of the last game shown is asked for again, so that it can be reviewed.
            game_before = bookmark.game - 1
            hello = replace(hello, recorded=min(bookmark.last_recorded, game_before))
        return replace(hello, game=bookmark.game, read=bookmark.events_read)


def _overdue_names(lobby: Lobby) -> list[str]:
    """Return the names of those for whom a computer may now stand in."""
    return [chair.name for chair in lobby.chairs if chair.name and chair.may_stand_in]


def _table_commands(lobby: Lobby) -> frozenset[CommandName]:
    """Return the table's commands that this guest may use just now."""
    commands: set[CommandName] = {"say", "reopen", "withdraw"}
    if lobby.has_play_begun:
        commands.add("computer")
    else:
        commands |= {"sit", "stay"}
        if len(lobby.chairs) == PLAYERS_IN_PARTNERSHIPS:
            commands.add("partner")
    if lobby.own_chair.is_host:
        commands.add("remove")
    if lobby.may_start:
        commands.add("start")
    return frozenset(commands)
