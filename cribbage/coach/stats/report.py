"""Adds up the history into one report. The Structs' fields are the keys of `stats --json`.

The owner of the history is the player whom the screen calls "you". Others who have shared their
keyboard get figures of their own, by name.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, product
from math import sqrt

from msgspec import Struct
from msgspec.structs import asdict

from cribbage.coach.stats import careers
from cribbage.coach.stats.cached_figures import Notes
from cribbage.coach.stats.careers import Career, PlayerGames, mean
from cribbage.coach.stats.summary import Scorecard, Summary
from cribbage.coach.stats.written_figures import WrittenSummary
from cribbage.engine import deal_quality
from cribbage.rules.seats import PLAYER_COUNTS, side_of
from cribbage.rules.setup import TARGETS
from cribbage.rules.terms import LEVELS
from cribbage.store.progress import Drills
from cribbage.user_text import YOU

_Z_99 = 2.576
"""A fair deck stays within this many standard errors 99 times in 100."""


class BestHand(Struct):
    """The best hand or crib that a player has held. The last of its cards is the starter."""

    points: int
    cards: Sequence[str]


class LevelRecord(Struct):
    """A player's record against one level of the computer, at one size of table."""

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
    """The latest run of wins or, if it is negative, of losses."""
    best_streak: int
    best_hand: BestHand | None
    hand: float | None
    crib: float | None
    pegging: float | None


class FriendRecord(Struct):
    """The record of `player` against the person called `name`."""

    player: str
    name: str
    games: int = 0
    won: int = 0
    lost: int = 0


class MatchRecord(Struct):
    """How many matches were finished, and how many of those were won."""

    played: int
    won: int


class CountingRecord(Struct):
    """How many hands and cribs the player counted for themselves, and how many were right."""

    claims: int
    right: int


class FairnessMeasure(Struct):
    """One measure of the cards, as an average a deal, beside what a fair deck would give."""

    you: float
    computer: float
    fair: float
    range: tuple[float, float]


class Fairness(Struct):
    """Whether each side's cards have been fair, by the three measures of `DealQuality`."""

    games: int
    deals: int
    best: FairnessMeasure
    fives: FairnessMeasure
    starter: FairnessMeasure


class NamedCareer(Career):
    """The career of someone else who has played at this keyboard."""

    name: str


class Report(Career):
    """All that `stats` shows. The career that it inherits is the owner's."""

    games: int
    """How many games one person finished against the computer."""
    won: int
    lost: int
    abandoned: int
    tables: list[LevelRecord]
    matches: MatchRecord
    among_people: int
    """How many games had two or more people."""
    written: int
    """How many written games are kept. They count only towards errors, rating and practise."""
    friends: list[FriendRecord]
    counting: CountingRecord
    fairness: Fairness | None
    drills: Drills
    people: list[NamedCareer]
    ungraded: int


def build_report(notes: Notes, abandoned: dict[tuple[int, str], int], drills: Drills) -> Report:
    """Add up the whole history. `abandoned` counts unfinished games by players and level."""
    all_games = list(notes.summaries.values())
    against_computer = [game for game in all_games if game.people == 1]
    level_records = _level_records(against_computer, abandoned)
    yours, *others = _games_by_player(notes)
    return Report(
        **asdict(yours.career()),
        games=len(against_computer),
        won=sum(record.won for record in level_records),
        lost=sum(record.lost for record in level_records),
        abandoned=sum(abandoned.values()),
        tables=level_records,
        matches=_match_record(all_games),
        among_people=len(all_games) - len(against_computer),
        written=len(notes.written),
        friends=_friend_records([game for game in all_games if game.people > 1]),
        counting=CountingRecord(
            claims=sum(game.own_scorecard.claims for game in against_computer),
            right=sum(game.own_scorecard.right_claims for game in against_computer),
        ),
        fairness=_fairness(against_computer),
        drills=drills,
        people=[NamedCareer(**asdict(other.career()), name=other.name) for other in others],
        ungraded=notes.ungraded,
    )


