from random import Random

import pytest

from games.engine.cards import Suit
from games.hearts.rules import RULES as HEARTS
from games.hearts.scoring import best_play
from games.hearts.state import QUEEN_OF_SPADES
from games.models import Match, Player
from games.practice import forks, learning
from games.practice.lessons import LESSONS, hearts
from games.practice.scene import PracticeScene
from games.records.scene import scene
from games.rendering.screen import Screen
from games.tables import clock
from games.tables.table import Table
from tests.helpers import committing, move, settle
from tests.practice.helpers import view_of


def follow_the_tips(api, key):
    """Returns the titles of the tips that suggested a move, and the match at its end."""
    match, titles = api.post(f"lessons/{key}/")["id"], []
    while settle() or (seen := api.get(f"matches/{match}/"))["turn"]:
        tip = api.get(f"matches/{match}/practice/")["tip"]
        titles += [tip["title"]] if tip["move"] else []
        chosen = tip["move"] or seen["default_move"]
        api.post(f"matches/{match}/moves/", {"turn": seen["turn"], "move": chosen})
    return titles, seen


def test_following_the_hearts_tips_meets_each_idea_and_wins(ann, api_of, audited):
    titles, match = follow_the_tips(api_of(ann), "hearts")
    assert titles[:9] == [
        "Pass three cards",
        "Follow suit",
        "Only one card fits",
        "Give the queen away",
        "A trick that is safe to take",
        "Your lead",
        "Play low",
        "Break hearts",
        "Duck",
    ]
    assert (match["seats"][0]["score"], match["seats"][0]["place"]) == (1, 1)


def test_following_the_holdem_tips_sees_every_street_and_wins_a_showdown(ann, api_of, audited):
    titles, match = follow_the_tips(api_of(ann), "holdem")
    assert len(set(titles)) == 4
    assert match["seats"][0]["place"] == 1
    assert api_of(ann).get(f"matches/{match['id']}/practice/")["tip"]["title"] == "The showdown"


def test_a_hearts_tip_is_legal_and_true_in_any_position():
    rng, titles = Random(0), set()
    for _ in range(40):
        deal = HEARTS.start(hearts.LESSON.options, 4)
        deal = HEARTS.after(deal, HEARTS.deal(deal, rng))
        while waiting := HEARTS.waiting(deal):
            view = HEARTS.view(deal, waiting[0])
            if not view.is_passing:
                tip = hearts.advise(view)
                titles.add(title := str(tip.title))
                plays = (*deal.trick, HEARTS.play(deal, view.seat, tip.move)[0])
                is_winning = best_play(plays).seat == view.seat
                assert str(tip.move.card.name) in str(tip.text)
                if title.startswith(("Duck", "Drop", "Give", "Throw", "Break")):
                    assert not is_winning
                if title in ("A trick that is safe to take", "This one is yours"):
                    assert (is_winning, len(plays)) == (True, 4)
                if title == "Break hearts":
                    assert (tip.move.card.suit, view.hearts_broken) == (Suit.HEARTS, False)
                if title in ("Hunt the queen", "Throw a dangerous card"):
                    assert QUEEN_OF_SPADES not in (*deal.played, *view.hand)
            chosen = rng.choice(list(HEARTS.moves(view)))
            deal = HEARTS.after(deal, HEARTS.play(deal, view.seat, chosen))
    assert len(titles) == 14


@pytest.mark.parametrize(
    ("key", "choice"), [("hearts", -1), ("holdem", 0), ("holdem", 1), ("holdem", -1)]
)
def test_a_learner_who_ignores_the_tips_has_one_at_every_moment_on_a_live_page(ann, key, choice):
    match, kept = learning.begin(ann, LESSONS[key]).pk, Screen()
    while True:
        seen, fresh = scene(match, ann), Screen()
        kept.update(seen)
        fresh.update(seen)
        assert kept.regions == fresh.regions
        assert "%(" not in kept.regions["guide"]
        assert PracticeScene(seen).tip.text
        if seen.is_over:
            break
        if seen.my_turn:
            moves = list(Table(match).rules.moves(seen.view))
            move(match, ann, moves[min(choice, len(moves) - 1)])
        else:
            with committing():
                clock.attend(match)


def test_an_undo_keeps_the_guide_and_the_cards_that_it_speaks_of(ann):
    match = learning.begin(ann, LESSONS["holdem"])
    before = Table(match.pk).state
    move(match.pk, ann)
    copy = forks.undo(match.pk, ann)
    assert Table(copy.pk).state == before
    assert PracticeScene(scene(copy.pk, ann)).tip.move == view_of(copy, ann).offer.stay
    assert learning.begin(ann, LESSONS["holdem"]) == copy


@pytest.mark.parametrize("key", LESSONS)
def test_a_visitor_is_offered_a_lesson_and_becomes_a_guest_only_by_starting_it(db, client, key):
    address = f"/learn/{key}/"
    for page in ("/", "/rules/", f"/rules/{LESSONS[key].game_key}/"):
        assert f'href="{address}"' in client.get(page).text
    assert "Start the lesson" in client.get(address).text
    assert not Player.objects.exists()
    assert client.post(address).url == client.post(address).url
    assert Match.objects.get().has_player(Player.objects.get(is_guest=True))
    assert "Go on where you were" in client.get(address).text


def test_without_guests_a_lesson_asks_for_a_login_and_an_unknown_one_is_not_found(
    db, client, settings
):
    assert client.post("/learn/bridge/").status_code == 404
    settings.CARDSITE_GUESTS = False
    assert client.get("/learn/hearts/").status_code == 200
    assert client.post("/learn/hearts/").url.startswith("/accounts/login/")
    assert not Player.objects.exists()
