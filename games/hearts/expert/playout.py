"""The rest of a deal, played quickly. Tests hold this copy of the rules to the real ones."""

from collections.abc import Sequence

from games.hearts.expert.habits import discard, follow, lead
from games.hearts.expert.masks import EVERY_CARD, HEARTS, QUEEN, SUIT_OF, Mask
from games.hearts.expert.moon import defend, is_alarming, is_tempted, shoot
from games.hearts.expert.position import Position, Terms
from games.hearts.scoring import JACK_POINTS, MOON_POINTS, QUEEN_POINTS
from games.hearts.state import SEATS, TRICKS

Points = tuple[int, ...]

NOBODY = -1
PENALTIES = HEARTS | QUEEN
# For each number of cards in a trick, whether each of those still to come is the last.
_TURNS = [(False,) * (SEATS - 1 - played) + (True,) for played in range(SEATS)]


def play_out(start: Position, dealt: Sequence[Mask], card: Mask, shooter: int = NOBODY) -> Points:
    """Each seat's score for the deal, if the seat on turn plays `card`, or by habit if empty.

    It is one long loop because it is nearly all of the expert's work.
    """
    terms, seat, tricks_done, so_far, trick, best, winner, shown_voids = start
    queen, jack, breakers, barred_leads, barred_discards, moon_is_on = terms
    hands, taken = list(dealt), list(so_far)
    held = sum(hands)
    led = SUIT_OF[best] if trick else 0
    suspect = NOBODY
    for number in range(tricks_done, TRICKS):
        left = held | trick
        queen &= left
        if not left & (HEARTS | queen | jack):
            break
        if moon_is_on and left & PENALTIES != PENALTIES:
            sole = _sole_taker(taken, PENALTIES & ~left)
            if sole == NOBODY:
                moon_is_on, shooter, suspect = False, NOBODY, NOBODY
            else:
                if shooter != sole:
                    shooter = sole if is_tempted(hands[sole], held ^ hands[sole]) else NOBODY
                if is_alarming(taken[sole]):
                    suspect = sole
        for is_last in _TURNS[trick.bit_count()]:
            hand = hands[seat]
            if card:
                pass
            elif not trick:
                is_broken = breakers & (EVERY_CARD ^ held)
                legal = hand if is_broken else hand & ~barred_leads[number] or hand
                if seat == shooter:
                    card = shoot(legal, held ^ hand, trick, best, led)
                else:
                    card = lead(legal, held ^ hand, queen, jack, shown_voids)
            elif (legal := hand & led) and not legal & (legal - 1):
                card = legal
            else:
                if not legal:
                    legal = hand & ~barred_discards[number] or hand
                    shown_voids |= led
                if seat == shooter:
                    card = shoot(legal, held ^ hand, trick, best, led)
                elif suspect != NOBODY and seat != suspect:
                    is_to_play = (suspect - seat) % SEATS < SEATS - trick.bit_count()
                    is_ahead = winner == suspect or is_to_play
                    card = defend(legal, held ^ hand, trick, best, led, is_ahead)
                elif legal & led:
                    card = follow(legal, held & led ^ legal, queen, jack, trick, best, is_last)
                else:
                    card = discard(legal, held ^ hand, queen, jack)
            if not trick:
                led, best, winner = SUIT_OF[card], card, seat
            elif card > best and card & led:
                best, winner = card, seat
            hands[seat] = hand ^ card
            held ^= card
            trick |= card
            seat, card = (seat + 1) % SEATS, 0
        taken[winner] |= trick
        seat, trick = winner, 0
    return _score(terms, taken)


def _sole_taker(taken: Sequence[Mask], fallen: Mask) -> int:
    for seat, cards in enumerate(taken):
        if cards & fallen:
            return seat if cards & fallen == fallen else NOBODY
    return NOBODY


def _score(terms: Terms, taken: Sequence[Mask]) -> Points:
    queen, jack = terms.queen, terms.jack
    points = [
        (cards & HEARTS).bit_count() + (QUEEN_POINTS if cards & queen else 0) for cards in taken
    ]
    if MOON_POINTS in points:
        points = [MOON_POINTS - each for each in points]
    if jack:
        points[_sole_taker(taken, jack)] += JACK_POINTS
    return tuple(points)
