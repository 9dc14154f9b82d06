"""Playing at a private table: the lobby, its games, and what the others say and do."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

from cribbage import user_text
from cribbage.errors import CribbageError, Unreadable
from cribbage.net import connection, messages
from cribbage.net.messages import Hello, Lobby, Open, Report
from cribbage.net.remote_seat import RemoteSeat
from cribbage.net.remote_table import RemoteTable
from cribbage.store.tickets import Ticket
from cribbage.ui.asking.prompts import Leave
from cribbage.ui.game import commands
from cribbage.ui.game.ending import wants_more
from cribbage.ui.game.loop import GameLoop
from cribbage.ui.modes import table_commands
from cribbage.ui.modes.reviewing import reviewer
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words import lobby_words
from cribbage.ui.words.scene import Scene

_MOMENT = 0.2
"""Seconds. A longer wait would keep Windows from hearing Ctrl-C."""
_LONGEST_REMARK = 400
_IMPOSSIBLE = (ArithmeticError, AssertionError, LookupError, StopIteration, ValueError)
"""How the narration fails on events that are well formed, but that no game could have."""


class PrivateTable:
    def __init__(self, screen: Screen, ticket: Ticket, greeting: Hello | Open) -> None:
        self._screen = screen
        self._prompter = commands.new_prompter("say")
        self._prompter.screen, self._prompter.news = screen, self
        self._table = RemoteTable(ticket, greeting, lambda until: self._prompter.wait("", until))
        self._shown: Lobby | None = None
        self._offline = False
        self._playing: RemoteSeat | None = None

    def play(self, invite: Callable[[], None] = lambda: None) -> None:
        """`invite` prints the link, once the table is known to be there."""
        table = self._table
        with closing(table):
            while not table.lobby:
                table.next_report(_MOMENT)
                if table.closed:
                    raise CribbageError(table.closed.message[:_LONGEST_REMARK])
            try:
                invite()
                self._tell(table.lobby)
                self._play_games()
            except Leave:
                pass
            except _IMPOSSIBLE:
                raise connection.nonsense() from None
            finally:
                self._say_goodbye()

    def has_arrived(self) -> bool:
        return self._table.has_news()

    def tell(self, wait: bool) -> None:
        while wait or self.has_arrived():
            for report in self._table.next_report(_MOMENT):
                self._tell(report)
            wait = False

    def check_open(self) -> None:
        """A player may finish reading what came before the table closed."""
        if (why := self._table.closed) and not (self._playing and self._playing.unread):
            if why.reason != "closed":
                raise CribbageError(why.message[:_LONGEST_REMARK])
            self._remark(why.message)
            raise Leave

    def _play_games(self) -> None:
        table, prompter, number = self._table, self._prompter, 0
        prompter.commands = [commands.rules(self._screen), *table_commands.for_table(table, True)]
        while True:
            seat = self._playing = self._game_after(number)
            number, scene = seat.game, Scene(self._screen, [seat])
            more = [
                commands.speed(self._screen, lambda _: None),
                *table_commands.for_table(table, False),
            ]
            loop = GameLoop(scene, prompter, more)
            scene.introduce("Cribbage")
            if table.lobby and table.lobby.fixed_cards:
                self._screen.say(lobby_words.FIXED_CARDS)
            scene.begin()
            loop.play()
            prompter.wait("", partial(table.has_ending, number))
            scene.outcome()
            review = reviewer(self._screen, table.endings.get(number))
            if number < max(table.games):
                continue
            if not wants_more(prompter, scene.match_goes_on(), review):
                return
            table.insist(messages.Ready(number))

    def _game_after(self, last: int) -> RemoteSeat:
        table = self._table

        def has_begun() -> bool:
            return any(number > last for number in table.games)

        def moved_on(seen: Lobby) -> bool:
            return has_begun() or table.lobby != seen

        while not has_begun():
            assert table.lobby
            lobby = table.lobby
            why = lobby_words.waiting(lobby) if lobby.game == last else ""
            self._prompter.wait(why, partial(moved_on, lobby))
        return table.games[min(number for number in table.games if number > last)]

    def _tell(self, report: Report | None) -> None:
        match report:
            case None:
                self._offline = True
                self._screen.say("The connection has dropped. Trying again; nothing is lost.")
            case Lobby():
                if self._offline:
                    self._screen.say("Connected again.")
                self._tell_seating(report)
                self._shown, self._offline = report, False
            case messages.Chat():
                self._remark(lobby_words.chat(report), rest="  ")
            case messages.Error() if not self._table.closed:
                self._remark(report.message)

    def _remark(self, words: str, rest: str = "") -> None:
        """Print the server's own text, which may be anything."""
        try:
            words = user_text.checked_text(words, "", _LONGEST_REMARK)
        except Unreadable:
            words = text.printable(words[:_LONGEST_REMARK])
        self._screen.say(words, rest=rest)

    def _tell_seating(self, lobby: Lobby) -> None:
        screen, old = self._screen, self._shown
        if not old:
            screen.gap()
            screen.say(" ".join(lobby_words.terms(lobby)))
        for change in lobby_words.changes(old, lobby):
            screen.say(change + " Type computer to let it." * change.endswith("can stand in."))
        if old and [chair.name for chair in old.chairs] == [chair.name for chair in lobby.chairs]:
            return
        for seat in range(len(lobby.chairs)):
            screen.say(lobby_words.chair(lobby, seat), f"  {seat + 1}  ")
        if not old:
            tips = ["Type say and your words to talk."]
            if not lobby.game and len(lobby.chairs) == 4:
                tips.append("Type sit and a number to change seats.")
            if not lobby.game and lobby.chairs[lobby.seat].is_host:
                tips.append("Type start to begin now, with computers in the open seats.")
            screen.say(" ".join(tips))

    def _say_goodbye(self) -> None:
        ticket, closed = self._table.ticket, self._table.closed
        if not ticket.finished and not (closed and closed.reason in ("removed", "replaced")):
            self._screen.say("Your seat is held. To come back:")
            self._screen.line(f"  cribbage {'host' if ticket.role == 'host' else 'join'}")
