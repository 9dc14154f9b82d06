"""A game with all that is kept about it, and the games that can follow from it."""

import dataclasses
import secrets
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from cribbage.rules import house_rules
from cribbage.rules.cards import Cards
from cribbage.rules.game import Game
from cribbage.rules.match import Match, next_dealer
from cribbage.rules.terms import Counting, Level, Original, Seats, Speed, Terms
from cribbage.rules.view import View


def random_text() -> str:
    """128 bits, for a seed or for telling games apart."""
    return secrets.token_hex(16)


Tutor = Literal["off", "carried", "asked"]
"""Carried over from an earlier game, or asked for in this one. A pipe gets only the latter."""


class Settings(Struct, frozen=True):
    """What can change in the middle of a game."""

    speed: Speed = "normal"
    level: Level = "normal"
    counting: Counting = "confirm"


@dataclass
class Record:
    game: Game
    seats: Seats
    settings: Settings
    known_cards: bool = False
    match: Match | None = None
    original: Original | None = None
    weakest: Level | None = None
    """The weakest level that has made a move."""
    old_counting: tuple[int, Counting] | None = None
    """The deal in which the counting was changed, and the counting that sees that deal out."""
    id: str = field(default_factory=random_text)
    started: str = field(default_factory=lambda: date.today().isoformat())
    helped: set[int] = field(default_factory=set)
    """The moves, counted from 0, that followed a hint or a warning, or that were made by a
    stand-in or by an earlier player in the seat."""
    sat_at: int | None = None
    """For a game from a private table: the seat of the player who keeps this record."""
    tutor: Tutor = "off"
    first_choices: dict[int, Cards] = field(default_factory=dict)
    """By move: what the player chose alone before the tutor spoke, whether or not it stood."""
    advised: dict[int, Cards] = field(default_factory=dict)
    """The seats that have had help with a move yet to be made, each with any first choice."""
    also_sat_at: tuple[int, ...] = ()
    """The seats of others who played that game from the same data folder."""

    @property
    def people(self) -> list[int]:
        return [seat for seat, name in enumerate(self.seats) if name]

    @property
    def you(self) -> int | None:
        """The seat that the screen calls "you". On this machine, that word is its name."""
        if self.sat_at is not None:
            return None if self.also_sat_at else self.sat_at
        return next((s for s in self.people if str(self.seats[s]).casefold() == "you"), None)

    @property
    def own_seat(self) -> int:
        """The seat from which the game is reviewed and counted."""
        return self.kept_seats[0]

    @property
    def kept_seats(self) -> list[int]:
        """The seats of the people whose record is kept on this machine."""
        return self.people if self.sat_at is None else sorted([self.sat_at, *self.also_sat_at])

    @property
    def terms(self) -> Terms:
        return Terms(
            seats=self.seats,
            you=self.you,
            target=self.game.setup.target,
            level=self.settings.level,
            counts_against=self.level,
            counting=self.counting,
            match=self.match and replace(self.match, seed=None),
            original=self.original,
            **house_rules.in_force(self.game.setup),
        )

    @property
    def level(self) -> Level:
        """The level that the game counts against."""
        return self.weakest or self.settings.level

    @property
    def tutor_after(self) -> Tutor:
        """For a new game."""
        return "off" if self.tutor == "off" else "carried"

    @property
    def counting(self) -> Counting:
        if self.old_counting and self.old_counting[0] == self.game.deal_number:
            return self.old_counting[1]
        return self.settings.counting

    @property
    def standing(self) -> Match | None:
        """The match, with this game's points once it is over."""
        return self.match.after(self.game.end) if self.match and self.game.end else self.match

    @property
    def finished(self) -> bool:
        """Whether nothing is left to play, of the game or of its match."""
        standing = self.standing
        return bool(self.game.end) and (standing is None or standing.winner is not None)

    @property
    def under_way(self) -> bool:
        """Whether another game in its place would lose anything."""
        return not self.finished and bool(self.game.moves or (self.match and self.match.number > 1))

    def has_tutor(self, on_a_terminal: bool) -> bool:
        return self.tutor == "asked" or (self.tutor == "carried" and on_a_terminal)

    def view(self, seat: int) -> View:
        return replace(self.game.view(seat), match=self.match and replace(self.match, seed=None))

    def rewound(self, moves: int) -> "Record":
        """A copy as it stood after so many moves."""
        return dataclasses.replace(self, game=self.game.rewound(moves))

    def includes(self, other: "Record") -> bool:
        """Whether `other` is only a copy of this game, as it stands or as it stood earlier."""
        earlier = other.game.moves
        return self.id == other.id and self.game.moves[: len(earlier)] == earlier

    def follows(self, other: "Record") -> bool:
        """Whether this is the game after `other` in a match."""
        return bool(self.match) and (self.match, self.seats) == (other.standing, other.seats)

    def change(self, settings: Settings) -> None:
        if settings.counting != self.settings.counting and self.game.moves:
            self.old_counting = (self.game.deal_number, self.counting)
        self.settings = settings

    def another(self) -> "Record":
        """A fresh game, or a fresh match, at the same table."""
        setup = replace(self.game.setup, seed=random_text(), dealer=None)
        match = self.match and Match(self.match.length)
        after_swap = tuple(sorted(self.seats, key=lambda name: name is None))
        seats = after_swap if self.original else self.seats
        return Record(Game(setup), seats, self.settings, match=match, tutor=self.tutor_after)

    def next_of_match(self) -> "Record":
        game, match = self.game, self.standing
        assert game.end and match
        seed = f"{match.seed}/{match.number}" if match.seed else random_text()
        setup = replace(game.setup, seed=seed, dealer=next_dealer(game.end, game.dealer))
        return Record(
            Game(setup), self.seats, self.settings, self.known_cards, match, tutor=self.tutor
        )

    def swapped(self, settings: Settings) -> "Record":
        """This finished two-player game again, with the players in each other's seats."""
        original = Original(self.id, tuple(self.game.scores), self.level)
        return Record(Game(self.game.setup), self.seats[::-1], settings, True, original=original)
