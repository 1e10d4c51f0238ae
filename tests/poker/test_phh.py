import re
import tomllib
from random import Random

import pytest
from pokerkit import HandHistory

from games.poker import bots
from games.poker.facts import Revealed
from games.poker.phh import write_hands
from games.poker.rules import RULES
from games.tables.presence import leave
from tests.helpers import move, play_on, start, win_rps
from tests.poker.histories import has_a_disputed_raise, has_odd_chips, random_hand, replayed
from tests.poker.positions import after, checked_down, dealt, states, table, wild

NAMES = ["Ann", 'Zoë "Q" \\', *(f"Player {number}" for number in range(7))]


def exported(hands, seat):
    return write_hands([RULES.view(hand, seat) for hand in hands], NAMES)


@pytest.mark.parametrize("choose", [wild, bots.easy])
def test_hands_load_in_pokerkit_and_give_the_same_stacks(choose):
    compared = 0
    for seed in range(40 if choose is wild else 8):
        seats = 2 + seed % 8
        match = states(table([1000] * seats, hands=10), choose, Random(seed))
        hands = [hand for hand in match if hand.is_done]
        histories = HandHistory.loads_all(exported(hands, [None, 0][seed % 2]))
        for hand, history in zip(hands, histories, strict=True):
            stacks = [RULES.scores(hand)[seat - 1] for seat in history.seats]
            assert history.finishing_stacks == stacks
            if not has_odd_chips(hand):
                assert replayed(history) == stacks
                compared += 1
    assert compared > 60


@pytest.mark.parametrize(
    ("stacks", "actions"),
    [
        ([100, 6, 100], "call call"),
        ([100, 3, 100], "call fold"),
        ([100, 6, 100, 100], "call 20 call call"),
        ([100, 6, 7, 100], "call call call"),
        ([100, 6, 100], "fold call"),
        ([6, 100], "call"),
    ],
)
def test_a_short_big_blind_gives_the_same_stacks_in_pokerkit(stacks, actions):
    hand = checked_down(after(dealt(stacks, blinds=(5, 10)), actions))
    [history] = HandHistory.loads_all(exported([hand], None))
    assert replayed(history) == list(RULES.scores(hand))


def test_hands_with_antes_give_the_same_stacks_in_pokerkit():
    rng, compared, short = Random(0), 0, 0
    for _ in range(250):
        hand = random_hand(rng, ante=rng.choice([1, 5, 10]), least=1)
        if not has_a_disputed_raise(hand) and not has_odd_chips(hand):
            [history] = HandHistory.loads_all(exported([hand], rng.choice([None, 0])))
            assert replayed(history) == [RULES.scores(hand)[seat - 1] for seat in history.seats]
            compared += 1
            short += any(each.first_stack < hand.opened.ante for each in hand.players)
    print(f"{compared} compared, {short} with a player who can't cover the ante")
    assert compared > 200
    assert short > 30


def test_cards_that_were_shown_after_the_hand_are_in_its_deal():
    hand = after(dealt([100] * 3), "fold fold")
    hand = RULES.after(hand, [Revealed(2, hand.players[2].cards)])
    written = tomllib.loads(exported([hand], None))["1"]
    assert written["actions"] == ["d dh p1 ????", "d dh p2 ????", "d dh p3 QsQh", "p3 f", "p1 f"]


def test_a_heads_up_hand_is_exported_with_its_blinds_players_and_every_action():
    hand = checked_down(after(dealt([100, 100]), "6 call 10 call"))
    written = tomllib.loads(exported([hand], None))["1"]
    assert (written["variant"], written["blinds_or_straddles"]) == ("NT", [1, 2])
    assert written["players"] == NAMES[:2]
    assert written["actions"] == [
        *("d dh p1 AsAh", "d dh p2 KsKh", "p2 cbr 6", "p1 cc"),
        *("d db 2c3d7c", "p1 cbr 10", "p2 cc", "d db 8d", "p1 cc", "p2 cc"),
        *("d db 4d", "p1 cc", "p2 cc", "p1 sm AsAh", "p2 sm KsKh"),
    ]


def test_a_download_has_only_the_viewers_own_cards_and_those_shown_down(client_of, ann, bob, cyd):
    match = start("poker", ann, bob, seats=2, options={"hands": 10})
    play_on(match)  # The small blind folds every hand.

    def seen_by(viewer):
        response = client_of(viewer).get(f"/matches/{match}/hands.phhs")
        assert response["Content-Disposition"] == f'attachment; filename="cardsite-{match}.phhs"'
        hands = tomllib.loads(response.text).values()
        assert len(hands) == 10
        return {
            hand["players"][int(number) - 1]
            for hand in hands
            for number in re.findall(r"p(\d) (?:sm )?\w[cdhs]\w[cdhs]", " ".join(hand["actions"]))
        }

    assert [seen_by(each) for each in (ann, bob, cyd, None)] == [{"Ann"}, {"Bob"}, set(), set()]


def test_only_a_finished_holdem_match_has_a_download(client_of, ann, bob):
    draw = start("poker", ann, bob, seats=2, options={"variant": "draw"})
    private = start("poker", ann, bob, seats=2, private=True)
    for match in (draw, private):
        move(match, bob)
        leave(match, ann)
        leave(match, bob)
    for match in (draw, start("poker", ann), win_rps(ann, bob)):
        assert client_of(ann).get(f"/matches/{match}/hands.phhs").status_code == 404
    assert client_of(None).get(f"/matches/{private}/hands.phhs").status_code == 302
    assert list(tomllib.loads(client_of(ann).get(f"/matches/{private}/hands.phhs").text)) == ["1"]
