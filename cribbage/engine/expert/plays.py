"""Rates each card by playing it out against the hands that the others may hold.

- An *option* is one rank that can be played now. Suits never score in the play, so two cards of a
  rank are one option.
- A *leaf* is the end of one line of play, with one sample of the hidden hands.
- A leaf's *worth* is set by a `Goal`, and for the goal WIN it is the chance of winning the game.
- A side's *need* is the points that it lacks to win. Side 0 is the seat's own.
- The *working* is the figures behind a rating, from which the coach explains it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from cribbage.engine import odds, working
from cribbage.engine.expert import beliefs, endgame, outlook, search
from cribbage.engine.expert.arrays import Array, tilted
from cribbage.engine.expert.beliefs import Beliefs
from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.goals import ENDS, WIN, Goal, as_chances
from cribbage.engine.expert.holdings import PASS, holding_of
from cribbage.engine.expert.outlook import OWN_SIDE
from cribbage.engine.expert.piles import Hands, PublicState
from cribbage.engine.expert.sampling import sample
from cribbage.engine.expert.scorings import scorings
from cribbage.engine.expert.search import SearchSettings
from cribbage.engine.ratings import PlayRating
from cribbage.engine.working import Reply, Scorings, Sources, Working, ends_from
from cribbage.rules.cards import SUITLESS, Card, in_order
from cribbage.rules.scoring import show_points
from cribbage.rules.seats import round_from
from cribbage.rules.view import View

_NEAR_THE_END = 20
"""From this need on, a side can well go out in this deal."""
_FINE = 1 / 3000
"""The search's resolution at two seats near the end, where one hand can decide the game."""
_COARSE = 1 / 500
"""Its resolution elsewhere at two seats."""
_CARDS_PLAYED_OUT = 4500
"""For each option at a larger table. So the fewer cards are left, the more samples there are."""
_EVERY_TURN = 99
_TIE_BREAK = 1e-7
"""What a point is worth in a decided game, so that its later cards are played for points."""


class _Effort(NamedTuple):
    """How hard to search."""

    sample_resolution: float
    settings: SearchSettings


def _effort(view: View, public: PublicState, haste: float) -> _Effort:
    """Return how hard to search. Only near the end of a game of two are later cards searched."""
    if view.players > 2:
        # Each sample follows a single line, so that there is time for more of them.
        one_line_each = SearchSettings(searched_turns=1, resolution=1, stinkhole=view.stinkhole)
        return _Effort(haste * int(public.cards_left.sum()) / _CARDS_PLAYED_OUT, one_line_each)
    is_near_the_end = public.needs.min() <= _NEAR_THE_END
    resolution = haste * (_FINE if is_near_the_end else _COARSE)
    # With few samples, a later choice would be fitted to the one or two hands that it meets.
    searched_turns = _EVERY_TURN if is_near_the_end and haste == 1 else 1
    return _Effort(resolution, SearchSettings(searched_turns, resolution, view.stinkhole))


