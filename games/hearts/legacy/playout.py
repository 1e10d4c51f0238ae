"""The rest of a deal, played quickly. Tests hold this copy of the rules to the real ones."""

from collections.abc import Sequence

from games.engine.seats import clockwise
from games.hearts.expert.masks import HEARTS, PENALTIES, SUIT_OF, Mask
from games.hearts.expert.rule_masks import RuleMasks
from games.hearts.expert.stakes import Points
from games.hearts.legacy.moon_play import defend, is_alarming, is_tempted, shoot
from games.hearts.legacy.ordinary_play import discard, follow, lead
from games.hearts.legacy.position import Position
from games.hearts.scoring import JACK_POINTS, MOON_POINTS, QUEEN_POINTS
from games.hearts.state import SEATS, TRICKS

NOBODY = -1
# For each seat on turn and number of cards in the trick, the seats that are still to play.
_TO_PLAY = [
    [tuple(clockwise(seat, SEATS)[: SEATS - played]) for played in range(SEATS)]
    for seat in range(SEATS)
]


def play_out(start: Position, dealt: Sequence[Mask], card: Mask, shooter: int = NOBODY) -> Points:
    """Each seat's score for the deal, if the seat on turn plays `card`, or by habit if empty.

    It is one long loop because it is nearly all of the expert's work.
    """
    rules, seat, tricks_done, so_far, trick, best, winner, shown_voids = start
    queen, jack, breakers, barred_leads, barred_discards, moon_is_on = rules
    hands, taken = list(dealt), list(so_far)
    held = sum(hands)
    queen &= held | trick
    led = SUIT_OF[best] if trick else 0
    suspect = NOBODY
    for number in range(tricks_done, TRICKS):
        if moon_is_on and (fallen := PENALTIES & ~(held | trick)):
            sole = _sole_taker(taken, fallen)
            if sole == NOBODY:
                moon_is_on, shooter, suspect = False, NOBODY, NOBODY
            else:
                if shooter != sole:
                    shooter = sole if is_tempted(hands[sole], held ^ hands[sole]) else NOBODY
                if is_alarming(fallen):
                    suspect = sole
        turns = _TO_PLAY[seat][trick.bit_count()]
        for seat in turns:
            hand = hands[seat]
            if not card:
                if not trick:
                    is_broken = breakers & held != breakers
                    legal = hand if is_broken else hand & ~barred_leads[number] or hand
                elif not (legal := hand & led):
                    legal = hand & ~barred_discards[number] or hand
                    shown_voids |= led
                if legal in SUIT_OF:  # It is a single card.
                    card = legal
                elif seat == shooter:
                    card = shoot(legal, held ^ hand, trick, best, led)
                elif not trick:
                    card = lead(legal, held ^ hand, queen, jack, shown_voids)
                elif suspect != NOBODY and seat != suspect:
                    suspect_may_win = winner == suspect or suspect in turns[turns.index(seat) :]
                    card = defend(legal, held ^ hand, trick, best, led, suspect_may_win)
                elif legal & led:
                    card = follow(legal, held ^ hand, queen, jack, trick, best, seat == turns[-1])
                else:
                    card = discard(legal, held ^ hand, queen, jack)
            if not trick:
                led, best, winner = SUIT_OF[card], card, seat
            elif best < card < led:
                best, winner = card, seat
            hands[seat] = hand ^ card
            held ^= card
            trick |= card
            card = 0
        taken[winner] |= trick
        seat, trick, queen = winner, 0, queen & held
        if not (queen or held & HEARTS or held & jack):
            break
    return _score(rules, taken)


def _sole_taker(taken: Sequence[Mask], fallen: Mask) -> int:
    for seat, cards in enumerate(taken):
        if cards & fallen:
            return seat if cards & fallen == fallen else NOBODY
    return NOBODY


def _score(rules: RuleMasks, taken: Sequence[Mask]) -> Points:
    queen, jack = rules.queen, rules.jack
    points = [
        (cards & HEARTS).bit_count() + (QUEEN_POINTS if cards & queen else 0) for cards in taken
    ]
    if MOON_POINTS in points:
        points = [MOON_POINTS - each for each in points]
    if jack:
        points[_sole_taker(taken, jack)] += JACK_POINTS
    return tuple(points)
