"""One game on the screen, drawn from the events that the people at the keyboard may all see."""

from collections.abc import Sequence

from cribbage.rules.events import Deal, Discard, End, Event, seen_by
from cribbage.rules.match import Match
from cribbage.table.seat import Seat
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words import house_rule_words
from cribbage.ui.words.names import Names
from cribbage.ui.words.narration import Narrator


class Scene:
    def __init__(self, screen: Screen, seats: Sequence[Seat], proves_fair: bool = False) -> None:
        self.screen, self.seats, self._proves_fair = screen, seats, proves_fair
        terms = seats[0].terms
        self.names = Names(terms.seats, terms.you)
        self.narrator = self._informed([])
        self._told = 0

    @property
    def is_over(self) -> bool:
        return self.seats[0].view().ask == "over"

    def events(self, since: int = 0) -> Sequence[Event]:
        """Several people share a screen as onlookers."""
        log = self.seats[0].events(since)
        return log if len(self.seats) == 1 or self.is_over else seen_by(log, None)

    def introduce(self, opening: str) -> None:
        """Say what kind of game this is."""
        terms, players = self.seats[0].terms, self.names.players
        words = [f"to {terms.target}"]
        if players > 2:
            words.append("in partnerships" if players == 4 else "for three")
        if None in terms.seats:
            words.append(f"level {terms.level}")
        if terms.counting == "muggins":
            words.append("with muggins")
        words += [f"{rule.title} on" for rule in house_rule_words.in_force(terms)]
        self.screen.gap()
        self.screen.say(f"{opening} {', '.join(words)}.")
        if terms.original:
            self.screen.say("These are the last game's cards, from the other seat.")
        if terms.match:
            self.screen.say(f"Game {terms.match.number} of a match {self._points(terms.match)}.")

    def begin(self) -> None:
        """Tell a game from its start if nobody has moved, and else show where it stands."""
        if any(isinstance(event, Discard) for event in self.events()):
            self.recap()
        else:
            self.catch_up()

    def catch_up(self) -> None:
        """Tell what has happened since the last call."""
        if (terms := self.seats[0].terms).seats != self.names.seats:
            self.names.rename(terms.seats)
        for event in self.events(self._told):
            self.narrator.tell(event)
            self._told += 1

    def recap(self) -> None:
        """Show where the game stands, and this deal so far."""
        log = self.events()
        dealt = max(at for at, event in enumerate(log, 1) if isinstance(event, Deal))
        self.board()
        self.narrator, self._told = self._informed(log[:dealt]), dealt
        self.catch_up()

    def board(self) -> None:
        narrator = self._informed(self.events())
        narrator.heading()
        narrator.board()

    def log(self) -> None:
        narrator = Narrator(self.screen, self.names, as_log=True, proves_fair=True)
        for event in self.events():
            narrator.tell(event)

    def outcome(self) -> None:
        """What a finished game means for its match, or beside the game that it replayed."""
        terms, end, names, say = self.seats[0].terms, self.events()[-1], self.names, self.screen.say
        if not isinstance(end, End):
            return
        if terms.match:
            self.screen.gap()
            say(self.match_standing(terms.match.after(end)))
        if original := terms.original:
            self.screen.gap()
            say("The same cards, from each seat:")
            for label, scores, level in (
                ("Before", original.scores[::-1], original.level),
                ("Now", end.scores, terms.counts_against),
            ):
                note = f" (level {level})" if original.level != terms.counts_against else ""
                say(names.standing(scores) + note, f"  {label:8}")

    def match_standing(self, match: Match) -> str:
        if match.winner is not None:
            return f"{self.names.team_does(match.winner, 'win')} the match {self._points(match)}."
        return f"After game {match.number - 1} of the match {self._points(match)}."

    def match_goes_on(self) -> bool:
        match, end = self.seats[0].terms.match, self.events()[-1]
        return bool(match and isinstance(end, End) and match.after(end).winner is None)

    def _points(self, match: Match) -> str:
        return f"to {match.length}: {self.names.standing(match.points)}"

    def _informed(self, log: Sequence[Event]) -> Narrator:
        narrator = Narrator(self.screen, self.names, proves_fair=self._proves_fair)
        for event in log:
            narrator.follow(event)
        return narrator
