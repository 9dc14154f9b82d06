"""Rates every discard, over every starter, crib, other hand and end of the pegging.

A *case* is one discard, with one *cut* (the starter's rank), the *shortfall* of the seat's hand and
of its first rival's (whether it is enough to go out, just short or far short), and who pegs out, if
anyone. Those are what tie the pegging to the hands. So within a case, what each side pegs, each
hand and the crib are taken as independent distributions of points.

A case's *worth* is set by a `Goal`, and for the goal WIN it is the chance of winning the game. A
side's *need* is the points that it lacks to win, and a *place* counts the seats from 0 on the
dealer's left.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from cribbage.engine import odds
from cribbage.engine.expert import endgame, model, outlook, priors, shows
from cribbage.engine.expert.arrays import Array, normalized, softmax, tilted
from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.distributions import POINTS, exactly
from cribbage.engine.expert.goals import ENDS, WIN, Goal, as_chances
from cribbage.engine.expert.holdings import holding_of
from cribbage.engine.expert.model import PEGGED_POINTS, SHORTFALLS, PeggingOutcome
from cribbage.engine.expert.outlook import OWN_SIDE, Count, dealers_side, side_at
from cribbage.engine.expert.piles import Hands
from cribbage.engine.ratings import DiscardRating
from cribbage.engine.working import Sources, Working, ends_from
from cribbage.rules.cards import JACK, unseen_cards
from cribbage.rules.view import View

_NEGLIGIBLE = 1e-7
"""A case that is less likely is left out."""
_DEALERS_ROW = -1
"""In needs that are counted from the dealer's left, the dealer's side comes last."""
_ONE_POINT = np.array([[0, 1]])
"""The distribution of exactly one point."""


class _Shows(NamedTuple):
    """What may be counted after each discard. A *cut* is a rank that the starter may have."""

    cut_ranks: Array
    cut_chances: Array
    hands: dict[int, Array]
    """For each place, the distribution of its hand by [discard, cut, points]."""
    crib: Array
    """[discard, cut, points]"""
    own_points: Array
    """[discard, unseen card]: exactly what the keep counts with that starter."""
    crib_means: Array
    """[discard]"""


class _Starts(NamedTuple):
    """Ways in which the play may start: cases whose pegging is still open. Each array is by row."""

    discard: Array
    cut: Array
    own_shortfall: Array
    rival_shortfall: Array

    def take(self, rows: Array) -> "_Starts":
        """Return those rows only."""
        return _Starts(*(array[rows] for array in self))


@dataclass(frozen=True)
class DiscardCases:
    """The cases that follow each discard, from which its rating and working are read."""

    data: ExpertData
    view: View
    goals: Sequence[Goal]
    splits: list[odds.Split]
    shows: _Shows
    discard: Array
    """[case]: the number of its split."""
    starter: Array
    """[case]: the starter's rank."""
    weight: Array
    """[case]: its chance, given that discard."""
    pegged: Array
    """[side, case]: the mean points pegged."""
    pegging: list[Count]
    """The heels and each side's pegging, with a row for each case."""
    show: list[Count]
    """The hands in order and then the crib, with a row for each case."""

    def ratings(self) -> list[DiscardRating]:
        """Return the rating of each discard, in the order of `splits`."""
        worths = np.array([self._worth(goal, self.show) for goal in self.goals])
        chances = as_chances(self.goals, worths, self.view.players)
        stakes = odds.stakes(self.view.players)
        crib_stake = stakes[dealers_side(self.view)]
        net_pegging = (stakes[: len(self.pegged)] @ self._mean_pegged()).tolist()
        ratings = []
        for number, split in enumerate(self.splits):
            by_starter = self.shows.own_points[number].tolist()
            hand = sum(by_starter) / len(by_starter)
            crib = float(self.shows.crib_means[number])
            ratings.append(
                DiscardRating(
                    discard=split.discard,
                    keep=split.keep,
                    least=min(by_starter),
                    hand=hand,
                    most=max(by_starter),
                    crib=crib,
                    peg=net_pegging[number],
                    points=hand + net_pegging[number] + crib_stake * crib,
                    chances=chances[number],
                )
            )
        return ratings

    def working(self) -> list[Working]:
        """Return the same as `ratings`, each with the figures behind it."""
        ends = np.array([self._worth(goal, self.show) for goal in ENDS])
        pegged = self._mean_pegged()
        win = self._worth(WIN, self.show)

        def point_worth(side: int, moment: int) -> Array:
            """Return what one more point for a side adds, just before that count of the show."""
            show = self.show.copy()
            show.insert(moment, Count(side, _ONE_POINT))
            return self._worth(WIN, show) - win

        in_hand = point_worth(OWN_SIDE, moment=self.view.place).tolist()
        in_crib = point_worth(dealers_side(self.view), moment=len(self.show)).tolist()
        in_pegging = np.array([point_worth(side, moment=0) for side in range(len(pegged))])
        worked = []
        for number, rating in enumerate(self.ratings()):
            points = Sources(hand=rating.hand, crib=rating.crib)
            worths = Sources(hand=in_hand[number], crib=in_crib[number])
            worked.append(
                Working(
                    rating=rating,
                    ends=ends_from(*ends[:, number]),
                    points=points.with_pegging(pegged[:, number].tolist()),
                    point_worth=worths.with_pegging(in_pegging[:, number].tolist()),
                )
            )
        return worked

    def corrected(self, solved_share: float) -> "DiscardCases":
        """Return these cases, reweighted so that each discard's chance nears the solved deals'.

        Those assume a usual crib, so what each discard's own crib adds to that is kept.
        """
        wins_by_case = outlook.worth_of_counts(self.data, self.view, WIN, self.pegging + self.show)
        wins = self._by_discard(wins_by_case)
        *hands, crib = self.show
        usual_crib = crib._replace(points=self.data.usual_cribs[self.starter])
        with_usual_crib = self._worth(WIN, [*hands, usual_crib])
        solved = _solved_wins(self.data, self.view, self.splits, self.shows.own_points)
        corrected = wins + solved_share * (solved - with_usual_crib)
        return replace(self, weight=tilted(self.weight, wins_by_case, self.discard, corrected))

    def _mean_pegged(self) -> Array:
        """Return the mean points pegged, by [side, discard]."""
        return np.array([self._by_discard(side) for side in self.pegged])

    def _worth(self, goal: Goal, show: list[Count]) -> Array:
        """Return the worth of each discard, if its pegging is followed by that show."""
        counts = self.pegging + show
        return self._by_discard(outlook.worth_of_counts(self.data, self.view, goal, counts))

    def _by_discard(self, by_case: Array) -> Array:
        """Return the mean of some figure over each discard's cases."""
        return np.bincount(self.discard, self.weight * by_case)


