"""Reads and writes a game as players write one down. docs/written.md gives the form."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from msgspec import Struct

from cribbage.errors import Illegal, Unreadable
from cribbage.notation import following
from cribbage.notation.following import FollowedPlay
from cribbage.notation.reading import DASHES, PlayStep, read_cards, read_plays, read_scores
from cribbage.notation.written_hands import BRACKETS, in_brackets
from cribbage.rules import events, house_rules
from cribbage.rules.cards import SOME_TEN, Card, Cards, check_one_deck, in_order, without
from cribbage.rules.game import Game
from cribbage.rules.match import Match
from cribbage.rules.scoring import GO, HAND_SIZE, MAX_COUNT, MAX_SHOW, pile_parts, total
from cribbage.rules.seats import discard_size
from cribbage.rules.setup import TARGETS, check_scores, check_size

_LONGEST_LINE = 500
_HEADINGS = ("to", "seat", "match", "rules", "goes")
_KEYS = (*_HEADINGS, "crib", "cut", "starter", "play", "claim", "muggins")
_NAME = r'"(?:[^"\\]|\\.)*"|\u201c[^\u201d]*\u201d|[^\s"\u201c,;:*](?:[^",;:*]*?[^\s",;:*])??'
_KEYED = re.compile(rf"({_NAME}) ?[:\uff1a] ?(.*)|(to) (\d+)", re.IGNORECASE)
_ENTRY = re.compile(rf" ?(\*?) ?({_NAME})([ *]+)([0-9]{{1,3}}) ?(\*?) ?(?:[,;{DASHES}]|\.?$)")
_A_CARD = re.compile(r"(?<!\w)(?:(?:10|[2-9])[SHDCshdc]|[ATJQK][SHDC])(?!\w)|[\u2660-\u2667]")


class Holding(NamedTuple):
    """One seat's cards in a written deal, with its discard if that is given."""

    cards: Cards
    """The four kept, or all that were dealt if the seat has yet to discard."""
    thrown: Cards


class WrittenClaim(NamedTuple):
    """What a player is written to have counted for a hand or crib."""

    points: int
    is_muggins: bool


class WrittenDeal(Struct):
    """What the text says of the deal that starts on `line`. Any part of it may be missing."""

    line: int
    dealer: int
    scores: tuple[int, ...] | None = None
    hands: dict[int, Holding] = {}
    crib: Card | None = None
    starter: Card | None = None
    claims: dict[int | None, WrittenClaim] = {}
    """By seat, and the crib's under None."""
    steps: tuple[PlayStep, ...] = ()
    lines: dict[str, int] = {}
    """Where each key was given."""


class WrittenGame(Struct):
    """A whole text as it was read, before `replaying` plays it through the rules."""

    names: list[str] = []
    target: int = TARGETS[0]
    seat: int = 0
    match: Match | None = None
    rules: list[str] = []
    has_every_go: bool = False
    deals: list[WrittenDeal] = []

    def seat_of(self, name: str) -> int:
        folded = [each.casefold() for each in self.names]
        if name.casefold() not in folded:
            raise Unreadable(f"{name} is not one of the players: {', '.join(self.names)}.")
        return folded.index(name.casefold())

    def followed(self, deal: WrittenDeal) -> FollowedPlay:
        """Whose each card of the play is."""
        seats, hands = range(len(self.names)), deal.hands
        kept = [hands[seat].cards if seat in hands else None for seat in seats]
        with at_line(deal.lines.get("play", deal.line)):
            for seat, hand in hands.items():
                if deal.steps and len(hand.cards) > HAND_SIZE:
                    raise Illegal(f"Put {self.names[seat]}'s discard in brackets, before any play.")
            table = following.KnownCards(kept, deal.dealer, _not_kept(deal), self.names)
            return following.follow_inferring_goes(table, deal.steps, self.has_every_go)


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except (Illegal, Unreadable) as error:
        raise type(error)(f"Line {number}: {error}") from None


def read(text: str) -> WrittenGame:
    game, headings = WrittenGame(), dict[str, tuple[int, str]]()
    for number, written in enumerate(re.split(r"\r\n?|\n", text), 1):
        line = " ".join(re.sub("[\u200b\u2060\ufeff]", "", written).split())
        if line and not line.startswith("#"):
            with at_line(number):
                _read_line(game, headings, number, line)
    if not game.deals:
        raise Unreadable("There is no deal. One starts with a line such as North 92, South 96*")
    for key, (number, value) in headings.items():
        with at_line(number):
            _read_heading(game, key, value)
    for deal in game.deals:
        with at_line(deal.line):
            is_result = deal is game.deals[-1] and deal is not game.deals[0] and not deal.lines
            if deal.scores and not (
                is_result and not deal.hands and max(deal.scores) >= game.target
            ):
                check_scores(deal.scores, game.target)
    return game


