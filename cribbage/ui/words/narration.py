"""Tells a game's events in words. It knows only the events that it is given."""

from cribbage.rules import events
from cribbage.rules.cards import Card, in_order
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT, Part
from cribbage.rules.setup import SKUNK_LINES
from cribbage.rules.view import Showing
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import GLUE, Screen
from cribbage.ui.words import board, counting
from cribbage.ui.words.names import Names

_COUNT_WIDTH = len("count 31")


class Narrator:
    def __init__(
        self, screen: Screen, names: Names, as_log: bool = False, proves_fair: bool = False
    ) -> None:
        """A log lists the hands dealt where the table shows the board. The proof that the cards
        were fair is the fingerprint at the start, and the seed at the end."""
        self._screen, self._names = screen, names
        self._as_log, self._proves_fair = as_log, proves_fair
        self._say, self._cards = screen.say, screen.cards
        self._scores, self._rear = [0] * names.players, [0] * names.players
        self._target = self._deal = self._dealer = self._played = self._count = 0
        self._starter: Card | None = None
        self._claim: events.Claim | None = None
        self._laid_out = self._counted = False
        self.forced: Card | None = None
        """The card that is about to play itself, for want of a choice."""

    def follow(self, event: events.Event) -> None:
        """Take in an event without a word."""
        match event:
            case events.Start():
                self._target = event.target
                self._scores = list(event.scores or self._scores)
                self._rear = list(self._scores)
            case events.Deal():
                self._deal, self._dealer, self._played = event.number, event.dealer, 0
            case events.Starter():
                self._starter = event.card
            case events.Play():
                self._played, self._count = self._played + 1, event.count
            case events.Score(points=points) if points:
                for seat in self._names.side(event.seat):
                    self._rear[seat], self._scores[seat] = self._scores[seat], event.total

    def tell(self, event: events.Event) -> None:
        self.follow(event)
        names, say, cards = self._names, self._say, self._cards
        match event:
            case events.Start() if self._proves_fair:
                say(f"The deck is sealed, with the fingerprint {event.fingerprint}.")
            case events.Cut():
                drawn = zip(event.seats, event.cards, strict=True)
                say(" ".join(f"{names.does(seat, 'cut')}{GLUE}{cards([c])}." for seat, c in drawn))
            case events.Deal():
                self._tell_deal(event)
            case events.Discard(cards=thrown) if thrown:
                say(f"{names.does(event.seat, 'put')} {cards(in_order(thrown))} in the crib.")
            case events.Discard() if names.seats[event.seat]:
                say(f"{names.does(event.seat, 'discard')}.")
            case events.Starter():
                say(f"The starter is {cards([event.card])}.")
                self._screen.gap()
            case events.Play():
                self._tell_play(event)
            case events.Go():
                say(f"{names.does(event.seat, 'say')} go.")
            case events.Claim():
                self._claim = event
            case events.Score():
                self._tell_score(event)
            case events.Stinkhole():
                what = "a go" if event.source == "go" else "heels"
                say(f"{names.does(event.seat, 'stay')} in the stinkhole: {what} cannot win.", "  ")
                self._tell_restart(event.source == "go")
            case events.End():
                self._tell_end(event)

    def heading(self) -> None:
        self._screen.gap()
        crib = f"{self._names.whose(self._dealer, opening=True)} crib"
        self._with_scores(f"Deal {self._deal}. {crib}.")

    def lanes(self) -> list[board.Lane]:
        sides = zip(self._names.tags(), self._names.sides, strict=True)
        return [board.Lane(tag, self._scores[s[0]], self._rear[s[0]]) for tag, s in sides]

    def board(self) -> None:
        if self._screen.draws:
            board.draw(self._screen, self.lanes(), self._target)
        self._screen.gap()

    def lay_out(self, showing: Showing, counted: bool) -> None:
        """Put a hand on the table before it is pegged, with or without what it scores."""
        self._screen.gap()
        counting.lay_out(self._screen, self._names.whose(showing.seat, opening=True), showing)
        if counted:
            counting.show_count(self._screen, showing.parts)
        self._laid_out, self._counted = True, counted

    def _with_scores(self, words: str, indent: str = "") -> None:
        self._say(words, indent, right=self._names.standing(self._scores))

    def _tell_deal(self, deal: events.Deal) -> None:
        if deal.number == 1:
            self._say(f"{self._names.does(deal.dealer, 'deal')} first.")
        self.heading()
        if not self._as_log:
            self.board()
            return
        for seat, hand in enumerate(deal.hands):
            if hand:
                self._say(f"{self._names.does(seat, 'get')} {self._cards(in_order(hand))}.")

    def _tell_play(self, play: events.Play) -> None:
        names = self._names
        words = f"{names.does(play.seat, 'play')} {self._cards([play.card])}"
        forced, self.forced = " (forced)" if play.card == self.forced else "", None
        if not self._screen.draws:
            self._say(f"{words}{forced}, count {play.count}.")
            return
        longest = max(text.width(names.does(seat, "play")) for seat in range(names.players))
        column = min(longest + len(" 10H  "), self._screen.width - _COUNT_WIDTH - 1)
        self._say(f"{text.ljust(words, column)} count{GLUE}{play.count}{forced}", rest="  ")

    def _tell_score(self, score: events.Score) -> None:
        names, seat = self._names, score.seat
        match score.source:
            case "heels":
                self._with_scores(f"A jack: {names.does(seat, 'peg')} 2 for his heels.")
                self._screen.gap()
            case "play":
                *first, last = map(self._call, score.parts)
                for words in first:
                    self._say(words, "  ")
                self._with_scores(last, "  ")
                self._tell_restart(self._count == MAX_COUNT and score.total < self._target)
            case "go":
                why = "the go" if self._cards_remain() else "the last card"
                self._with_scores(f"{names.does(seat, 'peg')} 1 for {why}.", "  ")
                self._tell_restart(score.total < self._target)
            case "muggins":
                self._with_scores(f"Muggins: {names.does(seat, 'take')} {score.points}.")
            case _:
                self._tell_show(score)

    def _call(self, part: Part) -> str:
        return f"{counting.call(part).capitalize()}: {self._cards(part.cards)}"

    def _cards_remain(self) -> bool:
        return self._played < HAND_SIZE * self._names.players

    def _tell_restart(self, restarts: bool) -> None:
        if restarts and self._cards_remain():
            self._screen.gap()
            self._say("The count starts again from 0.")

    def _tell_show(self, score: events.Score) -> None:
        assert self._starter
        if not self._laid_out:
            self.lay_out(
                Showing(score.seat, score.cards, self._starter, score.source == "crib"), False
            )
        if not self._counted:
            counting.show_count(self._screen, score.parts)
        if claim := self._claim:
            self._say(f"{self._names.does(claim.seat, 'count')} {claim.claimed}{verdict(claim)}")
        self._with_scores(f"{self._names.does(score.seat, 'score')} {score.points}.")
        self._claim, self._laid_out, self._counted = None, False, False

    def _tell_end(self, end: events.End) -> None:
        self._screen.gap()
        if not self._as_log:
            self.board()
        self._with_scores(result(end, self._names))
        if end.skunk:
            self._say(skunk(end, self._target))
        if self._proves_fair:
            self._say(f"The seed was {text.printable(end.seed)}")


def result(end: events.End, names: Names) -> str:
    return f"{names.team_does(end.winner, 'win')} the game!"


def skunk(end: events.End, target: int) -> str:
    name = "A double skunk" if end.skunk == 2 else "A skunk"
    return f"{name}: {min(end.scores)} is short of {SKUNK_LINES[target][end.skunk - 1]}."


def verdict(claim: events.Claim) -> str:
    """What follows the number claimed."""
    off = claim.claimed - claim.actual
    if not off:
        return ", which is right."
    return f", but it is {claim.actual}: {abs(off)} {'too many' if off > 0 else 'missed'}."