def cases_of(data: ExpertData, view: View, goals: Sequence[Goal]) -> DiscardCases:
    """Return the cases that may follow each of the view's discards."""
    cases = _cases_by_the_model(data, view, goals)
    solved_share = endgame.solved_share(data, view, priors.needs_by_side(view))
    return cases.corrected(solved_share) if solved_share > 0 else cases


def _solved_wins(data: ExpertData, view: View, splits: list[odds.Split], points: Array) -> Array:
    """Return each keep's mean chance against perfect play, given its `points[discard, starter]`."""
    keeps = np.array([holding_of(split.keep) for split in splits])
    starters = np.array([card.rank for card in unseen_cards(view.hand)])
    # Starters that differ only in suit mostly count alike, and are asked about once.
    every_case = np.stack(np.broadcast_arrays(keeps[:, None], points, starters)).reshape(3, -1)
    distinct, position_in_distinct = np.unique(every_case, axis=1, return_inverse=True)
    keep, hand_points, starter = distinct

    needs = np.tile(priors.needs_by_side(view)[:, None], len(starter))
    needs[_DEALERS_ROW] -= np.where(starter == JACK, view.heels, 0)
    hands = Hands(held=keep, points=hand_points)
    wins = endgame.keep_wins(data, view.own_crib, hands, starter, needs.clip(1))
    is_won_by_heels = needs[_DEALERS_ROW] <= 0
    wins[is_won_by_heels] = 1 if view.own_crib else 0
    return np.asarray(wins[position_in_distinct.reshape(points.shape)].mean(axis=1))


def _cases_by_the_model(data: ExpertData, view: View, goals: Sequence[Goal]) -> DiscardCases:
    """Return the cases of each discard, with the pegging as the model foretells it."""
    splits = odds.splits(view.hand)
    shown = _shows(data, view, splits)
    heels = np.where(shown.cut_ranks == JACK, view.heels, 0)  # [cut]
    needs = np.tile(priors.needs_by_side(view)[:, None], len(heels))  # [side, cut]
    needs[_DEALERS_ROW] -= heels

    # The two hands whose shortfall a case fixes, by [discard, cut, shortfall, points].
    sides = len(needs)
    rival = model.first_rival(view.place, sides)
    own_hand = _by_shortfall(shown.hands[view.place], needs[view.place % sides])
    rival_hand = _by_shortfall(shown.hands[rival], needs[rival % sides])
    starts, start_chances = _likely_starts(shown.cut_chances, own_hand, rival_hand)

    # Each start makes a case with each way in which the pegging may end.
    outcome = _pegging_outcome(data, view, splits, needs.clip(1), starts)
    chances = start_chances[:, None] * outcome.ends
    start, end = np.nonzero(chances > _NEGLIGIBLE)
    cases = starts.take(start)
    weight = chances[start, end]
    weight /= np.bincount(cases.discard, weight)[cases.discard]
    pegged = outcome.points[start, end]  # [case, side, points]

    hands = {place: hand[cases.discard, cases.cut] for place, hand in shown.hands.items()}
    hands[view.place] = normalized(own_hand[cases.discard, cases.cut, cases.own_shortfall])
    hands[rival] = normalized(rival_hand[cases.discard, cases.cut, cases.rival_shortfall])
    is_played = needs[_DEALERS_ROW, cases.cut] > 0  # Heels may have ended the game.
    return DiscardCases(
        data=data,
        view=view,
        goals=goals,
        splits=splits,
        shows=shown,
        discard=cases.discard,
        starter=shown.cut_ranks[cases.cut],
        weight=weight,
        pegged=(pegged @ np.arange(PEGGED_POINTS)).T * is_played,
        pegging=_pegging_counts(view, heels[cases.cut], pegged),
        show=_show_counts(view, hands, crib=shown.crib[cases.discard, cases.cut]),
    )


