"""What one seat may know."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

from games.engine.cards import Card, Cards
from games.engine.translation import Text, intcomma, pgettext_lazy
from games.engine.translation import gettext_lazy as _
from games.poker.betting import Offer, is_face_up, offer, waiting
from games.poker.dealer import hand_name
from games.poker.facts import Action, Awarded, Bet, Claim, Move, Showed
from games.poker.odds import Chance as Chance  # Release 0.2.0 had it here.
from games.poker.pots import OpenPot, open_pots, pots, uncalled
from games.poker.state import Event, Hand, apply
from games.poker.strength import Tiebreak, tiebreak
from games.poker.variants import VARIANTS, PokerOptions, PokerVariant, Stage

_PILES = (1, 3, 10, 30)
"""The upper limit, in big blinds, of each size of pile except the largest."""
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
    """The cards, if they are the viewer's own or have been shown. Otherwise it is empty."""
    showed: Showed | None
    """The hand as it was shown down, if it reached the showdown."""
    last_event: Event | None
    """The player's last action in this stage."""
    won: int
    has_revealed: bool = False
    """Whether the player chose to show their cards after the hand."""
    chance: Chance | None = None
    """The chance of winning, while the hands are face up."""


@dataclass(frozen=True)
class PotView:
    number: int
    awards: tuple[Awarded, ...]
    by_kicker: bool
    """Whether a hand of the same name lost this pot by a kicker."""
    tiebreak: Tiebreak | None = None
    """The card that decided the pot, if a hand of the same name lost it."""
    cards: Cards = ()
    """The cards that make the winning hands."""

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
    """The pots, once they have been paid out."""
    offer: Offer | None
    may_draw: bool
    returned: Awarded | None = None
    """A bet that nobody called, which went back to its seat."""
    ante: int = 0
    open_pots: tuple[OpenPot, ...] = ()
    """The main pot and the side pots during play, once there is a side pot."""
    is_face_up: bool = False
    """Whether the remaining hands are face up, because nobody has a move left."""
    may_show: bool = False
    discarded: Cards = ()
    """The cards that the viewer discarded in this hand's draw."""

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
        """The board's slots. Each holds its card, or is empty until that is dealt."""
        return [self.board[place : place + 1] for place in range(self.variant.board_cards)]

    @property
    def pot(self) -> int:
        """The whole pot, including the bets of this round."""
        return sum(player.paid for player in self.players)

    @property
    def winning_cards(self) -> Cards:
        """The cards that make the hands which won a pot."""
        return tuple(dict.fromkeys(card for pot in self.pots for card in pot.cards))

    def pile(self, chips: int) -> int:
        """How large a pile of these chips is drawn, from 0 to 4."""
        return bisect_left(_PILES, chips / self.blinds[1])

    def pots_won_with(self, card: Card) -> list[int]:
        return [pot.number for pot in self.pots if card in pot.cards]

    @property
    def forced_bets(self) -> list[Event]:
        """The antes and then the blinds, as far as each seat could pay them."""
        left = {n: each.first_stack for n, each in enumerate(self.players) if each.was_dealt_in}
        owed = [(seat, "ante", self.ante) for seat in left]
        owed += [(self.small_seat, "small blind", self.blinds[0])]
        owed += [(self.big_seat, "big blind", self.blinds[1])]
        posted = []
        for seat, verb, chips in owed:
            if paid := min(chips, left[seat]):
                left[seat] -= paid
                posted.append(Event(Stage.FIRST_BETS, seat, verb, paid))
        return posted

    @property
    def is_ante_paid_in_full(self) -> bool:
        """Whether there is an ante, and everyone could pay all of it."""
        return all(0 < self.ante <= each.first_stack for each in self.players if each.was_dealt_in)

    @property
    def call_ahead(self) -> int | None:
        """What staying in would cost the viewer as things stand. None if they won't be asked."""
        if self.seat is None or self.pots or self.is_face_up or self.stage is Stage.DRAW:
            return None
        own, others = self.own, [each for each in self.players if each is not self.own]
        call = min(self.current_bet - own.bet, own.stack)
        is_asked = any(each.is_in and (each.stack or each.bet > own.bet) for each in others)
        return call if own.is_in and own.stack and is_asked else None

    @property
    def log(self) -> tuple[Event, ...]:
        """The events, with the return of an uncalled bet where the betting ended."""
        if not self.returned:
            return self.events
        bets = [n for n, each in enumerate(self.events, 1) if each.verb not in ("deal", "draw")]
        before, later = (
            (self.events[: bets[-1]], self.events[bets[-1] :]) if bets else ((), self.events)
        )
        stage = before[-1].stage if before else Stage.FIRST_BETS
        return (*before, Event(stage, self.returned.seat, "return", self.returned.amount), *later)

    def went_all_in(self, event: Event) -> bool:
        """Whether this call, bet or raise took the last of its seat's chips."""
        if event.seat is None:
            return False
        player = self.players[event.seat]
        back = self.returned.amount if self.returned and self.returned.seat == event.seat else 0
        if player.paid + back < player.first_stack:
            return False
        own = [each for each in self.events if each.seat == event.seat and each.verb != "draw"]
        return bool(own) and event is own[-1]

    def is_all_in(self, bet: Bet) -> bool:
        """Whether this move, on the viewer's turn, would take all of their chips."""
        assert self.offer
        if bet.action is Action.RAISE:
            return bet.amount == self.own.stack + self.own.bet
        return bet.action is Action.CALL and self.offer.call == self.own.stack

    def describe(self, move: Move) -> Text:
        """A move on the viewer's turn, in the words of its button."""
        if not isinstance(move, Bet) or move.action in (Action.FOLD, Action.CHECK):
            return move.label
        assert self.offer
        if move.action is Action.CALL:
            words = _("call %(amount)s, all-in") if self.is_all_in(move) else _("call %(amount)s")
        elif self.is_all_in(move):
            words = _("go all-in for %(amount)s")
        elif self.current_bet:
            return move.label
        else:
            words = _("bet %(amount)s")
        return words % {"amount": intcomma(move.amount or self.offer.call)}

    @property
    def raises_made(self) -> int:
        """How many raises this betting round has had, including the first bet."""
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
    """One seat's view, without the chances of winning. `Poker.view` adds those."""
    to_move, opened, face_up = waiting(hand), hand.opened, is_face_up(hand)
    on_turn, is_draw = seat in to_move, hand.stage is Stage.DRAW
    known = [seat, *(hand.contenders() if face_up else ())]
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
        players=tuple(_player(hand, each, each in known) for each in range(len(hand.players))),
        events=hand.events,
        pots=tuple(_paid_pots(hand)),
        offer=offer(hand, seat) if seat is not None and on_turn and not is_draw else None,
        may_draw=on_turn and is_draw,
        returned=hand.returned,
        ante=opened.ante,
        open_pots=_side_pots(hand),
        is_face_up=face_up,
        may_show=seat is not None and may_show(hand, seat),
        discarded=() if seat is None else hand.players[seat].discarded,
    )


