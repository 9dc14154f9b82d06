"""The terminal's loop at a private table: show the session's news, and ask its question."""

import re
import shlex
import time
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from cribbage.errors import CribbageError, Unreadable
from cribbage.net.client import Client
from cribbage.store.tickets import Ticket
from cribbage.table import messages
from cribbage.table.messages import Error, Open, Pass, Refused
from cribbage.table.news import GameAdvanced
from cribbage.table.questions import Question
from cribbage.table.session import Session
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.friends.invitation import Invitation
from cribbage.ui.friends.table_commands import TableCommands
from cribbage.ui.friends.table_news import LONGEST_REMARK, TableNews, as_typed
from cribbage.ui.game import commands
from cribbage.ui.game.questioner import Questioner
from cribbage.ui.modes.ending import Ending
from cribbage.ui.terminal import text
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.words import lobby_words, question_words

_NO_GIVES_UP = "No, or Enter, gives up your seat, so that nobody waits. To keep it, type q."
_WAY_BACK = "To come back, ask the host for a link to your seat, from reopen."


class SeatElsewhere(Refused):
    """The table is there, but this device does not hold the seat."""


class OwnServer(NamedTuple):
    """For a host whose computer runs the table."""

    stop: Callable[[], None]
    complaints: deque[CribbageError]
    """What has gone wrong with its storage. Its thread adds to them."""

    def take_complaints(self) -> list[str]:
        return [text.printable(self.complaints.popleft()) for _ in range(len(self.complaints))]


