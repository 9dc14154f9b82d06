"""The game that a command line asks for."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from cribbage.errors import Illegal
from cribbage.rules.game import Game
from cribbage.rules.house_rules import HouseRules, in_force
from cribbage.rules.match import Match, check_two_sides
from cribbage.rules.seats import side_count
from cribbage.rules.setup import TARGETS, Setup, check_scores
from cribbage.rules.terms import Counting, Level, Seats, Speed
from cribbage.store.record import Record, Settings, Tutor, random_text
from cribbage.user_text import YOU, check_seat_count, usual_seats

if TYPE_CHECKING:
    from cribbage.notation.written_game import WrittenGame


class GameRequest(HouseRules, frozen=True):
    """None is whatever was not asked for."""

    speed: Speed | None = None
    level: Level | None = None
    counting: Counting | None = None
    target: int | None = None
    seed: str | None = None
    players: int | None = None
    seats: Seats | None = None
    match: int | None = None
    new: bool = False
    swap: bool = False
    tutor: bool | None = None

    def __post_init__(self) -> None:
        check_seat_count(len(self._seats), self.players)
        if self.match:
            check_two_sides(len(self._seats))

    @property
    def _seats(self) -> Seats:
        return self.seats or usual_seats(self.players or 2)

    def settings(self, saved: Record | None) -> Settings:
        old = saved.settings if saved else Settings()
        return Settings(
            self.speed or old.speed, self.level or old.level, self.counting or old.counting
        )

    def tutor_for(self, otherwise: Tutor) -> Tutor:
        return otherwise if self.tutor is None else "asked" if self.tutor else "off"

    def practice(
        self, saved: Record | None, scores: tuple[int, ...], dealer: int | None, seed: str
    ) -> Record:
        """A game from these scores. Partners share one, and `dealer` counts among the scores."""
        players = len(self._seats) if self.seats or self.players else max(len(scores), 2)
        if self.match or self.swap:
            raise Illegal("A practice game takes no --match or --swap.")
        if len(scores) != side_count(players):
            raise Illegal(f"Give {side_count(players)} scores, one for each side, yours first.")
        by_seat = scores * (players // len(scores))
        setup = replace(self._setup(players, TARGETS[0]), seed=seed, dealer=dealer, scores=by_seat)
        check_scores(by_seat, setup.target)
        return self._unsaved(saved, Game(setup), self.seats or usual_seats(players))

    def from_text(self, saved: Record | None, text: "WrittenGame", seed: str) -> Record:
        from cribbage.notation.replaying import played_on  # It is not loaded at start-up.

        if self.match or self.swap or self.seats or self.players or self.target or in_force(self):
            raise Illegal("A written game gives its own players, length, match and house rules.")
        seats = tuple(YOU if seat == text.seat else None for seat in range(len(text.names)))
        return self._unsaved(saved, played_on(text, seed), seats, text.match)

    def _unsaved(
        self, saved: Record | None, game: Game, seats: Seats, match: Match | None = None
    ) -> Record:
        tutor = self.tutor_for(saved.tutor_after if saved else "off")
        return Record(game, seats, self.settings(saved), match=match, tutor=tutor)

    def suits(self, record: Record) -> bool:
        """Whether `record` is on the terms asked for."""
        setup, match = record.game.setup, record.match
        return (
            self.target in (None, setup.target)
            and self.seed in (None, setup.seed, match and match.seed)
            and self.players in (None, setup.players)
            and self.seats in (None, record.seats)
            and in_force(self).keys() <= in_force(setup).keys()
            and self.match in (None, match and match.length)
        )

    def new_game(self, saved: Record | None) -> Record:
        setup = self._setup(len(self._seats), saved.game.setup.target if saved else TARGETS[0])
        match = Match(self.match, seed=self.seed) if self.match else None
        return Record(Game(setup), self._seats, self.settings(saved), bool(self.seed), match)

    def _setup(self, players: int, usual_target: int) -> Setup:
        seed = self.seed or random_text()
        return Setup(seed, players, self.target or usual_target, **in_force(self))
