"""Turns each move of a game into the frames that the guest's page draws.

Every update gives a frame of the position that it leads to. But a move can also sweep away the
very cards that it scored with, by ending a count or a hand's turn in the show. Such a move first
gets a result frame, in which those cards are still on the table.

A call is the line that announces points in the play, such as "Ann: fifteen two". In a frame, names
and the word "tap" are blanks in braces, which the page fills in. A frame's `seconds` is the least
time for which it stays, and 0 sets no such time.
"""

from collections.abc import Sequence

from cribbage.rules import events
from cribbage.rules.cards import in_order
from cribbage.rules.scoring import MAX_SHOW, fits, total
from cribbage.rules.seats import discard_size
from cribbage.rules.view import Showing, View
from cribbage.table import questions
from cribbage.table.messages import Update
from cribbage.table.questions import Question
from cribbage.ui.page import calls, tips
from cribbage.ui.page.frame import (
    BoardPicture,
    CountedPart,
    EndPicture,
    Face,
    Frame,
    PageChoice,
    Pegs,
    SeatPicture,
    ShowPicture,
    Tip,
)
from cribbage.ui.page.tabletop import Tabletop
from cribbage.ui.page.transcript import Transcript
from cribbage.ui.terminal import text
from cribbage.ui.words import aloud, narration, question_words
from cribbage.ui.words.scene import Scene

_SECONDS_TO_READ = 1.8
_SECONDS_TO_SEE_A_PEG_MOVE = 0.8
_SECONDS_FOR_EACH_PART = 0.9
"""The page's `show.js` counts out a hand at this same pace."""
_CONTINUE = PageChoice("continue", label="Continue")


