"""Every sentence of a reason is checked against the whole deal, with all four hands open.

The checks share no code with the reasons. A claim about how a trick must end is checked by having
the rules play every way that it could.
"""

from dataclasses import dataclass
from functools import cached_property
from random import Random

import pytest

from games.engine.cards import Suit, read_card
from games.hearts import analysis
from games.hearts.bots import medium
from games.hearts.coach import COACH
from games.hearts.options import HeartsOptions
from games.hearts.reasons import passes, plays
from games.hearts.reasons.outlook import Outlook
from games.hearts.reasons.wording import in_words
from games.hearts.rules import RULES
from games.hearts.state import Deal, PassCards, PlayCard
from tests.claims import Claims
from tests.hearts import positions
from tests.hearts.test_expert import cards_for_the_moon, ending, take_or_duck

QUEEN, JACK = read_card("Qs"), read_card("Jd")
SPADES, HEARTS = Suit.SPADES, Suit.HEARTS
OPTIONS = [{}, {"jack_of_diamonds": True}, {"first_trick_points": True}, {"rules": "simple"}]


def ranks(cards, suit):
    return sorted(card.rank for card in cards if card.suit is suit)


def endings(deal, tricks):
    """Every way that the trick can end."""
    if len(deal.tricks) > tricks:
        return [deal.tricks[-1]]
    [seat] = RULES.waiting(deal)
    legal, led = RULES.view(deal, seat).legal, deal.trick[0].card.suit
    # The cards between a seat's extremes can't change who may win.
    tried = {min(legal), max(legal)} | ({QUEEN} & set(legal) if led is SPADES else set())
    later = (RULES.after(deal, RULES.play(deal, seat, PlayCard(card))) for card in tried)
    return [trick for each in later for trick in endings(each, tricks)]


@dataclass
class Truth:
    deal: Deal
    seat: int
    cards: tuple

    def __post_init__(self):
        deal, self.card = self.deal, self.cards[0]
        self.hand, self.legal = deal.hands[self.seat], RULES.view(deal, self.seat).legal
        self.kept = [card for card in self.hand if card not in self.cards]
        self.out = [card for hand in deal.hands if hand != self.hand for card in hand]
        self.table = [play.card for play in deal.trick]
        self.led = (self.table or [self.card])[0].suit
        self.top = max((card for card in self.table if card.suit is self.led), default=None)
        self.later = [(self.seat + step) % 4 for step in range(1, 4 - len(self.table))]
        self.others = ranks(self.out, self.card.suit)
        self.lower = sum(rank < self.card.rank for rank in self.others)
        self.higher = len(self.others) - self.lower
        self.has_queen_rule = not deal.options.simple
        self.queen_is_out = self.has_queen_rule and QUEEN in self.out
        self.is_discard = not ranks(self.hand, self.led)
        self.is_highest = self.card.rank == ranks(self.hand, self.card.suit)[-1]
        self.guards = sum(rank < 12 for rank in ranks(self.kept, SPADES))

    def endings_after(self, card):
        after = RULES.after(self.deal, RULES.play(self.deal, self.seat, PlayCard(card)))
        return endings(after, len(self.deal.tricks))

    def wins(self, card=None):
        return {trick.winner == self.seat for trick in self.endings_after(card or self.card)}

    def worth(self, cards):
        queen = 13 * (QUEEN in cards and self.has_queen_rule)
        jack = -10 * (JACK in cards and self.deal.options.jack_of_diamonds)
        return len(ranks(cards, HEARTS)) + queen + jack

    def ducks(self, under):
        return under == self.top and not self.is_discard and self.wins() == {False}

    def is_ahead(self, card):
        return card.suit is self.led and (not self.top or card > self.top)

    def spade_leads(self):
        tricks = [trick.plays for trick in self.deal.tricks] + [self.deal.trick]
        return self.queen_is_out and 1 + sum(t[0].card.suit is SPADES for t in tricks if t)

    def showed_out(self, seat, suit):
        tricks = [t.plays for t in self.deal.tricks if t.plays[0].card.suit is suit]
        return any(play.seat == seat and play.card.suit is not suit for t in tricks for play in t)

    def might_play(self, seat, card):
        """Whether a seat might play a card to this trick, as far as the hinted seat can know."""
        was_passed = card in self.deal.passes[self.seat]
        is_elsewhere = was_passed and card not in self.deal.hands[seat]
        is_ruled_out = is_elsewhere or self.showed_out(seat, card.suit)
        return seat in self.later and card in self.out and not is_ruled_out

    def might_add_points(self, place):
        seat = (self.seat + place) % 4
        return any(self.might_play(seat, card) for card in self.out if self.worth([card]) > 0)

    def can_discard(self, place, suit):
        seat = (self.seat + place) % 4
        return suit is self.led and seat in self.later and not ranks(self.deal.hands[seat], suit)

    def penalties(self, seat):
        taken = [p.card for trick in self.deal.tricks if trick.winner == seat for p in trick.plays]
        return self.worth([card for card in taken if card != JACK])

    def sole_taker(self, seat):
        return not any(self.penalties(other) for other in range(4) if other != seat)

    def rival_shooter(self):
        takers = [seat for seat in range(4) if self.penalties(seat)]
        return takers if len(takers) == 1 and takers != [self.seat] else []

    def spoils_a_moon(self):
        winners = {trick.winner for trick in self.endings_after(self.card)}
        has_penalty = self.worth({*self.table, self.card} - {JACK})
        return has_penalty and self.rival_shooter()[0] not in winners

    def verdict(self, cards):
        view = RULES.view(self.deal, self.seat)
        move = PassCards(tuple(cards)) if view.is_passing else PlayCard(*cards)
        return COACH.study(view, move, Random(COACH.seed(view)))

    @cached_property
    def guards_before(self):
        return sum(rank < 12 for rank in ranks(self.hand, SPADES))


