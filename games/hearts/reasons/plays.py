"""The merits and drawbacks of a card, judged only from what the seat can see."""

from collections.abc import Iterator

from games.engine.cards import Card, Suit
from games.engine.coach import reason
from games.engine.reading import Json
from games.hearts.reasons.outlook import Outlook, is_low_spade, is_top_spade, of_suit
from games.hearts.scoring import best_play, card_points, is_penalty
from games.hearts.state import JACK_OF_DIAMONDS, QUEEN_OF_SPADES

ENOUGH_TO_GO_ROUND = 5
"""With this many of a suit still out, the others can probably all follow."""


def no_choice(seen: Outlook) -> Json:
    return reason("only_card" if len(seen.view.legal) == 1 else "all_alike")


def merits(seen: Outlook, card: Card) -> Iterator[Json]:
    """Yield the merits, strongest first. The last just ranks the card, so there is always one."""
    if seen.winning is None:
        yield from _of_a_lead(seen, card)
    elif seen.is_discard(card):
        yield from _of_a_discard(seen, card)
    elif card < seen.winning:
        yield from _of_a_duck(seen, card, seen.winning)
    else:
        yield from _of_an_overtake(seen, card, seen.winning)
    if len(seen.held(card.suit)) == 1 and seen.lower(card) + seen.higher(card):
        yield reason("make_void", suit=card.suit.value)
    yield _standing("standing", seen, card)


def _standing(code: str, seen: Outlook, card: Card) -> Json:
    return reason(code, suit=card.suit.value, lower=seen.lower(card), higher=seen.higher(card))


def _of_a_lead(seen: Outlook, card: Card) -> Iterator[Json]:
    if seen.queen_is_out and is_low_spade(card):
        is_exposed = any(map(is_top_spade, seen.view.hand))
        code = "under_the_queen" if is_exposed else "flush_queen"
        yield reason(code, led=seen.times_led(Suit.SPADES))
    if _wins_the_jack(seen, card):
        yield reason("win_jack")
    if seen.higher(card) and not seen.lower(card):
        yield reason("sure_exit", suit=card.suit.value)
    elif seen.higher(card) > seen.lower(card):
        yield _standing("low_lead", seen, card)
    else:
        yield from _of_a_high_card(seen, card)
    if seen.lower(card) > seen.lower(lowest := seen.held(card.suit)[0]):
        yield reason("keep_low", kept=str(lowest))


def _of_a_discard(seen: Outlook, card: Card) -> Iterator[Json]:
    if seen.has_queen and card == QUEEN_OF_SPADES:
        yield reason("dump_queen")
    if seen.queen_is_out and is_top_spade(card):
        yield reason("dump_top_spade")
    if card.suit is Suit.HEARTS and card == seen.held(Suit.HEARTS)[-1]:
        yield reason("dump_heart")
    if seen.lower(card) > seen.higher(card):
        yield _standing("dump_high", seen, card)
    elif len(seen.held(card.suit)) > 1 and card == seen.held(card.suit)[-1]:
        yield reason("dump_highest", suit=card.suit.value)


def _of_a_duck(seen: Outlook, card: Card, winning: Card) -> Iterator[Json]:
    under, void = str(winning), seen.may_throw_points(card.suit)
    ducks = [each for each in seen.view.legal if each < winning]
    if seen.has_queen and card == QUEEN_OF_SPADES:
        yield reason("give_queen", under=under)
    if seen.points > 0:
        yield reason("duck_points", under=under, points=seen.points)
    if _hides_from_the_queen(seen, card):
        yield reason("under_the_queen", led=seen.times_led(Suit.SPADES))
    if void is not None:
        yield reason("duck_void", under=under, place=seen.place(void), suit=card.suit.value)
    if len(ducks) > 1 and card == max(ducks):
        yield reason("duck_high", under=under)
    yield reason("duck", under=under)


