"""The terminal's loop at a private table: show the session's news, and ask its question."""

import time
from collections.abc import Callable
from contextlib import closing

from cribbage.errors import CribbageError, Unreadable
from cribbage.net.client import Client
from cribbage.store.tickets import Ticket
from cribbage.table.messages import Hello, Open
from cribbage.table.questions import Question
from cribbage.table.session import Session, Step
from cribbage.ui.game import commands
from cribbage.ui.game.questioner import Questioner
from cribbage.ui.modes.ending import Ending
from cribbage.ui.modes.table_commands import TableCommands
from cribbage.ui.modes.table_news import LONGEST_REMARK, TableNews
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words import lobby_words, question_words


class Sitting:
    def __init__(self, screen: Screen, ticket: Ticket, greeting: Hello | Open) -> None:
        self._prompter = commands.new_prompter(screen, "say")
        self._screen = self._prompter.screen
        self._session = Session(ticket)
        self._client = Client(self._session, greeting)
        self._news, self._table_commands = TableNews(self._screen), TableCommands(self._session)
        self._questioner: Questioner | None = None
        self._ending: Ending | None = None
        self._question: Question | None = None
        """The one that is open on the screen."""
        self._pause_ends = 0.0
        self._waiting_for = ""

    def play(self, invite: Callable[[], None] = lambda: None) -> None:
        """`invite` prints the link, once the table is known to be there."""
        session = self._session
        with closing(self._client):
            while not (session.lobby or session.closed):
                self._client.exchange(wait=True)
            if session.closed and not session.lobby:
                raise CribbageError(session.closed.message[:LONGEST_REMARK])
            try:
                self._client.keep_ticket()
                invite()
                self._sit()
            finally:
                self._say_goodbye()

    def _sit(self) -> None:
        session = self._session
        while True:
            self._client.exchange()
            self._show_news()
            if session.closed and session.is_over:
                if session.closed.refusal != "closed":
                    raise CribbageError(session.closed.message[:LONGEST_REMARK])
                if self._screen.is_terminal or not session.ticket.finished:
                    self._news.remark(session.closed.message)
                return
            if self._ask(session.question) is NoAnswer.LEFT:
                return

    def _show_news(self) -> None:
        for news in self._client.news():
            assert self._session.lobby
            self._news.tell(news, self._session.lobby)
            if isinstance(news, Step) and news.is_first:
                assert self._news.scene
                self._questioner = Questioner(self._news.scene, self._prompter)

    def _ask(self, question: Question) -> NoAnswer | None:
        session, has_work = self._session, self._client.has_work
        if not (self._question and question.is_still(self._question)):
            self._open(question)
        self._offer_commands(question)
        if question.kind == "pause":
            return self._pause()
        if self._ending:
            wanted = self._ending.wants_more(has_work)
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
        if question.kind == "pause" and question.view:
            seconds = self._screen.paced(question_words.SECONDS[question.view.ask])
            self._pause_ends = time.monotonic() + seconds
        if self._waiting_for and (question.is_move or question.kind in ("confirm", "another")):
            self._screen.ring()
            self._waiting_for = ""

    def _offer_commands(self, question: Question) -> None:
        usual = [commands.rules(self._screen)]
        if self._questioner:
            usual = [*self._questioner.commands, commands.speed(self._screen)]
        self._prompter.commands = [*usual, *self._table_commands.at(question)]

    def _why_wait(self, question: Question) -> str:
        if question.kind in ("lobby", "rematch") and self._session.lobby:
            return lobby_words.waiting(self._session.lobby)
        return question_words.waiting(question, self._news.scene.names) if self._news.scene else ""

    def _wait(self, why: str) -> NoAnswer | None:
        """Until there is news. A terminal takes commands meanwhile, and a pipe nothing."""
        is_new, self._waiting_for = why and why != self._waiting_for, why or self._waiting_for
        if self._screen.is_terminal:
            return self._prompter.ask(why, _not_now, stop=self._client.has_work)
        if is_new:
            self._screen.say(f"{why}.")
        self._client.exchange(wait=True)
        return None

    def _pause(self) -> NoAnswer | None:
        """For the reader's sake. Among friends it must not stop anyone typing."""

        def is_over() -> bool:
            return time.monotonic() >= self._pause_ends

        if is_over():
            self._session.read_on()
            return None
        return self._prompter.ask("", _not_now, stop=lambda: is_over() or self._client.has_work())

    def _say_goodbye(self) -> None:
        ticket, closed = self._session.ticket, self._session.closed
        if not ticket.finished and not (closed and closed.refusal in ("removed", "replaced")):
            self._screen.say("Your seat is held. To come back:")
            self._screen.line(f"  cribbage {'host' if ticket.role == 'host' else 'join'}")


def _not_now(line: str) -> None:
    raise Unreadable("It is not your turn. To talk, type say and your words." if line else "")
