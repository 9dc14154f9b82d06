"""Holds the options of a command that starts a game, and makes the game that they ask for."""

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

_USUAL_PLAYERS = 2
_USUAL_TARGET = TARGETS[0]


class GameRequest(HouseRules, frozen=True):
    """The options of `cribbage play`, with None for each that was not given.

    Several methods take `saved`, the game in the save file. Whatever the options leave unsaid
    about the settings is carried over from it. `in_force` gives the house rules that are on.
    """

    speed: Speed | None = None
    level: Level | None = None
    counting: Counting | None = None
    target: int | None = None
    seed: str | None = None
    players: int | None = None
    seats: Seats | None = None
    match: int | None = None
    """The length of the match, in match points."""
    new: bool = False
    swap: bool = False
    tutor: bool | None = None

    def __post_init__(self) -> None:
        check_seat_count(len(self._seats), self.players)
        if self.match:
            check_two_sides(len(self._seats))

    @property
    def _seats(self) -> Seats:
        """Return the seats asked for, or else one person against computers."""
        return self.seats or usual_seats(self.players or _USUAL_PLAYERS)

    def settings(self, saved: Record | None) -> Settings:
        """Return the saved game's settings, or the defaults, changed by any that were given."""
        old = saved.settings if saved else Settings()
        return Settings(
            speed=self.speed or old.speed,
            level=self.level or old.level,
            counting=self.counting or old.counting,
        )

    def tutor_for(self, otherwise: Tutor) -> Tutor:
        """Return the tutor setting that was asked for, or `otherwise` if there was no option."""
        if self.tutor is None:
            return otherwise
        return "asked" if self.tutor else "off"

    def suits(self, record: Record) -> bool:
        """Return whether a game agrees with every option that was given, and so can carry on."""
        setup = record.game.setup
        match_seed = record.match.seed if record.match else None
        match_length = record.match.length if record.match else None
        # An option that is None was not given, so it agrees with anything.
        return (
            self.target in (None, setup.target)
            and self.seed in (None, setup.seed, match_seed)
            and self.players in (None, setup.players)
            and self.seats in (None, record.seats)
            and self.match in (None, match_length)
            and all(rule in in_force(setup) for rule in in_force(self))
        )

    def new_game(self, saved: Record | None) -> Record:
        """Return a new game on these terms. Its length is the saved game's, unless one is given."""
        usual_target = saved.game.setup.target if saved else _USUAL_TARGET
        return Record(
            game=Game(self._setup(len(self._seats), usual_target)),
            seats=self._seats,
            settings=self.settings(saved),
            known_cards=bool(self.seed),
            match=Match(self.match, seed=self.seed) if self.match else None,
        )

    def practice(
        self, saved: Record | None, scores: tuple[int, ...], dealer: int | None, seed: str
    ) -> Record:
        """Return a practice game that starts from `scores`, which has one score for each side.

        `dealer` is the seat that deals first, or None to cut for it.
        """
        if self.match or self.swap:
            raise Illegal("A practice game takes no --match or --swap.")
        if self.seats or self.players:
            players = len(self._seats)
        else:
            players = max(len(scores), _USUAL_PLAYERS)  # Each score is then one player's.
        sides = side_count(players)
        if len(scores) != sides:
            raise Illegal(f"Give {sides} scores, one for each side, yours first.")
        # With four players, each score goes to both partners, who sit opposite.
        scores_by_seat = scores * (players // sides)
        setup = self._setup(players, _USUAL_TARGET)
        setup = replace(setup, seed=seed, dealer=dealer, scores=scores_by_seat)
        check_scores(scores_by_seat, setup.target)
        return self._practice_record(saved, Game(setup), self.seats or usual_seats(players))

    def from_text(self, saved: Record | None, written_game: "WrittenGame", seed: str) -> Record:
        """Return a practice game that goes on from the end of a written game.

        The player takes the writer's seat, and `seed` deals whatever cards the text leaves out.
        """
        from cribbage.notation.replaying import played_on  # It is not loaded at start-up.

        if self.match or self.swap or self.seats or self.players or self.target or in_force(self):
            raise Illegal("A written game gives its own players, length, match and house rules.")
        players = len(written_game.names)
        seats = tuple(YOU if seat == written_game.seat else None for seat in range(players))
        return self._practice_record(
            saved, played_on(written_game, seed), seats, written_game.match
        )

    def _practice_record(
        self, saved: Record | None, game: Game, seats: Seats, match: Match | None = None
    ) -> Record:
        """Return a practice game's record, with the settings and tutor carried over."""
        tutor = self.tutor_for(otherwise=saved.tutor_after if saved else "off")
        return Record(game, seats, self.settings(saved), match=match, tutor=tutor)

    def _setup(self, players: int, usual_target: int) -> Setup:
        seed = self.seed or random_text()
        target = self.target or usual_target
        return Setup(seed=seed, players=players, target=target, **in_force(self))