def _likely_starts(cut_chances: Array, own_hand: Array, rival_hand: Array) -> tuple[_Starts, Array]:
    """Return each discard with each cut and pair of shortfalls that may follow it, and its chance.

    The hands are distributions by [discard, cut, shortfall, points].
    """
    own_shortfalls = own_hand.sum(axis=-1)
    rival_shortfalls = rival_hand.sum(axis=-1)
    # The product of the three, by [discard, cut, own shortfall, rival's shortfall].
    chances = np.einsum("c,dco,dcr->dcor", cut_chances, own_shortfalls, rival_shortfalls)
    starts = _Starts(*np.nonzero(chances > _NEGLIGIBLE))
    return starts, chances[starts]


def _pegging_counts(view: View, heels: Array, pegged: Array) -> list[Count]:
    """Return the counts for `heels[case]`, and then for `pegged[case, side, points]`."""
    heels_distribution = exactly(heels)[:, : view.heels + 1]
    counts = [Count(dealers_side(view), heels_distribution, is_pegged=True)]
    for side in range(pegged.shape[1]):
        counts.append(Count(side, pegged[:, side], is_pegged=True))
    return counts


def _show_counts(view: View, hands: dict[int, Array], crib: Array) -> list[Count]:
    """Return the counts of the show in order, from each place's hand and the crib."""
    counts = [Count(side_at(view, place), hands[place]) for place in range(view.players)]
    return [*counts, Count(dealers_side(view), crib)]


def _shows(data: ExpertData, view: View, splits: list[odds.Split]) -> _Shows:
    """Return what each hand and the crib may count, after each discard and with each cut."""
    starters = unseen_cards(view.hand)
    others = priors.before_the_cut(data, view)
    own_points = shows.own_hands(data.rank_points, [split.keep for split in splits], starters)
    hands = {**others.hands, view.place: exactly(own_points)}
    discards = [split.discard for split in splits]
    cribs = shows.cribs(data.rank_points, discards, others.rest_of_crib, starters, starters)

    # Starters of one rank are averaged, which loses only how their suits link the hands.
    ranks, cut_of_starter = np.unique([starter.rank for starter in starters], return_inverse=True)
    copies = np.bincount(cut_of_starter)
    averaging = np.eye(len(ranks))[cut_of_starter].T / copies[:, None]  # [cut, starter]
    shape = (len(splits), len(ranks), POINTS)
    return _Shows(
        cut_ranks=ranks,
        cut_chances=copies / len(starters),
        hands={place: np.broadcast_to(averaging @ hand, shape) for place, hand in hands.items()},
        crib=averaging @ cribs,
        own_points=own_points,
        crib_means=cribs.mean(axis=1) @ np.arange(POINTS),
    )


def _by_shortfall(hands: Array, need: Array) -> Array:
    """Divide the distributions `hands[discard, cut, points]` by how they compare with `need[cut]`.

    The result is by [discard, cut, shortfall, points].
    """
    shortfalls = model.shortfall(need[:, None, None], np.arange(POINTS))
    return np.asarray(hands[:, :, None] * (shortfalls == np.array(SHORTFALLS)[:, None]))


def _pegging_outcome(
    data: ExpertData, view: View, splits: list[odds.Split], needs: Array, starts: _Starts
) -> PeggingOutcome:
    """Return the chances of how the pegging turns out from each start, given `needs[side, cut]`."""
    # The network is not told the starter, so cuts differ only by the dealer's need after heels.
    # Starts that it would see as the same are asked about once.
    packed = np.ravel_multi_index(
        (
            starts.discard,
            needs[_DEALERS_ROW, starts.cut],
            starts.own_shortfall,
            starts.rival_shortfall,
        ),
        (len(splits), model.FULL_GAME + 1, len(SHORTFALLS), len(SHORTFALLS)),
    )
    _, examples, example_of_start = np.unique(packed, return_index=True, return_inverse=True)
    asked = starts.take(examples)
    keeps = np.array([holding_of(split.keep) for split in splits])
    log_odds = data.model(view.players).pegging_log_odds(
        players=view.players,
        place=np.full_like(examples, view.place),
        needs=needs[:, asked.cut],
        shortfalls=(asked.own_shortfall, asked.rival_shortfall),
        keeps=keeps[asked.discard],
    )
    return PeggingOutcome(
        ends=softmax(log_odds.ends)[example_of_start],
        points=softmax(log_odds.points)[example_of_start],
    )
