"""Tells a game's events in words. It knows only the events that it is given.

A screen that does not draw, such as a screen reader's, gets sentences in place of the board.
"""

from cribbage.rules import events
from cribbage.rules.cards import Card, in_order
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT
from cribbage.rules.setup import SKUNK_LINES
from cribbage.rules.view import Showing
from cribbage.ui.terminal import text
from cribbage.ui.terminal.display import GLUE, Display
from cribbage.ui.words import board, counting
from cribbage.ui.words.names import Names

_COUNT_WIDTH = len("count 31")
_CARD_WIDTH = len(" 10H  ")
_INDENT = "  "


class Narrator:
    """Says what happens in one game, event by event, and keeps track of the pegs to draw them."""

    def __init__(
        self, screen: Display, names: Names, as_log: bool = False, proves_fair: bool = False
    ) -> None:
        """Get ready to tell a game from its start.

        Telling it `as_log` lists the hands dealt in place of drawing the board. If it
        `proves_fair`, it gives the seed's fingerprint at the start and the seed at the end.
        """
        self._screen = screen
        self._names = names
        self._as_log = as_log
        self._proves_fair = proves_fair
        self._target = 0
        self._scores = [0] * names.players
        self._rear_pegs = [0] * names.players
        self._deal_number = 0
        self._dealer = 0
        self._starter: Card | None = None
        self._cards_played = 0
        self._count = 0
        # These three are of the hand or crib that is about to be pegged.
        self._claim: events.Claim | None = None
        self._has_shown_cards = False
        self._has_shown_count = False
        self.forced: Card | None = None
        """The card that is about to play itself, for want of a choice."""

    def follow(self, event: events.Event) -> None:
        """Bring the pegs and the state of the deal up to date with an event, without a word."""
        match event:
            case events.Start():
                self._target = event.target
                self._scores = list(event.scores or self._scores)
                self._rear_pegs = list(self._scores)
            case events.Deal():
                self._deal_number = event.number
                self._dealer = event.dealer
                self._cards_played = 0
            case events.Starter():
                self._starter = event.card
            case events.Play():
                self._cards_played += 1
                self._count = event.count
            case events.Score() if event.points > 0:
                for seat in self._names.side(event.seat):
                    self._rear_pegs[seat] = self._scores[seat]
                    self._scores[seat] = event.total

    def tell(self, event: events.Event) -> None:
        """Follow an event, and say what happened."""
        self.follow(event)
        screen = self._screen
        match event:
            case events.Start() if self._proves_fair:
                screen.say(f"The deck is sealed, with the fingerprint {event.fingerprint}.")
            case events.Cut():
                self._tell_cut(event)
            case events.Deal():
                self._tell_deal(event)
            case events.Discard():
                self._tell_discard(event)
            case events.Starter():
                screen.say(f"The starter is {screen.cards([event.card])}.")
                screen.gap()
            case events.Play():
                self._tell_play(event)
            case events.Go():
                screen.say(f"{self._names.does(event.seat, 'say')} go.")
            case events.Claim():
                self._claim = event  # It is told with the score that comes next.
            case events.Score():
                self._tell_score(event)
            case events.Stinkhole():
                self._tell_stinkhole(event)
            case events.End():
                self._tell_end(event)

    def heading(self) -> None:
        """Say which deal this is and whose crib, with the scores."""
        self._screen.gap()
        crib = f"{self._names.whose(self._dealer, opening=True)} crib"
        self._say_with_scores(f"Deal {self._deal_number}. {crib}.")

    def lanes(self) -> list[board.Lane]:
        """Return each side's label and pegs, in the order in which the board has them."""
        lanes = []
        for tag, side in zip(self._names.tags(), self._names.sides, strict=True):
            seat = side[0]
            lanes.append(board.Lane(tag, front=self._scores[seat], rear=self._rear_pegs[seat]))
        return lanes

    def board(self) -> None:
        if self._screen.draws:
            board.draw(self._screen, self.lanes(), self._target)
        self._screen.gap()

    def lay_out(self, showing: Showing, counted: bool) -> None:
        """Show a hand or crib before it is pegged and, if it is `counted`, what it scores.

        What is shown here is not shown again when its points are told.
        """
        self._screen.gap()
        counting.lay_out(self._screen, self._names.whose(showing.seat, opening=True), showing)
        if counted:
            counting.show_count(self._screen, showing.parts)
        self._has_shown_cards = True
        self._has_shown_count = counted

    def _say_with_scores(self, words: str, indent: str = "") -> None:
        self._screen.say(words, indent, right=self._names.standing(self._scores))

    def _tell_cut(self, cut: events.Cut) -> None:
        sentences = [
            f"{self._names.does(seat, 'cut')}{GLUE}{self._screen.cards([card])}."
            for seat, card in zip(cut.seats, cut.cards, strict=True)
        ]
        self._screen.say(" ".join(sentences))

    def _tell_deal(self, deal: events.Deal) -> None:
        """Open a deal with its heading, and then the board or, in a log, the hands in sight."""
        screen = self._screen
        if deal.number == 1:
            screen.say(f"{self._names.does(deal.dealer, 'deal')} first.")
        self.heading()
        if not self._as_log:
            self.board()
            return
        for seat, hand in enumerate(deal.hands):
            if hand:
                screen.say(f"{self._names.does(seat, 'get')} {screen.cards(in_order(hand))}.")

    def _tell_discard(self, discard: events.Discard) -> None:
        """Name the cards if they are in sight. A computer's hidden discard goes untold."""
        is_a_person = self._names.seats[discard.seat] is not None
        if discard.cards:
            cards = self._screen.cards(in_order(discard.cards))
            self._screen.say(f"{self._names.does(discard.seat, 'put')} {cards} in the crib.")
        elif is_a_person:
            self._screen.say(f"{self._names.does(discard.seat, 'discard')}.")

    def _tell_play(self, play: events.Play) -> None:
        """Say who played which card, and the count. Where the screen draws, the counts line up."""
        screen = self._screen
        names = self._names
        words = f"{names.does(play.seat, 'play')} {screen.cards([play.card])}"
        remark = " (forced)" if play.card == self.forced else ""
        self.forced = None
        if not screen.draws:
            screen.say(f"{words}{remark}, count {play.count}.")
            return
        longest_opening = max(text.width(names.does(seat, "play")) for seat in range(names.players))
        count_column = min(longest_opening + _CARD_WIDTH, screen.width - _COUNT_WIDTH - 1)
        padded = text.ljust(words, count_column)
        screen.say(f"{padded} count{GLUE}{play.count}{remark}", rest=_INDENT)

    def _tell_score(self, score: events.Score) -> None:
        """Say what was pegged and why, with the new scores, and whether the count starts again."""
        names = self._names
        wins_the_game = score.total >= self._target
        match score.source:
            case "heels":
                self._say_with_scores(f"A jack: {names.does(score.seat, 'peg')} 2 for his heels.")
                self._screen.gap()
            case "play":
                self._tell_pegging(score)
                if self._count == MAX_COUNT and not wins_the_game:
                    self._tell_restart()
            case "go":
                why = "the go" if self._cards_remain() else "the last card"
                self._say_with_scores(f"{names.does(score.seat, 'peg')} 1 for {why}.", _INDENT)
                if not wins_the_game:
                    self._tell_restart()
            case "muggins":
                self._say_with_scores(f"Muggins: {names.does(score.seat, 'take')} {score.points}.")
            case "hand" | "crib":
                self._tell_show(score)

    def _tell_pegging(self, score: events.Score) -> None:
        """Call each thing that a card scored on a line of its own, with the scores on the last."""
        calls = [
            f"{counting.call(part).capitalize()}: {self._screen.cards(part.cards)}"
            for part in score.parts
        ]
        for call in calls[:-1]:
            self._screen.say(call, _INDENT)
        self._say_with_scores(calls[-1], _INDENT)

    def _tell_stinkhole(self, withheld: events.Stinkhole) -> None:
        stays = self._names.does(withheld.seat, "stay")
        what = "a go" if withheld.source == "go" else "heels"
        self._screen.say(f"{stays} in the stinkhole: {what} cannot win.", _INDENT)
        if withheld.source == "go":
            self._tell_restart()

    def _cards_remain(self) -> bool:
        return self._cards_played < HAND_SIZE * self._names.players

    def _tell_restart(self) -> None:
        if self._cards_remain():
            self._screen.gap()
            self._screen.say("The count starts again from 0.")

    def _tell_show(self, score: events.Score) -> None:
        """Tell the pegging of a hand or crib, with its cards and count unless they are shown."""
        assert self._starter
        if not self._has_shown_cards:
            showing = Showing(score.seat, score.cards, self._starter, crib=score.source == "crib")
            self.lay_out(showing, counted=False)
        if not self._has_shown_count:
            counting.show_count(self._screen, score.parts)
        if self._claim:
            counts = self._names.does(self._claim.seat, "count")
            self._screen.say(f"{counts} {self._claim.claimed}{verdict(self._claim)}")
        self._say_with_scores(f"{self._names.does(score.seat, 'score')} {score.points}.")
        self._claim = None
        self._has_shown_cards = False
        self._has_shown_count = False

    def _tell_end(self, end: events.End) -> None:
        """Show the final board, and say who won and whether by a skunk."""
        self._screen.gap()
        if not self._as_log:
            self.board()
        self._say_with_scores(result(end, self._names))
        if end.skunk:
            self._screen.say(skunk(end, self._target))
        if self._proves_fair:
            self._screen.say(f"The seed was {text.printable(end.seed)}")


def result(end: events.End, names: Names) -> str:
    return f"{names.team_does(end.winner, 'win')} the game!"


def skunk(end: events.End, target: int) -> str:
    """Return the sentence for a game that ended in a skunk, with the line that was not reached."""
    name = "A double skunk" if end.skunk == 2 else "A skunk"
    return f"{name}: {min(end.scores)} is short of {SKUNK_LINES[target][end.skunk - 1]}."


def verdict(claim: events.Claim) -> str:
    """Return the end of a sentence such as "You count 8", which says whether that is right."""
    excess = claim.claimed - claim.actual
    if excess == 0:
        return ", which is right."
    return f", but it is {claim.actual}: {abs(excess)} {'too many' if excess > 0 else 'missed'}."
