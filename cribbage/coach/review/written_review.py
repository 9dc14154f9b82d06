"""The review of a written game. It may lack cards, stop short, and follow a wrong board."""

from collections import defaultdict

from msgspec.structs import replace

from cribbage.coach import grading
from cribbage.coach.review.game_review import Review
from cribbage.engine.expert.engine import expert
from cribbage.notation import replaying
from cribbage.notation.replaying import ReplayedDeal
from cribbage.notation.written_game import WrittenGame
from cribbage.rules import events
from cribbage.rules.game import Game
from cribbage.rules.scoring import show_points
from cribbage.rules.seats import side_count
from cribbage.store.record import Record, Settings

_ONESELF = ("you", "me", "i")


class WrittenReview(Review):
    def __init__(self, text: WrittenGame) -> None:
        self._text, self._deals = text, replaying.replayed(text)
        self._lacking: dict[str, list[int]] = defaultdict(list)
        """The deals in which each thing could not be graded."""
        super().__init__(self._record(self._deals[0]), text.seat)
        self.kept_seats = [text.seat]
        self.you = next((s for s, name in enumerate(text.names) if name.lower() in _ONESELF), None)

    def _follow_all(self) -> None:
        text = self._text
        for deal in self._deals:
            self._follow(self._record(deal), deal.knows)
            following = text.deals[deal.number : deal.number + 1]
            self._note_gaps(deal, goes_on=bool(following))
            if following and following[0].scores:
                self._go_on_from(deal, following[0].scores, following[0].line)
            elif not following:
                self._stop(deal)
            if not (deal.game.end or (deal.is_finished and following)):
                self._count(deal)
        if self._lacking:
            gaps = (f"{what} ({_deals(deals)})" for what, deals in self._lacking.items())
            self.remarks.append(f"Not graded: {'; '.join(gaps)}.")

    @property
    def last_deal(self) -> int:
        return len(self._deals)

    def events_of(self, deal: int) -> list[events.Event]:
        replayed = self._deals[deal - 1]
        return list(replayed.events()) if replayed.has_scores else [replayed.game.events[0]]

    def never_counted(self, deal: int) -> Game | None:
        replayed = self._deals[deal - 1]
        return replayed.game if replayed.game.end and replayed.crib else None

    def _record(self, deal: ReplayedDeal) -> Record:
        return Record(deal.game, tuple(self._text.names), Settings(), match=self._text.match)

    def _note_gaps(self, deal: ReplayedDeal, goes_on: bool) -> None:
        is_skipped = goes_on and not deal.game.end and deal.game.deal_number == deal.number
        is_skipped = is_skipped and deal.game.ask != "show"
        for seat, name in enumerate(self._text.names):
            moves = deal.game.moves_of(seat)
            if not deal.has_scores:
                what = "deals whose scores are not known"
            elif moves and not deal.knows_the_hand(seat):
                what = f"the choices of {name}, for want of a hand with its discard"
            elif len(moves) > 1 and not deal.written.starter:
                what = "the play, for want of the cut"
            elif is_skipped:
                what = "the play that is not written"
            else:
                continue
            self.ungraded.add(seat)
            if deal.number not in self._lacking[what][-1:]:
                self._lacking[what].append(deal.number)

    def _go_on_from(self, deal: ReplayedDeal, scores: tuple[int, ...], line: int) -> None:
        """From what stood on the board, whatever the rules make it."""
        target, players = self._text.target, len(scores)
        self.scores = scores = tuple(min(score, target) for score in scores)
        for seat in range(side_count(players)):
            if deal.is_counted(seat) and (counted := deal.game.scores[seat]) != scores[seat]:
                self.remarks.append(
                    f"Line {line} gives {self._text.names[seat]} {scores[seat]}, but the cards "
                    f"make it {counted}. That is a miscount, or points for suits that are not "
                    f"written. The review goes on from {scores[seat]}."
                )
        following = self._deals[deal.number : deal.number + 1]
        chance = float(scores[self.seat] == target)
        if following:
            chance = expert().before_deal(self._record(following[0]).rewound(0).view(self.seat))
        if self.corrections is not None:
            is_counted = all(map(deal.is_counted, range(players)))
            self.corrections = self.corrections + chance - self.track[-1][1] if is_counted else None
        if chance != self.track[-1][1]:
            self.track.append((deal.number, chance))

    def _stop(self, deal: ReplayedDeal) -> None:
        """Take the seat's chance where the text ends."""
        view, game = self.record.view(self.seat), deal.game
        self.scores = tuple(game.scores) if deal.has_scores else None
        if deal.is_finished or not (game.moves_of(self.seat) or deal.knows(view)):
            self.has_result = deal.has_scores
        elif not deal.knows(view):
            self.has_result = deal.knows(replace(view, starter=None)) and not view.plays
        elif view.showing:
            shown = self.record.rewound(len(game.moves) - 1).view(self.seat)
            self._reveal(deal.number, "hidden", expert().in_show(shown, view.scores))
        elif self.seat in view.waiting:
            source = "deal" if view.ask == "discard" else "hidden"
            self._reveal(deal.number, source, grading.rate(view)[0].chances.win)

    def _count(self, deal: ReplayedDeal) -> None:
        if not (starter := deal.written.starter):
            return
        names, dealer = self._text.names, deal.written.dealer
        counts = [
            f"{name}'s hand counts {show_points(kept, starter)}"
            for name, kept in zip(names, deal.kept, strict=True)
            if kept
        ]
        if deal.crib:
            counts.append(f"{names[dealer]}'s crib counts {show_points(deal.crib, starter, True)}")
        if counts:
            self.remarks.append(f"In deal {deal.number}, {', '.join(counts)}.")


def _deals(numbers: list[int]) -> str:
    return f"deal{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"