OF_A_CARD = {
    "It is the last of your <suit>, so you can discard when they are next led.": lambda t, suit: (
        t.card.suit is suit and not ranks(t.kept, suit) and ranks(t.out, suit)
    ),
    "Among the <suit> that are still out, it beats <n> and loses to <n>.": lambda t, *said: (
        said == (t.card.suit, t.lower, t.higher)
    ),
    "Nobody else has any <suit> left.": lambda t, suit: not ranks(t.out, suit),
    "Spades haven't been led yet, and the queen is still out.": lambda t: t.spade_leads() == 1,
    "Spades have been led once, and the queen is still out.": lambda t: t.spade_leads() == 2,
    "Spades have been led twice, and the queen is still out.": lambda t: t.spade_leads() == 3,
    "Spades have been led <n> times, and the queen is still out.": lambda t, times: (
        t.spade_leads() == times + 1
    ),
    "You hold no spade above her, so you can lead spades to drive her out and not catch her.": (
        lambda t: not t.table and t.card.suit is SPADES and ranks(t.hand, SPADES)[-1] < 12
    ),
    "A spade below her can't catch her.": lambda t: (
        t.card.suit is t.led is SPADES
        and not any(
            trick.winner == t.seat and QUEEN in [play.card for play in trick.plays]
            for trick in t.endings_after(t.card)
        )
    ),
    "It wins the trick with the jack of diamonds, which takes off 10 points.": lambda t: (
        t.wins() == {True} and JACK in [*t.table, t.card] and t.worth([JACK]) == -10
    ),
    "All the <suit> that are still out are higher, so someone else must take the trick.": (
        lambda t, suit: suit is t.card.suit and not t.lower and t.wins() == {False}
    ),
    "Most of the <suit> that are still out are higher (<n> of <n>), "
    "so it has a good chance to lose the trick.": lambda t, *said: (
        said == (t.card.suit, t.higher, len(t.others)) and t.higher > t.lower
    ),
    "Nobody still to play has shown out of <suit>, and <n> are still out, "
    "so this is a fair time to spend your highest.": lambda t, *said: (
        said == (t.led, len(t.others))
        and t.is_highest
        and not any(t.showed_out(seat, t.led) for seat in t.later)
    ),
    "You can't follow suit, so the queen's 13 points go to someone else.": lambda t: (
        t.is_discard and t.worth(t.cards) == 13
    ),
    "You can't follow suit, so be rid of a spade that could catch the queen, who is still out.": (
        lambda t: t.is_discard and t.queen_is_out and t.card.suit is SPADES and t.card.rank > 12
    ),
    "You can't follow suit, so give a point away with your highest heart.": lambda t: (
        t.is_discard and t.card.suit is HEARTS and t.is_highest
    ),
    "You can't follow suit, so shed the highest of your <suit>.": lambda t, suit: (
        t.is_discard and t.card.suit is suit and t.is_highest
    ),
    "It beats most of the <suit> that are still out (<n> of <n>), "
    "so be rid of it while it can't win the trick.": lambda t, *said: (
        said == (t.card.suit, t.lower, len(t.others)) and t.lower > t.higher and t.is_discard
    ),
    "It beats all the <suit> that are still out, so be rid of it while it can't win the trick.": (
        lambda t, suit: suit is t.card.suit and t.lower and not t.higher and t.is_discard
    ),
    "The queen goes under the <card>, so her 13 points go to someone else.": lambda t, under: (
        t.ducks(under) and t.worth(t.cards) == 13
    ),
    "The trick holds <n> points?, so stay under the <card>.": lambda t, points, under: (
        t.ducks(under) and t.worth(t.table) == points
    ),
    "<player> has no <suit> and can still throw points on this trick, so stay under the <card>.": (
        lambda t, place, suit, under: (
            t.ducks(under) and t.can_discard(place, suit) and t.might_add_points(place)
        )
    ),
    "It is your highest card under the <card>, so it loses the trick and saves a lower one.": (
        lambda t, under: (
            t.ducks(under)
            and not any(t.card < card < under for card in t.legal)
            and min(t.legal) < t.card
        )
    ),
    "It stays under the <card>, so someone else takes the trick.": Truth.ducks,
    "Your queen would be winning the trick, so keep her back.": lambda t: (
        QUEEN in t.kept and t.has_queen_rule and t.is_ahead(QUEEN)
    ),
    "You play last and the trick holds no points, so it costs none to win it.": lambda t: (
        [(trick.winner, trick.points) for trick in t.endings_after(t.card)] == [(t.seat, 0)]
        and not t.later
    ),
    "Nobody may throw points on the first trick unless they hold nothing else, "
    "so it is the time to spend your highest club.": lambda t: (
        not t.deal.tricks
        and t.deal.options in (HeartsOptions(), HeartsOptions(jack_of_diamonds=True))
        and t.card.suit is Suit.CLUBS
        and t.is_highest
    ),
    "You take this trick whatever you play, so spend the highest of your <suit>.": lambda t, suit: (
        suit is t.card.suit and t.is_highest and all(t.wins(card) == {True} for card in t.legal)
    ),
    "You can't get under the <card>, and your lowest card is the easiest to overtake.": (
        lambda t, under: t.top == under < t.card == min(t.legal) and t.higher and t.later
    ),
    "It spends a higher card now, and keeps the <card> to duck with later.": lambda t, kept: (
        kept in t.kept and kept.suit is t.card.suit and kept < t.card
    ),
    "You take a penalty yourself, and that ends their moon.": lambda t: (
        t.wins() == {True} and t.spoils_a_moon()
    ),
    "This trick then holds a penalty that they can't take.": Truth.spoils_a_moon,
    "Your card is sure to win the trick, which then holds <n> points?.": lambda t, points: (
        t.wins() == {True} and t.worth([*t.table, t.card]) == points
    ),
    "The queen is still out, and could fall under your card.": lambda t: (
        t.queen_is_out
        and any(t.might_play(seat, QUEEN) for seat in t.later)
        and t.led is SPADES
        and t.is_ahead(t.card)
        and t.card.rank > 12
    ),
    "Your queen would be winning the trick, with her own 13 points in it.": lambda t: (
        t.worth(t.cards) == 13 and t.is_ahead(QUEEN)
    ),
    "Your card would be winning the trick.": lambda t: t.is_ahead(t.card),
    "<player> has no <suit>, and can still discard.": lambda t, place, suit: (
        t.can_discard(place, suit) and t.might_add_points(place)
    ),
    "You could have been rid of the queen.": lambda t: (
        QUEEN in t.kept and t.has_queen_rule and t.wins(QUEEN) == {False}
    ),
    "Your <card> would have lost this trick too, and is harder to lose later.": lambda t, kept: (
        t.wins() == t.wins(kept) == {False}
        and any(t.card.rank < rank < kept.rank for rank in ranks(t.out, kept.suit))
    ),
    "Your card is sure to win the trick, so you must lead to the next.": lambda t: (
        t.wins() == {True} and t.kept
    ),
    "Your card beats most of the <suit> that are still out (<n> of <n>), "
    "so it may well take the trick.": lambda t, *said: (
        said == (t.card.suit, t.lower, len(t.others)) and t.lower > t.higher and not t.table
    ),
    "It is sure to win the trick, so no penalty in it gets away from you.": lambda t: (
        t.wins() == {True}
    ),
    "It keeps your penalty cards, since one thrown here would end your moon.": lambda t: (
        t.is_discard and t.worth(t.cards) <= 0 < t.worth(set(t.legal) - {JACK})
    ),
    "Someone else then takes a penalty, so you can't shoot the moon.": lambda t: (
        t.wins() == {False} and t.worth({*t.table, t.card} - {JACK})
    ),
    "Your card can't win the trick, so you don't get the lead.": lambda t: t.wins() == {False},
    "Your card loses to <n> of the <suit> still out, so the trick may get away.": (
        lambda t, *said: said == (t.higher, t.led) and t.higher and t.later and t.is_ahead(t.card)
    ),
}

