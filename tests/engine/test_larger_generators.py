"""The generators for three and four seats, at a tiny size, against the rules and what ships."""

from copy import deepcopy

import numpy as np
import pytest

from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.holdings import KEEP_COUNTS, holding, number_of
from cribbage.engine.expert.network import activations, logistic
from cribbage.engine.expert.tables import Tables
from cribbage.engine.expert.three_or_four.learned import Learned
from cribbage.engine.expert.three_or_four.pegging_model import MOST_PEGGED
from cribbage.engine.generate import stages
from cribbage.engine.generate.dealing import rank_of
from cribbage.engine.generate.learning import Learner
from cribbage.engine.generate.stages import Workshop
from cribbage.engine.generate.three_or_four import stakes, training
from cribbage.engine.generate.three_or_four.discards import Discarder
from cribbage.engine.generate.three_or_four.self_play import SelfPlay
from cribbage.engine.generate.three_or_four.whole_deals import WholeDeals
from cribbage.rules.cards import DECK, RANKS, SUITLESS
from cribbage.rules.pegging import Pegging
from cribbage.rules.scoring import pile_parts, total
from cribbage.rules.seats import side_count
from tests.support.commands import run
from tests.support.games import cards

TABLES = expert().tables


def shipped_play(players, deals, at_stake, explore=0):
    learned, random = Learned(TABLES, players), np.random.default_rng(0)
    table = SelfPlay(TABLES.piles, learned.offers, learned.reader, learned.pegging_layers, random)
    dealt = Discarder(players, TABLES.shows, random).deal(deals)
    return dealt, *table.play(dealt, at_stake, explore)


@pytest.fixture(scope="module")
def trained():
    """A few small rounds, and the networks as they began."""
    with pytest.MonkeyPatch.context() as patch:
        for name, size in {"_DEALS": 300, "_BATCH": 150, "_PEGGING_HIDDEN": (24,)}.items():
            patch.setattr(training, name, size)
        patch.setattr(training, "_REFITS", 2)
        trainer = training.Trainer(3, TABLES.piles, TABLES.shows, seed=1)
        before = deepcopy((trainer.table.pegging_layers, trainer.table.reader.layers))
        trainer.learn(8, lambda: None)
    return trainer, before


@pytest.mark.parametrize("players", [3, 4])
def test_self_play_pegs_and_stops_as_the_rules_do(players):
    at_stake = stakes.random_stakes(60, players, np.random.default_rng(1))
    dealt, turns, readings = shipped_play(players, 60, at_stake, explore=0.2)
    ends = 0
    for deal, kept in enumerate(dealt.kept):
        pegging = Pegging([[SUITLESS[DECK[c].rank] for c in hand] for hand in kept], players - 1)
        needs = at_stake.needs[deal, 0].copy()
        for turn in turns[players:]:
            assert turn.place[deal] == pegging.turn
            played, side = pegging.play(pegging.turn, SUITLESS[turn.rank[deal]]), turn.place[deal]
            for points, pegged in (
                (total(pile_parts(played.pile)), turn.points),
                (played.last_card, turn.go),
            ):
                assert pegged[deal] == (points if needs.min() > 0 else 0)
                needs[side % side_count(players)] -= pegged[deal]
        ends += needs.min() <= 0
    assert 0 < ends < 30
    assert [reading.held.sum(axis=1).max() for reading in readings] == [3, 2, 1]


@pytest.mark.parametrize("players", [3, 4])
def test_the_shipped_network_foresees_the_points_of_its_own_play(players):
    _, turns, _ = shipped_play(players, 400, stakes.level_stakes(400, players))
    sides, cards_played = side_count(players), turns[players:]
    for place, look in enumerate(turns[:players]):
        own = sum((t.points + t.go) * (t.place % sides == place % sides) for t in cards_played)
        assert look.expected[:, 0].sum(axis=1).mean() == pytest.approx(own.mean(), abs=0.35)


def test_the_lessons_teach_the_shipped_network_what_it_knows_already(trained):
    _, turns, _ = shipped_play(3, 400, stakes.random_stakes(400, 3, np.random.default_rng(1)))
    inputs, targets = trained[0].lessons(turns)
    known = logistic(activations(Learned(TABLES, 3).pegging_layers, inputs)[-1])
    surprise = (targets - known).reshape(-1, 3, MOST_PEGGED).sum(axis=2)
    assert np.abs(surprise.mean(axis=0)).max() < 0.08 and surprise.std() < 1.5
    assert len(inputs) / 400 == pytest.approx(9 + 6 * 0.3, abs=0.8)


def test_a_little_training_brings_both_networks_nearer_to_the_truth(trained):
    trainer, (first_pegging, first_reader) = trained
    _, turns, readings = shipped_play(3, 400, stakes.level_stakes(400, 3))
    inputs, expected = turns[4].inputs, turns[4].expected.reshape(400, -1)
    clues, usual, held = map(np.concatenate, zip(*readings, strict=True))

    def pegging_error(layers):
        return np.abs(logistic(activations(layers, inputs)[-1]) - expected).mean()

    def reading_error(layers):
        weights = usual * np.exp(activations(layers, clues)[-1]) + 1e-9
        return -(held * np.log(weights / weights.sum(axis=1, keepdims=True))).mean()

    assert pegging_error(trainer.table.pegging_layers) < pegging_error(first_pegging) / 2
    assert reading_error(trainer.table.reader.layers) < reading_error(first_reader)
    assert trainer.discarder.cribs[0].argmax() == RANKS.index("5")
    assert trainer.discarder.pegging[2].mean() > trainer.discarder.pegging[0].mean()


