"""The play-outs have their own copy of the rules, which must agree with the real ones."""

from random import Random

from games.hearts.expert.masks import BITS, cards_of, each_card, mask_of
from games.hearts.legacy import playout
from games.hearts.legacy.position import position
from games.hearts.options import HeartsOptions
from games.hearts.rules import RULES
from tests.hearts.positions import every_option, legal, lopsided, play, played_out

HABITS = ("lead", "follow", "discard", "shoot", "defend")


def play_out(deal, card, shooter):
    [seat] = RULES.waiting(deal)
    start = position(RULES.view(deal, seat), seat)
    return playout.play_out(start, list(map(mask_of, deal.hands)), BITS[card], shooter)


def compare(monkeypatch, options, choose):
    """Play out from random points in random deals, and then repeat each by the real rules."""
    rng, choices, moons = Random(0), [], 0
    for name in HABITS:

        def spy(offered, *rest, habit=getattr(playout, name)):  # noqa: B008
            choices.append((offered, choose(rng, offered, habit(offered, *rest))))
            return choices[-1][1]

        monkeypatch.setattr(playout, name, spy)
    for _ in range(25):
        deal = lopsided(options, rng)
        for _ in range(rng.choice([0, 0, 1, 5, rng.randrange(50)])):
            deal = play(deal, rng.choice(legal(deal)))
        card = rng.choice(legal(deal))
        choices.clear()
        points = play_out(deal, card, rng.choice([playout.NOBODY, *RULES.waiting(deal)]))
        deal = play(deal, card)
        for offered, chosen in choices:
            while len(cards := legal(deal)) == 1:
                deal = play(deal, *cards)
            assert set(cards_of(offered)) == set(cards)
            deal = play(deal, *cards_of(chosen))
        deal = played_out(deal)
        assert points == deal.points
        moons += deal.moon is not None
    assert bool(moons) != HeartsOptions(**options).simple


@every_option
def test_random_play_outs_offer_the_legal_cards_and_score_as_the_rules_do(monkeypatch, options):
    compare(monkeypatch, options, lambda rng, offered, usual: rng.choice(list(each_card(offered))))


@every_option
def test_every_habit_plays_a_legal_card(monkeypatch, options):
    compare(monkeypatch, options, lambda rng, offered, usual: usual)
