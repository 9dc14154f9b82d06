"""Asks a player for a discard or a card, in a game, a lesson or a drill.

On a terminal, a line that could mean two things is never guessed at. Its numbers may be positions
or ranks, and a lone q may be the queen or the command to quit. The player is then asked which,
and what they say of their numbers, or that q is the queen, is remembered.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from cribbage.errors import Illegal, Unreadable
from cribbage.notation.reading import RANK_NAMES, SUIT_NAMES
from cribbage.rules.cards import RANKS, Card, Cards, in_order
from cribbage.rules.seats import discard_size
from cribbage.rules.view import View
from cribbage.ui.asking import answers
from cribbage.ui.asking.numbers import Meaning
from cribbage.ui.asking.prompts import Draw, Pinned, Prompter
from cribbage.ui.terminal import text
from cribbage.ui.terminal.keyboard import Check, NoAnswer
from cribbage.ui.words import hand, question_words
from cribbage.ui.words.hand import Marks
from cribbage.ui.words.names import Names

_QUEEN = RANKS.index("Q")
_HOW_TO_CHANGE = (
    "A number can be a card's position in your hand, or its rank. This is asked only once. "
    "To switch later, type choose, or start with --choose."
)
_Q_FROM_NOW_ON = "From now on, q is the queen when you could choose one. To leave, type quit."
_WAYS_TO_TYPE_MEANING: dict[Meaning, tuple[str, ...]] = {
    "position": ("p", "position", "positions"),
    "rank": ("r", "rank", "ranks"),
}
_WAYS_TO_SAY_IF_QUEEN = {True: ("y", "yes", "queen"), False: ("n", "no")}


class _QueenOrQuit(NamedTuple):
    """A lone q, typed by a player who could choose one of these queens."""

    queens: Cards


class _PositionsOrRanks(NamedTuple):
    """A line whose numbers pick some cards as positions, and others as ranks."""

    line: str
    by_position: Cards
    by_rank: Cards


_Doubt = _QueenOrQuit | _PositionsOrRanks


class CardChooser:
    """Asks for the cards of one move. It keeps half a discard through any interruption.

    On a terminal that draws, the hand is pinned: it stands above each prompt and goes with it, so
    that cards can be marked in it as they are typed. Anywhere else it is printed once.
    """

    def __init__(
        self,
        prompter: Prompter,
        names: Names,
        view: View,
        draw_setting: Draw | None = None,
        title: str = "",
    ) -> None:
        """Get ready to ask, and show the question: any setting, and the hand under its `title`."""
        self._prompter = prompter
        self._screen = prompter.screen
        self._numbers = prompter.numbers
        self._names = names
        self._view = view
        self._draw_setting = draw_setting
        self._title = title
        self._is_pinned = self._screen.is_terminal and self._screen.draws
        self._size = discard_size(view.players) if view.ask == "discard" else 1
        self._chosen: Cards = ()
        self._doubt: _Doubt | None = None
        """The last line, if the player has yet to say what they meant by it."""
        self._lacking_suits: Cards = ()
        """The ranks in the last line that each fitted more than one card."""
        self._draw_unpinned()

    @property
    def pinned(self) -> Pinned | None:
        """Return what draws the hand and the choice above a prompt that asks for no card."""
        return self._pinned_with(lambda _line: Marks(self._chosen))

    def print_choice(self) -> None:
        """Print a pinned hand with the choice marked, so that it stays beside what is said next."""
        if self._is_pinned:
            self._draw_hand(Marks(self._chosen))

    def ask(self, reminder: str = "", stop: Check | None = None) -> Cards | NoAnswer:
        """Ask until the move is whole. A discard's cards may be typed together or one at a time.

        A discard's prompt has the `reminder` if there is room.
        """
        answer: Cards | _Doubt | NoAnswer
        while len(self._chosen) < self._size:
            if self._doubt:
                answer = self._settle(self._doubt, stop)
            else:
                answer = self._ask_for_cards(reminder, stop)
            if isinstance(answer, NoAnswer):
                return answer
            if isinstance(answer, _Doubt):
                self._doubt = answer
                if isinstance(answer, _PositionsOrRanks):
                    self._screen.say(_HOW_TO_CHANGE)
            else:
                self._doubt = None
                self._take(answer)
        return self._chosen

    def _ask_for_cards(self, reminder: str, stop: Check | None) -> Cards | _Doubt | NoAnswer:
        """Ask for one line, with the hand in sight and the cards being typed marked in it."""
        return self._prompter.ask(
            self._question(),
            lambda line: self._doubt_about(line) or self._read(line),
            redraw=self._draw_unpinned,
            reminder=reminder if self._view.ask == "discard" else "",
            preview=self._preview,
            stop=stop,
            pinned=self._pinned_with(self._marks_for),
        )

    def _question(self) -> str:
        view = self._view
        if view.ask == "discard":
            chosen = self._screen.cards(self._chosen)
            what = f"{chosen} and 1 more" if self._chosen else str(self._size)
            return f"Discard {what} to {question_words.crib(view, self._names)}"
        if len(view.playable) == 1:
            return f"Play {self._screen.cards(view.playable)} [Enter]"
        return question_words.play(view)

    def _take(self, cards: Cards) -> None:
        """Make these the cards chosen, and ask about any rank among them that needs its suit."""
        self._chosen = tuple(card for card in cards if card in self._view.hand)
        self._lacking_suits = tuple(card for card in cards if card not in self._view.hand)
        for bare_rank in self._lacking_suits:
            self._screen.say(self._which_card(bare_rank))

    def _which_card(self, bare_rank: Card) -> str:
        """Return the words that ask which of the cards of this rank is meant."""
        keys_for = partial(hand.what_to_type, self._view, by_rank=self._numbers.are_ranks)
        options = [
            f"{keys_for(card)} for {self._screen.cards([card])}"
            for card in self._could_be((bare_rank,))
        ]
        return f"Which {RANK_NAMES[bare_rank.rank]}? Type {text.listed(options, 'or')}."

    def _could_be(self, cards: Cards) -> Cards:
        """Return the cards in hand that these stand for. A bare rank stands for all of its kind."""
        bare_ranks = {card.rank for card in cards if not card.suit}
        held = in_order(self._view.hand)
        return tuple(card for card in held if card in cards or card.rank in bare_ranks)

    # Reading a line.

    def _read(self, line: str) -> Cards:
        """Return all the cards that are chosen once this line is added, or raise its refusal."""
        line = self._with_rank_before_suit(line)
        if line == "q" and self._numbers.q_is_queen and self._playable_queens():
            line = "queen"
        meaning = self._numbers.meaning or self._only_meaning_of(line)
        if self._view.ask == "play":
            return answers.read_play(line, self._view, meaning)
        return answers.read_discard(line, self._view, self._chosen, meaning)

    def _with_rank_before_suit(self, line: str) -> str:
        """Name the card if a suit answers "Which jack?". Otherwise h, s and c are commands."""
        if not self._screen.is_terminal:
            return line
        for card in self._could_be(self._lacking_suits):
            suit_name = SUIT_NAMES[card.suit]
            if line in (card.suit.lower(), suit_name, suit_name.removesuffix("s")):
                return card.label.lower()
        return line

    def _picked(self, line: str, meaning: Meaning) -> Cards:
        """Return the cards that a line picks under one meaning, or none if it would be refused."""
        try:
            return answers.pick_cards(line, self._view, self._chosen, meaning)
        except (Unreadable, Illegal):
            return ()

    def _only_meaning_of(self, line: str) -> Meaning | None:
        """Return a meaning under which a terminal's line picks cards, trying positions first."""
        if not self._screen.is_terminal:
            return None
        if self._picked(line, "position"):
            return "position"
        return "rank" if self._picked(line, "rank") else None

    def _playable_queens(self) -> Cards:
        return tuple(card for card in in_order(self._view.playable) if card.rank == _QUEEN)

    def _doubt_about(self, line: str) -> _Doubt | None:
        """Return the two things that a line could mean, if the player must be asked which."""
        if not self._screen.is_terminal:
            return None
        queens = self._playable_queens()
        if line == "q" and queens and not self._numbers.q_is_queen:
            return _QueenOrQuit(queens)
        if self._numbers.meaning:
            return None
        by_position = in_order(self._picked(line, "position"))
        by_rank = in_order(self._picked(line, "rank"))
        if not (by_position and by_rank) or len(by_position) > self._size:
            return None
        # A rank comes back without a suit only if its suit matters. Otherwise any suit will do.
        has_same_ranks = [card.rank for card in by_position] == [card.rank for card in by_rank]
        suits_are_settled = all(card in self._view.hand for card in by_rank)
        if by_position == by_rank or (has_same_ranks and suits_are_settled):
            return None
        return _PositionsOrRanks(line, by_position, by_rank)

    # Asking what was meant.

    def _settle(self, doubt: _Doubt, stop: Check | None) -> Cards | NoAnswer:
        """Ask what a line meant, and return all the cards that are then chosen."""
        pinned = self._pinned_with(lambda _line: self._marks_for_doubt(doubt))
        if isinstance(doubt, _QueenOrQuit):
            line = self._ask_if_queen(pinned, stop)
        else:
            line = self._ask_for_meaning(doubt, pinned, stop)
        if isinstance(line, NoAnswer):
            return line
        try:
            return self._read(line)
        except (Unreadable, Illegal) as refusal:  # The card that was meant may pass 31, say.
            self._screen.say(str(refusal))
            return self._chosen

    def _ask_if_queen(self, pinned: Pinned | None, stop: Check | None) -> str | NoAnswer:
        """Return a line that names the queen, or leave if q was meant as the command."""
        read = partial(
            answers.read_option,
            options=_WAYS_TO_SAY_IF_QUEEN,
            refusal="Type y to choose the queen, or n to save the game and quit.",
        )
        question = "Is q the queen? Type y to choose that card, or n to save and quit"
        means_queen = self._prompter.ask(question, read, stop=stop, pinned=pinned)
        if isinstance(means_queen, NoAnswer):
            return means_queen
        if not means_queen:
            return NoAnswer.LEFT
        self._numbers.take_q_for_queen()
        self._screen.say(_Q_FROM_NOW_ON)
        return "queen"

    def _ask_for_meaning(
        self, doubt: _PositionsOrRanks, pinned: Pinned | None, stop: Check | None
    ) -> str | NoAnswer:
        """Ask what the player's numbers mean, and remember it. Return the line to read again."""
        read = partial(
            answers.read_option,
            options=_WAYS_TO_TYPE_MEANING,
            refusal="Type p for a card's place from the left, or r for the number on the card.",
        )
        question = (
            f"Do you mean {self._screen.cards(doubt.by_position)} (by position) "
            f"or {self._screen.cards(doubt.by_rank)} (by rank)? Type p or r"
        )
        meaning = self._prompter.ask(question, read, stop=stop, pinned=pinned)
        if isinstance(meaning, NoAnswer):
            return meaning
        self._numbers.choose(meaning)
        return doubt.line

    # Drawing.

    def _draw_unpinned(self) -> None:
        if self._draw_setting:
            self._draw_setting()
        if not self._is_pinned:
            self._draw_hand(hand.NO_MARKS)

    def _draw_hand(self, marks: Marks) -> None:
        if self._title:
            self._screen.say(self._title)
        hand.draw(self._screen, self._view, self._numbers.are_ranks, marks)

    def _pinned_with(self, marks_for: Callable[[str], Marks]) -> Pinned | None:
        """Return what draws a pinned hand, with the marks for the line that is being typed."""
        if not self._is_pinned:
            return None
        return lambda line: self._draw_hand(marks_for(line))

    def _marks_for(self, line: str) -> Marks:
        """Return the marks that show what Enter would do with this line."""
        if doubt := self._doubt_about(line):
            return self._marks_for_doubt(doubt)
        try:
            cards = self._read(line)
        except (Unreadable, Illegal):
            return Marks(self._chosen)
        chosen = tuple(card for card in cards if card in self._view.hand)
        lacking_suits = tuple(card for card in cards if card not in self._view.hand)
        return Marks(chosen, doubtful=self._could_be(lacking_suits))

    def _marks_for_doubt(self, doubt: _Doubt) -> Marks:
        if isinstance(doubt, _QueenOrQuit):
            return Marks(self._chosen, doubtful=doubt.queens)
        return Marks(self._chosen, doubtful=self._could_be(doubt.by_position + doubt.by_rank))

    def _preview(self, line: str) -> str:
        """Return the cards that would be chosen, to show beside the line, unless there is doubt."""
        marks = self._marks_for(line)
        if not (line and self._is_pinned) or marks.doubtful or marks.chosen in ((), self._chosen):
            return ""
        return f"  = {self._screen.cards(marks.chosen)}"