def _games_by_player(notes: Notes) -> list[PlayerGames]:
    """Sort the scorecards and grades by who played, with the owner first."""
    yours = PlayerGames(YOU)
    others_by_name: dict[str, PlayerGames] = {}

    def player_at(game: Summary, seat: int) -> PlayerGames:
        if seat == game.your_seat:
            return yours
        # A damaged note may have any seat, and the % keeps that from raising IndexError.
        name = str(game.names[seat % len(game.names)])
        return others_by_name.setdefault(name.casefold(), PlayerGames(name))

    for game in notes.summaries.values():
        for scorecard in game.scorecards:
            player_at(game, scorecard.seat).scorecards[game.players].append(scorecard)
    for number, graded in notes.graded.items():
        for skill in graded.skills:
            if written := notes.written.get(number):
                yours.add_skill(skill, len(written.names))
            else:
                game = notes.summaries[number]
                player_at(game, skill.seat).add_skill(skill, game.players)
    return [yours, *others_by_name.values()]


def _level_records(
    games: list[Summary], abandoned: dict[tuple[int, str], int]
) -> list[LevelRecord]:
    """Return a record for each size of table and level at which a game has been started."""
    records = []
    for players, level in product(PLAYER_COUNTS, LEVELS):
        finished = [game for game in games if game.players == players and game.level == level]
        if finished or (players, level) in abandoned:
            unfinished = abandoned.get((players, level), 0)
            records.append(_level_record(players, level, finished, unfinished))
    return records


def _level_record(players: int, level: str, games: list[Summary], abandoned: int) -> LevelRecord:
    """Add up the games, oldest first, that were played at one size of table and level."""
    scorecards = [game.own_scorecard for game in games]
    wins = [scorecard for scorecard in scorecards if scorecard.won]
    losses = [scorecard for scorecard in scorecards if not scorecard.won]
    streaks = _streaks(scorecards)
    as_dealer = [scorecard.dealer for scorecard in scorecards]
    as_pone = [scorecard.pone for scorecard in scorecards]
    totals = careers.add_totals(as_dealer + as_pone)
    return LevelRecord(
        players=players,
        level=level,
        games=len(games),
        won=len(wins),
        lost=len(losses),
        to_61=sum(1 for game in games if game.target != TARGETS[0]),
        abandoned=abandoned,
        skunks=sum(1 for win in wins if win.skunk > 0),
        skunked=sum(1 for loss in losses if loss.skunk > 0),
        streak=streaks[-1] if streaks else 0,
        best_streak=max([0, *streaks]),
        best_hand=_best_hand(scorecards),
        hand=mean(totals.hand_points, totals.hands),
        crib=mean(totals.crib_points, totals.cribs),
        pegging=mean(totals.pegging, totals.deals),
    )


def _best_hand(scorecards: list[Scorecard]) -> BestHand | None:
    if not scorecards:
        return None
    highest = max(scorecards, key=lambda scorecard: scorecard.best_points)
    return BestHand(points=highest.best_points, cards=highest.best)


def _streaks(scorecards: list[Scorecard]) -> list[int]:
    """Return the length of each run of wins, and minus the length of each run of losses."""
    streaks = []
    for won, run in groupby(scorecard.won for scorecard in scorecards):
        length = len(list(run))
        streaks.append(length if won else -length)
    return streaks


def _match_record(games: list[Summary]) -> MatchRecord:
    """Count the owner's matches by their last games, since whoever wins that wins the match."""
    record = MatchRecord(played=0, won=0)
    for game in games:
        if game.ends_a_match and game.your_seat is not None:
            record.played += 1
            if side_of(game.winner, game.players) == side_of(game.your_seat, game.players):
                record.won += 1
    return record