OF_A_PASS = {
    "It gives up the queen, who has no lower spade to guard her.": lambda t: (
        QUEEN in t.cards and not t.guards_before
    ),
    "It gives up the queen, who has <n> lower spades? to guard her.": lambda t, guards: (
        QUEEN in t.cards and t.guards_before == guards
    ),
    "It keeps the queen, with <n> lower spades to guard her.": lambda t, guards: (
        QUEEN in t.kept and t.guards == guards
    ),
    "It leaves you no spade above the queen, which could catch her.": lambda t: (
        max(ranks(t.kept, SPADES), default=0) < 12 < max(ranks(t.cards, SPADES))
    ),
    "It leaves you no <suit>, so you can discard on them unless you are passed one.": (
        lambda t, suit: ranks(t.cards, suit) and not ranks(t.kept, suit)
    ),
    "It sheds <cards>, and you keep nothing higher in the same suit.": lambda t, cards: all(
        card in t.cards and card.rank > ranks(t.kept, card.suit)[-1] for card in cards
    ),
    "It leaves you <n> cards? above a ten.": lambda t, count: (
        count == sum(card.rank > 10 for card in t.kept)
    ),
    "You keep the <card>, but give away a low spade that guards it.": lambda t, kept: (
        kept in t.kept and kept.suit is SPADES and kept.rank >= 12 and t.guards < t.guards_before
    ),
    "You keep the <card>, with no low spade to guard it.": lambda t, kept: (
        kept in t.kept and kept.suit is SPADES and not t.guards
    ),
    "You keep the <card>, with <n> low spades? to guard it.": lambda t, kept, guards: (
        kept in t.kept and kept.suit is SPADES and t.guards == guards
    ),
}

