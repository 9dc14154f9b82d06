"""One game on the screen, drawn from the events that its viewer may see."""

from cribbage.rules import events
from cribbage.rules.match import Match
from cribbage.store.record import Record
from cribbage.ui.game.names import Names
from cribbage.ui.game.narration import Narrator
from cribbage.ui.terminal.screen import Screen


class Scene:
    def __init__(self, screen: Screen, record: Record) -> None:
        self.screen, self.record = screen, record
        self.names = Names(record.seats)
        self.narrator = Narrator(screen, self.names)
        self._told = 0

    def _events(self, since: int = 0) -> list[events.Event]:
        return self.record.game.log(self.record.viewer, since)

    def introduce(self, opening: str) -> None:
        """Say what kind of game this is."""
        record, setup = self.record, self.record.game.setup
        terms = [f"to {setup.target}"]
        if setup.players > 2:
            terms.append("in partnerships" if setup.players == 4 else "for three")
        if None in record.seats:
            terms.append(f"level {record.settings.level}")
        if record.counting == "muggins":
            terms.append("with muggins")
        if setup.stinkhole:
            terms.append("stinkhole rule on")
        self.screen.gap()
        self.screen.say(f"{opening} {', '.join(terms)}.")
        if record.original:
            self.screen.say("These are the last game's cards, from the other seat.")
        if record.match:
            self.screen.say(f"Game {record.match.number} of a match {self._points(record.match)}.")

    def catch_up(self) -> None:
        """Tell what has happened since the last call."""
        for event in self._events(self._told):
            self.narrator.tell(event)
            self._told += 1

    def recap(self) -> None:
        """Show where the game stands, and this deal so far."""
        log = self._events()
        dealt = max(at for at, event in enumerate(log, 1) if isinstance(event, events.Deal))
        self.board()
        self.narrator, self._told = self._informed(log[:dealt]), dealt
        self.catch_up()

    def board(self) -> None:
        narrator = self._informed(self._events())
        narrator.heading()
        narrator.board()

    def log(self) -> None:
        narrator = Narrator(self.screen, self.names, as_log=True)
        for event in self._events():
            narrator.tell(event)

    def outcome(self) -> None:
        """What a finished game means for its match, or beside the game that it replayed."""
        record, names, say = self.record, self.names, self.screen.say
        if match := record.standing:
            self.screen.gap()
            if match.winner is not None:
                say(f"{names.team_does(match.winner, 'win')} the match {self._points(match)}.")
            else:
                say(f"After game {match.number - 1} of the match {self._points(match)}.")
        if original := record.original:
            self.screen.gap()
            say("The same cards, from each seat:")
            for label, scores, level in (
                ("Before", original.scores[::-1], original.level),
                ("Now", record.game.scores, record.level),
            ):
                note = f" (level {level})" if original.level != record.level else ""
                say(names.standing(scores) + note, f"  {label:8}")

    def _points(self, match: Match) -> str:
        return f"to {match.length}: {self.names.standing(match.points)}"

    def _informed(self, log: list[events.Event]) -> Narrator:
        narrator = Narrator(self.screen, self.names)
        for event in log:
            narrator.follow(event)
        return narrator