@dataclass(frozen=True)
class PlayedOut:
    """The lines of play that follow each option, from which its rating and working are read.

    A *leaf* is the end of one line, with one sample of the hidden hands.
    """

    data: ExpertData
    view: View
    goals: Sequence[Goal]
    tree: search.Tree
    option: Array
    """[leaf]: the option that it follows."""
    needs: Array
    """[side, leaf] when the play ends, from the seat's own side."""
    hands: Array
    """[place, leaf]: what each hand will count."""
    crib: Array
    """The distribution of its points."""
    known_worths: dict[Goal, Array]
    """The leaves' worths, for each goal that has been asked about so far."""

    def ratings(self) -> list[PlayRating]:
        """Return the rating of each card that can be played, in the order of the cards."""
        players = self.view.players
        worths = np.array([self._by_option(self._worth(goal)) for goal in self.goals])
        chances = as_chances(self.goals, worths, players)
        pegged = self._pegged()
        net_points = (odds.stakes(players)[: len(pegged)] @ pegged).tolist()
        ratings = []
        for card in in_order(self.view.playable):
            option = self._option_of(card)
            ratings.append(PlayRating(card, net_points[option], chances[option]))
        return ratings

    def wins(self) -> Array:
        """Return each option's chance of winning."""
        return self._by_option(self._worth(WIN))

    def gain_from_known_crib(self) -> Array:
        """Return how much more each option wins with this crib than with a usual one.

        The solved deals assume a usual crib, but the seat knows half of the real one.
        """
        assert self.view.starter
        usual = self.data.usual_cribs[self.view.starter.rank]
        with_usual = outlook.worth_after_play(
            self.data, self.view, WIN, self.needs, self.hands, usual
        )
        return self._by_option(self._worth(WIN) - with_usual)

    def with_wins(self, wins: Array) -> "PlayedOut":
        """Return these lines, reweighted so that each option has that chance of winning.

        Every other figure is read from the same lines, and so still adds up to the rating.
        """
        leaves = self.tree.leaves
        weight = tilted(leaves.weight, self._worth(WIN), self.option, wins)
        return replace(self, tree=self.tree._replace(leaves=leaves._replace(weight=weight)))

    def working(self) -> list[Working]:
        """Return the same as `ratings`, each with the figures behind it."""
        lines = search.lines(self.tree)
        ends = np.array([self._by_option(self._worth(goal)) for goal in ENDS])
        pegged = self._pegged()
        point_worths = self._point_worths()
        worked = []
        for rating in self.ratings():
            option = self._option_of(rating.card)
            is_its_leaf = self.option == option
            its_scorings = scorings(self.view, lines.take(is_its_leaf))
            worked.append(
                Working(
                    rating=rating,
                    ends=ends_from(*ends[:, option]),
                    points=self._points(rating.card, its_scorings, pegged[:, option].tolist()),
                    point_worth=self._worth_by_source(point_worths[:, option].tolist()),
                    replies=self._replies(rating.card, is_its_leaf, lines),
                    scorings=its_scorings,
                )
            )
        return worked

    def _option_of(self, card: Card) -> int:
        """Return the number of the option that plays that card."""
        option: int = self.tree.turns[0].action.tolist().index(card.rank)
        return option

    def _pegged(self) -> Array:
        """Return the mean points pegged from here to the end of the play, by [side, option]."""
        by_leaf = outlook.needs_own_first(self.view)[:, None] - self.needs
        return np.array([self._by_option(side) for side in by_leaf])

    def _point_worths(self) -> Array:
        """Return what one more point for a side would add to the win, by [side, option]."""
        game_goes_on = (self.needs > 0).all(axis=0)
        by_side = []
        for side in range(len(self.needs)):
            needs = self.needs.copy()
            needs[side] -= game_goes_on
            by_side.append(self._by_option(self._worth_at(WIN, needs) - self._worth(WIN)))
        return np.array(by_side)

    def _replying_side(self) -> int:
        """Return the side that plays the next card, if anyone else can still play to this count."""
        seat = odds.next_player(self.view) or 0
        return outlook.side_at(self.view, self.view.place_of(seat))

    def _points(self, card: Card, its_scorings: Scorings, pegged: list[float]) -> Sources:
        """Return a card's mean points by source, given all that each side has `pegged` after it."""
        assert self.view.starter
        now = odds.points_now(self.view, card)
        replying_side = self._replying_side()
        reply = sum(
            scoring.points * chance
            for scoring, chance in its_scorings.items()
            if scoring.when == "reply" and scoring.side == replying_side
        )
        later = pegged.copy()
        later[OWN_SIDE] -= now
        later[replying_side] -= reply
        return Sources(
            hand=show_points(self.view.kept, self.view.starter),
            crib=float(self.crib @ np.arange(len(self.crib))),
            now=now,
            reply=reply,
        ).with_pegging(later)

    def _worth_by_source(self, by_side: list[float]) -> Sources:
        """Return what a point from each source is worth. No card can change a hand or the crib."""
        sources = Sources(now=by_side[OWN_SIDE], reply=by_side[self._replying_side()])
        return sources.with_pegging(by_side)

    def _replies(self, card: Card, is_its_leaf: Array, lines: search.Lines) -> tuple[Reply, ...]:
        """Return what the opponent may do after that card. Only a table of two has replies."""
        view = self.view
        if view.players > 2 or not working.is_replied_to(view, card):
            return ()
        actions = lines.actions[1, is_its_leaf]  # Turn 1 is the opponent's.
        if odds.next_player(view) is None:
            # They have said go. That is their reply, even if they lead next after a 31.
            actions = np.full_like(actions, PASS)
        weight = lines.weight[is_its_leaf]
        chances = np.bincount(actions, weight).tolist()
        weighted_wins = np.bincount(actions, weight * self._worth(WIN)[is_its_leaf]).tolist()
        replies = []
        for action in np.flatnonzero(chances):
            their_card = None if action == PASS else SUITLESS[action]
            win = min(max(weighted_wins[action] / chances[action], 0), 1)
            replies.append(working.reply(view, card, their_card, chances[action], win))
        return tuple(replies)

    def _by_option(self, by_leaf: Array) -> Array:
        """Return the mean of some figure over each option's leaves."""
        return np.bincount(self.option, self.tree.leaves.weight * by_leaf)

    def _worth(self, goal: Goal) -> Array:
        """Return the worth of each leaf."""
        if goal not in self.known_worths:
            self.known_worths[goal] = self._worth_at(goal, self.needs)
        return self.known_worths[goal]

    def _worth_at(self, goal: Goal, needs: Array) -> Array:
        """Return what each leaf would be worth if its play ended at those needs."""
        return outlook.worth_after_play(self.data, self.view, goal, needs, self.hands, self.crib)


