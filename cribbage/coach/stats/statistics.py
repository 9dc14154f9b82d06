"""Folds the summaries of games into one report. Its fields are the keys of `stats --json`."""

from collections.abc import Sequence
from itertools import combinations, groupby, product
from math import sqrt

from msgspec import Struct
from msgspec.structs import asdict

from cribbage.coach.stats import careers
from cribbage.coach.stats.cached_figures import Notes
from cribbage.coach.stats.careers import Career, Games, mean
from cribbage.coach.stats.summary import Summary
from cribbage.engine import deal_quality
from cribbage.rules.seats import PLAYER_COUNTS, side_of
from cribbage.rules.setup import TARGETS
from cribbage.rules.terms import LEVELS
from cribbage.store.progress import Drills
from cribbage.user_text import YOU

_Z = 2.576
"""A fair deck stays within this many standard errors 99 times in 100."""


class BestHand(Struct):
    points: int
    cards: Sequence[str]


class Table(Struct):
    """Against one level of computer, at one size of table."""

    players: int
    level: str
    games: int
    won: int
    lost: int
    to_61: int
    abandoned: int
    skunks: int
    skunked: int
    streak: int
    best_streak: int
    best_hand: BestHand | None
    hand: float | None
    crib: float | None
    pegging: float | None


class Friend(Struct):
    player: str
    name: str
    games: int = 0
    won: int = 0
    lost: int = 0


class Matches(Struct):
    played: int
    won: int


class Counting(Struct):
    claims: int
    right: int


class Measure(Struct):
    you: float
    computer: float
    fair: float
    range: tuple[float, float]


class Fairness(Struct):
    games: int
    deals: int
    best: Measure
    fives: Measure
    starter: Measure


class Person(Career):
    name: str


class Report(Career):
    """The career is that of whoever keeps this history."""

    games: int
    won: int
    lost: int
    abandoned: int
    tables: list[Table]
    matches: Matches
    among_people: int
    friends: list[Friend]
    counting: Counting
    fairness: Fairness | None
    drills: Drills
    people: list[Person]
    """The other names that have shared the keyboard."""
    ungraded: int


def report(notes: Notes, abandoned: dict[tuple[int, str], int], drills: Drills) -> Report:
    every = list(notes.summaries.values())
    own = [game for game in every if game.people == 1]
    tables = []
    for players, level in product(PLAYER_COUNTS, LEVELS):
        played = [game for game in own if game.players == players and game.level == level]
        if played or (players, level) in abandoned:
            tables.append(_table(players, level, played, abandoned.get((players, level), 0)))
    matches = [
        side_of(game.winner, game.players) == side_of(game.your_seat, game.players)
        for game in every
        if game.ends_a_match and game.your_seat is not None
    ]
    yours, *others = _by_player(notes)
    return Report(
        **asdict(yours.career()),
        games=len(own),
        won=sum(table.won for table in tables),
        lost=sum(table.lost for table in tables),
        abandoned=sum(abandoned.values()),
        tables=tables,
        matches=Matches(len(matches), sum(matches)),
        among_people=len(every) - len(own),
        friends=_friends(every),
        counting=Counting(sum(g.first.claims for g in own), sum(g.first.right_claims for g in own)),
        fairness=_fairness([game for game in own if game.players == 2 and not game.known_cards]),
        drills=drills,
        people=[Person(**asdict(other.career()), name=other.name) for other in others],
        ungraded=notes.ungraded,
    )


def _by_player(notes: Notes) -> list[Games]:
    """Yours first."""
    yours, others = Games(YOU), dict[str, Games]()

    def of(game: Summary, seat: int) -> Games:
        if seat == game.your_seat:
            return yours
        name = str(game.names[seat % len(game.names)])
        return others.setdefault(name.casefold(), Games(name))

    for game in notes.summaries.values():
        for card in game.scorecards:
            of(game, card.seat).scorecards[game.players].append(card)
    for number, graded in notes.graded.items():
        game = notes.summaries[number]
        for skill in graded.skills:
            of(game, skill.seat).add_skill(skill, game.players)
    return [yours, *others.values()]


def _table(players: int, level: str, games: list[Summary], abandoned: int) -> Table:
    cards = [game.first for game in games]
    runs = [len(list(run)) * (1 if won else -1) for won, run in groupby(c.won for c in cards)]
    totals = careers.added([role for card in cards for role in (card.dealer, card.pone)])
    best = max(cards, key=lambda card: card.best_points, default=None)
    return Table(
        players=players,
        level=level,
        games=len(cards),
        won=sum(card.won for card in cards),
        lost=sum(not card.won for card in cards),
        to_61=sum(game.target != TARGETS[0] for game in games),
        abandoned=abandoned,
        skunks=sum(card.won and card.skunk > 0 for card in cards),
        skunked=sum(not card.won and card.skunk > 0 for card in cards),
        streak=runs[-1] if runs else 0,
        best_streak=max([0, *runs]),
        best_hand=BestHand(best.best_points, best.best) if best else None,
        hand=mean(totals.hand_points, totals.hands),
        crib=mean(totals.crib_points, totals.cribs),
        pegging=mean(totals.pegging, totals.deals),
    )


def _friends(games: list[Summary]) -> list[Friend]:
    """The record of each person against each other, however their names were capitalised."""
    records: dict[tuple[str, str], Friend] = {}
    for game in (game for game in games if game.people > 1):
        names = {at: YOU if at == game.you else name for at, name in enumerate(game.names) if name}
        seats = sorted(names, key=lambda seat: (seat != game.you, names[seat].casefold()))
        won = side_of(game.winner, game.players)
        for one, other in combinations(seats, 2):
            sides = side_of(one, game.players), side_of(other, game.players)
            if sides[0] != sides[1] and game.you in (None, one):
                key = names[one].casefold(), names[other].casefold()
                record = records.setdefault(key, Friend(names[one], names[other]))
                record.games += 1
                record.won += won == sides[0]
                record.lost += won == sides[1]
    return sorted(records.values(), key=lambda record: -record.games)


def _fairness(games: list[Summary]) -> Fairness | None:
    deals = sum(game.first.dealer.deals + game.first.pone.deals for game in games)
    if not deals:
        return None
    measures = []
    for column, name in enumerate(deal_quality.DealQuality._fields):
        fair, spread = deal_quality.fair()[name]
        margin = _Z * spread / sqrt(deals)
        you, other = (round(sum(g.quality[at][column] for g in games) / deals, 4) for at in (0, 1))
        ends = round(max(fair - margin, 0), 4), round(fair + margin, 4)
        measures.append(Measure(you, other, round(fair, 4), ends))
    return Fairness(len(games), deals, *measures)


def listing(number: int, game: Summary) -> dict[str, object]:
    """The game as `stats --games --json` lists it."""
    own = ("started", "players", "people", "level", "target", "known_cards", "winner")
    card = game.first
    result = {"won": card.won, "skunk": card.skunk, "scores": [card.score, card.rival_score]}
    return {
        "game": number,
        **{key: getattr(game, key) for key in own},
        "seats": game.names,
    } | result