OF_THE_SEARCH = {
    "It is the only card that you may play.": lambda t: t.legal == t.cards,
    "Your choices are all alike, since no card that is still out lies between them.": lambda t: (
        len({(card.suit, t.worth([card]), t.is_ahead(card)) for card in t.legal}) == 1
        and not any(min(t.legal).rank < rank < max(t.legal).rank for rank in t.others)
    ),
    "On average it saves about <n> points over <cards>.": lambda t, cost, cards: (
        (found := t.verdict(cards))["is_mistake"] and abs(found["cost"] - cost) < 0.051
    ),
    "It isn't clearly better than <cards>, though.": lambda t, cards: (
        not t.verdict(cards)["is_mistake"]
    ),
    "In the play-outs it cost more points than <cards>, but was better for winning the match.": (
        lambda t, cards: not t.deal.options.single_deal and t.verdict(cards)["cost"] <= 0
    ),
    "It isn't clearly better than the next best pass, though.": lambda t: t.deal.is_passing,
    "After this pass you shot the moon in <n>% of the play-outs.": lambda t, share: (
        t.deal.is_passing and 0 < share <= 100
    ),
    "Nobody else has taken a heart or the queen, "
    "and after this you shot the moon in <n>% of the play-outs.": lambda t, share: (
        t.sole_taker(t.seat) and t.has_queen_rule and 0 < share <= 100
    ),
    "<player> has every penalty so far, <n> points.": lambda t, place, points: (
        t.sole_taker(seat := (t.seat + place) % 4) and t.penalties(seat) == points
    ),
    "They shot the moon in <n>% of the play-outs after this card, and in <n>% after <cards>.": (
        lambda t, share, otherwise, cards: share < otherwise and cards[0] in t.legal
    ),
}


