"""The terminal's loop at a private table: show the session's news, and ask its question."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from cribbage.errors import CribbageError, Illegal, Unreadable
from cribbage.net.client import Client
from cribbage.table import messages
from cribbage.table.messages import Error, Hello, Notice, Open, Refused
from cribbage.table.questions import Question
from cribbage.table.session import Session, Step
from cribbage.ui.game import commands
from cribbage.ui.game.questioner import Questioner
from cribbage.ui.modes.ending import Ending
from cribbage.ui.modes.invitation import Invitation
from cribbage.ui.modes.table_commands import TableCommands
from cribbage.ui.modes.table_news import LONGEST_REMARK, TableNews
from cribbage.ui.terminal import qr_code, text
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words import lobby_words, question_words

_PARTING_SECONDS = 2
"""How long someone who declines a rematch waits for the server to have heard."""


class OwnServer(NamedTuple):
    """For a host whose computer runs the table."""

    stop: Callable[[], None]
    complaints: deque[CribbageError]
    """What has gone wrong with its storage. Its thread adds to them."""


class Sitting:
    def __init__(
        self,
        screen: Screen,
        session: Session,
        invitation: Invitation,
        own_server: OwnServer | None = None,
    ) -> None:
        self._prompter = commands.new_prompter(screen, "say")
        self._prompter.keys.on_key = session.stir
        self._screen, self._session = screen, session
        self._invitation, self._own_server = invitation, own_server
        self._news = TableNews(screen)
        self._table_commands = TableCommands(session, self._invite)
        self._questioner: Questioner | None = None
        self._ending: Ending | None = None
        self._question: Question | None = None
        """The one that is open on the screen."""
        self._pause_ends = 0.0
        self._waiting_for = ""

    def play(self, greeting: Hello | Open) -> None:
        """Raises `Refused` if the server will not seat the player, or puts them out."""
        session = self._session
        self._client = Client(session, greeting)
        try:
            while not (session.lobby or session.closed):
                self._client.exchange(wait=True)
            if session.lobby:
                self._sit_and_leave()
            elif session.closed:
                self._lose_seat(session.closed)
        finally:
            self._client.close()

    def _sit_and_leave(self) -> None:
        try:
            self._client.keep_ticket()
            self._greet()
            self._sit()
            self._show_unread_end()
        finally:
            if self._own_server:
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
            self._show_news()
            if session.closed and (session.is_over or session.closed.refusal != "closed"):
                self._lose_seat(session.closed)
                return
            if self._ask(session.question) is NoAnswer.LEFT:
                return

    def _show_news(self) -> None:
        for news in self._client.news():
            lobby = self._session.lobby
            assert lobby
            self._news.tell(news, lobby)
            if isinstance(news, Step) and news.is_first:
                assert self._news.scene
                self._questioner = Questioner(self._news.scene, self._prompter)
            if isinstance(news, Notice) and _is_own_reopening(news, lobby):
                self._invite()
        for complaint in self._complaints():
            self._screen.say(text.printable(complaint))

    def _complaints(self) -> list[CribbageError]:
        waiting = self._own_server.complaints if self._own_server else deque()
        return [waiting.popleft() for _ in range(len(waiting))]

    def _ask(self, question: Question) -> NoAnswer | None:
        session, has_work = self._session, self._client.has_work
        if not (self._question and question.is_still(self._question)):
            self._open(question)
        self._offer_commands(question)
        if self._questioner and self._questioner.answers_itself:
            return self._pause(self._questioner)
        if self._ending:
            wanted = self._ending.wants_more(has_work)
            if wanted is False:
                self._decline()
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

    def _open(self, question: Question) -> None:
        session, scene = self._session, self._news.scene
        self._question, self._ending = question, None
        if self._questioner:
            self._questioner.open(question)
        if question.kind == "another" and scene and session.game:
            record = session.endings.get(session.game.number)
            self._ending = Ending(self._prompter, scene.match_goes_on(), record)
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

    def _decline(self) -> None:
        """No to a rematch gives the seat up, so that nobody waits. A match is only put off."""
        session, deadline = self._session, time.monotonic() + _PARTING_SECONDS
        if self._own_server or not session.ticket.finished:
            return
        with suppress(Illegal):
            session.send(messages.Withdraw())
        while session.parting and not session.closed and time.monotonic() < deadline:
            self._client.exchange(wait=True)

    def _show_unread_end(self) -> None:
        """Someone who leaves in the last show still gets the count and the winner."""
        while self._session.has_unread_end and not self._session.is_over:
            self._session.read_on()
            self._show_news()

    def _lose_seat(self, why: Error) -> None:
        session, words = self._session, why.message[:LONGEST_REMARK]
        if why.refusal == "closed" and session.lobby:
            if self._screen.is_terminal or not session.ticket.finished:
                self._news.remark(words)
        elif self._own_server and why.refusal in ("replaced", "full"):
            self._serve_only()
        elif session.parting and why.about == "withdraw":
            self._news.remark(words)
        elif session.parting and why.about == "reopen":
            self._screen.say("Your seat is free. Open this link on your other device:")
            qr_code.draw(self._screen, link := self._invitation.link(session.ticket.code))
            self._screen.line(link)
        else:
            raise Refused(why.refusal, " ".join([words, *map(str, self._complaints())]))

    def _serve_only(self) -> None:
        """The host's seat has moved to another device, but the table is still on this one."""
        self._client.keep_ticket()
        self._screen.say("Your seat is for another device now, but the table runs on this one.")
        self._invite()
        self._prompter.commands = []
        self._prompter.ask("Keep this open. To close the table, type q", _only_leave)

    def _say_goodbye(self) -> None:
        ticket, closed = self._session.ticket, self._session.closed
        if not ticket.finished and not (closed and closed.refusal in ("removed", "replaced")):
            self._screen.say("Your seat is held. To come back:")
            self._screen.line(f"  cribbage {'host' if ticket.role == 'host' else 'join'}")


def _is_own_reopening(notice: Notice, lobby: messages.Lobby) -> bool:
    return (notice.kind, notice.other) == ("reopened", lobby.own_chair.name) and lobby.has_vacancy


def _only_leave(_line: str) -> None:
    raise Unreadable("")