def _read_line(
    game: WrittenGame, headings: dict[str, tuple[int, str]], number: int, line: str
) -> None:
    if len(line) > _LONGEST_LINE:
        raise Unreadable(f"A line may have {_LONGEST_LINE} characters at most.")
    keyed, entries = _KEYED.fullmatch(line), _entries(line)
    name, value = (keyed[1] or keyed[3], keyed[2] or keyed[4] or "") if keyed else ("", line)
    key = "cut" if name.lower() == "starter" else name.lower()
    if key in _HEADINGS:
        if game.deals or key in headings:
            raise Unreadable(f"{name} may be given once, before the first deal.")
        headings[key] = number, value
    elif len(entries) > 1 and (game.deals or any(entry.is_starred for entry in entries)):
        _start_deal(game, number, entries)
    elif not game.deals:
        if key in _KEYS or _holds_cards(value):
            raise Unreadable("Cards come after a line of scores, such as North 92, South 96*")
    elif key in _KEYS:
        if key in game.deals[-1].lines:
            raise Unreadable(
                f"This deal already has its {name} line. Start the next with its scores."
            )
        game.deals[-1].lines[key] = number
        _read_key(game, game.deals[-1], key, value)
    elif keyed:
        _read_hand(game, number, game.seat_of(_unquoted(name)), value)
    else:
        raise Unreadable("This is not a line of scores, a hand, the cut or the play.")


class _ScoreEntry(NamedTuple):
    name: str
    """As written, with any quotes."""
    points: int
    is_starred: bool


def _entries(text: str) -> list[_ScoreEntry]:
    """`North 92, South 96*`, or none if it is anything else."""
    entries, at = [], 0
    while at < len(text):
        if not (found := _ENTRY.match(text, at)):
            return []
        entries.append(_ScoreEntry(found[2], int(found[4]), "*" in found[1] + found[3] + found[5]))
        at = found.end()
    return entries


def _unquoted(name: str) -> str:
    try:
        return str(json.loads(name)) if name.startswith('"') else name.strip("\u201c\u201d")
    except ValueError:
        raise Unreadable("A name in quotes is written as in JSON.") from None


def _holds_cards(text: str) -> bool:
    with suppress(Unreadable):
        return len(read_cards(text)) > 1 or bool(_A_CARD.search(text))
    return bool(_A_CARD.search(text))


def _start_deal(game: WrittenGame, number: int, entries: list[_ScoreEntry]) -> None:
    names = [_unquoted(entry.name) for entry in entries]
    game.names = game.names or names
    check_size(len(names), game.target)
    by_seat = {game.seat_of(name): entry for name, entry in zip(names, entries, strict=True)}
    if not len(by_seat) == len(names) == len(game.names):
        raise Unreadable("A line of scores names each player once.")
    starred = [seat for seat, entry in by_seat.items() if entry.is_starred]
    if len(starred) > 1:
        raise Unreadable("One star marks the dealer.")
    dealer = starred[0] if starred else (game.deals[-1].dealer + 1) % len(names)
    game.deals.append(
        WrittenDeal(number, dealer, tuple(by_seat[s].points for s in sorted(by_seat)))
    )


def _read_hand(game: WrittenGame, number: int, seat: int, text: str) -> None:
    if f"{seat}" in game.deals[-1].lines:
        game.deals.append(WrittenDeal(number, (game.deals[-1].dealer + 1) % len(game.names)))
    deal, size = game.deals[-1], discard_size(len(game.names))
    deal.lines[f"{seat}"] = number
    cards = _cards(re.sub(BRACKETS, " ", text))
    if _cards(text):
        hand = Holding(cards, in_brackets(text))
        if tuple(map(len, hand)) not in ((HAND_SIZE, size), (HAND_SIZE, 0), (HAND_SIZE + size, 0)):
            raise Illegal(f"A hand is four cards, with any discard of {size} in brackets.")
        deal.hands[seat] = hand
        _check_cards(deal)


def _read_key(game: WrittenGame, deal: WrittenDeal, key: str, text: str) -> None:
    if key == "play":
        deal.steps = read_plays(text, is_whole=True)
        _known(tuple(step for step in deal.steps if isinstance(step, Card)))
    elif key in ("claim", "muggins"):
        if not (entries := _entries(text)) or any(entry.points > MAX_SHOW for entry in entries):
            raise Unreadable(f"Write claims as North 8, Crib 4. None is over {MAX_SHOW}.")
        for name, points, _ in entries:
            seat = None if name.lower() == "crib" else game.seat_of(_unquoted(name))
            deal.claims[seat] = WrittenClaim(points, key == "muggins")
    elif len(cards := _cards(text)) != 1:
        raise Illegal(f"The {key} is one card here, not {len(cards)}.")
    elif key == "cut":
        (deal.starter,) = cards
    elif len(game.names) != 3:
        raise Illegal("A card is dealt to the crib only with three players.")
    else:
        (deal.crib,) = cards
    _check_cards(deal)


def _cards(text: str) -> Cards:
    return _known(read_cards(text))


def _known(cards: Cards) -> Cards:
    if SOME_TEN in cards:
        raise Unreadable("Write which ten-card each x is, since pairs and runs depend on it.")
    return cards


def _not_kept(deal: WrittenDeal) -> Cards:
    thrown = (card for hand in deal.hands.values() for card in hand.thrown)
    return (*thrown, *filter(None, (deal.crib, deal.starter)))


