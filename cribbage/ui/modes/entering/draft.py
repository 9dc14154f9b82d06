"""A written game that may be only begun, and the question that it needs answered next."""

from enum import Enum, auto

from cribbage.notation import replaying
from cribbage.notation.reader import game_reader
from cribbage.notation.replaying import ReplayedDeal
from cribbage.notation.written_game import CRIB

HEADER = "# A game of cribbage, written down by `cribbage enter`."


class Question(Enum):
    """The things that are asked for, in the order in which they come."""

    NAMES = auto()
    FIRST_SCORES = auto()
    DEALER = auto()
    HAND = auto()
    DISCARD = auto()
    STARTER = auto()
    PLAY = auto()
    CRIB = auto()
    SCORES = auto()
    """The scores after a deal, which are asked only if they cannot be worked out."""
    NOTHING = auto()
    """The game is over."""


class Draft:
    """A text, with what it says so far. Making one raises an error if the text cannot be read."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.game = game_reader.read(text, may_lack_dealer=True)
        self.deals = replaying.replayed(self.game)

    def with_line(self, line: str) -> "Draft":
        """Return the draft with one more line at its end."""
        text = self.text.rstrip("\n") if self.text.strip() else HEADER
        return Draft(f"{text}\n{line}\n")

    @property
    def last_line(self) -> str | None:
        """Return the last line, if it is an answer and so may be taken back."""
        first, *answers = self.text.strip().split("\n")
        return answers[-1] if answers and first == HEADER else None

    def without_last_line(self) -> "Draft":
        """Return the draft without its last line, or the heading that came with that."""
        lines = self.text.strip().split("\n")[:-1]
        while lines[-1].rstrip("0123456789") in ("", "Deal "):
            lines.pop()
        return Draft("\n".join(lines) + "\n")

    @property
    def has_cards(self) -> bool:
        return any(not deal.is_blank for deal in self.game.deals)

    @property
    def open_deal(self) -> ReplayedDeal | None:
        """Return the last deal, unless it is finished, so that the next answer starts another."""
        if not self.deals or self.deals[-1].scores_after:
            return None
        return self.deals[-1]

    @property
    def deal_number(self) -> int:
        """Return the number of the deal that the next answer belongs to."""
        return len(self.deals) if self.open_deal else len(self.deals) + 1

    @property
    def dealer(self) -> int | None:
        """Return who deals in the deal that the next answer belongs to, if that is known."""
        last = self.deals[-1].written
        if not last.is_dealer_known:
            return None
        return last.dealer if self.open_deal else (last.dealer + 1) % len(self.game.names)

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Return the scores before the deal that the next answer belongs to, if they are known."""
        last = self.deals[-1]
        if not self.open_deal:
            return last.scores_after
        return (last.game.setup.scores or None) if last.has_scores else last.written.scores

    def next_question(self) -> Question:
        """Return the first thing that the text has neither given nor said to be unknown."""
        if not self.deals:
            has_names = any(line.lower().startswith("players") for line in self.text.split("\n"))
            return Question.FIRST_SCORES if has_names else Question.NAMES
        if replaying.is_over(self.game, self.deals):
            return Question.NOTHING
        if not (deal := self.open_deal):
            return Question.HAND
        written = deal.written
        is_untouched = written.is_blank and written.forgotten <= {"scores", "dealer"}
        if is_untouched and not written.is_dealer_known and "dealer" not in written.forgotten:
            return Question.DEALER
        return Question.HAND if is_untouched else self._question_in(deal)

    def _question_in(self, deal: ReplayedDeal) -> Question:
        """Return the next question of a deal that has been begun. It never goes back."""
        written = deal.written
        forgotten = written.forgotten
        has_begun_play = bool(written.play.plays) or "play" in forgotten
        has_starter = written.starter is not None or "cut" in forgotten
        if written.claims and deal.game.ask != "show":
            return Question.SCORES
        if not (has_starter or has_begun_play):
            lacks_discard = not written.hands[self.game.seat].thrown and not forgotten & {
                "hand",
                "discard",
            }
            return Question.DISCARD if lacks_discard else Question.STARTER
        if not written.has_whole_play and "play" not in forgotten:
            return Question.PLAY
        # The crib is worth asking for only if it is the last thing needed.
        lacks_crib = not (written.crib or CRIB in written.claims or "crib" in forgotten)
        if lacks_crib and written.has_whole_play and written.starter:
            return Question.CRIB
        return Question.SCORES
