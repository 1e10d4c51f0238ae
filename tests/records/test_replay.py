import re
from random import Random

import pytest

from games.hearts import rules as hearts_rules
from games.poker import dealer
from games.poker.facts import Action, Bet
from games.records.replay import LAST, Moment, Replay
from games.registry import GAMES
from games.tables.presence import leave
from games.tables.table import Table
from tests.helpers import move, play_on, start, throw, win_rps


def cards_shown(client, match, query):
    response = client.get(f"/matches/{match}/replay/?{query}")
    assert response.status_code == 200
    return set(re.findall(r'deck\.svg#(\w\w)"', response.text))


def walk(match, button, moment):
    stored, moments = Table(match).match, []
    while moment:
        replay = Replay(stored, moment)
        moments.append((replay.round, replay.step))
        moment = replay.jumps()[button]
    return moments


@pytest.mark.parametrize("key", GAMES)
def test_a_replay_passes_through_every_view_that_the_player_had(client_of, ann, key):
    variant = GAMES[key].rules.variants[0]
    match, seen = start(key, ann, options={**variant.brief}, seats=variant.seats[0]), []
    play_on(match, lambda table: seen.append(table.view(table.seats[0])) or len(seen) > 70)
    leave(match, ann)
    moments = walk(match, "forward", Moment(1))
    assert walk(match, "back", Moment(*moments[-1])) == moments[::-1]
    stored = Table(match).match
    replayed = iter([Replay(stored, Moment(*each)).scene(0, [0]).view for each in moments])
    assert all(view in replayed for view in seen)  # In order: `in` uses the iterator up.
    client = client_of(ann)
    for number, step in Random(0).sample(moments, 6) + moments[-1:]:
        for seat in ("all", "0", "1"):
            path = f"/matches/{match}/replay/?round={number}&step={step}&seat={seat}"
            text = client.get(path).text
            assert f"step {step} of" in text
            assert 'form="move"' not in text


@pytest.fixture
def hearts(ann):
    match = start("hearts", ann, options={"target": 50})
    play_on(match, lambda table: table.match.round_count == 2 and len(table.state.tricks) == 1)
    leave(match, ann)
    return match


def test_a_replay_jumps_by_trick_and_by_deal(hearts):
    tricks = walk(hearts, "forward-landmark", Moment(1))
    assert tricks == [(1, 0), *((1, step) for step in range(8, 57, 4)), (2, 0), (2, 8)]
    assert walk(hearts, "back-landmark", Moment(2, LAST)) == tricks[::-1]
    assert walk(hearts, "forward-round", Moment(1, 9)) == [(1, 9), (2, 0), (2, 8)]
    assert walk(hearts, "back-round", Moment(2, 5)) == [(2, 5), (2, 0), (1, 0)]


def test_a_hearts_replay_shows_one_seat_or_all_hands(client, hearts):
    hands = [cards_shown(client, hearts, f"seat={seat}") for seat in range(4)]
    assert [len(hand) for hand in hands] == [13] * 4
    assert len(set().union(*hands)) == 52
    pages = [client.get(f"/matches/{hearts}/replay/?seat={seat}").text for seat in ("all", "0")]
    assert [page.count('class="open-hand') for page in pages] == [3, 0]


def test_a_replay_never_judges_again(client, hearts, ann, monkeypatch):
    poker = start("poker", ann, options={"hands": 10})
    play_on(poker)
    paths = [f"/matches/{match}/replay/?step=-1" for match in (hearts, poker)]

    def pages():
        return [
            re.sub('(data-now|csrfmiddlewaretoken" value)=".+?"', "", client.get(path).text)
            for path in paths
        ]

    before = pages()
    for module, name in ((hearts_rules, "best_play"), (hearts_rules, "score"), (dealer, "awards")):
        monkeypatch.setattr(module, name, lambda *args: 1 / 0)
    assert pages() == before


@pytest.fixture
def poker(ann, bob, cyd, _last_seat_has_the_button):
    """Cyd folds, and the other two show down. It also returns each seat's cards, and the board."""
    match = start("poker", ann, bob, cyd, seats=3)
    hand = Table(match).state
    move(match, cyd, Bet(Action.FOLD))
    move(match, ann, Bet(Action.CALL))
    play_on(match, lambda table: table.match.round_count == 2)
    for player in (ann, bob, cyd):
        leave(match, player)
    dealt = [*(player.cards for player in hand.players), hand.opened.stock[:5]]
    return match, *({str(card) for card in cards} for cards in dealt)


@pytest.mark.parametrize("seat", ["all", "0", "1", "2"])
def test_a_poker_replay_shows_only_my_cards_and_those_shown_down(
    client_of, people, root, poker, seat
):
    match, anns, bobs, cyds, board = poker
    ann, _, cyd, dee = people
    for viewer, own in ((ann, anns), (cyd, cyds), (dee, set()), (None, set()), (root, set())):
        client = client_of(viewer)
        assert cards_shown(client, match, f"seat={seat}&step=3") - board == own
        assert cards_shown(client, match, f"seat={seat}&step=-1") == own | anns | bobs | board


def test_only_a_reviewer_who_did_not_play_can_open_all_cards(client_of, ann, reviewer, poker):
    match, anns, bobs, cyds, _ = poker
    assert cards_shown(client_of(reviewer), match, "cards=open") == anns | bobs | cyds
    ann.is_staff = ann.is_superuser = True
    ann.save()
    opened = f"/matches/{match}/replay/?cards=open"
    assert client_of(ann).get(opened).status_code == 403
    assert client_of(None).get(opened).url.startswith("/accounts/login/")
    assert "hidden" in client_of(ann).get(f"/admin/games/match/{match}/change/").text


@pytest.mark.parametrize(
    "query",
    [
        "round=0",
        "round=2",
        "round=x",
        "step=3",
        "step=-2",
        "step=1.5",
        "seat=2",
        "seat=-1",
        "step=²",
    ],
)
def test_a_wrong_position_is_a_404(client, ann, bob, query):
    assert client.get(f"/matches/{win_rps(ann, bob)}/replay/?{query}").status_code == 404


def test_a_match_in_progress_has_no_replay_and_a_private_one_needs_a_login(client_of, ann, bob):
    running = start("rps", ann, bob)
    throw(running, ann, "rock")
    assert client_of(bob).get(f"/matches/{running}/replay/").status_code == 404
    private = win_rps(ann, bob, private=True)
    assert client_of(None).get(f"/matches/{private}/replay/").status_code == 302
