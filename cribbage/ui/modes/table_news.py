"""Prints what a session has to show."""

from cribbage import user_text
from cribbage.errors import Unreadable
from cribbage.table.messages import Error, Lobby, Notice
from cribbage.table.session import News, Online, Seated, Step
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words import lobby_words
from cribbage.ui.words.scene import Scene

LONGEST_REMARK = 400


class TableNews:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.scene: Scene | None = None

    def tell(self, news: News, lobby: Lobby) -> None:
        match news:
            case Step():
                self._step(news, lobby)
            case Seated():
                self._seating(news.lobby, news.before)
            case Notice():
                self._notice(news, lobby)
            case Online(is_up=True):
                self._screen.say("Connected again.")
            case Online():
                self._screen.say("The connection has dropped. Trying again; nothing is lost.")
            case Error():
                self.remark(news.message)

    def remark(self, words: str, rest: str = "") -> None:
        """Print the server's own text, which may be anything."""
        try:
            words = user_text.checked_text(words, "", LONGEST_REMARK)
        except Unreadable:
            words = text.printable(words[:LONGEST_REMARK])
        self._screen.say(words, rest=rest)

    def _step(self, step: Step, lobby: Lobby) -> None:
        if self.scene and not step.is_first:
            self.scene.catch_up()
        else:
            self.scene = Scene(self._screen, [step.game])
            self.scene.introduce("Cribbage")
            if lobby.fixed_cards:
                self._screen.say(lobby_words.FIXED_CARDS)
            self.scene.begin()
        self.scene.outcome()

    def _notice(self, notice: Notice, lobby: Lobby) -> None:
        if not (words := lobby_words.notice(notice, lobby)):
            return
        if notice.kind == "may_stand_in":
            words += " Type computer to let it."
        self.remark(words, rest="  " if notice.kind == "said" else "")

    def _seating(self, lobby: Lobby, before: Lobby | None) -> None:
        screen = self._screen
        if not before:
            screen.gap()
            screen.say(" ".join(lobby_words.terms(lobby)))
        elif [chair.name for chair in before.chairs] == [chair.name for chair in lobby.chairs]:
            return
        for seat in range(len(lobby.chairs)):
            screen.say(lobby_words.chair(lobby, seat), f"  {seat + 1}  ")
        if not before:
            tips = ["Type say and your words to talk."]
            if not lobby.game and len(lobby.chairs) == 4:
                tips.append("Type sit and a number to change seats.")
            if not lobby.game and lobby.chairs[lobby.seat].is_host:
                tips.append("Type start to begin now, with computers in the open seats.")
            screen.say(" ".join(tips))
