"""One game on the screen, drawn from the events that the people at the keyboard may all see."""

from collections.abc import Callable, Sequence

from cribbage.rules.events import Deal, Discard, End, Event, Score, seen_by
from cribbage.rules.match import Match
from cribbage.rules.terms import Original, Terms
from cribbage.table.seat import Seat
from cribbage.ui.terminal.display import Display
from cribbage.ui.words import house_rule_words
from cribbage.ui.words.board import Lane
from cribbage.ui.words.names import Names
from cribbage.ui.words.narration import Narrator


class Scene:
    """Keeps a display up to date with one game, by having a `Narrator` tell each event once.

    It can also show the game again: the board, the deal so far, or the whole log.
    """

    def __init__(self, screen: Display, seats: Sequence[Seat], proves_fair: bool = False) -> None:
        """Show the game to the people in `seats`. `proves_fair` is as for a `Narrator`."""
        self.screen = screen
        self.seats = seats
        self._proves_fair = proves_fair
        self.names = Names(self._terms.seats, self._terms.you)
        self.narrator = self._narrator_after([])
        self._events_told = 0
        self.on_board_drawn: Callable[[Narrator], None] = lambda _narrator: None
        """It is called with the narrator that has just drawn the whole board."""
        self.on_show_pegged: Callable[[int], None] = lambda _seat: None
        """It is called with the seat that has just been said to peg points in the show."""
        self.on_recap_told: Callable[[], None] = lambda: None
        """It is called when the deal so far has been told again."""

    @property
    def _terms(self) -> Terms:
        return self.seats[0].terms

    @property
    def is_over(self) -> bool:
        return self.seats[0].view().ask == "over"

    def events(self, since: int = 0) -> Sequence[Event]:
        """Return the events from number `since`. A shared screen shows no one's hidden cards."""
        log = self.seats[0].events(since)
        is_shared = len(self.seats) > 1
        return seen_by(log, viewer=None) if is_shared and not self.is_over else log

    def introduce(self, opening: str) -> None:
        """Say what kind of game this is, in a sentence that starts with `opening`."""
        terms = self._terms
        details = [f"to {terms.target}"]
        if self.names.players > 2:
            details.append("in partnerships" if self.names.players == 4 else "for three")
        has_a_computer = None in terms.seats
        if has_a_computer:
            details.append(f"level {terms.level}")
        if terms.counting == "muggins":
            details.append("with muggins")
        details += [f"{rule.title} on" for rule in house_rule_words.in_force(terms)]
        self.screen.gap()
        self.screen.say(f"{opening} {', '.join(details)}.")
        if terms.original:
            self.screen.say("These are the last game's cards, from the other seat.")
        if match := terms.match:
            self.screen.say(f"Game {match.number} of a match {self._match_score(match)}.")

    def begin(self) -> None:
        """Tell a game from its start if nobody has moved, and else show where it stands."""
        if any(isinstance(event, Discard) for event in self.events()):
            self.recap()
        else:
            self.catch_up()

    def catch_up(self, is_news: bool = True) -> None:
        """Tell what has happened since the last call. No peg moves for what is only told again."""
        seats = self._terms.seats
        if seats != self.names.seats:  # A seat at a private table has changed hands.
            self.names.rename(seats)
        for event in self.events(since=self._events_told):
            self.narrator.tell(event)
            self._events_told += 1
            match event:
                case Deal():
                    self.on_board_drawn(self.narrator)
                case Score(source="hand" | "crib" | "muggins") if is_news and event.points:
                    self.on_show_pegged(event.seat)

    def recap(self) -> None:
        """Show the board as it stands, and then tell this deal again from its first discard."""
        log = self.events()
        latest_deal = max(number for number, event in enumerate(log) if isinstance(event, Deal))
        self.board()
        self._events_told = latest_deal + 1
        self.narrator = self._narrator_after(log[: self._events_told])
        self.catch_up(is_news=False)
        self.on_recap_told()

    def board(self) -> None:
        """Show the deal's heading and the board, as they stand now."""
        narrator = self._narrator_after(self.events())
        narrator.heading()
        narrator.board()
        self.on_board_drawn(narrator)

    def lanes(self) -> list[Lane]:
        """Return each side's pegs as they stand now, however much of the game has been told."""
        return self._narrator_after(self.events()).lanes()

    def log(self) -> None:
        """Tell the whole game so far."""
        narrator = Narrator(self.screen, self.names, as_log=True, proves_fair=True)
        for event in self.events():
            narrator.tell(event)

    def outcome(self) -> None:
        """If the game is over, say what that means for its match, or beside the game it swapped."""
        terms = self._terms
        end = self.events()[-1]
        if not isinstance(end, End):
            return
        if terms.match:
            self.screen.gap()
            self.screen.say(self.match_standing(terms.match.after(end)))
        if terms.original:
            self._compare_with(terms.original, end)

    def _compare_with(self, original: Original, end: End) -> None:
        """Show a swapped game's scores under those of the original, with any change of level."""
        before = self.names.standing(original.scores[::-1])  # The players had each other's seats.
        now = self.names.standing(end.scores)
        level = self._terms.counts_against
        if level != original.level:
            before += f" (level {original.level})"
            now += f" (level {level})"
        self.screen.gap()
        self.screen.say("The same cards, from each seat:")
        self.screen.say(before, "  Before  ")
        self.screen.say(now, "  Now     ")

    def match_standing(self, match: Match) -> str:
        """Return a sentence on who has won a match, or on how it stands between games."""
        score = self._match_score(match)
        if match.winner is not None:
            return f"{self.names.team_does(match.winner, 'win')} the match {score}."
        return f"After game {match.number - 1} of the match {score}."

    def match_goes_on(self) -> bool:
        """Say whether this game is over, and its match needs another."""
        match = self._terms.match
        end = self.events()[-1]
        return match is not None and isinstance(end, End) and match.after(end).winner is None

    def _match_score(self, match: Match) -> str:
        return f"to {match.length}: {self.names.standing(match.points)}"

    def _narrator_after(self, log: Sequence[Event]) -> Narrator:
        """Return a new narrator that has followed these events in silence."""
        narrator = Narrator(self.screen, self.names, proves_fair=self._proves_fair)
        for event in log:
            narrator.follow(event)
        return narrator
