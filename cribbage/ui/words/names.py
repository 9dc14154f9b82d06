"""What each seat and side is called, and the grammar that goes with it."""

from collections.abc import Sequence
from copy import copy
from itertools import chain, count

from cribbage.rules.seats import side_count, side_of
from cribbage.rules.terms import Seats
from cribbage.ui.terminal import text
from cribbage.ui.terminal.display import GLUE
from cribbage.user_text import YOU

OPPONENT = "Your opponent"
_COMPUTER = "Computer"
_COMPASS = {3: ("South", "West", "East"), 4: ("South", "West", "North", "East")}
_TAG_WIDTH = 4
_CUT_MARK = "…"
_NARROWEST_LINE = 20
"""A side's name and score are kept on one line only if they would fit any screen."""


class Names:
    """The names at one table, as one reader should see them. `names[seat]` gives a seat's name.

    The reader's own seat is "You", and takes the grammar that goes with that. Each computer is
    given a name that no person has.
    """

    def __init__(self, seats: Seats, you: int | None) -> None:
        """Name the seats for a reader who sits at `you`, or for an onlooker if that is None."""
        self._you = you
        self.players = len(seats)
        self.rename(seats)
        self.sides = _sides_with_people_first(seats, you)
        """The seats of each side, in the order in which sides and partners are listed."""

    def rename(self, seats: Seats) -> None:
        """Take new names, as when a seat at a private table changes hands during a game."""
        self.seats = seats
        self._names = [name or "" for name in seats]
        for seat, name in enumerate(seats):
            if not name:
                self._names[seat] = self._computers_name(seat)
        if self._you is not None:
            self._names[self._you] = YOU

    def shortened(self, width: int) -> "Names":
        """Return a copy in which every name fits `width` columns, and no two are the same."""
        cut_names = [_cut_apart_from(name, self._names, width) for name in self._names]
        short = copy(self)
        short._names = []
        for seat, name in enumerate(cut_names):
            if cut_names.count(name) > 1:
                # There is no room to show where they differ, so their seats must tell them apart.
                short._names.append(f"{_cut(self[seat], width - 1)}{seat + 1}")
            else:
                short._names.append(name)
        return short

    def as_blanks(self) -> "Names":
        """Return a copy in which each name but "You" is a blank to fill in: `{2}` for seat 2."""
        blanks = copy(self)
        blanks._names = [
            YOU if self._is_you(seat) else f"{{{seat}}}" for seat in range(self.players)
        ]
        return blanks

    def _computers_name(self, seat: int) -> str:
        """Return a name for the computer in this seat that nobody at the table has yet."""
        # Only at a private table does the reader have a name besides "You". There each player
        # looks on from another side, so the points of the compass would mislead.
        readers_name = "" if self._you is None else self._names[self._you]
        is_private_table = readers_name.casefold() not in ("", YOU.casefold())
        if self.players == 2:
            usual = _COMPUTER
        elif is_private_table:
            usual = f"{_COMPUTER} {seat + 1}"
        else:
            usual = _COMPASS[self.players][seat]
        taken = {name.casefold() for name in self._names}
        spares = (f"{_COMPUTER} {number}" for number in count(1))
        return next(name for name in chain([usual], spares) if name.casefold() not in taken)

    def __getitem__(self, seat: int) -> str:
        return self._names[seat]

    def _is_you(self, seat: int) -> bool:
        return seat == self._you

    def does(self, seat: int, verb: str) -> str:
        """Return the name with a verb that agrees, such as `You play` or `South plays`."""
        return f"{self[seat]} {verb}{'' if self._is_you(seat) else 's'}"

    def whose(self, seat: int, opening: bool = False) -> str:
        """Return `your` or `South's`, with a capital if it is `opening` a sentence."""
        if self._is_you(seat):
            return "Your" if opening else "your"
        return f"{self[seat] if opening else self.whom(seat)}'s"

    def whom(self, seat: int) -> str:
        """Return the name as it is written in the middle of a sentence."""
        is_proper_name = not self._is_you(seat) and self[seat] != OPPONENT
        return self[seat] if is_proper_name else self[seat].lower()

    def side(self, seat: int) -> list[int]:
        """Return the seats of the side that this seat is on."""
        return next(side for side in self.sides if seat in side)

    def team(self, seat: int) -> str:
        """Return the name of a seat's side, such as `You & North`."""
        return " & ".join(self[member] for member in self.side(seat))

    def team_verb(self, seat: int, verb: str) -> str:
        """Return the verb in the form that agrees with the name of a seat's side."""
        return verb if self._is_you(seat) or len(self.side(seat)) > 1 else f"{verb}s"

    def team_does(self, seat: int, verb: str) -> str:
        return f"{self.team(seat)} {self.team_verb(seat, verb)}"

    def standing(self, points: Sequence[int]) -> str:
        """Return each side's score, such as `You 34, Computer 41`, from points by seat or side."""
        entries = []
        for side in self.sides:
            name = self.team(side[0]).replace(OPPONENT, "Opponent")
            entry = f"{name} {points[min(side)]}"  # A side has the number of its lowest seat.
            if text.width(entry) < _NARROWEST_LINE:
                entry = entry.replace(" ", GLUE)
            entries.append(entry)
        return ", ".join(entries)

    def tags(self) -> list[str]:
        """Return a short label for each side's track on the board, numbered if two are alike."""
        first_seats = [side[0] for side in self.sides]
        # People are listed first, so a side whose first seat has no name has only computers.
        second_side_is_computers = self.seats[first_seats[1]] is None
        if self.players == 4 and second_side_is_computers:
            return ["Us", "Them"]
        tags = [text.clip(self[seat].replace(_COMPUTER, "Cpu"), _TAG_WIDTH) for seat in first_seats]
        are_distinct = len({tag.casefold() for tag in tags}) == len(tags)
        if are_distinct:
            return tags
        return [f"{text.clip(tag, _TAG_WIDTH - 1)}{lane}" for lane, tag in enumerate(tags, 1)]