def turns(seed):
    """Random play finds odd positions, and the medium bot's finds usual ones."""
    rng, options = Random(seed), HeartsOptions(**OPTIONS[seed % len(OPTIONS)])
    deal = RULES.start(options, 4)
    deal = RULES.after(deal, RULES.deal(deal, rng))
    while waiting := RULES.waiting(deal):
        yield deal, waiting[0]
        view = RULES.view(deal, waiting[0])
        move = medium(view, rng) if seed % 3 else rng.choice([*RULES.moves(view)])
        deal = RULES.after(deal, RULES.play(deal, waiting[0], move))


def test_all_that_can_be_said_for_or_against_any_move_is_true():
    claims, rng = Claims(OF_A_CARD | OF_A_PASS), Random(0)
    for deal, seat in (turn for seed in range(32) for turn in turns(seed)):
        seen = Outlook(view := RULES.view(deal, seat))
        if deal.is_passing:
            for cards in (tuple(rng.sample(view.hand, 3)) for _ in range(4)):
                said = [*passes.merits(seen, cards), *passes.drawbacks(seen, cards)]
                claims.check(in_words(said), Truth(deal, seat, cards))
        elif len(view.legal) > 1:
            for card in sorted({*rng.sample(view.legal, 2), *{QUEEN} & {*view.legal}}):
                said = [*plays.merits(seen, card), *plays.drawbacks(seen, card)]
                if (truth := Truth(deal, seat, (card,))).rival_shooter():
                    said += plays.spoilers(seen, card)
                elif truth.sole_taker(seat):
                    said += plays.merits_for_a_moon(seen, card)
                    said += plays.drawbacks_for_a_moon(seen, card)
                claims.check(in_words(said), truth)
    assert not claims.unused


def test_a_hint_is_true_and_the_review_of_its_move_says_the_same(monkeypatch):
    monkeypatch.setattr(analysis, "SAMPLES", 30)
    monkeypatch.setattr("games.hearts.expert.ranking.CARDS_TO_PLAY", 2000)
    claims = Claims(OF_A_CARD | OF_A_PASS | OF_THE_SEARCH)
    rare = [
        (cards_for_the_moon(0), 0),
        next((deal, 0) for deal, view in positions.turns(cards_for_the_moon(3)) if view.seat == 0),
        (ending(["2c", "2d", "2s", "Ah 2h"], "Kh 3h 4h", 1, totals=(96, 70, 90, 72)), 3),
    ]
    for deal, seat in [*rare, *(turn for seed in (0, 1, 3) for turn in turns(seed))]:
        view = RULES.view(deal, seat)
        move, findings = COACH.advise(view, Random(COACH.seed(view)))
        truth = Truth(deal, seat, move.cards if deal.is_passing else (move.card,))
        claims.check(COACH.explain(findings), truth)
        if note := truth.verdict(truth.cards):
            assert (note["expert"], note["reasons"]) == (note["mine"], findings["reasons"])
    assert claims.unused & set(OF_THE_SEARCH) == set()


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        (
            {"queen_to": 0},
            "The player on your left has every penalty so far, 21 points. They shot the moon in 0% "
            "of the play-outs after this card, and in 100% after the two of hearts. "
            "You take a penalty yourself, and that ends their moon. "
            "On average it saves about 8.0 points over the two of hearts.",
        ),
        (
            {"queen_to": 1, "totals": (96, 70, 90, 72)},
            "In the play-outs it cost more points than the two of hearts, "
            "but was better for winning the match.",
        ),
    ],
)
def test_the_searchs_figures_are_exact_where_the_ending_is_certain(position, expected):
    assert COACH.explain(COACH.advise(take_or_duck(**position), Random(0)).findings).endswith(
        expected
    )
