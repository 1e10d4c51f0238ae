"""Deals between bots, for a site with too few of its own. They are played in memory."""

from random import Random

from games.hearts.bots import medium
from games.hearts.options import SINGLE_DEAL, HeartsOptions
from games.hearts.rules import RULES
from games.hearts.scoring import best_play, is_penalty
from games.hearts.state import PASS_SIZE, SEATS, Move, PassCards, PlayCard
from games.hearts.view import View
from games.puzzles.positions import Position, positions

MOON_ATTEMPTS = 0.5
"""The share of deals in which one bot tries to shoot the moon, which the medium bot never does."""


def bot_deal(rng: Random) -> list[Position]:
    deal = RULES.start(HeartsOptions(target=SINGLE_DEAL), SEATS)
    facts = RULES.deal(deal, rng)
    deal, bots = RULES.after(deal, facts), [medium] * SEATS
    if rng.random() < MOON_ATTEMPTS:
        strengths = [sum(card.rank for card in hand) for hand in deal.hands]
        bots[strengths.index(max(strengths))] = _shooter
    while waiting := RULES.waiting(deal):
        more = RULES.play(deal, waiting[0], bots[waiting[0]](RULES.view(deal, waiting[0]), rng))
        deal, facts = RULES.after(deal, more), [*facts, *more]
    return list(positions(deal.options, facts))


def _shooter(view: View, rng: Random) -> Move:
    """Takes every trick that it can, until someone else has a point."""
    if view.is_passing:
        return PassCards(tuple(sorted(view.hand)[:PASS_SIZE]))
    if any(points for seat, points in enumerate(view.points) if seat != view.seat):
        return medium(view, rng)
    if not view.trick:
        return PlayCard(max(view.legal))
    best = best_play(view.trick).card
    if takers := [card for card in view.legal if card.suit is best.suit and card > best]:
        return PlayCard(max(takers))
    return PlayCard(min(view.legal, key=lambda card: (is_penalty(card, view.options), card)))