def _sides_with_people_first(seats: Seats, you: int | None) -> list[list[int]]:
    """Group the seats by side. You lead your own side, and people come before computers."""
    players = len(seats)
    sides = []
    for side in range(side_count(players)):
        members = [seat for seat in range(players) if side_of(seat, players) == side]
        # False sorts before True.
        sides.append(sorted(members, key=lambda seat: (seat != you, not seats[seat])))
    return sorted(sides, key=lambda members: not seats[members[0]])


def _cut(name: str, width: int) -> str:
    """Return the name if it fits, and otherwise as much as does, with a mark at the cut."""
    return name if text.width(name) <= width else text.clip(name, width - 1) + _CUT_MARK


def _cut_apart_from(name: str, all_names: Sequence[str], width: int) -> str:
    """Cut a name to fit: at its end or, if what was left could be another's, in its middle.

    So "Bartholomew the 2nd" is "Bartholomew…" as a rule, but "Bartholo…2nd" beside "the 3rd".
    """
    cut_at_the_end = _cut(name, width)
    if cut_at_the_end == name:
        return name
    others = [other for other in all_names if other != name]
    letters_alike = max((_letters_alike(name, other) for other in others), default=0)
    shows_a_difference = letters_alike < len(cut_at_the_end) - len(_CUT_MARK)
    if shows_a_difference or letters_alike == len(name):
        return cut_at_the_end
    # The ending starts at the word that differs, or as near to its start as there is room for.
    ending_width = width // 2
    start_of_word = name.rfind(" ", 0, letters_alike + 1) + 1
    is_word_too_long = letters_alike - start_of_word >= ending_width - len(_CUT_MARK)
    ending = _cut(name[letters_alike if is_word_too_long else start_of_word :], ending_width)
    beginning = text.clip(name, width - len(_CUT_MARK) - text.width(ending))
    return f"{beginning}{_CUT_MARK}{ending}"


def _letters_alike(name: str, other: str) -> int:
    """Return how many letters two names share at their start, in either case."""
    for count_so_far, (letter, others_letter) in enumerate(zip(name, other, strict=False)):
        if letter.casefold() != others_letter.casefold():
            return count_so_far
    return min(len(name), len(other))