def _check_cards(deal: WrittenDeal) -> None:
    check_one_deck(sum((hand.cards for hand in deal.hands.values()), _not_kept(deal)))


def _read_heading(game: WrittenGame, key: str, text: str) -> None:
    if key == "to":
        game.target = int(text) if re.fullmatch("[0-9]{1,3}", text) else 0
        check_size(len(game.names), game.target)
    elif key == "seat":
        game.seat = game.seat_of(_unquoted(text))
    elif key == "goes":
        if text.lower() != "all":
            raise Unreadable("Goes: all says that no go is left out.")
        game.has_every_go = True
    elif key == "rules":
        game.rules = re.findall(r"\w+", text.lower())
        if not set(game.rules) <= set(house_rules.NAMES):
            raise Unreadable(f"The house rules are: {', '.join(house_rules.NAMES)}.")
    else:
        if found := re.fullmatch(r"([0-9]{1,2}) ?(\(.*\))?", text):
            game.match = Match(int(found[1]), points=read_scores(found[2] or "0-0")[0])
        if not (game.match and game.match.is_open(len(game.names))):
            raise Illegal(
                "Write a match of two sides as 7 (2-3): its length, and the points so far."
            )


def write(
    game: Game, names: Sequence[str], seat: int, match: Match | None, sees: Collection[int]
) -> str:
    """Until the game ends, only the seats that the reader `sees` have their hidden cards shown."""
    setup, said = game.setup, [_quoted(name) for name in names]
    lines = [f"To: {setup.target}", f"Seat: {said[seat]}"]
    if not game.end:
        lines.append("Goes: all")
    if match:
        lines.append("Match: {} ({}-{})".format(match.length, *match.points))
    if rules := house_rules.in_force(setup):
        lines.append(f"Rules: {', '.join(rules)}")
    starts = [at for at, event in enumerate(game.events) if isinstance(event, events.Deal)]
    replay = game.rewound(0)
    for start, stop in zip(starts, [*starts[1:], len(game.events)], strict=True):
        deal, dealer, number = game.events[start:stop], replay.dealer, replay.deal_number
        scores = (
            f"{said[s]} {points}{'*' * (s == dealer)}" for s, points in enumerate(replay.scores)
        )
        lines += [
            "",
            ", ".join(scores),
            *_hands(deal, said, range(len(said)) if game.end else sees),
        ]
        if replay.crib and game.end:
            lines.append(f"Crib: {_labels(replay.crib)}")
        lines += [f"Cut: {e.card.label}" for e in deal if isinstance(e, events.Starter)]
        if play := " ".join(_play(deal)):
            lines.append(f"Play: {play}")
        claims: dict[bool, list[str]] = {False: [], True: []}
        while replay.deal_number == number and len(replay.moves) < len(game.moves):
            move = game.moves[len(replay.moves)]
            if move.claim is not None and (showing := replay.view(move.seat).showing):
                claims[move.muggins].append(
                    f"{'Crib' if showing.crib else said[move.seat]} {move.claim}"
                )
            replay.apply(move)
        lines += [f"{'Muggins' if m else 'Claim'}: {', '.join(c)}" for m, c in claims.items() if c]
    return "\n".join(lines) + "\n"


def _quoted(name: str) -> str:
    is_plain = all(word.isalpha() for word in name.split(" ")) and name.lower() not in _KEYS
    return name if is_plain else json.dumps(name, ensure_ascii=False)


def _labels(cards: Cards) -> str:
    return " ".join(card.label for card in in_order(cards))


def _hands(deal: list[events.Event], names: list[str], sees: Collection[int]) -> Iterator[str]:
    assert isinstance(deal[0], events.Deal)
    thrown = {event.seat: event.cards or () for event in deal if isinstance(event, events.Discard)}
    for seat, dealt in enumerate(deal[0].hands):
        played = tuple(e.card for e in deal if isinstance(e, events.Play) and e.seat == seat)
        if seat in sees:
            discard = f" ({_labels(thrown[seat])})" if seat in thrown else ""
            yield f"{names[seat]}: {_labels(without(dealt or (), thrown.get(seat, ())))}{discard}"
        elif len(played) == HAND_SIZE:
            yield f"{names[seat]}: {_labels(played)}"


def _play(deal: list[events.Event]) -> Iterator[str]:
    """Each card, any go that does not end the count, and a note wherever points are pegged."""
    pile: list[Card] = []
    for at, event in enumerate(deal):
        if not isinstance(event, events.Play):
            continue
        pile = [event.card] if event.count == event.card.value else [*pile, event.card]
        rest = deal[at + 1 :]
        after = rest[: next((n for n, e in enumerate(rest) if isinstance(e, events.Play)), None)]
        has_go = any(
            isinstance(e, events.Score | events.Stinkhole) and e.source == "go" for e in after
        )
        yield event.card.label
        if (points := total(pile_parts(pile)) + GO * has_go) or event.count == MAX_COUNT:
            yield f"({event.count}-{points})"
        if not has_go:
            yield from ("go" for each in after if isinstance(each, events.Go))