class Sitting:
    def __init__(
        self,
        prompter: Prompter,
        ticket: Ticket,
        invitation: Invitation,
        own_server: OwnServer | None = None,
    ) -> None:
        screen = prompter.screen
        session = Session(ticket, stops_in_replay=screen.is_terminal)
        self._prompter = prompter
        self._prompter.keys.on_key = session.note_activity
        self._screen, self._session = screen, session
        self._invitation, self._own_server = invitation, own_server
        self._news = TableNews(screen)
        self._table_commands = TableCommands(screen, session, self._invite)
        self._questioner: Questioner | None = None
        self._ending: Ending | None = None
        self._question: Question | None = None
        """The one that is open on the screen."""
        self._pause_ends = 0.0
        self._waiting_for = ""
        self._link_up: int | None = None
        """The seat whose link is on the screen, where cards would push its QR code off."""

    def play(self, opening: Open | None = None, **hello: Any) -> None:
        """Open a table, or say hello with those keys besides the ticket's.

        Raises `Refused` if the server will not seat the player, or puts them out.
        """
        session = self._session
        self._client = Client(session, opening or replace(session.hello(), **hello))
        try:
            while not (session.lobby or session.final_error):
                self._client.exchange(wait=True)
            if session.lobby:
                self._sit_and_leave()
            elif session.final_error:
                self._lose_seat(session.final_error)
        finally:
            self._client.close()

    def _sit_and_leave(self) -> None:
        try:
            self._client.save_ticket()
            self._greet()
            self._sit()
            self._show_unread_end()
            self._client.finish_sending()
            self._session.stop_showing()
            self._show_news()
        finally:
            if self._own_server and not self._is_put_out:
                self._own_server.stop()  # First, for the window may be gone.
            self._say_goodbye()

    def _greet(self) -> None:
        """The host gets the link: last where a friend will scan it, and else out of the way."""
        lobby = self._session.lobby
        if self._session.ticket.role == "host" and lobby:
            is_wanted = lobby.has_vacancy and self._screen.is_terminal
            if is_wanted:
                self._show_news()
            self._invitation.show(self._screen, lobby.code, with_qr_code=is_wanted)

    def _invite(self) -> None:
        self._invitation.show(self._screen, self._session.ticket.code, with_qr_code=True)

    def _sit(self) -> None:
        session = self._session
        while True:
            self._client.exchange()
            if not self._screen.is_terminal:  # Or a command's answer would wait behind a prompt.
                self._client.finish_sending()
            self._show_news()
            if session.final_error and (
                not session.has_unread_news or session.final_error.refusal != "closed"
            ):
                self._lose_seat(session.final_error)
                return
            if self._ask(session.question) is NoAnswer.LEFT:
                return

    def _show_news(self) -> None:
        for news in self._client.news():
            lobby = self._session.lobby
            assert lobby
            self._news.tell(news, lobby)
            if isinstance(news, GameAdvanced) and news.is_first:
                assert self._news.scene
                self._questioner = Questioner(
                    self._news.scene, self._prompter, False, self._note_hint
                )
            if isinstance(news, Pass):
                code, words = self._session.ticket.code, lobby_words.seat_link(lobby, news.seat)
                self._invitation.show_seat(self._screen, code, news.seat_pass, words)
                if self._screen.is_terminal and self._session.question.is_move:
                    self._link_up = news.seat
        for complaint in self._complaints():
            self._screen.say(complaint)

    def _note_hint(self, *_: object) -> None:
        self._session.note_hint()
        self._client.save_ticket()

    def _complaints(self) -> list[str]:
        return self._own_server.take_complaints() if self._own_server else []

    def _ask(self, question: Question) -> NoAnswer | None:
        session, has_work = self._session, self._client.has_work
        if not (self._question and question.is_same_as(self._question)):
            self._open(question)
        self._offer_commands(question)
        if self._link_up is not None:
            return self._hold_link(self._link_up)
        if self._questioner and self._questioner.answers_itself:
            return self._pause(self._questioner)
        if self._ending:
            wanted = self._ending.wants_more(has_work)
            if wanted is False and self._no_gives_up:
                session.outbox.add(messages.Withdraw())
            if wanted is not True:
                return wanted or NoAnswer.LEFT
            session.agree_to_another()
        elif self._questioner and (question.is_move or question.kind == "confirm"):
            offer = self._questioner.ask(has_work)
            if isinstance(offer, NoAnswer):
                return offer
            if question.is_move:
                session.answer(offer)
            else:
                session.read_on()
        else:
            return self._wait(self._why_wait(question))
        self._question = None  # If the server refuses the answer, it is asked afresh.
        return None

    def _hold_link(self, seat: int) -> NoAnswer | None:
        """Until the player goes on, or the link is used or lapses."""
        lobby = self._session.lobby
        if lobby and lobby.chairs[seat].reopened:
            stopped = self._prompter.ask(
                "To play on, press Enter", _only_enter, stop=self._client.has_work
            )
            if stopped:
                return stopped
        self._link_up = None
        return None

    def _open(self, question: Question) -> None:
        session, scene = self._session, self._news.scene
        self._question, self._ending = question, None
        if self._questioner:
            self._questioner.open(question)
        if question.kind == "another" and scene and session.game:
            record = session.endings.get(session.game.number)
            warning = _NO_GIVES_UP if self._no_gives_up else ""
            self._ending = Ending(self._prompter, scene.match_goes_on(), record, warning)
        if self._questioner and self._questioner.answers_itself and question.view:
            seconds = self._screen.paced(question_words.SECONDS[question.view.ask])
            self._pause_ends = time.monotonic() + seconds
        elif self._waiting_for and (question.is_move or question.kind in ("confirm", "another")):
            self._screen.ring()
            self._waiting_for = ""

    def _offer_commands(self, question: Question) -> None:
        usual = [commands.rules(self._screen)]
        if self._questioner:
            usual = [*self._questioner.commands, commands.speed(self._screen)]
        self._prompter.commands = [*usual, *self._table_commands.at(question)]

    def _why_wait(self, question: Question) -> str:
        lobby = self._session.lobby
        if question.kind in ("lobby", "rematch") and lobby:
            words = lobby_words.waiting(lobby)
            is_full = all(chair.filler != "open" for chair in lobby.chairs)
            return f"{words}: type start" if is_full and "start" in question.commands else words
        return question_words.waiting(question, self._news.scene.names) if self._news.scene else ""

    def _wait(self, why: str) -> NoAnswer | None:
        """Until there is news. A terminal takes commands meanwhile, and a pipe nothing."""
        is_new, self._waiting_for = why and why != self._waiting_for, why or self._waiting_for
        if self._screen.is_terminal:
            return self._prompter.ask(why, self._not_now, stop=self._client.has_work)
        if is_new:
            self._screen.say(f"{why}.")
        self._client.exchange(wait=True)
        return None

    def _pause(self, questioner: Questioner) -> NoAnswer | None:
        """For the reader's sake. Among friends it must not stop anyone typing."""

        session = self._session

        def is_over() -> bool:
            return time.monotonic() >= self._pause_ends

        if is_over():
            if session.question.is_move:
                session.answer(questioner.forced_card())
                self._question = None
            else:
                session.read_on()
            return None
        return self._prompter.ask(
            "", self._not_now, stop=lambda: is_over() or self._client.has_work()
        )

    def _not_now(self, line: str) -> None:
        why = "It is not your turn." if self._session.game else "The game has not begun."
        raise Unreadable(f"{why} To talk, type say and your words." if line else "")

    # Leaving.

    @property
    def _no_gives_up(self) -> bool:
        """No to a rematch does. A match is only put off, and a host's own table closes."""
        return self._session.ticket.bookmark.is_finished and not self._own_server

    @property
    def _is_put_out(self) -> bool:
        return self._session.state.has_lost_seat

    def _show_unread_end(self) -> None:
        """Someone who leaves in the last show still gets the count and the winner."""
        while self._session.has_unread_end and self._session.has_unread_news:
            self._session.read_on()
            self._show_news()

    def _lose_seat(self, why: Error) -> None:
        session, words = self._session, why.message[:LONGEST_REMARK]
        if why.refusal == "closed" and session.lobby:
            if self._screen.is_terminal or not session.ticket.bookmark.is_finished:
                self._news.remark(words)
        elif self._own_server and self._is_put_out:
            raise SeatElsewhere(why.refusal, words)
        elif session.lobby and why.about in ("withdraw", "pass"):
            return  # The player has asked for it, and the goodbye says so.
        elif session.state.is_seat_elsewhere:
            raise SeatElsewhere(why.refusal, words, why.about)
        else:
            advice = [_WAY_BACK] if why.refusal == "removed" else self._complaints()
            raise Refused(why.refusal, " ".join([words, *advice]))

    def _say_goodbye(self) -> None:
        screen, ticket, closed = self._screen, self._session.ticket, self._session.final_error
        for request in self._session.unanswered:
            self._news.remark(f"Not sent, as far as is known: {as_typed(request)}")
        if closed and closed.about == "withdraw":
            screen.say(f"You have given up your seat. {_WAY_BACK if ticket.others else ''}".strip())
        elif closed and closed.about == "pass" and not self._own_server:
            screen.say("Your seat has moved to another device.")
            if ticket.role == "host":
                screen.say("To take it back, with the server's key in CRIBBAGE_KEY:")
                screen.line(f"  {command_for(ticket)}")
        elif not (ticket.bookmark.is_finished or self._is_put_out):
            screen.say("Your seat is held. To come back:")
            screen.line(f"  {command_for(ticket)}")


def _only_enter(line: str) -> None:
    if line:
        raise Unreadable("")


def command_for(ticket: Ticket) -> str:
    """It names a guest, for someone else may sit down from this computer meanwhile."""
    if ticket.role == "host":
        return "cribbage host"
    name = shlex.quote(ticket.identity.name)
    if name != ticket.identity.name and re.fullmatch(r"[\w .'-]+", ticket.identity.name):
        name = f'"{ticket.identity.name}"'  # Windows knows no other quotes.
    return f"cribbage join --name {name}"
