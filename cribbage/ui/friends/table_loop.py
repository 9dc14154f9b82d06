"""Runs the terminal's loop at a private table: show the session's news, and ask its question.

The `Session` decides what is to be shown and asked, and the `Client` connects it to the server.
This module only prints, prompts, and hands the answers back. A question that `answers_itself`,
such as a forced card, needs only a pause. A pipe is a script that plays through standard input.
"""

import time
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from cribbage.errors import CribbageError, Unreadable
from cribbage.net.client import Client
from cribbage.store.tickets import Ticket
from cribbage.table import messages
from cribbage.table.messages import Lobby, Open, Pass
from cribbage.table.news import GameAdvanced
from cribbage.table.questions import Question
from cribbage.table.session import Session
from cribbage.table.session_state import SessionState
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.friends import leaving
from cribbage.ui.friends.invitation import Invitation
from cribbage.ui.friends.leaving import SeatElsewhere, SessionClosed
from cribbage.ui.friends.table_commands import TableCommands
from cribbage.ui.friends.table_news import LONGEST_SERVER_TEXT, TableNews, as_typed
from cribbage.ui.modes.ending import AnotherGamePrompt
from cribbage.ui.playing import commands
from cribbage.ui.playing.questioner import Questioner
from cribbage.ui.terminal import text
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.words import lobby_words, question_words

_DECLINING_GIVES_UP_SEAT = (
    "No, or Enter, gives up your seat, so that nobody waits. To keep it, type q."
)


class OwnServer(NamedTuple):
    """The server that runs in this process, for a host whose computer has the table."""

    key: str
    """The secret with which this terminal takes the host's seat back from another device."""
    finish_reviews: Callable[[], None]
    """It waits a short while for the reviews that guests in a browser have yet to get."""
    stop: Callable[[], None]
    errors: deque[CribbageError]
    """The server's errors that are yet to be shown. Its own thread adds to them."""

    def take_errors(self) -> list[str]:
        return [text.printable(self.errors.popleft()) for _ in range(len(self.errors))]