def may_show(hand: Hand, seat: int) -> bool:
    player = hand.players[seat]
    return hand.is_done and bool(player.cards) and not (player.showed or player.has_revealed)


def _side_pots(hand: Hand) -> tuple[OpenPot, ...]:
    """The open pots, if there is a side pot. The unmatched part of a bet is in none of them."""
    if hand.is_done or all(player.stack or not player.is_in for player in hand.players):
        return ()
    found = open_pots(reduce(apply, uncalled(hand), hand))
    return found if len(found) > 1 else ()


def _paid_pots(hand: Hand) -> Iterator[PotView]:
    for number, pot in enumerate(pots(hand) if hand.awards else ()):
        awards = tuple(award for award in hand.awards if award.pot == number)
        if awards:
            yield _paid_pot(hand, number, pot.seats, awards)


def _paid_pot(hand: Hand, number: int, seats: list[int], awards: tuple[Awarded, ...]) -> PotView:
    if awards[0].claim is not Claim.BEST_HAND:
        return PotView(number, awards, by_kicker=False)
    shown = {seat: show.cards for seat in seats if (show := hand.players[seat].showed)}
    strengths = {seat: hand.variant.ranking.of(cards) for seat, cards in shown.items() if cards}
    decided = tiebreak(strengths.get(awards[0].seat), strengths.values())
    cards = sorted({card for award in awards for card in shown.get(award.seat, ())})
    return PotView(number, awards, bool(decided and decided.is_kicker), decided, tuple(cards))


def _player(hand: Hand, seat: int, is_known: bool) -> PlayerView:
    player = hand.players[seat]
    events = [event for event in hand.events if (event.seat, event.stage) == (seat, hand.stage)]
    return PlayerView(
        stack=player.stack,
        first_stack=player.first_stack,
        bet=player.bet,
        paid=player.paid,
        was_dealt_in=bool(player.cards),
        is_in=player.is_in,
        cards=player.cards if is_known or player.showed or player.has_revealed else (),
        showed=player.showed,
        last_event=events[-1] if events else None,
        won=sum(award.amount for award in hand.awards if award.seat == seat),
        has_revealed=player.has_revealed,
    )
