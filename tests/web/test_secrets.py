"""What a viewer is sent must not depend on anything that they may not know."""

import re
from functools import cache
from random import Random

import pytest
from django.db import transaction

from games.records.scene import scene
from games.rendering.screen import Screen
from games.tables import dealing, lobby
from games.tables.table import Table
from tests.helpers import move, open_table, play_on, start, throw

pytestmark = pytest.mark.from_the_rows
CSRF_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


@pytest.fixture
def seen_after(client_of, wait):
    """Everything that a viewer can read after an action, which is then rolled back."""

    log_in_once = cache(client_of)  # Each login marks its pages.

    def seen_after(match, viewer, happen):
        client = log_in_once(viewer)
        with transaction.atomic():
            happen()
            paths = ["/", "/history/", "/leaderboards/", f"/matches/{match}/"]
            paths += [
                f"/matches/{match}/replay/?seat=all&cards=open",
                "/history.csv?player=",
                "/players/Ann/",
                f"/matches/{match}/deals/",
                f"/matches/{match}/deals.json",
                f"/matches/{match}/coach/",
                f"/api/v1/matches/{match}/",
                f"/api/v1/matches/{match}/deals/",
            ]
            paths += ["/admin/games/match/", f"/admin/games/match/{match}/change/"]
            pages = [client.get(path) for path in paths]
            seen = [
                CSRF_TOKEN.sub("", page.text) if page.status_code == 200 else str(page.status_code)
                for page in pages
            ]
            seen.append(Screen().update(scene(match, viewer)))
            transaction.set_rollback(True)
        return seen

    return seen_after


def test_nobody_else_can_tell_what_was_thrown(seen_after, ann, cyd, root):
    match = start("rps", ann, root)

    def versions(viewer):
        return {
            tuple(seen_after(match, viewer, lambda sign=sign: throw(match, ann, sign)))
            for sign in ("rock", "paper", "scissors")
        }

    assert [len(versions(viewer)) for viewer in (root, cyd, ann)] == [1, 1, 3]


def test_a_spectator_can_tell_nothing_of_the_deal_even_as_a_superuser(
    seen_after, ann, cyd, root, monkeypatch
):
    match = open_table("hearts", ann)

    def deal_and_pass(seed):
        monkeypatch.setattr(dealing, "chance", lambda *args: Random(seed))
        lobby.fill_with_bots(match, ann)
        move(match, ann)

    for viewer, is_same in ((root, True), (cyd, True), (ann, False)):
        first, second = (seen_after(match, viewer, lambda n=n: deal_and_pass(n)) for n in (1, 2))
        assert (first == second) is is_same


def test_a_playing_superuser_is_sent_no_card_of_another_hand(seen_after, root):
    match = start("hearts", root)
    play_on(match, lambda table: len(table.state.tricks) == 3)
    deal = Table(match).state
    _home_with_its_pictures_of_cards, *others = seen_after(match, root, lambda: None)
    text = "".join(others)
    for option in deal.options.declared().values():  # Their labels name two cards.
        text = text.replace(option.label, "")
    for holder, hand in enumerate(deal.hands):
        for card in hand:
            assert (card.name in text, f'#{card}"' in text) == (holder == 0, holder == 0)