class FrameMaker:
    """Makes the frames of one game for one seat.

    The scene supplies the names and the pegs, so it must be told of each update first.
    """

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._names = scene.names.as_blanks()
        self._tabletop = Tabletop(scene.names.players)
        self._first_deal_number: int | None = None
        """The number of the first deal that this page has seen. Most tips are for that deal."""
        self._last_call = ""

    def frames_for(self, update: Update, new_events: Sequence[events.Event]) -> list[Frame]:
        """Return the frames for an update: any result frame, and then the new position."""
        before_next_deal, from_next_deal = _split_at_deal(new_events)
        self._tabletop.follow(before_next_deal)
        call = ""
        result = None
        # Nothing is dwelt on while the page is catching up on moves that it missed.
        is_first_update = self._first_deal_number is None
        is_catching_up = is_first_update or update.answered
        if _is_one_move(new_events) and not is_catching_up:
            is_last_card = not any(self._tabletop.cards_held)
            call = calls.pegging_call(new_events, self._names, is_last_card)
            result = self._result_frame(new_events, update.view)

        self._tabletop.follow(from_next_deal)
        if is_first_update:
            self._first_deal_number = self._tabletop.deal_number
        is_count_at_zero = not update.view.pile
        if is_count_at_zero:
            self._tabletop.finish_count()
        position = self._position_frame(update)

        if result:
            result.call = call
            self._last_call = ""
            return [result, position]
        self._add_call(position, call)
        return [position]

    def _add_call(self, position: Frame, call: str) -> None:
        """Put this move's call in a frame, with time to read it, or else the last move's call."""
        # A call stays for one more move, so that a quick reply does not wipe it.
        position.call = call or self._last_call
        self._last_call = call
        if call and position.seconds:
            position.seconds = _SECONDS_TO_READ

    # The result of a move.

    def _result_frame(self, move_events: Sequence[events.Event], view: View) -> Frame | None:
        """Return a frame for a move that scores a hand, or ends a count or the game, or None."""
        for event in move_events:
            if isinstance(event, events.Score) and calls.is_show_score(event):
                return self._scored_hand_frame(event, move_events, view)
        has_ended_count = isinstance(move_events[0], events.Play) and not view.pile
        if has_ended_count or view.ask == "over":
            return self._end_of_count_frame(view)
        return None

    def _end_of_count_frame(self, view: View) -> Frame:
        """Return a frame in which the last card of a count is still face up."""
        frame = self._table_frame(view)
        frame.hand = [] if view.showing else _own_hand(view)
        frame.status = "The count starts again from 0" if view.ask == "play" else "The play is over"
        frame.seconds = _SECONDS_TO_READ
        frame.tip = self._tip("play", view)
        return frame

    def _scored_hand_frame(
        self, score: events.Score, move_events: Sequence[events.Event], view: View
    ) -> Frame:
        """Return a frame in which a hand or crib is still laid out, while its points are pegged."""
        assert self._tabletop.starter
        showing = Showing(
            score.seat, score.cards, self._tabletop.starter, crib=score.source == "crib"
        )
        show = self._show_picture(showing, is_counted=True)
        frame = self._table_frame(view, show)
        frame.tip = self._tip("show", view, counted=showing)
        claim = move_events[0]  # If the owner counted the hand, the move begins with their claim.
        if isinstance(claim, events.Claim):
            # The true count was kept back until the claim was made, so it is counted out now.
            frame.status = calls.claim_verdict(claim, move_events, self._names)
            if claim.claimed == claim.actual:
                frame.seconds = _seconds_to_count(show)
            else:
                frame.choice = _CONTINUE
        else:
            show.counts = False  # It was counted out in the frame before.
            frame.status = f"{self._names.does(score.seat, 'peg')} {score.points}"
            frame.seconds = _SECONDS_TO_SEE_A_PEG_MOVE
        return frame

    # The position after a move.

    def _position_frame(self, update: Update) -> Frame:
        """Return the frame for the position in an update, with whatever it asks of the guest."""
        view = update.view
        question = questions.in_game(view, update.terms)
        # A hand's score is kept back while the table is waiting for its owner to claim it.
        counted = None if question.awaited else view.showing
        show = None
        if view.showing:
            show = self._show_picture(view.showing, is_counted=counted is not None)
        frame = self._table_frame(view, show, to_move=view.waiting)
        topic = update.terms.counting if question.kind == "claim" else view.ask
        frame.tip = self._tip(topic, view, counted)
        if question.kind == "another":
            self._add_result_of_game(frame)
            return frame
        frame.hand = _own_hand(view)
        # A replayed position that the guest has played past goes by with no pause and no question.
        is_past = update.answered or (question.is_move and update.replayed)
        if not is_past:
            frame.seconds = _seconds_to_stay(question, view, show)
            if view.showing:
                self._add_question_in_show(frame, question, view.showing)
            else:
                self._add_question_of_cards(frame, question, view)
        return frame

    def _add_question_of_cards(self, frame: Frame, question: Question, view: View) -> None:
        """Fill in a frame's status line and choice, during the discards or the play."""
        names = self._names
        if question.kind == "discard":
            size = discard_size(view.players)
            crib = question_words.crib(view, names)
            frame.status = f"Pick {text.plural(size, 'card')} for {crib}"
            frame.choice = PageChoice("cards", label="To the crib", most=size)
        elif question.is_forced:
            card = in_order(view.playable)[0]
            frame.status = f"No choice: your {Transcript().cards([card])} plays"
            frame.forced = card
        elif question.kind == "play":
            is_lead = not view.pile
            frame.status = (
                "Your lead: {tap} any card" if is_lead else "Your turn: {tap} a card to play it"
            )
            frame.choice = PageChoice("card", label="")
        else:
            others = [names.whom(seat) for seat in view.waiting]
            frame.status = f"Waiting for {text.listed(others)} to {view.ask}"

    def _add_question_in_show(self, frame: Frame, question: Question, showing: Showing) -> None:
        """Fill in a frame's status line and choice, while a hand or crib is laid out."""
        whose_cards = f"{self._names.whose(showing.seat)} {_hand_or_crib(showing)}"
        if question.kind == "claim":
            frame.status = f"Count {whose_cards}. {question_words.CLAIM}"
            frame.choice = PageChoice("number", label="Claim", most=MAX_SHOW)
        elif question.awaited:
            frame.status = question_words.waiting(question, self._names)
        else:
            frame.status = f"Counting {whose_cards}"
            if question.kind == "confirm":
                frame.choice = _CONTINUE

    def _add_result_of_game(self, frame: Frame) -> None:
        """Fill in the last frame of a game with who has won, and the offer of another game."""
        scene = self._scene
        terms = scene.seats[0].terms
        end = scene.events()[-1]
        assert isinstance(end, events.End)
        lines = [scene.names.standing(end.scores)]
        if end.skunk:
            lines.append(narration.skunk(end, terms.target))
        if terms.match:
            lines.append(scene.match_standing(terms.match.after(end)))
        match_goes_on = scene.match_goes_on()
        frame.end = EndPicture(title=narration.result(end, scene.names), lines=lines)
        frame.status = question_words.another(match_goes_on)
        frame.choice = PageChoice("again", label="Next game" if match_goes_on else "Play again")

    # The parts of any frame.

    def _table_frame(
        self, view: View, show: ShowPicture | None = None, to_move: Sequence[int] = ()
    ) -> Frame:
        """Return a frame of the seats, the board and the middle of the table, with no question."""
        tabletop = self._tabletop
        is_show = show is not None
        lanes = [Pegs(lane.front, lane.rear) for lane in self._scene.narrator.lanes()]
        return Frame(
            you=view.seat,
            seats=self._seat_pictures(view, is_show, to_move),
            board=BoardPicture.of(view.target, lanes),
            count=tabletop.count if tabletop.starter and not is_show else None,
            starter=Face.of(tabletop.starter) if tabletop.starter else None,
            show=show,
        )

    def _seat_pictures(
        self, view: View, is_show: bool, to_move: Sequence[int]
    ) -> list[SeatPicture]:
        """Return each seat's picture. In the show, the cards of the play have been cleared away."""
        names = self._names
        tabletop = self._tabletop
        return [
            SeatPicture(
                partner=seat != view.seat and seat in names.side(view.seat),
                score=view.scores[seat],
                lane=names.sides.index(names.side(seat)),
                held=0 if is_show else tabletop.cards_held[seat],
                crib=tabletop.cards_in_crib if seat == tabletop.dealer else None,
                moves=seat in to_move,
                go=seat in tabletop.said_go and not is_show,
                played=[] if is_show else self._played_cards(seat),
            )
            for seat in range(names.players)
        ]

    def _played_cards(self, seat: int) -> list[Face]:
        return [
            Face.of(play.card, turned=index < self._tabletop.plays_turned_over)
            for index, play in enumerate(self._tabletop.plays)
            if play.seat == seat
        ]

    def _show_picture(self, showing: Showing, is_counted: bool) -> ShowPicture:
        """Lay out a hand or crib. Until it `is_counted`, nothing of its score is sent."""
        parts = showing.parts if is_counted else ()
        return ShowPicture(
            title=f"{self._names.whose(showing.seat, opening=True)} {_hand_or_crib(showing)}",
            cards=[Face.of(card) for card in in_order(showing.cards)],
            starter=Face.of(showing.starter),
            parts=[
                CountedPart(part.cards, calls=aloud.in_the_show(parts[: index + 1]))
                for index, part in enumerate(parts)
            ],
            total=text.plural(total(parts), "point") if is_counted else "",
            counts=is_counted,
        )

    def _tip(self, topic: str, view: View, counted: Showing | None = None) -> Tip | None:
        """Return any tip on his heels or nobs or else, in the first deal, any tip on the topic.

        `counted` is the hand or crib whose points the frame shows, if there is one.
        """
        if jack_tip := tips.tip_for_a_jack(self._tabletop, view.seat, counted):
            return jack_tip
        if self._tabletop.deal_number == self._first_deal_number:
            return tips.tip_for(topic, self._tabletop, view)
        return None


