"""What a seat can work out for certain from its view."""

from collections.abc import Iterable

from games.engine.cards import DECK, Card, Cards, Suit, without
from games.hearts.scoring import best_play, card_points, is_penalty, trick_points
from games.hearts.state import QUEEN_OF_SPADES, SEATS, plays_of
from games.hearts.view import View


def of_suit(cards: Iterable[Card], suit: Suit) -> Cards:
    """The cards of this suit, lowest first."""
    return tuple(sorted(card for card in cards if card.suit is suit))


def is_top_spade(card: Card) -> bool:
    return card.suit is Suit.SPADES and card > QUEEN_OF_SPADES


def is_low_spade(card: Card) -> bool:
    return card.suit is Suit.SPADES and card < QUEEN_OF_SPADES


class Outlook:
    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view, self.seat = view, view.seat
        played = tuple(play.card for play in plays_of(view.tricks, view.trick))
        self.out = without(DECK, played + view.hand)
        """The cards that the other three hold between them."""
        self.winning = best_play(view.trick).card if view.trick else None
        self.points = trick_points(view.trick, view.options)
        """The points in the current trick so far."""
        self.to_play = [(self.seat + step) % SEATS for step in range(1, SEATS - len(view.trick))]
        self.has_queen = not view.options.simple and QUEEN_OF_SPADES in view.hand
        self.queen_is_out = not view.options.simple and QUEEN_OF_SPADES in self.out
        self._tricks = [*(trick.plays for trick in view.tricks), view.trick]

    def place(self, seat: int) -> int:
        """Where a seat is, relative to this one: 1 is on the left, 2 across and 3 on the right."""
        return (seat - self.seat) % SEATS

    def times_led(self, suit: Suit) -> int:
        return sum(plays[0].card.suit is suit for plays in self._tricks if plays)

    def voids(self, seat: int) -> list[Suit]:
        """The suits that the seat has failed to follow."""
        failed = {
            plays[0].card.suit
            for plays in self._tricks
            for play in plays
            if play.seat == seat and play.card.suit is not plays[0].card.suit
        }
        return [suit for suit in Suit if suit in failed]

    def void_to_play(self, suit: Suit) -> int | None:
        """A seat that has yet to play to this trick, and is known to have none of the suit."""
        return next((seat for seat in self.to_play if suit in self.voids(seat)), None)

    def may_hold(self, seat: int, card: Card) -> bool:
        """Whether that seat could hold the card, given its known voids and where our pass went."""
        is_elsewhere = card in self.view.passed and self.view.passing.giver(seat) != self.seat
        return card in self.out and not is_elsewhere and card.suit not in self.voids(seat)

    def queen_may_fall(self) -> bool:
        """Whether someone who has yet to play to this trick may hold the queen of spades."""
        return self.queen_is_out and any(self.may_hold(s, QUEEN_OF_SPADES) for s in self.to_play)

    def may_throw_points(self, suit: Suit) -> int | None:
        """A seat that has yet to play, has none of the suit, and may hold a penalty card."""
        penalties = [card for card in self.out if is_penalty(card, self.view.options)]
        void = (seat for seat in self.to_play if suit in self.voids(seat))
        return next((s for s in void if any(self.may_hold(s, card) for card in penalties)), None)

    def penalties(self) -> dict[int, int]:
        """The points in hearts and the queen, for each seat that has taken any."""
        taken: dict[int, int] = {}
        for trick in self.view.tricks:
            for play in trick.plays:
                if (points := card_points(play.card, self.view.options)) > 0:
                    taken[trick.winner] = taken.get(trick.winner, 0) + points
        return taken

    def is_discard(self, card: Card) -> bool:
        return self.winning is not None and card.suit is not self.winning.suit

    def takes_the_lead(self, card: Card) -> bool:
        """Whether this card would be winning the trick, before any later plays."""
        return self.winning is None or (card.suit is self.winning.suit and card > self.winning)

    def must_win(self, card: Card) -> bool:
        return self.takes_the_lead(card) and not (self.to_play and self.higher(card))

    def higher(self, card: Card) -> int:
        """How many of the cards still out would beat it."""
        return sum(other > card for other in of_suit(self.out, card.suit))

    def lower(self, card: Card) -> int:
        return sum(other < card for other in of_suit(self.out, card.suit))

    def held(self, suit: Suit) -> Cards:
        return of_suit(self.view.hand, suit)
