"""Trains the expert's network from nothing, by self-play under every set of rules.

The method is proximal policy optimisation (Schulman and others, 2017).
"""

from argparse import ArgumentParser
from pathlib import Path

import numpy as np

from games.hearts.expert.arrays import Floats
from games.hearts.expert.batch import Batch
from games.hearts.expert.features import turns
from games.hearts.expert.network import WEIGHTS, Network, log_chances
from games.hearts.expert.rule_masks import rule_masks
from games.hearts.options import HeartsOptions
from games.hearts.state import Passing
from games.hearts.training.critic import Critic, overview
from games.hearts.training.descent import Adam, random_layer, zeros
from games.hearts.training.self_play import Choices, SelfPlay, deal_hands, some_options

ROUNDS = 1800
DEALS = 500
"""In each of a round's four batches, which pass in the four ways."""
WIDTHS = 64, 32
RATE = 0.003
STEPS = 24
"""Of descent, in each round."""
TEMPERATURES = 0.25, 0.06
"""In points, at first and at last. A card that costs this much more is tried 1/e as often."""
LOPSIDED = 0.5
TRUST = 0.2
"""A choice stops teaching once its chance has moved by this share since it was made."""


def train(rounds: int, seed: int, file: Path) -> None:
    rng = np.random.default_rng(seed)
    network, critic = _untrained(rng)
    adam = Adam(network)
    for number in range(rounds):
        left = 1 - number / rounds
        rate = RATE * min(1.5 * left, 1)
        temperature = np.interp(left**2, (0, 1), TEMPERATURES[::-1]).item()
        played = []
        for passing in Passing:
            rules = rule_masks(some_options(rng, passing))
            hands = deal_hands(rng, DEALS, LOPSIDED * left**4)
            played.append(SelfPlay(network, critic, rng).play(rules, hands, passing))
        choices = [each for batch, _, _ in played for each in batch]
        for some in np.array_split(rng.permutation(len(choices)), STEPS):
            gradients = [_gradients(network, choices[each], temperature) for each in some]
            adam.step([np.sum(each, axis=0) for each in zip(*gradients, strict=True)], rate)
        overviews, costs = (np.concatenate([each[part] for each in played]) for part in (1, 2))
        for some in np.array_split(rng.permutation(len(costs)), STEPS):
            critic.learn(overviews[some], costs[some], rate / 2)
    np.savez(file, **network._asdict())


def _untrained(rng: np.random.Generator) -> tuple[Network, Critic]:
    batch = Batch.dealt(rule_masks(HeartsOptions()), deal_hands(rng, 1))
    seen, (first, second) = turns(batch, batch.hand), WIDTHS
    network = Network(
        random_layer(rng, seen.situations.shape[1], first),
        random_layer(rng, seen.options.shape[1], first),
        zeros(first),
        random_layer(rng, first, second),
        zeros(second),
        random_layer(rng, second, 1).ravel() / 10,
    )
    return network, Critic(rng, overview(batch).shape[1])


def _gradients(network: Network, choices: Choices, temperature: float) -> list[Floats]:
    """Of the points lost, less a reward for keeping an open mind, for each of the weights."""
    seen, chosen = choices.turns, choices.chosen
    first, second, likings = network.layers(seen)
    logs = log_chances(seen, likings)
    chances, ratios = np.exp(np.maximum(logs, -20)), np.exp(logs[chosen] - choices.log_chances)
    pulls = choices.gains * ratios * (np.sign(choices.gains) * (ratios - 1) < TRUST)
    entropies = -np.add.reduceat(chances * logs, seen.starts)
    error = chances * (pulls[seen.turn] + temperature * (logs + entropies[seen.turn]))
    error[chosen] -= pulls
    at_second = error[:, None] * network.last
    at_second *= second > 0
    at_first = at_second @ network.second.T
    at_first *= first > 0
    ones = np.ones_like(error)
    return [
        seen.situations.T.take(seen.turn, axis=1) @ at_first,
        seen.options.T @ at_first,
        ones @ at_first,
        first.T @ at_second,
        ones @ at_second,
        error @ second,
    ]


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--file", type=Path, default=WEIGHTS)
    train(**vars(parser.parse_args()))