def _split_at_deal(
    log: Sequence[events.Event],
) -> tuple[Sequence[events.Event], Sequence[events.Event]]:
    """Return the events before the first `Deal` among them, and those from it on."""
    for index, event in enumerate(log):
        if isinstance(event, events.Deal):
            return log[:index], log[index:]
    return log, ()


def _is_one_move(log: Sequence[events.Event]) -> bool:
    """Return whether the events are those of a single discard, card played or hand counted."""
    moves = [
        event
        for event in log
        if isinstance(event, events.Discard | events.Play) or calls.is_show_score(event)
    ]
    return len(moves) == 1


def _seconds_to_stay(question: Question, view: View, show: ShowPicture | None) -> float:
    """Return the least time for which a position stays on the page."""
    if show:
        return _seconds_to_count(show) if show.counts else 0
    if question.is_move and not question.is_forced:
        return 0  # It stays until the guest has chosen.
    return question_words.SECONDS[view.ask]


def _seconds_to_count(show: ShowPicture) -> float:
    return _SECONDS_TO_READ + _SECONDS_FOR_EACH_PART * len(show.parts)


def _hand_or_crib(showing: Showing) -> str:
    return "crib" if showing.crib else "hand"


def _own_hand(view: View) -> list[Face | None]:
    """Return the cards to draw at the bottom of the page, lowest first.

    In the show, the whole hand is drawn there until its own turn comes to be laid out.
    """
    kept = in_order(view.kept)
    if view.showing:
        is_still_to_show = view.place > view.place_of(view.showing.seat)
        return [Face.of(card) for card in kept] if is_still_to_show else []
    is_own_turn = view.seat in view.waiting
    slots: list[Face | None] = []
    for card in kept:
        if card not in view.hand:
            # A played card leaves its gap, so that the others do not move under a finger.
            slots.append(None)
        elif is_own_turn and not fits(card, view.pile):
            slots.append(Face.of(card, refusal="That card would take the count over 31"))
        else:
            slots.append(Face.of(card))
    return slots