class TableLoop:
    """One visit to a private table from a terminal or a pipe, from the hello to the goodbye.

    A prompt is interrupted whenever the client has something to send or to take in. The loop then
    shows the news, and asks again. So each asking method returns None to go round the loop, or a
    `NoAnswer`, of which only `LEFT` ends it.
    """

    _client: Client
    """It is made by `play`, which opens the connection."""

    def __init__(
        self,
        prompter: Prompter,
        ticket: Ticket,
        invitation: Invitation,
        own_server: OwnServer | None = None,
    ) -> None:
        """Prepare a visit. `own_server` is given if the table runs in this process."""
        self._prompter = prompter
        self._screen = prompter.screen
        self._invitation = invitation
        self._own_server = own_server
        # Two terminals share nothing else that can tell which of them was opened later.
        milliseconds_now = int(1000 * time.time())
        self._session = Session(
            ticket, stops_in_replay=self._screen.is_terminal, visit=milliseconds_now
        )
        self._prompter.keys.on_key = self._session.note_activity
        self._news = TableNews(self._screen)
        self._table_commands = TableCommands(self._screen, self._session, self._show_table_link)
        self._questioner: Questioner | None = None
        """It asks the questions of the game on the screen, once there is one."""
        self._another_game_prompt: AnotherGamePrompt | None = None
        """It asks about another game, while that is the open question."""
        self._open_question: Question | None = None
        self._pause_ends = 0.0
        self._waiting_for = ""
        """What the player was last told that they are waiting for, until their turn comes."""
        self._seat_with_link_shown: int | None = None
        """The seat whose link has just been shown, if a prompt for cards would scroll it away."""
        self._has_just_shown_link = False
        """Whether the pegs are left out for now, since they would scroll a QR code away."""

    def play(self, opening: Open | None = None, **first_hello: Any) -> None:
        """Connect, and play until the player leaves or the session closes.

        With `opening`, a new table is opened. Otherwise the keywords are fields of `Hello`, such as
        `name`, which go only into the first. Raise `SessionClosed` if the server will not seat the
        player, or puts them out.
        """
        session = self._session
        greeting = opening or replace(session.hello(), **first_hello)
        self._client = Client(session, greeting)
        try:
            while session.state is SessionState.CONNECTING:
                self._client.exchange(wait=True)
            if session.lobby:
                self._play_while_seated(session.lobby)
            else:
                self._explain_closure()
        finally:
            self._client.close()

    def _play_while_seated(self, lobby: Lobby) -> None:
        """Run the loop, finish off what is unread or unsent, and say goodbye however it ends."""
        session = self._session
        try:
            self._client.save_ticket()
            if session.ticket.role == "host":
                self._show_link_on_arrival(lobby)
            self._run_loop()
            self._show_unread_end()
            self._client.finish_sending()
            session.stop_showing()
            self._show_news()
            if self._own_server and not session.state.has_lost_seat:
                self._own_server.finish_reviews()
        finally:
            # The server stops first, because printing fails if the window has been closed. It goes
            # on running if the host's seat has only moved to another device.
            if self._own_server and not session.state.has_lost_seat:
                self._own_server.stop()
            self._prompter.table = None
            self._say_goodbye()

    def _run_loop(self) -> None:
        """Show news and ask questions, until the player leaves or the session closes."""
        session = self._session
        while True:
            self._client.exchange()
            if not self._screen.is_terminal:
                # A pipe's prompt cannot be interrupted, so a command's answer is waited for here.
                self._client.finish_sending()
            self._show_news()
            # After the host has left, the player may still read on through what had come.
            may_read_on = session.state is SessionState.HOST_LEFT and session.has_unread_news
            if session.state.is_closed and not may_read_on:
                self._explain_closure()
                return
            if self._ask(session.question) is NoAnswer.LEFT:
                return

    # Showing.

    def _show_link_on_arrival(self, lobby: Lobby) -> None:
        """Show the host the table's link, with a QR code if friends are still to come."""
        will_be_scanned = lobby.has_vacancy and self._screen.is_terminal
        if will_be_scanned:
            self._show_news()  # This comes first, so that it does not scroll the QR code away.
        self._invitation.show(self._screen, lobby.code, with_qr_code=will_be_scanned)

    def _show_table_link(self) -> None:
        self._invitation.show(self._screen, self._session.ticket.code, with_qr_code=True)

    def _show_news(self) -> None:
        """Print the session's news that can be shown now, and any errors of our own server."""
        for news in self._client.news():
            lobby = self._session.lobby
            assert lobby
            self._news.show(news, lobby)
            if isinstance(news, GameAdvanced) and news.is_first:
                assert self._news.scene
                self._questioner = Questioner(
                    self._news.scene, self._prompter, has_tutor=False, note_help=self._note_hint
                )
            if isinstance(news, Pass):
                self._show_seat_link(news, lobby)
        for error in self._take_server_errors():
            self._screen.say(error)

    def _show_seat_link(self, made: Pass, lobby: Lobby) -> None:
        words = lobby_words.seat_link(lobby, made.seat)
        self._invitation.show_seat(self._screen, self._session.ticket.code, made.seat_pass, words)
        self._has_just_shown_link = True
        if self._screen.is_terminal and self._session.question.is_move:
            self._seat_with_link_shown = made.seat

    def _take_server_errors(self) -> list[str]:
        return self._own_server.take_errors() if self._own_server else []

    def _note_hint(self, *_: object) -> None:
        """Save at once that this turn has had a hint, so that leaving cannot hide it."""
        self._session.note_hint()
        self._client.save_ticket()

    # Asking.

    def _ask(self, question: Question) -> NoAnswer | None:
        """Put the session's question, by whichever kind of prompt suits it."""
        is_already_open = self._open_question and question.is_same_as(self._open_question)
        if not is_already_open:
            self._begin_question(question)
        self._set_commands(question)
        self._pin_the_table(question)
        if self._seat_with_link_shown is not None:
            return self._keep_link_on_screen(self._seat_with_link_shown)
        if self._questioner and self._questioner.answers_itself:
            return self._pause(self._questioner)
        if self._another_game_prompt:
            return self._ask_about_another(self._another_game_prompt)
        if self._questioner and (question.is_move or question.kind == "confirm"):
            return self._ask_in_game(self._questioner, question)
        return self._wait(self._reason_to_wait(question))

    def _begin_question(self, question: Question) -> None:
        """Begin a new question: draw what it is about, and start its pause or ring the bell."""
        self._open_question = question
        self._has_just_shown_link = False
        if self._questioner:
            self._questioner.open(question)
        self._another_game_prompt = (
            self._new_another_game_prompt() if question.kind == "another" else None
        )
        needs_the_player = question.is_move or question.kind in ("confirm", "another")
        if self._questioner and self._questioner.answers_itself and question.view:
            seconds = self._screen.paced(question_words.SECONDS[question.view.ask])
            self._pause_ends = time.monotonic() + seconds
        elif needs_the_player and self._waiting_for:
            # The player has been waiting for someone, and may have looked away.
            self._screen.ring()
            self._waiting_for = ""

    def _new_another_game_prompt(self) -> AnotherGamePrompt:
        """Introduce the question about another game, and return the object that asks it."""
        scene = self._news.scene
        game = self._session.game
        assert scene and game
        record = self._session.endings.get(game.number)
        warning = _DECLINING_GIVES_UP_SEAT if self._declining_gives_up_seat() else ""
        return AnotherGamePrompt(self._prompter, scene.match_goes_on(), record, warning)

    def _set_commands(self, question: Question) -> None:
        """Give the prompt the commands that may be typed at this question."""
        if self._questioner:
            usual = [*self._questioner.commands, commands.speed(self._screen)]
        else:
            usual = [commands.rules(self._screen)]
        self._prompter.commands = [*usual, *self._table_commands.available_at(question)]

    def _pin_the_table(self, question: Question) -> None:
        """Keep the pegs above the prompt during a game, unless a seat's link needs the room."""
        is_waiting_under_link = self._has_just_shown_link and not question.is_move
        link_needs_room = self._seat_with_link_shown is not None or is_waiting_under_link
        if self._questioner and not link_needs_room:
            self._prompter.table = self._questioner.tabletop.draw
        else:
            self._prompter.table = None

    def _ask_in_game(self, questioner: Questioner, question: Question) -> NoAnswer | None:
        """Ask for the player's move, or for their word to go on from a counted hand."""
        offer = questioner.ask(self._client.has_work)
        if isinstance(offer, NoAnswer):
            return offer
        if question.is_move:
            self._session.answer(offer)
        else:
            self._session.read_on()
        self._open_question = None  # If the server refuses the answer, it is asked afresh.
        return None

    def _ask_about_another(self, prompt: AnotherGamePrompt) -> NoAnswer | None:
        """Ask whether to play another game. After a no, the player leaves."""
        wants_more = prompt.wants_more(self._client.has_work)
        if isinstance(wants_more, NoAnswer):
            return wants_more
        if not wants_more:
            if self._declining_gives_up_seat():
                self._session.outbox.add(messages.Withdraw())
            return NoAnswer.LEFT
        self._session.agree_to_another()
        self._open_question = None  # If the server refuses the answer, it is asked afresh.
        return None

    def _declining_gives_up_seat(self) -> bool:
        """Return whether a no to another game gives up the seat, so that nobody waits for it.

        In a match it only puts the next game off, and a host's no closes their own table.
        """
        return self._session.ticket.bookmark.is_finished and not self._own_server

    def _pause(self, questioner: Questioner) -> NoAnswer | None:
        """Let a moment pass, and then play a forced card or go on to the next position.

        The moment is spent at a prompt rather than asleep, so that the player can still chat.
        """
        if not self._has_pause_ended():
            return self._prompter.ask(
                "",
                self._refuse_out_of_turn,
                stop=lambda: self._has_pause_ended() or self._client.has_work(),
            )
        if self._session.question.is_move:
            self._session.answer(questioner.forced_card())
            self._open_question = None
        else:
            self._session.read_on()
        return None

    def _has_pause_ended(self) -> bool:
        return time.monotonic() >= self._pause_ends

    def _keep_link_on_screen(self, seat: int) -> NoAnswer | None:
        """Hold back the next prompt until the player presses Enter, or the seat's link is spent."""
        lobby = self._session.lobby
        is_link_unused = lobby is not None and lobby.chairs[seat].reopened
        if is_link_unused:
            no_answer = self._prompter.ask(
                "To play on, press Enter", _accept_only_enter, stop=self._client.has_work
            )
            if no_answer:
                return no_answer
        self._seat_with_link_shown = None
        return None

    def _reason_to_wait(self, question: Question) -> str:
        """Return words such as "Waiting for Ann to play", or none if it is only for the server."""
        lobby = self._session.lobby
        if lobby and question.kind in ("lobby", "rematch"):
            words = lobby_words.waiting(lobby)
            if "start" in question.commands and not lobby.has_vacancy:
                words += ": type start"
            return words
        if self._news.scene:
            return question_words.waiting(question, self._news.scene.names)
        return ""

    def _wait(self, reason: str) -> NoAnswer | None:
        """Wait for news. A terminal takes commands meanwhile, but a pipe is not read."""
        is_new_reason = reason not in ("", self._waiting_for)
        if is_new_reason:
            self._waiting_for = reason
        if self._screen.is_terminal:
            return self._prompter.ask(reason, self._refuse_out_of_turn, stop=self._client.has_work)
        if is_new_reason:
            self._screen.say(f"{reason}.")
        self._client.exchange(wait=True)
        return None

    def _refuse_out_of_turn(self, line: str) -> None:
        """Refuse any line as an answer, which leaves the prompt to try it as a command."""
        why = "It is not your turn." if self._session.game else "The game has not begun."
        raise Unreadable(f"{why} To talk, type say and your words." if line else "")

    # Leaving.

    def _show_unread_end(self) -> None:
        """Show someone who leaves during the last show the rest of it, and who has won."""
        while self._session.has_unread_end and self._session.has_unread_news:
            self._session.read_on()
            self._show_news()

    def _explain_closure(self) -> None:
        """Deal with a session that the server has closed: return if all is well, or else raise."""
        session = self._session
        state = session.state
        assert session.final_error
        message = session.final_error.message[:LONGEST_SERVER_TEXT]
        was_seated = session.lobby is not None
        if was_seated and state is SessionState.HOST_LEFT:
            # A script that has played to the end does not need to hear it.
            if self._screen.is_terminal or not session.ticket.bookmark.is_finished:
                self._news.show_server_text(message)
            return
        if self._own_server and state.has_lost_seat:
            raise SeatElsewhere(state, message)  # The caller goes on serving the table.
        if was_seated and state in (SessionState.WITHDRAWN, SessionState.SEAT_MOVED):
            return  # The player asked for this, and the goodbye says that it is done.
        if state.is_seat_elsewhere:
            raise SeatElsewhere(state, message)
        advice = [leaving.ASK_FOR_A_LINK] if state.has_left_for_good else self._take_server_errors()
        raise SessionClosed(state, " ".join([message, *advice]))

    def _say_goodbye(self) -> None:
        session = self._session
        for request in session.unanswered:
            self._news.show_server_text(f"Not sent, as far as is known: {as_typed(request)}")
        runs_the_table = self._own_server is not None
        leaving.say_goodbye(self._screen, session, runs_the_table)


def _accept_only_enter(line: str) -> None:
    """Refuse any typed words, with no message, which leaves the prompt to try them as a command."""
    if line:
        raise Unreadable("")
