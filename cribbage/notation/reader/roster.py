"""Finds out who played, before the rest of a text is read.

A line of scores in the standard form settles it, and so does a `Players:` line. Otherwise the
players are found from their `mentions`.

The writer is the player whom the text calls "I", and `you` is the one whose game is graded. The
standard form is the strict one that this program writes, which opens as in `North 92, South 96*`. A
`STRANGE` token is an unknown word.
"""

import json
import re
from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct

from cribbage.errors import Illegal, Unreadable
from cribbage.notation.players import WRITER_NAMES, Players
from cribbage.notation.reader import mentions, settings, standard_form, tokenizing
from cribbage.notation.reader.pieces import QUOTED
from cribbage.notation.reader.vocabulary import MEANINGS, Kind
from cribbage.notation.reading import APOSTROPHE
from cribbage.notation.written_game import Excerpt, at_line
from cribbage.rules.seats import PLAYER_COUNTS
from cribbage.user_text import checked_name

_CARD_INITIALS = ("a", "j", "k", "q", "t")
_CHARACTERS_SEARCHED = 20_000
"""Anyone who plays has been named by then."""


class Roster(Struct):
    """Who played, and how the text spells them."""

    players: Players
    spellings: dict[str, int]
    """The seat of each name, with and without quotes, and of each short form of one."""
    standard_line: int = 0
    """The number of the line of scores that opens a text in the standard form, if it is one."""
    players_line: int = 0
    """The number of a line such as `Players: Ann, Dave`, if the names are taken from one."""
    is_writer_known: bool = True
    """If not, "I" could be any of the players."""
    has_people: bool = True
    """Whether the text has "I" or any name, and does not speak only of the dealer and pone."""


def find(lines: Sequence[Excerpt], seat_name: str | None) -> Roster:
    """Return the players of a text, or raise an error that names the line at fault.

    The game is taken as that of the player called `seat_name`, if that is given.
    """
    lengths_so_far = accumulate(len(line.words) for line in lines)
    lines = lines[: sum(1 for length in lengths_so_far if length <= _CHARACTERS_SEARCHED)]
    roster = _from_scores_line(lines) or _from_players_line(lines) or _from_mentions(lines)
    players = roster.players
    folded_names = [name.casefold() for name in players.names]
    first_person_names = [name for name in WRITER_NAMES if name in folded_names]
    stated_seat = _stated_writer(lines, players)
    if first_person_names:
        players.writer = folded_names.index(first_person_names[0])
    elif stated_seat is not None:
        players.writer = stated_seat
    else:
        _guess_writer(roster, lines)
    players.you = players.writer if stated_seat is None else stated_seat
    if seat_name is not None:
        players.you = players.seat_of(seat_name.strip())
        if not roster.is_writer_known:
            players.writer = players.you
            roster.is_writer_known = True
    return roster


def _roster(line: int, written_names: Sequence[str]) -> Roster:
    """Return the roster for names that are given on this line, if they make a table."""
    with at_line(line):
        names = [standard_form.unquoted(name) for name in written_names]
        for name in names:
            checked_name(name)
        if len(names) not in PLAYER_COUNTS:
            raise Illegal("A table has 2, 3 or 4 players.")
        if len({name.casefold() for name in names}) < len(names):
            raise Unreadable("Two players have the same name. Give each a name of their own.")
    spellings = {}
    for seat, name in enumerate(names):
        spellings[json.dumps(name, ensure_ascii=False)] = seat
        spellings[f"\u201c{name}\u201d"] = seat
        if not _is_reserved(name, is_quoted=name != written_names[seat]):
            spellings[name] = seat
    return Roster(Players(names), _with_short_forms(spellings, names))


def _is_reserved(name: str, is_quoted: bool) -> bool:
    """Say whether a name keeps its meaning as a word, wherever it stands without quotes.

    A pronoun always does. So does a key word, such as Dealer, that the text has put in quotes.
    """
    kind = MEANINGS.get(name.lower())
    is_key_word = kind not in (None, Kind.FILLER, Kind.YOU)
    is_pronoun = kind in (Kind.WRITER, Kind.OPPONENT)
    return is_pronoun or name.lower() in standard_form.LABELS or (is_key_word and is_quoted)


def _with_short_forms(spellings: dict[str, int], names: list[str]) -> dict[str, int]:
    """Add each first name and initial that only one player has.

    It must mean nothing else, except that an initial may be a card too. `pieces` tells those apart.
    """
    first_names = [name.split()[0].casefold() for name in names]
    initials = [name[0].casefold() for name in names]
    for short_forms in (first_names, initials):
        for seat, short in enumerate(short_forms):
            is_free = short in _CARD_INITIALS or not tokenizing.has_a_meaning(short)
            if short_forms.count(short) == 1 and is_free:
                spellings.setdefault(short, seat)
    return spellings


