"""What one seat may know."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine.cards import Cards
from games.engine.translation import pgettext_lazy
from games.poker.betting import Offer, offer, waiting
from games.poker.dealer import hand_name
from games.poker.facts import Awarded, Claim, Showed
from games.poker.pots import pots
from games.poker.state import Event, Hand
from games.poker.variants import VARIANTS, PokerOptions, PokerVariant, Stage

_PRESETS = (
    pgettext_lazy("size of a raise", "Least"),
    pgettext_lazy("size of a raise", "Half pot"),
    pgettext_lazy("size of a raise", "Pot"),
    pgettext_lazy("size of a raise", "All-in"),
)


@dataclass(frozen=True)
class PlayerView:
    stack: int
    first_stack: int
    bet: int
    paid: int
    was_dealt_in: bool
    is_in: bool
    cards: Cards
    """The viewer's own, and those that were shown down."""
    showed: Showed | None
    last_event: Event | None
    """In this stage."""
    won: int


@dataclass(frozen=True)
class PotView:
    number: int
    awards: tuple[Awarded, ...]
    by_kicker: bool
    """A hand of the same name lost it."""

    @property
    def chips(self) -> int:
        return sum(award.amount for award in self.awards)


@dataclass(frozen=True)
class View:
    options: PokerOptions
    seat: int | None
    number: int
    button: int
    small_seat: int
    big_seat: int
    blinds: tuple[int, int]
    stage: Stage
    board: Cards
    current_bet: int
    players: tuple[PlayerView, ...]
    events: tuple[Event, ...]
    pots: tuple[PotView, ...]
    """Once they have been paid out."""
    offer: Offer | None
    may_draw: bool

    @property
    def variant(self) -> PokerVariant:
        return VARIANTS[self.options.variant]

    @property
    def own(self) -> PlayerView:
        assert self.seat is not None
        return self.players[self.seat]

    @property
    def own_hand_name(self) -> str:
        if self.own.showed:
            return self.own.showed.label
        return hand_name(self.variant.ranking.of(self.own.cards + self.board))

    @property
    def board_places(self) -> list[Cards]:
        """Each holds its card, or nothing yet."""
        return [self.board[place : place + 1] for place in range(self.variant.board_cards)]

    @property
    def pot(self) -> int:
        """With the bets of this round."""
        return sum(player.paid for player in self.players)

    @property
    def winning_cards(self) -> Cards:
        """Those that make the hands which took a pot. The board is marked for the main pot."""
        return tuple(
            card
            for pot in self.pots
            for award in pot.awards
            if award.claim is Claim.BEST_HAND and (show := self.players[award.seat].showed)
            for card in show.cards
            if pot.number == 0 or card not in self.board
        )

    @property
    def raises_made(self) -> int:
        """In this betting round, the first bet included."""
        return sum(each.stage is self.stage and each.is_raise for each in self.events)

    def raise_by(self, share_of_pot: float) -> int:
        """The legal total nearest to calling, and then raising by this share of the pot."""
        assert self.offer
        wanted = self.current_bet + round(share_of_pot * (self.pot + self.offer.call))
        return max(self.offer.raises[0], min(wanted, self.offer.raises[-1]))

    @property
    def presets(self) -> dict[str, int]:
        assert self.offer
        least, most = self.offer.raises[0], self.offer.raises[-1]
        totals = least, self.raise_by(0.5), self.raise_by(1), most
        return dict(zip(_PRESETS, totals, strict=True))


def view(hand: Hand, seat: int | None) -> View:
    on_turn, opened = seat in waiting(hand), hand.opened
    is_draw = hand.stage is Stage.DRAW
    return View(
        options=hand.options,
        seat=seat,
        number=hand.number,
        button=opened.button,
        small_seat=opened.small_seat,
        big_seat=opened.big_seat,
        blinds=(opened.small_blind, opened.big_blind),
        stage=hand.stage,
        board=hand.board,
        current_bet=hand.current_bet,
        players=tuple(_player(hand, each, each == seat) for each in range(len(hand.players))),
        events=hand.events,
        pots=tuple(_paid_pots(hand)),
        offer=offer(hand, seat) if seat is not None and on_turn and not is_draw else None,
        may_draw=on_turn and is_draw,
    )


def _paid_pots(hand: Hand) -> Iterator[PotView]:
    for number, pot in enumerate(pots(hand) if hand.awards else ()):
        awards = tuple(award for award in hand.awards if award.pot == number)
        if awards:
            names = [show.name for seat in pot.seats if (show := hand.players[seat].showed)]
            winning = hand.players[awards[0].seat].showed
            yield PotView(number, awards, bool(winning and names.count(winning.name) > len(awards)))


def _player(hand: Hand, seat: int, is_viewer: bool) -> PlayerView:
    player = hand.players[seat]
    events = [event for event in hand.events if (event.seat, event.stage) == (seat, hand.stage)]
    return PlayerView(
        stack=player.stack,
        first_stack=player.first_stack,
        bet=player.bet,
        paid=player.paid,
        was_dealt_in=bool(player.cards),
        is_in=player.is_in,
        cards=player.cards if is_viewer or player.showed else (),
        showed=player.showed,
        last_event=events[-1] if events else None,
        won=sum(award.amount for award in hand.awards if award.seat == seat),
    )
