"""The pages of tournaments, as plain requests."""

import re
from datetime import UTC, datetime
from html import unescape

import pytest
from django.utils.html import escape, strip_tags

from games.accounts.services import delete_account
from games.models import Player, Ruling
from games.tournaments.models import Tournament
from tests.tournaments.helpers import (
    match_of,
    matches,
    organise,
    play_all,
    play_round,
    read,
    run_due_jobs,
    started,
    win,
)

NEW = "/tournaments/new/hearts/standard/"
FORM = {"name": "Cup", "format": "league", "clock": "30", "break_seconds": "30"}
MARKUP = '<img src=x onerror="alert(1)">'


@pytest.fixture
def _in_january(monkeypatch):
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime(2031, 1, 10, tzinfo=UTC))


def status_of(page):
    said = re.search(r'id="status".*?<!--end-->', page, re.S)[0].partition(">")[2]
    return " ".join(unescape(strip_tags(said)).split())


@pytest.mark.usefixtures("_in_january")
@pytest.mark.parametrize(
    ("typed", "zone", "hour"),
    [("2031-02-01T19:30", "Europe/Berlin", 18), ("2031-07-01 19:30", "America/New_York", 23)],
)
def test_a_start_is_typed_in_the_organisers_own_zone(client_of, ann, typed, zone, hour):
    page = client_of(ann).post(NEW, FORM | {"starts_at": typed, "time_zone": zone}, follow=True)
    start = Tournament.objects.get().starts_at
    assert (start.hour, start.minute) == (hour, 30)
    assert f'<time datetime="{start.isoformat()}" data-local>' in page.text


