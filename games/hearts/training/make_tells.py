"""Fits the table of tells to deals that the network and the medium bot play, with some slips.

For any two hidden cards in different hands, the table should say that they likelier lie as they
really do than swapped. That is a logistic regression, and needs no sum over all layouts.
"""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from games.hearts.bots import medium
from games.hearts.expert.arrays import Floats, Integers, Masks, each_bit
from games.hearts.expert.batch import Batch
from games.hearts.expert.certainties import ruled_out
from games.hearts.expert.features import turns
from games.hearts.expert.masks import cards_of, mask_of
from games.hearts.expert.network import trained
from games.hearts.expert.policy import after_passing, favourites, next_cards, passes
from games.hearts.expert.rule_masks import rule_masks
from games.hearts.expert.tells import SHAPE, WEIGHTS, read
from games.hearts.options import HeartsOptions
from games.hearts.rules import RULES
from games.hearts.state import SEATS, Deal, Move, PassCards, Passing, PlayCard
from games.hearts.training.descent import Adam, zeros
from games.hearts.training.self_play import deal_hands, some_options

ROUNDS = 180
DEALS = 50
"""In a round."""
LOOKS = 0.15
"""The share of a deal's turns at which a seat's view is learnt from."""
SLIPS = 0.1
"""The share of cards that are played at random, so that no tell is trusted blindly."""
RATE = 0.06
SHRINKAGE = 0.1
DETAILS = 1, 2
"""The axes of the table that say more of an act than what kind it was."""


def fit(rounds: int, seed: int, file: Path) -> None:
    """Part of each number is shared by acts of a kind, so that rare ones learn from the rest."""
    rng, table, own = np.random.default_rng(seed), zeros(*SHAPE), zeros(*SHAPE)
    shared = own.sum(axis=DETAILS, keepdims=True)
    adam = Adam([own, shared])
    for number in range(rounds):
        passing = list(Passing)[number % len(Passing)]
        play = _by_medium if number % 3 == 2 else _by_network
        gradient = zeros(*SHAPE)
        for deal in play(some_options(rng, passing), deal_hands(rng, DEALS), passing, rng):
            if not deal.is_passing and rng.random() < LOOKS:
                gradient += _gradient(table.ravel(), deal, *RULES.waiting(deal)).reshape(SHAPE)
        gradients = [gradient + SHRINKAGE * own, gradient.sum(axis=DETAILS, keepdims=True)]
        adam.step(gradients, RATE * (1 - number / rounds))
        table = own + shared
    np.save(file, table)


def _gradient(table: Floats, deal: Deal, viewer: int) -> Floats:
    view = RULES.view(deal, viewer)
    seats, cells = read(view)
    hands = [0 if seat == viewer else mask_of(hand) for seat, hand in enumerate(deal.hands)]
    holders, cards, _ = each_bit(np.array(hands))
    # Row a and column b are for card b going to the holder of card a.
    by_holder = (holders[:, None] == seats).astype(np.float32)
    odds = by_holder @ table[cells[:, cards]]
    gains = odds - odds.diagonal()
    may_go = np.array(ruled_out(view))[holders, None] >> cards & 1 == 0
    may_swap = may_go & may_go.T & (holders[:, None] != holders)
    errors = may_swap / (1 + np.exp(-gains - gains.T)) / max(len(cards), 1)
    errors -= np.diag(errors.sum(axis=0))
    gradient = np.zeros_like(table)
    np.add.at(gradient, cells[:, cards], by_holder.T @ errors)
    return gradient


def _by_network(
    options: HeartsOptions, hands: Masks, passing: Passing, rng: np.random.Generator
) -> Iterator[Deal]:
    def policy(batch: Batch, deals: Integers, _: Masks) -> Masks:
        """It is offered all its cards, since people don't always play the lowest of equals."""
        seen = turns(batch.select(deals), batch.legal()[deals])
        minds = rng.random(len(deals)) > SLIPS
        likings = trained().likings(seen) * minds[seen.turn] + rng.gumbel(size=len(seen.cards))
        return seen.cards[favourites(seen, likings)]

    rules, passed = rule_masks(options), np.zeros_like(hands)
    if passing is not Passing.NONE:
        passed = passes(rules, hands, passing, policy)
    batch, played = Batch.dealt(rules, after_passing(hands, passed, passing)), []
    while not batch.is_done:
        batch.play(cards := next_cards(batch, policy))
        played.append(cards)
    for dealt, its_passes, its_cards in zip(hands.T, passed.T, np.transpose(played), strict=True):
        moves: list[Move] = [PassCards(cards_of(int(each))) for each in its_passes if each]
        moves += [PlayCard(*cards_of(int(each))) for each in its_cards]
        yield from _states(options, dealt, passing, lambda *_, left=moves: left.pop(0))


def _by_medium(
    options: HeartsOptions, hands: Masks, passing: Passing, rng: np.random.Generator
) -> Iterator[Deal]:
    chance = Random(rng.random())

    def choose(deal: Deal, seat: int) -> Move:
        view = RULES.view(deal, seat)
        is_slip = not view.is_passing and chance.random() < SLIPS
        return PlayCard(chance.choice(view.legal)) if is_slip else medium(view, chance)

    for dealt in hands.T:
        yield from _states(options, dealt, passing, choose)


def _states(
    options: HeartsOptions, hands: Masks, passing: Passing, choose: Callable[[Deal, int], Move]
) -> Iterator[Deal]:
    dealt = tuple(cards_of(int(hand)) for hand in hands)
    deal = replace(RULES.start(options, SEATS), number=1, hands=dealt, passing=passing)
    while waiting := RULES.waiting(deal):
        yield deal
        deal = RULES.after(deal, RULES.play(deal, waiting[0], choose(deal, waiting[0])))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--file", type=Path, default=WEIGHTS)
    fit(**vars(parser.parse_args()))
