"""The expert's opponents that aren't bots of the site. They play Hold'em only."""

from random import Random

from games.engine.cards import Cards, Rank, Suit
from games.poker.facts import Action, Bet
from games.poker.rankings import FULL
from games.poker.strength import Kind
from games.poker.variants import Stage
from games.poker.view import View

AIR, WEAK, GOOD, STRONG = range(4)
FOLLOW_THROUGH, SEMI_BLUFFS = 0.6, 0.5


def always_call(view: View, rng: Random) -> Bet:
    assert view.offer
    return view.offer.stay


def always_all_in(view: View, rng: Random) -> Bet:
    assert view.offer
    return Bet(Action.RAISE, view.offer.raises[-1]) if view.offer.raises else view.offer.stay


def tight(view: View, rng: Random) -> Bet:
    """Plays the better 45% of hands and plays them hard, with a chart and rules of thumb."""
    return _before_flop(view) if view.stage is Stage.FIRST_BETS else _after_flop(view, rng)


def bully(view: View, rng: Random) -> Bet:
    """Opens, raises an opening and bets with anything, and plays tight once someone fights back."""
    is_unopposed = view.raises_made <= (view.stage is Stage.FIRST_BETS)
    return _raise(view, 0.66) if is_unopposed else tight(view, rng)


def _before_flop(view: View) -> Bet:
    assert view.offer
    grade, blinds = _grade_hole_cards(view.own.cards), view.current_bet / view.blinds[1]
    to_raise = WEAK if blinds == 1 else GOOD if blinds <= 4 else STRONG
    to_call = WEAK if blinds <= 4 else GOOD if blinds <= 15 else STRONG
    if grade >= to_raise:
        return _raise(view, 0.75 if blinds == 1 else 1)
    return view.offer.stay if grade >= to_call else view.offer.give_up


def _grade_hole_cards(cards: Cards) -> int:
    low, high = sorted(card.rank for card in cards)
    is_suited = cards[0].suit is cards[1].suit
    if low is high:
        return STRONG if low >= Rank.TEN else GOOD if low >= Rank.SEVEN else WEAK
    if low is Rank.KING:
        return STRONG
    if (high is Rank.ACE and low >= Rank.TEN) or (is_suited and low >= Rank.JACK):
        return GOOD
    if is_suited:
        return WEAK if high >= Rank.QUEEN or (high - low <= 2 and low >= Rank.FIVE) else AIR
    is_high = high is Rank.ACE or (high is Rank.KING and low >= Rank.SEVEN)
    return WEAK if is_high or low >= Rank.NINE else AIR


def _after_flop(view: View, rng: Random) -> Bet:
    assert view.offer
    grade, outs, call = _grade_made_hand(view.own.cards, view.board), _outs(view), view.offer.call
    if not call:
        raisers = [event.seat for event in view.events if event.verb == "raise"]
        has_lead = view.stage is Stage.FLOP and raisers[-1:] == [view.seat]
        bluffs = max(FOLLOW_THROUGH * has_lead, SEMI_BLUFFS * (outs >= 8))
        return _raise(view, 0.66) if grade >= GOOD or rng.random() < bluffs else view.offer.stay
    price, is_raised = call / (view.pot + call), view.raises_made > 1
    if grade == STRONG:
        return view.offer.stay if is_raised else _raise(view, 0.8)
    most = {Stage.FLOP: 0.34, Stage.TURN: 0.31, Stage.RIVER: 0.26}[view.stage]
    has_odds = outs * (0.04 if view.stage is Stage.FLOP else 0.03) >= price
    stays = (
        (grade == GOOD and price <= (0.3 if is_raised else 0.4))
        or (grade == WEAK and price <= most and not is_raised)
        or has_odds
    )
    return view.offer.stay if stays else view.offer.give_up


def _grade_made_hand(hole: Cards, board: Cards) -> int:
    """Strong is two pairs of its own or better, good is top pair, and weak is any other pair."""
    made, shared = FULL.of(hole + board), FULL.of(board)
    assert made
    assert shared
    if made.kind == shared.kind:
        return WEAK if made.kind >= Kind.STRAIGHT else AIR
    if made.kind >= Kind.THREE_OF_A_KIND or made.kind - shared.kind == 2:
        suits = [card.suit for card in board]
        fears_flush = made.kind < Kind.FLUSH and max(map(suits.count, Suit)) >= 4
        return WEAK if fears_flush else STRONG
    ranks = [card.rank for card in hole + board]
    pair = max(card.rank for card in hole if ranks.count(card.rank) > 1)
    return GOOD if pair >= max(board).rank else WEAK


def _outs(view: View) -> int:
    if view.stage is Stage.RIVER:
        return 0
    cards = view.own.cards + view.board
    suits, ranks = [card.suit for card in cards], {card.rank for card in cards}
    flush = 9 * any(suits.count(card.suit) == 4 for card in view.own.cards)
    shared = {card.rank for card in view.board}
    return flush + 4 * sum(
        _is_straight(ranks | {rank}) and not _is_straight(shared | {rank}) for rank in Rank
    )


def _is_straight(ranks: set[Rank]) -> bool:
    strength = FULL.of_ranks(list(ranks))
    return strength is not None and strength.kind is Kind.STRAIGHT


def _raise(view: View, share_of_pot: float) -> Bet:
    assert view.offer
    return Bet(Action.RAISE, view.raise_by(share_of_pot)) if view.offer.raises else view.offer.stay
