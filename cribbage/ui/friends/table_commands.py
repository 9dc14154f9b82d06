"""The commands that only a private table has."""

from collections.abc import Callable

from cribbage.errors import Illegal, Unreadable
from cribbage.table import messages
from cribbage.table.questions import TOO_SOON, CommandName, Question
from cribbage.table.session import Session
from cribbage.table.session_state import SessionState
from cribbage.ui.asking.prompts import Command
from cribbage.ui.terminal.screen import Screen


class TableCommands:
    def __init__(self, screen: Screen, session: Session, show_link: Callable[[], None]) -> None:
        self._screen, self._session = screen, session
        self._link = Command("link", "show this table's link", lambda _: show_link())
        self._all: dict[CommandName, Command] = {
            "say": Command("say", "talk to the table: `say good luck`", self._say, True),
            "sit": Command("sit", "move to a seat, or ask to swap: `sit 3`", self._sit, True),
            "start": Command("start", "start, with computers in any open seats", self._start),
            "remove": Command("remove", "send someone away: `remove 2`", self._remove, True),
            "computer": Command(
                "computer", "let one play for an absent or idle player", self._stand_in, True
            ),
            "reopen": Command(
                "reopen", "get a link to one seat: yours, or `reopen Bob`", self._reopen, True
            ),
            "withdraw": Command("withdraw", "give up your seat for good", self._withdraw),
        }

    def at(self, question: Question) -> list[Command]:
        suitable = [command for name, command in self._all.items() if name in question.commands]
        return [*suitable, self._link]

    @property
    def _chairs(self) -> tuple[messages.Chair, ...]:
        assert self._session.lobby
        return self._session.lobby.chairs

    def _seat_named(self, words: str, usage: str) -> int:
        for seat, chair in enumerate(self._chairs):
            if words and words.casefold() in (str(seat + 1), (chair.name or "").casefold()):
                return seat
        for seat, chair in enumerate(self._chairs):
            if chair.left_by and words.casefold() == chair.left_by.casefold():
                return seat
        raise Unreadable(f"Say which seat, by its name or number: {usage}.")

    def _send(self, request: messages.SeatRequest) -> None:
        self._session.outbox.add(request)
        if self._session.state is SessionState.RECONNECTING:
            self._screen.say("That will be sent when the connection is back.")

    def _say(self, words: str) -> None:
        if not words:
            raise Unreadable("Put your words after it: say good luck.")
        self._send(messages.Say(words))

    def _stand_in(self, words: str) -> None:
        assert self._session.lobby
        me = self._session.lobby.seat
        away = [at for at, chair in enumerate(self._chairs) if chair.may_stand_in and at != me]
        if not (words or away):
            raise Illegal(TOO_SOON)
        for seat in [self._seat_named(words, "computer 2")] if words else away:
            self._send(messages.StandIn(seat))

    def _sit(self, words: str) -> None:
        self._send(messages.Sit(self._seat_named(words, "sit 3")))

    def _remove(self, words: str) -> None:
        self._send(messages.Remove(self._seat_named(words, "remove 2")))

    def _reopen(self, words: str) -> None:
        """Alone it means one's own seat, unless a host could have meant a friend's."""
        lobby = self._session.lobby
        assert lobby
        is_anyone_away = any((at.name or at.left_by) and not at.present for at in lobby.chairs)
        is_named = words or (lobby.own_chair.is_host and is_anyone_away)
        self._send(
            messages.AskPass(self._seat_named(words, "reopen 2") if is_named else lobby.seat)
        )

    def _withdraw(self, _words: str) -> None:
        self._send(messages.Withdraw())

    def _start(self, _words: str) -> None:
        self._send(messages.Start())