def play_out(data: ExpertData, view: View, goals: Sequence[Goal], haste: float = 1) -> PlayedOut:
    """Play out the rest of the view's deal after each option, for the first of the `goals`.

    With more `haste`, so many times fewer lines are followed.
    """
    believed = beliefs.infer(data, view)
    played = _followed_lines(data, view, goals, believed, _effort(view, believed.public, haste))
    if believed.solved_share == 0:
        return played

    by_search = played.wins()
    ranks = played.tree.turns[0].action
    by_network = endgame.card_wins(data, view, believed.public, believed.needs_at_lead, ranks)
    by_network = by_network + played.gain_from_known_crib()
    verdict = endgame.verdict(by_network, by_search, cards_held=len(view.hand))
    return played.with_wins(by_search + believed.solved_share * (verdict - by_search))


def after_starter(data: ExpertData, view: View) -> float:
    """Return the chance of winning before the lead, if every seat plays as a sound player does."""
    assert view.starter
    believed = beliefs.infer(data, view)
    effort = _effort(view, believed.public, haste=1)
    no_search = effort._replace(settings=effort.settings._replace(searched_turns=0))
    played = _followed_lines(data, view, [WIN], believed, no_search)
    # Without a search the options are the leads, each weighted by how often it is made.
    win = played.wins().sum()
    if believed.solved_share > 0:
        keep = Hands(
            np.array([holding_of(view.hand)]), np.array([show_points(view.kept, view.starter)])
        )
        needs = believed.needs_at_lead[:, None]
        by_network = endgame.keep_wins(data, view.own_crib, keep, believed.public.starter, needs)
        by_network = by_network + played.gain_from_known_crib().sum()
        blended = endgame.blended(by_network, win, cards_held=len(view.hand)).item()
        win += believed.solved_share * (blended - win)
    return float(np.clip(win, 0, 1))


def _followed_lines(
    data: ExpertData, view: View, goals: Sequence[Goal], believed: Beliefs, effort: _Effort
) -> PlayedOut:
    """Search the play against the hands that the seat believes in, and return its best lines."""
    samples = sample(view, believed.by_place, effort.sample_resolution)
    policy = data.pegging_policy(view.players, believed.solved_share)
    tree = search.grow(policy, effort.settings, believed.public, samples)

    # The search counts the sides from the dealer's left, and the outlook from the seat's own.
    needs = np.roll(tree.leaves.needs, -view.place, axis=0)
    hands = samples.hands.points[:, tree.leaves.sample]
    worth = outlook.worth_after_play(data, view, goals[0], needs, hands, believed.crib)
    # Only the leaves that the seat would really go on to are kept.
    points_ahead = needs[1] - needs[OWN_SIDE]
    option = search.first_card_of_each_leaf(tree, worth + _TIE_BREAK * points_ahead)

    followed = np.flatnonzero(option != search.NOT_FOLLOWED)
    return PlayedOut(
        data=data,
        view=view,
        goals=goals,
        tree=tree._replace(leaves=tree.leaves.take(followed)),
        option=option[followed],
        needs=needs[:, followed],
        hands=hands[:, followed],
        crib=believed.crib,
        known_worths={goals[0]: worth[followed]},
    )


def in_show(data: ExpertData, view: View) -> float:
    """Return the chance of winning, where the view's scores include the cards that are showing.

    Every hand has been played face up by now, so only the crib is in doubt.
    """
    assert view.showing and view.starter
    still_to_count = np.zeros((view.players, 1), int)
    for place, seat in enumerate(round_from(view.dealer, view.players)):
        if place > view.place_of(view.showing.seat):
            still_to_count[place] = show_points(view.played_by(seat), view.starter)
    nothing_more = np.ones(1)
    crib = nothing_more if view.showing.crib else beliefs.infer(data, view).crib
    needs = outlook.needs_own_first(view)[:, None]
    win = outlook.worth_after_play(data, view, WIN, needs, still_to_count, crib)
    return float(win.clip(0, 1).item())
