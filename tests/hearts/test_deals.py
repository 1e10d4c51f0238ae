from dataclasses import asdict, replace
from random import Random

import pytest

from games.engine.cards import read_card, read_cards
from games.engine.errors import IllegalMove, Refused
from games.engine.seats import places
from games.hearts.options import HeartsOptions
from games.hearts.rules import RULES
from games.hearts.scoring import score
from games.hearts.state import PassCards, Passing, PlayCard, TakenTrick, Took
from tests.hearts.positions import CLEAN_TRICK, one_suit_each, played_out, plays, position


def test_five_deals_pass_left_right_across_none_left():
    deal, rng, seen = RULES.start(HeartsOptions(), 4), Random(0), []
    for _ in range(5):
        deal = played_out(RULES.after(deal, RULES.deal(deal, rng)))
        seen.append(deal.passing)
    assert seen == ["left", "right", "across", "none", "left"]


@pytest.mark.parametrize(("passing", "receiver"), [("left", 1), ("right", 3), ("across", 2)])
def test_passed_cards_arrive_only_when_everyone_has_passed(passing, receiver):
    deal = one_suit_each(passing=Passing(passing))
    for seat in range(4):
        assert RULES.view(deal, receiver).received == ()
        assert read_card("2c") not in RULES.view(deal, receiver).hand
        deal = RULES.after(deal, RULES.play(deal, seat, PassCards(deal.hands[seat][:3])))
    assert RULES.view(deal, receiver).received == read_cards("2c 3c 4c")
    assert [len(hand) for hand in deal.hands] == [13] * 4
    assert RULES.waiting(deal) == (receiver,)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (PassCards(read_cards("2c 2c 9c")), "the two of clubs is there twice"),
        (PassCards(read_cards("2c 3c")), "three cards to pass, not 2"),
        (PassCards(read_cards("2c 3c 4c 5c")), "three cards to pass, not 4"),
        (PassCards(read_cards("2c 3c 9d")), "don't hold the nine of diamonds"),
        (PlayCard(read_card("2c")), "Pass three cards before"),
    ],
)
def test_a_bad_pass_is_refused(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        RULES.play(one_suit_each(passing=Passing.LEFT), 0, move)


def test_the_two_of_clubs_leads_a_deal_with_no_pass():
    assert RULES.waiting(one_suit_each("hdsc")) == (3,)


def test_the_first_seat_leads_in_simple_hearts():
    assert RULES.waiting(one_suit_each("dhsc", rules="simple")) == (0,)


def test_the_highest_card_of_the_suit_led_takes_the_trick():
    deal = position("Ah", "5s Qs Ad", [CLEAN_TRICK])
    assert RULES.play(deal, 3, PlayCard(read_card("Ah")))[-1] == Took(seat=1, number=2, points=14)


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        ({}, (0, 26, 26, 26)),
        ({"jack_of_diamonds": True}, (-10, 26, 26, 26)),
        ({"rules": "simple"}, (-13, 0, 0, 0)),
    ],
)
def test_taking_every_trick_scores_as_the_options_say(options, scores):
    assert RULES.scores(played_out(one_suit_each(**options))) == scores


def test_the_jack_counts_for_its_taker_when_someone_else_shoots_the_moon():
    tricks = (TakenTrick(plays("Qs 2h"), 0, 26), TakenTrick(plays("Jd"), 2, -10))
    deal = replace(one_suit_each(jack_of_diamonds=True), tricks=tricks, points=(26, 0, -10, 0))
    assert [each.points for each in score(deal)] == [0, 26, 16, 26]


@pytest.mark.parametrize(
    ("total", "options", "is_over"),
    [
        (73, {}, False),
        (74, {}, True),
        (23, {"target": 50}, False),
        (24, {"target": 50}, True),
        (0, {"target": 0}, True),
        (0, {"rules": "simple"}, True),
    ],
)
def test_the_match_ends_after_the_deal_that_reaches_the_target(total, options, is_over):
    assert RULES.is_over(played_out(one_suit_each(totals=(0, total, 0, 0), **options))) is is_over


@pytest.mark.parametrize(("number", "total", "is_over"), [(3, 200, False), (4, 0, True)])
def test_a_fixed_number_of_deals_is_played_whatever_the_totals(number, total, is_over):
    deal = replace(one_suit_each(totals=(0, total, 0, 0), deals=4), number=number)
    assert not RULES.is_over(deal)
    assert RULES.is_over(played_out(deal)) is is_over


@pytest.mark.parametrize(
    "given", [{"deals": 16}, {"deals": 1, "target": 0}, {"deals": 1, "rules": "simple"}]
)
def test_a_number_of_deals_reads_back_as_it_is_stored(given):
    options = HeartsOptions.read(given)
    assert options.deal_count == given["deals"]
    assert HeartsOptions.read(asdict(options)) == options


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"deals": 4, "target": 100}, "“To 100 points”, but the number of deals is 4"),
        ({"deals": 4, "target": 50}, "“To 50 points”, but"),
        ({"deals": 4, "target": 0}, "“A single deal”, but"),
        ({"target": -1}, "how many deals"),
        ({"deals": 2, "rules": "simple"}, "a single deal, not 2"),
        *(({"deals": deals}, "from 1 to 16") for deals in (0, 17, True, "4")),
    ],
)
def test_a_length_that_contradicts_itself_is_refused(given, reason):
    with pytest.raises(Refused, match=reason):
        HeartsOptions.read(given)


def test_the_fewest_points_win_under_both_rule_sets():
    assert places(RULES.standings(played_out(one_suit_each(totals=(0, 9, 0, 0))))) == (1, 4, 2, 2)
    assert places(RULES.standings(played_out(one_suit_each(rules="simple")))) == (4, 1, 1, 1)