def _of_an_overtake(seen: Outlook, card: Card, winning: Card) -> Iterator[Json]:
    view, suit = seen.view, card.suit.value
    points = seen.points + card_points(card, view.options)
    can_duck, is_highest = min(view.legal) < winning, card == max(view.legal)
    if _wins_the_jack(seen, card):
        yield reason("win_jack")
    if _hides_from_the_queen(seen, card):
        yield reason("under_the_queen", led=seen.times_led(Suit.SPADES))
    if seen.has_queen and card != QUEEN_OF_SPADES and seen.takes_the_lead(QUEEN_OF_SPADES):
        yield reason("hold_queen")
    if not seen.to_play and points == 0:
        yield reason("free_trick")
    if is_highest and not (view.tricks or view.options.first_trick_points or view.options.simple):
        yield reason("first_trick")
    if is_highest and all(map(seen.must_win, view.legal)):
        yield reason("must_take", suit=suit)
    if not can_duck and card == min(view.legal) and not seen.must_win(card):
        yield reason("cannot_duck", under=str(winning))
    if seen.to_play and points == 0:
        yield from _of_a_high_card(seen, card)
    if can_duck and seen.lower(card):
        yield reason("keep_low", kept=str(min(view.legal)))


def _of_a_high_card(seen: Outlook, card: Card) -> Iterator[Json]:
    out = seen.lower(card) + seen.higher(card)
    is_risky = card_points(card, seen.view.options) or (seen.queen_is_out and is_top_spade(card))
    goes_round = out >= ENOUGH_TO_GO_ROUND and seen.void_to_play(card.suit) is None
    if goes_round and not is_risky and card == seen.held(card.suit)[-1]:
        yield reason("spend_high", suit=card.suit.value, out=out)


def _hides_from_the_queen(seen: Outlook, card: Card) -> bool:
    has_a_catcher = any(map(is_top_spade, seen.view.legal))
    return is_low_spade(card) and has_a_catcher and seen.queen_may_fall()


def _wins_the_jack(seen: Outlook, card: Card) -> bool:
    cards = [card, *(play.card for play in seen.view.trick)]
    return seen.view.options.jack_of_diamonds and JACK_OF_DIAMONDS in cards and seen.must_win(card)


def spoilers(seen: Outlook, card: Card) -> Iterator[Json]:
    """How this card is sure to stop the one seat that has all of the penalties from shooting the
    moon.
    """
    cards = [card, *(play.card for play in seen.view.trick)]
    if not any(is_penalty(each, seen.view.options) for each in cards):
        return
    [shooter] = seen.penalties()
    if seen.must_win(card):
        yield reason("spoil_by_taking")
    elif shooter not in seen.to_play and (
        seen.takes_the_lead(card) or best_play(seen.view.trick).seat != shooter
    ):
        yield reason("spoil_by_giving")


def merits_for_a_moon(seen: Outlook, card: Card) -> Iterator[Json]:
    """How this card helps a seat that is shooting the moon."""
    penalties = [each for each in seen.view.legal if is_penalty(each, seen.view.options)]
    if seen.must_win(card):
        yield reason("moon_wins")
    elif seen.is_discard(card) and penalties and card not in penalties:
        yield reason("moon_keeps")


def drawbacks_for_a_moon(seen: Outlook, card: Card) -> Iterator[Json]:
    """How this card harms a seat that is shooting the moon, with the worst drawback first."""
    if not seen.takes_the_lead(card):
        cards = [card, *(play.card for play in seen.view.trick)]
        if any(is_penalty(each, seen.view.options) for each in cards):
            yield reason("ends_moon")
        yield reason("loses_trick")
    elif not seen.must_win(card):
        yield _standing("may_be_beaten", seen, card)


def drawbacks(seen: Outlook, card: Card) -> Iterator[Json]:
    """Yield the card's drawbacks, worst first."""
    view, void = seen.view, seen.may_throw_points(card.suit)
    points = seen.points + card_points(card, view.options)
    if seen.must_win(card) and points > 0:
        yield reason("takes_points", points=points)
    if seen.takes_the_lead(card) and seen.to_play:
        if is_top_spade(card) and seen.queen_may_fall():
            yield reason("may_catch_queen")
        if seen.has_queen and card == QUEEN_OF_SPADES:
            yield reason("risks_queen")
        if void is not None:
            yield reason("invites_discard", place=seen.place(void), suit=card.suit.value)
    if not seen.takes_the_lead(card):
        losers = [each for each in view.legal if not seen.takes_the_lead(each)]
        if seen.has_queen and QUEEN_OF_SPADES in losers and card != QUEEN_OF_SPADES:
            yield reason("keeps_queen")
        if seen.lower(highest := of_suit(losers, card.suit)[-1]) > seen.lower(card):
            yield reason("wastes_low", kept=str(highest))
    elif seen.must_win(card) and len(view.hand) > 1:
        yield reason("keeps_the_lead")
    elif seen.winning is None and seen.lower(card) > seen.higher(card):
        yield _standing("high_lead", seen, card)
