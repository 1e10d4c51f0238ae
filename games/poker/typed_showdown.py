"""Judging a showdown that was read from typed text, and so was dealt from one deck."""

from collections import Counter

from games.engine.cards import Card, Rank, repeated
from games.engine.errors import Refused
from games.engine.reading import located
from games.engine.translation import gettext_lazy as _
from games.poker.card_tokens import TypedCard
from games.poker.hand_reader import TypedShowdown
from games.poker.rankings import FULL, PAIRS, TRIPS, Ranking
from games.poker.showdown import SUITS, check_size
from games.poker.strength import Strength

_OMAHA_CARDS = 4


def fitting_ranking(showdown: TypedShowdown) -> Ranking:
    """The usual ranking, unless the hands are too small for it."""
    first, *others = showdown.hands
    for other in others:
        if len(other.cards) != len(first.cards):
            raise Refused(
                _(
                    "The hands differ in size: %(first)s has %(count)s and %(other)s has "
                    "%(other_count)s. If no card is missing, choose a ranking."
                ),
                code="uneven_hands",
                first=first.name,
                count=len(first.cards),
                other=other.name,
                other_count=len(other.cards),
            )
    size = len(first.cards) + len(showdown.board)
    for ranking in (PAIRS, TRIPS, FULL):
        if size in ranking.sizes:
            return ranking
    raise Refused(
        _("A hand has 2, 3, or 5 to 7 cards, counting any shared cards, not %(given)s."),
        code="wrong_hand_size",
        given=size,
    )


def has_suits(showdown: TypedShowdown) -> bool:
    return all(isinstance(card, Card) for card in _dealt(showdown))


def strengths(showdown: TypedShowdown, ranking: Ranking) -> list[Strength | None]:
    """If no card has a suit, hands are ranked as usual except that there are no flushes."""
    _check_deck(showdown, ranking)
    found = []
    for hand in showdown.hands:
        cards = hand.cards + showdown.board
        with located(hand.name):
            check_size(len(cards), ranking)
            if showdown.board and len(hand.cards) == _OMAHA_CARDS:
                raise Refused(
                    _("Four cards and a board look like Omaha, which the referee doesn't judge."),
                    code="looks_like_omaha",
                )
        suited = [card for card in cards if isinstance(card, Card)]
        if len(suited) == len(cards):
            found.append(ranking.of(suited))
        else:
            found.append(ranking.of_ranks([_rank(card) for card in cards]))
    return found


def _check_deck(showdown: TypedShowdown, ranking: Ranking) -> None:
    dealt = _dealt(showdown)
    suited = [card for card in dealt if isinstance(card, Card)]
    if twice := repeated(suited):
        raise Refused(
            _("The %(card)s is there twice. Type each card once, and shared cards on their own."),
            code="repeated_card",
            card=twice.name,
        )
    [(commonest, count)] = Counter(map(_rank, dealt)).most_common(1)
    if count > SUITS:
        raise Refused(
            _("There are %(count)s cards of rank %(rank)s, but a deck has only four."),
            code="too_many_of_a_rank",
            count=count,
            rank=commonest.index,
        )
    if ranking.uses_suits and 0 < len(suited) < len(dealt):
        raise Refused(
            _(
                "Some cards have suits, but %(rank)s has none, so a flush could be missed. "
                "Give every card its suit, or leave them all out."
            ),
            code="suit_needed",
            rank=next(card.index for card in dealt if not isinstance(card, Card)),
        )


def _dealt(showdown: TypedShowdown) -> list[TypedCard]:
    return [*(card for hand in showdown.hands for card in hand.cards), *showdown.board]


def _rank(card: TypedCard) -> Rank:
    return card.rank if isinstance(card, Card) else card
