from dataclasses import replace
from random import Random

import pytest

from games.engine.cards import DECK, by_suit, read_card, read_cards
from games.engine.effort import EFFORTS
from games.engine.rules import Level
from games.hearts import bots
from games.hearts.expert import expert
from games.hearts.expert.batch import Batch
from games.hearts.expert.choices import choice
from games.hearts.expert.policy import play_out
from games.hearts.options import HeartsOptions
from games.hearts.rules import RULES
from games.hearts.scoring import trick_points
from games.hearts.state import Deal, Played, TakenTrick
from tests.hearts.contract import disguise
from tests.hearts.positions import dealt, played_out, plays, turns

ACE, TWO = read_cards("Ah 2h")


def ending(hands, trick, queen_to, totals=None, **options):
    """Seat 0 has led `trick`. It took every earlier one, except perhaps the queen's."""
    options = HeartsOptions(**options, queen_breaks_hearts="rules" not in options)
    hands = tuple(map(read_cards, hands))
    live = {*read_cards(trick), *(card for hand in hands for card in hand)}
    gone = by_suit(card for card in DECK if card not in live)
    tricks, points = [], [0] * 4
    for number, start in enumerate(range(0, len(gone), 4), 1):
        cards = gone[start : start + 4]
        its = tuple(Played(seat, number, card) for seat, card in enumerate(cards))
        winner = queen_to if read_card("Qs") in cards else 0
        tricks.append(TakenTrick(its, winner, trick_points(its, options)))
        points[winner] += tricks[-1].points
    return Deal(
        options,
        number=1,
        earlier=tuple(total - now for total, now in zip(totals or points, points, strict=True)),
        hands=hands,
        trick=plays(trick, len(tricks) + 1),
        tricks=tuple(tricks),
        points=tuple(points),
    )


def take_or_duck(**circumstances):
    """The last five hearts go to seat 3 if it plays the ace, and otherwise to seat 0."""
    return RULES.view(ending(["2c", "2d", "2s", "Ah 2h"], "Kh 3h 4h", **circumstances), 3)


def test_the_expert_ducks_when_there_is_no_moon_to_stop():
    assert expert(take_or_duck(queen_to=1), Random(0)).card == TWO
    assert expert(take_or_duck(queen_to=0, rules="simple"), Random(0)).card == TWO


def test_the_expert_takes_points_to_stop_a_moon_that_the_medium_bot_allows():
    view = take_or_duck(queen_to=0)
    assert bots.medium(view, Random(0)).card == TWO
    assert expert(view, Random(0)).card == ACE


def test_the_players_in_a_play_out_stop_a_moon():
    view = take_or_duck(queen_to=0)
    batch = Batch.seen(view, choice(view, Random(0)).sample(1).hands)
    assert play_out(batch)[:, 0].tolist() == [21, 0, 0, 5]


@pytest.mark.parametrize(
    ("totals", "target", "card"),
    [
        pytest.param((96, 70, 90, 72), 100, ACE, id="keeps a match going that it would lose"),
        pytest.param((46, 20, 40, 22), 50, ACE, id="in a short match too"),
        pytest.param((46, 20, 40, 22), 100, TWO, id="not while the end is far off"),
        pytest.param((96, 72, 90, 70), 100, TWO, id="ends a match that it leads"),
    ],
)
def test_the_expert_minds_the_match_score(totals, target, card):
    view = take_or_duck(queen_to=1, totals=totals, target=target)
    assert view.totals == totals
    assert expert(view, Random(0)).card == card


def test_the_expert_wins_the_jack_of_diamonds_only_when_that_pays():
    def card(**options):
        deal = ending(["2c", "2h", "2s", "Ad 2d"], "Jd 3d 4d", queen_to=1, **options)
        return str(expert(RULES.view(deal, 3), Random(0)).card)

    assert (card(jack_of_diamonds=True), card()) == ("Ad", "2d")


def cards_for_the_moon(number):
    mine = read_cards("Ac Kc Qc 3c Ad Kd As Ks 2s Ah Kh Qh Jh")
    rest = [card for card in DECK if card not in mine]
    return replace(dealt(0, number), hands=(mine, *(tuple(rest[n::3]) for n in range(3))))


def test_the_expert_shoots_the_moon_with_the_cards_for_it():
    deal, rng = cards_for_the_moon(3), Random(0)
    assert played_out(deal, lambda v: (bots.medium if v.seat else expert)(v, rng)).moon == 0


@pytest.mark.parametrize("options", [{}, {"rules": "simple"}, {"jack_of_diamonds": True}], ids=str)
def test_the_expert_makes_the_same_legal_move_however_the_hidden_cards_lie(options):
    choose = RULES.bots[Level.EXPERT]
    choices = [turn for turn in turns(dealt(1, **options)) if len(turn[1].legal) > 1]
    for deal, view in choices[::12]:
        other = disguise(deal, view.seat, Random(0))
        assert other.hands != deal.hands
        move = choose(view, Random(0))
        assert RULES.play(deal, view.seat, move)
        assert choose(RULES.view(other, view.seat), Random(0)) == move


def test_a_hurried_expert_plays_out_less_and_at_last_takes_the_networks_word(monkeypatch):
    sizes = []

    def counting(batch):
        sizes[-1] += len(batch.leader)
        return batch.scores()

    monkeypatch.setattr("games.hearts.expert.choices.play_out", counting)
    deal = dealt(0, rules="simple")
    for effort in EFFORTS:
        sizes.append(0)
        assert RULES.play(deal, 0, expert(RULES.view(deal, 0), Random(0), effort))
    assert [size / sizes[0] for size in sizes] == pytest.approx([1, 0.5, 0.25, 0], abs=0.02)
