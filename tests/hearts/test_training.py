"""The scripts that make the expert's weights still run, and still point downhill."""

import numpy as np
import pytest

from games.hearts.expert import tells
from games.hearts.expert.network import Network, log_chances, trained
from games.hearts.expert.rule_masks import rule_masks
from games.hearts.options import HeartsOptions
from games.hearts.state import Passing
from games.hearts.training import make_network, make_tells
from games.hearts.training.self_play import SelfPlay, deal_hands


@pytest.fixture(scope="module")
def played():
    rng = np.random.default_rng(0)
    network, critic = make_network._untrained(rng)
    rules, hands = rule_masks(HeartsOptions()), deal_hands(rng, 20, lopsided=0.5)
    return network, critic, *SelfPlay(network, critic, rng).play(rules, hands, Passing.LEFT)


def test_the_networks_gradients_are_the_slopes_of_what_it_loses(played):
    network, _, choices, *_ = played
    network, some = Network(*(each.astype(float) for each in network)), choices[9]

    def loss(network):
        logs = log_chances(some.turns, network.likings(some.turns))
        return 0.3 * np.exp(logs) @ logs - some.gains @ np.exp(logs[some.chosen] - some.log_chances)

    rng = np.random.default_rng(0)
    for name, gradient in zip(
        Network._fields, make_network._gradients(network, some, 0.3), strict=True
    ):
        step = rng.normal(0, 1e-7, gradient.shape)
        moved = network._replace(**{name: getattr(network, name) + step})
        assert loss(moved) - loss(network) == pytest.approx((gradient * step).sum(), rel=0.001)


def test_the_critic_learns_the_costs_that_it_is_shown(played):
    _, critic, _, overviews, costs = played
    assert costs.sum(axis=1) == pytest.approx(0, abs=0.001)
    for _ in range(60):
        critic.learn(overviews, costs, 0.003)
    assert np.var(critic.costs(overviews) - costs) < 0.3 * np.var(costs)


def test_training_makes_weights_of_the_stored_shapes(tmp_path, monkeypatch):
    monkeypatch.setattr(make_network, "DEALS", 10)
    make_network.train(1, 0, tmp_path / "network.npz")
    with np.load(tmp_path / "network.npz") as stored:
        assert [each.shape for each in Network(**stored)] == [each.shape for each in trained()]
        assert all(np.isfinite(each).all() for each in stored.values())


def test_a_short_fit_of_the_tells_leans_the_way_of_the_stored_table(tmp_path, monkeypatch):
    monkeypatch.setattr(make_tells, "DEALS", 10)
    make_tells.fit(3, 1, tmp_path / "tells.npy")
    fitted, stored = np.load(tmp_path / "tells.npy"), np.load(tells.WEIGHTS)
    assert np.corrcoef(fitted.ravel(), stored.ravel())[0, 1] > 0.1
