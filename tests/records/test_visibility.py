import pickle
from datetime import timedelta

import pytest
from django.template import engines
from django.utils import timezone

from games.models import Match, Player
from games.models.sources import Source
from games.records.scene import scene
from games.records.visibility import Hidden, revealed_seed
from games.registry import GAMES
from games.tables.table import Table
from tests.helpers import create, open_table, play_on, start

SEED = "5eed" * 16
PAGES = ["", "replay/", "deals/", "deals.json", "hands.phhs", "hands.txt"]
ROUTES = ["", "replay/", "deals/"]
LISTS = ["/", "/history/?player=", "/history.csv?player=", "/players/Ann/", "/api/v1/matches/"]


def duplicate(player, source=Source.TOURNAMENT, **spec):
    return create("hearts", [player, *["bot"] * 3], source, {"rules": "simple"}, seed=SEED, **spec)


def answers(client, match):
    paths = [f"/matches/{match}/{page}" for page in PAGES]
    return [client.get(path) for path in paths + [f"/api/v1/matches/{match}/{r}" for r in ROUTES]]


def is_listed(client, match):
    return any(match in client.get(path).text for path in LISTS)


def test_under_embargo_only_its_own_players_see_a_match_and_nobody_its_seed(
    ann, bob, root, client_of
):
    ended, other = duplicate(ann), duplicate(bob)
    play_on(ended)
    for viewer, match in [(bob, ended), (root, ended), (None, ended), (ann, other)]:
        refused = {answer.status_code for answer in answers(client_of(viewer), match)}
        assert refused == ({403} if viewer else {302, 401})
        assert not is_listed(client_of(viewer), match)
        with pytest.raises(Hidden):
            scene(match, viewer)  # Both kinds of socket start here.
    own = answers(client_of(ann), ended)
    assert own[0].status_code == own[1].status_code == 200
    assert "still to play these cards" in own[2].text
    assert not any(SEED in answer.text for answer in own)

    play_on(other)
    assert is_listed(client_of(None), ended)
    assert sum(SEED in answer.text for answer in answers(client_of(None), ended)) == 3


def test_under_embargo_the_desk_shows_no_card_of_a_match(ann, bob, root, client_of):
    ended, other = duplicate(ann), duplicate(bob)
    play_on(ended)
    desk = f"/admin/games/match/{ended}/change/"
    assert "card: " not in client_of(root).get(desk).text
    play_on(other)
    assert "card: " in client_of(root).get(desk).text


def test_an_embargo_can_wait_for_matches_that_are_still_to_be_made(ann, wait):
    match = duplicate(ann, Source.DAILY, embargo_until=timezone.now() + timedelta(hours=5))
    play_on(match)
    assert revealed_seed(Match.objects.get()) is None
    wait(hours=5)
    assert revealed_seed(Match.objects.get()) == SEED


def test_practising_old_cards_hides_no_old_match_and_is_itself_private(ann, bob, root, client_of):
    old = duplicate(ann, Source.DAILY)
    play_on(old)
    practice = duplicate(bob, Source.PRACTICE)
    assert revealed_seed(Match.objects.get(pk=old)) == SEED
    play_on(practice)
    for viewer in (ann, root):
        assert {answer.status_code for answer in answers(client_of(viewer), practice)} == {403}
        assert not is_listed(client_of(viewer), practice)
    assert client_of(bob).get(f"/matches/{practice}/replay/").status_code == 200


def reachable_texts(root):
    """Every string that can be reached from it through containers and the site's own objects."""
    seen, left = {}, [root]
    while left:
        each = left.pop()
        if id(each) in seen:
            continue
        seen[id(each)] = each
        if isinstance(each, str):
            yield each
        elif isinstance(each, dict | list | tuple | set):
            left.extend(each.values() if isinstance(each, dict) else each)
        elif type(each).__module__.startswith(("games.", "django.db.models")):
            left += getattr(each, "__dict__", {}).values()


@pytest.mark.parametrize("key", GAMES)
def test_no_templates_context_holds_a_seed(root, client_of, key):
    bob = Player.objects.create_user("Bob")
    matches = [open_table(key, bob), start(key, root), start(key, root, bob)]
    play_on(matches[1], lambda table: table.seats[0].turn)
    seeds = {Table(match).match.seed for match in matches}
    contexts = [scene(match, root) for match in matches]
    paths = ["/", "/admin/games/match/", f"/admin/games/match/{matches[1]}/change/"]
    for path in paths + [f"/matches/{match}/" for match in matches]:
        contexts += [each.flatten() for each in client_of(root).get(path).context]
    texts = set(reachable_texts(contexts))
    assert len(seeds) == 3
    assert set(matches) <= texts
    assert not seeds & texts


@pytest.mark.parametrize("engine", ["django", "jinja2"])
def test_a_template_that_asks_for_the_seed_prints_nothing(ann, engine):
    match = Table(start("hearts", ann)).match
    assert engines[engine].from_string("[{{ match.seed }}]").render({"match": match}) == "[]"


def test_saving_a_match_that_was_read_keeps_its_seed(ann):
    match = Table(start("hearts", ann)).match
    seed = match.seed
    match.save()
    assert Match.objects.values_list("seed", flat=True).get() == seed
    assert seed.encode() not in pickle.dumps(Match.objects.get())