def _friend_records(games: list[Summary]) -> list[FriendRecord]:
    """Return each person's record against each other, with the most games first.

    A name is the same person however it was capitalised.
    """
    records: dict[tuple[str, str], FriendRecord] = {}
    for game in games:
        names = {seat: name for seat, name in enumerate(game.names) if name}
        if game.you in names:
            names[game.you] = YOU
        winning_side = side_of(game.winner, game.players)
        for seat, rival in _pairs_of_rivals(game, names):
            key = (names[seat].casefold(), names[rival].casefold())
            record = records.setdefault(key, FriendRecord(player=names[seat], name=names[rival]))
            record.games += 1
            # At a table of three, the third player may have beaten them both.
            if winning_side == side_of(seat, game.players):
                record.won += 1
            elif winning_side == side_of(rival, game.players):
                record.lost += 1
    return sorted(records.values(), key=lambda record: record.games, reverse=True)


def _pairs_of_rivals(game: Summary, names: dict[int, str]) -> Iterator[tuple[int, int]]:
    """Yield each pair of people's seats on different sides. If "you" played, yield only yours.

    You come first in a pair, and others go by name, so that two people always pair the same way.
    """
    seats = sorted(names, key=lambda seat: (seat != game.you, names[seat].casefold()))
    for seat, other in combinations(seats, 2):
        are_rivals = side_of(seat, game.players) != side_of(other, game.players)
        is_wanted = game.you is None or seat == game.you
        if are_rivals and is_wanted:
            yield seat, other


def _fairness(against_computer: list[Summary]) -> Fairness | None:
    """Measure both sides' cards, in the two-player games whose cards were not known beforehand."""
    games = [game for game in against_computer if game.players == 2 and not game.known_cards]
    deals = sum(game.own_scorecard.dealer.deals + game.own_scorecard.pone.deals for game in games)
    if not deals:
        return None
    return Fairness(
        games=len(games),
        deals=deals,
        best=_fairness_measure("best", games, deals),
        fives=_fairness_measure("fives", games, deals),
        starter=_fairness_measure("starter", games, deals),
    )


def _fairness_measure(name: str, games: list[Summary], deals: int) -> FairnessMeasure:
    """Average one field of `DealQuality` for each side, and give the range of a fair deck."""
    column = deal_quality.DealQuality._fields.index(name)
    your_total = 0
    computer_total = 0
    for game in games:
        your_sums, computer_sums = game.quality  # Each has a sum for every field, in order.
        your_total += your_sums[column]
        computer_total += computer_sums[column]
    fair_mean, standard_deviation = deal_quality.fair()[name]
    margin = _Z_99 * standard_deviation / sqrt(deals)
    return FairnessMeasure(
        you=round(your_total / deals, 4),
        computer=round(computer_total / deals, 4),
        fair=round(fair_mean, 4),
        range=(round(max(fair_mean - margin, 0), 4), round(fair_mean + margin, 4)),
    )


def game_listing(number: int, game: Summary | WrittenSummary) -> dict[str, object]:
    """Return one game as `stats --games --json` lists it."""
    if isinstance(game, WrittenSummary):
        return _written_listing(number, game)
    scorecard = game.own_scorecard
    return {
        "game": number,
        "started": game.started,
        "players": game.players,
        "people": game.people,
        "level": game.level,
        "target": game.target,
        "known_cards": game.known_cards,
        "winner": game.winner,
        "seats": game.names,
        "won": scorecard.won,
        "skunk": scorecard.skunk,
        "scores": [scorecard.score, scorecard.rival_score],
        "written": False,
    }


def _written_listing(number: int, game: WrittenSummary) -> dict[str, object]:
    """Return a kept written game under the same keys, with None for what it does not have."""
    return {
        "game": number,
        "started": game.kept,
        "players": len(game.names),
        "people": len(game.names),
        "level": None,
        "target": game.target,
        "known_cards": False,
        "winner": game.winner,
        "seats": game.names,
        "won": game.won,
        "skunk": game.skunk,
        "scores": game.scores,
        "written": True,
    }