def test_the_reader_starts_from_the_ranks_that_are_really_kept_together():
    """It allows for slips, which these deals lack. That moves a share by up to 0.01."""
    discarder = Discarder(4, TABLES.shows, np.random.default_rng(0))
    kept = KEEP_COUNTS[number_of(rank_of(discarder.deal(8000).kept))].reshape(-1, len(RANKS))
    seven = np.eye(len(RANKS))[RANKS.index("7")]
    beside = (kept @ seven) @ (kept - seven) / (4 - seven)
    usual = discarder.usual_ranks()[holding(cards("7"))]
    assert usual == pytest.approx(beside / beside.sum(), abs=0.015)


def test_every_seat_agrees_on_the_score_and_some_ignore_it():
    drawn = stakes.random_stakes(2000, 3, np.random.default_rng(0))
    assert (drawn.needs[:, 1] == np.roll(drawn.needs[:, 0], -1, axis=1)).all()
    assert (drawn.needs <= MOST_PEGGED).mean() == pytest.approx(0.16, abs=0.02)
    assert (drawn.point + drawn.out).sum(axis=2) == pytest.approx(2, abs=1e-5)
    for_points = np.isclose(drawn.point, [1, 0.5, 0.5]).all(axis=2)
    assert for_points.mean() == pytest.approx(0.4, abs=0.03)
    own_share = drawn.point[..., 0] / drawn.point.sum(axis=2)
    assert np.median(own_share[~for_points]) == pytest.approx(0.5, abs=0.03)
    assert not drawn.out[drawn.needs > MOST_PEGGED].any() and drawn.out.max() > 1


def test_a_whole_deal_gives_each_side_its_pegging_its_hand_and_any_crib():
    scored = WholeDeals(TABLES, 3, np.random.default_rng(0)).sample(600)
    assert [moment.side for moment in scored] == [2, *[0, 1, 2] * 5, 2]
    means = [moment.points.mean() for moment in scored]
    assert means[0] == pytest.approx(2 / 13, abs=0.06) and 4 < means[-1] < 5.2
    assert all(6.3 < hand < 7.5 for hand in means[-4:-1])
    first, second, dealer = np.reshape(means[1:-4], (4, 3)).sum(axis=0)
    assert 2 < first < dealer < 4.5 and 2 < second < dealer


def test_fresh_tables_are_close_to_the_shipped_and_the_arena_plays_them(tmp_path, monkeypatch):
    monkeypatch.setattr(stages, "_BATCH", 600)
    monkeypatch.setattr(stages, "_REFITS", 2)
    Workshop(tmp_path, effort=0.05).chances4()
    fresh, shipped = (Learned(tables, 4) for tables in (Tables(tmp_path), TABLES))
    own, other = (learned.tables.file("chances4") for learned in (fresh, shipped))
    assert np.corrcoef(own["pegging"].ravel(), other["pegging"].ravel())[0, 1] > 0.8
    assert np.abs(own["cribs"] - other["cribs"]).mean() < 0.3
    wins = [table["basis"] @ table["wins"][0] @ table["basis"].T for table in (own, other)]
    assert 0 < np.abs(wins[0] - wins[1]).max() < 0.06

    monkeypatch.setattr(training, "_DEALS", 200)
    Workshop(tmp_path, effort=0.0001).players4()
    options = ("--players", 4, "--games", 1, "--to", 61, "--seed", "s", "--jobs", 1, "--json")
    untaught = run("arena", f"expert:{tmp_path}", "normal", *options).json["bots"][0]
    assert (
        untaught["points"] != run("arena", "expert", "normal", *options).json["bots"][0]["points"]
    )


def test_self_play_is_reproducible(monkeypatch):
    def learned():
        trainer = training.Trainer(3, TABLES.piles, TABLES.shows, seed=1)
        trainer.learn(1, lambda: None)
        return [*trainer.table.pegging_layers, *trainer.table.reader.layers]

    monkeypatch.setattr(training, "_DEALS", 200)
    np.testing.assert_equal(learned(), learned())


def test_training_fits_inputs_of_very_different_sizes_that_go_together():
    """Plain Adam leaves an error of 0.15."""
    random = np.random.default_rng(0)
    causes = random.normal(size=(400, 6))
    inputs = (causes @ np.triu(np.ones((6, 6))) * np.geomspace(1, 0.1, 6)).astype(np.float32)
    targets, learner = np.abs(causes[:, -1:]).astype(np.float32), Learner((6, 16, 1), random)
    for step in range(200):
        learner.descend(inputs, lambda scores: scores - targets, 0.05 * (1 - step / 200))
    assert ((activations(learner.layers, inputs)[-1] - targets) ** 2).mean() < 0.05


def test_with_nothing_to_learn_the_weights_shrink():
    learner, inputs = Learner((2, 1), np.random.default_rng(0)), np.ones((4, 2), np.float32)
    before = np.abs(learner.layers[0])
    learner.descend(inputs, np.zeros_like, rate=1)
    assert (np.abs(learner.layers[0]) < before).all()
