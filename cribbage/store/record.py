"""Holds a game with all that is saved beside it, and makes the games that can follow from it."""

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
    """Return 128 random bits in hex, for a seed or a game's id."""
    return secrets.token_hex(16)


Tutor = Literal["off", "carried", "asked"]
"""The tutor is off, was carried over from an earlier game, or was asked for in this one."""


class Settings(Struct, frozen=True):
    """The choices that a player can change in the middle of a game."""

    speed: Speed = "normal"
    level: Level = "normal"
    counting: Counting = "confirm"


class OldCounting(Struct, frozen=True):
    """The way of counting that stays in force to the end of the deal in which it was changed."""

    deal: int
    counting: Counting


@dataclass
class Record:
    """A game, with who plays it and all else that a save or the history keeps about it.

    The `Game` knows only the cards and the moves. The record adds the players' names, the
    settings, any match that the game is part of, and which moves were made with help.
    """

    game: Game
    seats: Seats
    settings: Settings
    known_cards: bool = False
    """Whether a player could know the cards, because of `--seed` or `--swap`."""
    match: Match | None = None
    """The match as it stood before this game."""
    original: Original | None = None
    """The game that this one plays again from the other seat, after `--swap`."""
    weakest: Level | None = None
    """The weakest level at which a computer has made a move."""
    old_counting: OldCounting | None = None
    id: str = field(default_factory=random_text)
    started: str = field(default_factory=lambda: date.today().isoformat())
    helped: set[int] = field(default_factory=set)
    """The numbers of the moves, from 0, that were not the player's own unaided choice. They
    followed a hint or a warning, or were made by a stand-in or an earlier player in the seat."""
    sat_at: int | None = None
    """The seat of the player who keeps this record, if the game is from a private table."""
    tutor: Tutor = "off"
    first_choices: dict[int, Cards] = field(default_factory=dict)
    """The cards that the player chose before the tutor's warning, by move number."""
    advised: dict[int, Cards] = field(default_factory=dict)
    """The seats that have had help with their next move, each with any first choice."""
    also_sat_at: tuple[int, ...] = ()
    """The seats of others who played at that private table from the same data folder."""

    # Who plays.

    @property
    def people(self) -> list[int]:
        """Return the seats that people hold, rather than computers."""
        return [seat for seat, name in enumerate(self.seats) if name]

    @property
    def you(self) -> int | None:
        """Return the seat that the screen calls "you", or None if everyone goes by name."""
        if self.sat_at is not None:
            # If two people here played at the table, "you" could mean either.
            return None if self.also_sat_at else self.sat_at
        for seat, name in enumerate(self.seats):
            if name and name.casefold() == "you":
                return seat
        return None

    @property
    def kept_seats(self) -> list[int]:
        """Return the seats of the people who played the game from this computer."""
        if self.sat_at is None:
            return self.people
        return sorted([self.sat_at, *self.also_sat_at])

    @property
    def own_seat(self) -> int:
        """Return the seat from which the game is reviewed, and counted in the statistics."""
        return self.kept_seats[0]

    # What the players may know.

    @property
    def terms(self) -> Terms:
        """Return what everyone at the table may know about how this game is played."""
        return Terms(
            seats=self.seats,
            you=self.you,
            target=self.game.setup.target,
            level=self.settings.level,
            counts_against=self.level,
            counting=self.counting,
            match=self._match_without_seed,
            original=self.original,
            **house_rules.in_force(self.game.setup),
        )

    def view(self, seat: int) -> View:
        """Return what one seat may know now, with the state of any match."""
        return replace(self.game.view(seat), match=self._match_without_seed)

    @property
    def _match_without_seed(self) -> Match | None:
        """Return the match as a seat may see it. Its seed would give away every card."""
        return replace(self.match, seed=None) if self.match else None

    # The settings.

    @property
    def level(self) -> Level:
        """Return the level that the game counts against, which is the weakest that has moved."""
        return self.weakest or self.settings.level

    @property
    def counting(self) -> Counting:
        """Return the way of counting that is in force in this deal."""
        if self.old_counting and self.old_counting.deal == self.game.deal_number:
            return self.old_counting.counting
        return self.settings.counting

    def change(self, settings: Settings) -> None:
        """Adopt new settings. Once play has begun, a new way of counting waits for a new deal."""
        if settings.counting != self.settings.counting and self.game.moves:
            self.old_counting = OldCounting(deal=self.game.deal_number, counting=self.counting)
        self.settings = settings

    def has_tutor(self, on_a_terminal: bool) -> bool:
        """Return whether the tutor speaks. A script in a pipe gets it only by asking for it."""
        return self.tutor == "asked" or (self.tutor == "carried" and on_a_terminal)

    @property
    def tutor_after(self) -> Tutor:
        """Return the tutor setting that a new game inherits from this one."""
        return "off" if self.tutor == "off" else "carried"

    # How far it has got.

    @property
    def standing(self) -> Match | None:
        """Return the match as it stands now, with this game's points if the game is over."""
        if self.match and self.game.end:
            return self.match.after(self.game.end)
        return self.match

    @property
    def finished(self) -> bool:
        """Return whether nothing is left to play, of the game or of its match."""
        if not self.game.end:
            return False
        standing = self.standing
        return standing is None or standing.winner is not None

    @property
    def under_way(self) -> bool:
        """Return whether play has begun and not finished, so that replacing it would lose some."""
        if self.finished:
            return False
        is_later_game_of_match = self.match is not None and self.match.number > 1
        return bool(self.game.moves) or is_later_game_of_match

    def rewound(self, move_count: int) -> "Record":
        """Return a copy in which only the first `move_count` moves have been made."""
        return dataclasses.replace(self, game=self.game.rewound(move_count))

    def includes(self, other: "Record") -> bool:
        """Return whether `other` is a copy of this game, as it stands or as it stood earlier."""
        earlier_moves = other.game.moves
        return self.id == other.id and self.game.moves[: len(earlier_moves)] == earlier_moves

    def follows(self, other: "Record") -> bool:
        """Return whether this is the game that comes after `other` in a match."""
        # `match` is the match before a game, and `standing` is the match after it.
        return self.match is not None and self.match == other.standing and self.seats == other.seats

    # The games that can follow.

    def another(self) -> "Record":
        """Return a new game, or the start of a new match, for the same players and settings."""
        setup = replace(self.game.setup, seed=random_text(), dealer=None)
        match = Match(self.match.length) if self.match else None
        seats = self.seats
        is_swapped_replay = self.original is not None
        if is_swapped_replay:
            # A swap may have put the computer first, so people go back to the first seats.
            seats = tuple(sorted(seats, key=lambda name: name is None))
        return Record(Game(setup), seats, self.settings, match=match, tutor=self.tutor_after)

    def next_of_match(self) -> "Record":
        """Return the game that follows this finished one in its match. The loser deals first."""
        end = self.game.end
        match = self.standing
        assert end and match
        # A seed that the player gave fixes the cards of every game in the match.
        seed = f"{match.seed}/{match.number}" if match.seed else random_text()
        setup = replace(self.game.setup, seed=seed, dealer=next_dealer(end, self.game.dealer))
        return Record(
            game=Game(setup),
            seats=self.seats,
            settings=self.settings,
            known_cards=self.known_cards,
            match=match,
            tutor=self.tutor,
        )

    def swapped(self, settings: Settings) -> "Record":
        """Return a replay of this finished two-player game, with each in the other's seat."""
        return Record(
            game=Game(self.game.setup),
            seats=self.seats[::-1],
            settings=settings,
            known_cards=True,
            original=Original(self.id, tuple(self.game.scores), self.level),
        )