@pytest.mark.usefixtures("_in_january")
@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"starts_at": "2031-01-10T00:30", "time_zone": "Europe/Berlin"}, "already passed"),
        ({"starts_at": "2031-03-30T02:30", "time_zone": "Europe/Berlin"}, "may not exist"),
        ({"starts_at": "2031-10-26T02:30", "time_zone": "Europe/Berlin"}, "may be ambiguous"),
        ({"starts_at": "2031-02-01T19:30", "time_zone": "Mars/Olympus"}, "Choose your time zone"),
        ({"starts_at": "0001-01-01T00:00", "time_zone": "Asia/Tokyo"}, "already passed"),
        ({"duplicate": "on"}, "fixed number of deals, so"),
        ({"option_deals": "4", "option_target": "50"}, "Leave one of them out"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(client_of, ann, given, words):
    page = client_of(ann).post(NEW, FORM | {"name": "Winter cup"} | given).text
    assert words in page
    assert 'value="Winter cup"' in page
    assert not Tournament.objects.exists()


def test_an_unknown_zone_does_not_matter_without_a_start(client_of, ann):
    assert client_of(ann).post(NEW, FORM | {"time_zone": "Mars/Olympus"}).status_code == 302


def test_the_form_says_about_how_long_a_round_will_take(client_of, ann):
    def estimate(**chosen):
        return client_of(ann).get(NEW, FORM | chosen, headers={"HX-Request": "true"}).text

    assert "about 35 minutes" in client_of(ann).get(NEW).text
    assert "about 14 minutes" in estimate(option_deals=4)
    assert "about 13 days" in estimate(option_target=0, clock=86_400)


def test_a_guest_is_asked_to_keep_the_account_before_organising(client_of, db):
    guest = Player.objects.create_user("Guest", is_guest=True)
    assert client_of(guest).post(NEW, FORM).url.startswith("/accounts/claim/?next=")


def test_a_name_stays_text_on_every_page(client_of, people, root, wait):
    cup = started(*people, name=MARKUP, rounds=1)
    wait(seconds=2)
    run_due_jobs()
    client, address = client_of(people[0]), f"/tournaments/{cup}/"
    paths = ["/", "/tournaments/", "/notifications/", address, f"{address}manage/"]
    pages = [client.get(path).text for path in [*paths, f"{address}rounds/1/"]]
    play_all(cup)
    pages += [client.get("/players/Ann/").text]
    pages += [client_of(root).get(f"/admin/tournaments/tournament/{cup}/change/").text]
    assert [(escape(MARKUP) in page, MARKUP in page) for page in pages] == [(True, False)] * 8


def test_the_page_says_what_is_happening_to_each_viewer(client_of, people):
    ann, bob, cyd, dee = people

    def said(player):
        return status_of(client_of(player).get(f"/tournaments/{cup}/").text)

    cup = started(ann, bob, cyd, format="knockout", break_seconds=None)
    assert said(ann).endswith("You have a bye in this round, which is worth a win.")
    assert said(bob) == "Semi-finals: 1 table is in play Your table is in play."
    assert said(dee).endswith("A knock-out can't be entered once it has begun.")
    play_round(cup)
    assert said(cyd).endswith("next round You have been knocked out, and are welcome to watch.")
    client_of(ann).post(f"/tournaments/{cup}/start/")
    play_round(cup)
    assert (said(None), said(bob)) == ("Ann wins", "Ann wins You came 2nd of 3.")


def test_the_page_has_each_tables_live_score_and_marks_only_my_own_name(client_of, ann, bob):
    cup = started(ann, bob, options={"wins": 3})
    for score in (1, 2):
        win(*matches(cup), bob)
        for viewer in (ann, bob):
            page = client_of(viewer).get(f"/tournaments/{cup}/").text
            assert re.search(rf"<bdi>Bob</bdi></a></span>\s*<b>{score}</b>", page)
            assert set(re.findall(r'data-player="(\d+)" data-mine', page)) == {str(viewer.pk)}


def test_a_result_leads_back_and_then_on_to_the_next_table(client_of, people):
    ann, cup = people[0], started(*people)
    first, client = match_of(cup, ann), client_of(people[0])
    win(first)
    run_due_jobs()
    page = client.get(f"/matches/{first}/").text
    assert f'href="/tournaments/{cup}/">Back to the tournament' in page
    assert "Rematch" not in page
    assert "data-follow" not in page
    assert client.get(f"/tournaments/{cup}/table/").url == f"/tournaments/{cup}/"
    play_round(cup)
    second = f"/matches/{match_of(cup, ann)}/"
    assert f'href="{second}" data-follow' in client.get(f"/matches/{first}/").text
    assert client.get(f"/tournaments/{cup}/table/").url == second


def test_a_private_link_shows_a_visitor_no_entrant_and_only_a_post_makes_a_guest(client, ann, bob):
    address = f"/tournaments/{organise(ann, [bob], private=True)}/"
    page = client.get(address).text
    assert ("Ann" in page, "Bob" in page) == (True, False)
    for path in ("standings.csv", "calendar.ics", "rounds/1/"):
        assert client.get(address + path).url.startswith("/accounts/login/")
    client.get(f"{address}enter/")
    assert not Player.objects.filter(is_guest=True).exists()
    assert "taken" in client.post(f"{address}enter/", {"name": "bob"}).text
    page = client.post(f"{address}enter/", {"name": "Eve"}, follow=True).text
    assert "You are in." in page
    client.logout()
    assert address not in client.get("/").text + client.get("/tournaments/").text


def test_only_the_organiser_can_manage(client_of, ann, bob):
    cup = organise(ann, [ann, bob])
    for method, path in [("get", "manage/"), ("post", "start/"), ("post", "cancel/")]:
        page = getattr(client_of(bob), method)(f"/tournaments/{cup}/{path}", follow=True)
        assert "Only the organiser can do that." in page.text
    client_of(ann).post(f"/tournaments/{cup}/remove/", {"name": "Bob"})
    assert "has removed you" in status_of(client_of(bob).get(f"/tournaments/{cup}/").text)
    assert read(cup).tournament.is_open


def test_a_win_shows_on_the_profile_of_whoever_may_know_of_it(client_of, ann, bob, cyd):
    for private in (False, True):
        play_all(started(ann, bob, private=private, rounds=1))
    assert "2 tournaments won" in client_of(bob).get("/players/Ann/").text
    assert "1 tournament won" in client_of(cyd).get("/players/Ann/").text
    assert "tournament won" not in client_of(bob).get("/players/Bob/").text


@pytest.mark.parametrize("has_ended", [False, True])
def test_a_deleted_account_loses_its_name_at_once(client_of, people, has_ended):
    cup = started(*people, rounds=1)
    if has_ended:
        play_all(cup)
    assert "Bob" in client_of(None).get(f"/tournaments/{cup}/").text
    delete_account(people[1])
    run_due_jobs()
    assert "Bob" not in client_of(None).get(f"/tournaments/{cup}/").text


def test_an_admin_finds_a_tournament_and_cancels_it_with_a_reason(client_of, reviewer, people):
    cup, desk = started(*people, name="Spring Cup"), "/admin/tournaments/tournament/"
    own = organise(people[0], [reviewer], name="Other")
    client = client_of(reviewer)
    for term in ("spring", "Bob", matches(cup)[0], f"https://example.org/tournaments/{cup}/"):
        found = client.get(desk, {"q": term}).context["cl"].result_list
        assert [each.pk for each in found] == [cup]
    assert client.post(f"{desk}{own}/rule/cancel/", {"reason": "Mine"}).status_code == 403
    client.post(f"{desk}{cup}/rule/cancel/", {"reason": "A rude name"})
    assert Ruling.objects.get().whole.pk == cup
    said = status_of(client_of(people[1]).get(f"/tournaments/{cup}/").text)
    assert said == "An admin cancelled this tournament. A rude name"


@pytest.mark.parametrize(("game", "after"), [("hearts", "<bdi>Round 1</bdi> "), ("rps", "")])
def test_a_table_is_headed_by_its_tournament_and_says_round_only_once(
    client_of, ann, people, game, after
):
    cup = started(*people, name="<i>Cup</i>", game=game)
    page = client_of(ann).get(f"/matches/{match_of(cup, ann)}/").text
    assert f"<bdi>&lt;i&gt;Cup&lt;/i&gt;</bdi> {after}</h1>" in page


def test_without_javascript_a_fresh_result_goes_back_to_the_tournament(
    client_of, ann, bob, cyd, wait
):
    cup = started(ann, bob, break_seconds=300)
    match = match_of(cup, ann)

    def goes_back(player, query=""):
        page = client_of(player).get(f"/matches/{match}/{query}").text
        return f'content="10; url=/tournaments/{cup}/table/"></noscript>' in page

    assert not goes_back(ann)
    win(match)
    assert (goes_back(ann), goes_back(ann, "?still"), goes_back(cyd)) == (True, False, False)
    wait(minutes=2)
    assert not goes_back(ann)