# The three ways to find the players.


def _from_scores_line(lines: Sequence[Excerpt]) -> Roster | None:
    """Take the players from a line such as `North 92, South 96*`, if the text opens with one."""
    labels = {standard_form.label_and_rest(line.words)[0].casefold() for line in lines}
    has_seat_line = any(re.match("seat ?:", line.words, re.IGNORECASE) for line in lines)
    for number, line in lines:
        entries = standard_form.entries(line)
        if len(entries) > 1 and any(entry.is_starred for entry in entries):
            names = [entry.written_name for entry in entries]
            if has_seat_line or all(_is_surely_name(name, labels) for name in names):
                roster = _roster(number, names)
                roster.standard_line = number
                return roster
        elif mentions.has_cards(line):
            break
    return None


def _is_surely_name(written: str, labels: set[str]) -> bool:
    """Say whether the words before a score are all name, unlike those of "I was on 45".

    They are if they are among the `labels` that the text has before its colons.

    So are a name in quotes, one word with no brackets, a name such as "Player 1", and unknown words
    with capitals, such as "Mary Ann".
    """
    if written.casefold() in labels or re.fullmatch(QUOTED, written):
        return True
    if " " not in written:
        return not re.search("[()]", written)
    kinds = [token.kind for token in tokenizing.tokenize(written, {})]
    is_numbered = re.fullmatch(r"\w+ \d", written)
    return bool(is_numbered) or (written.istitle() and set(kinds) <= {Kind.STRANGE})


def _from_players_line(lines: Sequence[Excerpt]) -> Roster | None:
    """Take the players from a line such as `Players: Ann, Dave`, if it has only names."""
    for number, line in lines:
        names = settings.listed_players(line)
        if len(names) > 1 and all(_is_surely_name(name, set()) for name in names):
            roster = _roster(number, names)
            roster.players_line = number
            return roster
    return None


def _from_mentions(lines: Sequence[Excerpt]) -> Roster:
    """Take the players from the way in which the text speaks of them."""
    found = mentions.find(lines)
    names = mentions.players_in(found)
    of_players = [mention for mention in found if mention.name in names]
    roster = _roster(of_players[0].line if of_players else 1, names)
    roster.has_people = any(mention.acts or mention.has_score for mention in found)
    for mention in of_players:
        if " " in mention.as_written:
            roster.spellings[mention.as_written] = names.index(mention.name)
    return roster


# The writer.


def _stated_writer(lines: Sequence[Excerpt], players: Players) -> int | None:
    """Return the seat named by `Seat: South`, "I was South" or "South (me)", if there is one."""
    seats = set()
    for number, line in lines:
        with at_line(number):
            is_standard = standard_form.tokenize(line, players)
            if not is_standard and (name := settings.named_seat(line)) is not None:
                seats.add(players.seat_of(name))
            seats.update(_seats_claimed_in(line, players))
            if len(seats) > 1:
                raise Illegal("Another seat has been given already. Give yours once.")
    return seats.pop() if seats else None


def _seats_claimed_in(line: str, players: Players) -> list[int]:
    """Return the seat of each player whom a line says the writer is."""
    seats = []
    for seat, name in enumerate(players.names):
        spelled = re.escape(name)
        claim = (
            rf"\b(?:I am|I was|I{APOSTROPHE}m|I sat|I played|playing as|played as|sitting) "
            rf"{spelled}(?= ?[,.;)]| and|$)|\b{spelled} \((?:me|myself)\b|\bme \({spelled}\)"
        )
        found = re.search(claim, line, re.IGNORECASE)
        # "I played Dave" names the opponent, but "I played South" names a seat.
        is_compass = name.lower() in ("north", "south", "east", "west")
        if found and (is_compass or not found[0].lower().startswith("i played")):
            seats.append(seat)
    return seats


def _guess_writer(roster: Roster, lines: Sequence[Excerpt]) -> None:
    """Decide who "I" is where every player has a name: the only one who is never said to act.

    The others are named as acting, as in "Dave kept". If that does not settle it, the writer is
    marked as unknown, unless a line of scores or of players has listed the seats.
    """
    found = mentions.find(lines)
    actors = {each.name.casefold() for each in found if each.acts and not each.has_score}
    names = roster.players.names
    silent = [seat for seat, name in enumerate(names) if name.casefold() not in actors]
    if mentions.ME.casefold() in actors and len(silent) == 1:
        roster.players.writer = silent[0]
    elif not roster.standard_line and not roster.players_line:
        roster.is_writer_known = False
