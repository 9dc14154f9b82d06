"""Provides the commands that only a private table has, such as `say` and `reopen`."""

from collections.abc import Callable

from cribbage.errors import Illegal, Unreadable
from cribbage.table import messages
from cribbage.table.questions import TOO_SOON, CommandName, Question
from cribbage.table.seating import across_from
from cribbage.table.session import Session
from cribbage.table.session_state import SessionState
from cribbage.ui.asking.prompts import Command
from cribbage.ui.terminal.screen import Screen


class TableCommands:
    """Turns each typed command into a request in the session's outbox.

    A command's method is given whatever words were typed after its name.
    """

    def __init__(self, screen: Screen, session: Session, show_link: Callable[[], None]) -> None:
        """Make the commands, each with its line of help. `link` calls `show_link`."""
        self._screen = screen
        self._session = session
        self._link = Command("link", "show this table's link", lambda _: show_link())
        self._by_name: dict[CommandName, Command] = {}
        self._add("say", "talk to the table: `say good luck`", self._say)
        self._add("sit", "move to a seat, or ask to swap: `sit 3`", self._sit)
        self._add("partner", "ask someone to be yours: `partner Bob`", self._partner)
        self._add(
            "stay", "take back your request to swap or partner", self._stay, takes_words=False
        )
        self._add(
            "start", "start, with computers in any open seats", self._start, takes_words=False
        )
        self._add("remove", "send someone away: `remove 2`", self._remove)
        self._add("computer", "let one play for an absent or idle player", self._stand_in)
        self._add("reopen", "get a link to one seat: yours, or `reopen Bob`", self._reopen)
        self._add("withdraw", "give up your seat for good", self._withdraw, takes_words=False)

    def _add(
        self, name: CommandName, purpose: str, run: Callable[[str], None], takes_words: bool = True
    ) -> None:
        self._by_name[name] = Command(name, purpose, run, takes_words=takes_words)

    def available_at(self, question: Question) -> list[Command]:
        allowed = [command for name, command in self._by_name.items() if name in question.commands]
        return [*allowed, self._link]

    def _say(self, words: str) -> None:
        if not words:
            raise Unreadable("Put your words after it: say good luck.")
        self._send(messages.Say(words))

    def _sit(self, words: str) -> None:
        self._send(messages.Sit(self._seat_named(words, example="sit 3")))

    def _partner(self, words: str) -> None:
        friends_seat = self._seat_named(words, example="partner 2")
        self._send(messages.Sit(across_from(friends_seat), as_partner=True))

    def _stay(self, _words: str) -> None:
        """Take back a request to swap or partner, which is done by asking for one's own seat."""
        self._send(messages.Sit(self._lobby.seat))

    def _start(self, _words: str) -> None:
        self._send(messages.Start())

    def _remove(self, words: str) -> None:
        self._send(messages.Remove(self._seat_named(words, example="remove 2")))

    def _stand_in(self, words: str) -> None:
        """Let a computer play for the person named, or else for all who are long away or idle."""
        if words:
            self._send(messages.StandIn(self._seat_named(words, example="computer 2")))
            return
        overdue = [
            seat
            for seat, chair in enumerate(self._lobby.chairs)
            if chair.may_stand_in and seat != self._lobby.seat
        ]
        if not overdue:
            raise Illegal(TOO_SOON)
        for seat in overdue:
            self._send(messages.StandIn(seat))

    def _reopen(self, words: str) -> None:
        """Ask for a link to the seat that is named, or else to the player's own."""
        lobby = self._lobby
        is_anyone_away = any(chair.owner and not chair.present for chair in lobby.chairs)
        # A host may well mean an absent friend's seat, and so must say which.
        must_name_a_seat = lobby.own_chair.is_host and is_anyone_away
        if words or must_name_a_seat:
            seat = self._seat_named(words, example="reopen 2")
        else:
            seat = lobby.seat
        self._send(messages.AskPass(seat))

    def _withdraw(self, _words: str) -> None:
        self._send(messages.Withdraw())

    @property
    def _lobby(self) -> messages.Lobby:
        assert self._session.lobby
        return self._session.lobby

    def _seat_named(self, words: str, example: str) -> int:
        """Return the seat that the words name, by its number (from 1) or by its player.

        Failing that, they may name someone who has left a seat. Otherwise raise, with `example`.
        """
        wanted = words.casefold()
        for seat, chair in enumerate(self._lobby.chairs):
            if wanted == str(seat + 1) or (chair.name and wanted == chair.name.casefold()):
                return seat
        for seat, chair in enumerate(self._lobby.chairs):
            if chair.left_by and wanted == chair.left_by.casefold():
                return seat
        raise Unreadable(f"Say which seat, by its name or number: {example}.")

    def _send(self, request: messages.SeatRequest) -> None:
        self._session.outbox.add(request)
        if self._session.state is SessionState.RECONNECTING:
            self._screen.say("That will be sent when the connection is back.")
