import re
from html import unescape

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from games.hearts.models import Hand
from games.models import Match, Player, Report, Ruling
from games.moderation import rulings
from games.records.leaderboards import main_boards
from games.registry import GAMES
from games.tables.table import Table
from tests.helpers import move, play_on, seat, settle, start, status, win_rps

PASSWORD = "three of clubs"


def rule(client, kind, pk, slug, reason="Because"):
    return client.post(f"/admin/games/{kind}/{pk}/rule/{slug}/", {"reason": reason}, follow=True)


def page(client, match):
    return client.get(f"/admin/games/match/{match}/change/").text


def on_boards():
    return {row.player.name for board in main_boards(GAMES["rps"]) for _, row in board[:9]}


def test_matches_are_found_by_player_game_status_and_date(client_of, reviewer, ann, bob, cyd):
    rps, hearts = win_rps(ann, bob), start("hearts", cyd)
    expected = {
        "q=+ANN": {rps},
        f"q={hearts}": {hearts},
        f"q=http://localhost/matches/{hearts}/": {hearts},
        "game=hearts": {hearts},
        "status__exact=finished": {rps},
        f"q={timezone.now().date()}": {rps, hearts},
        "q=2001-01-01": set(),
        "q=nobody": set(),
        "game=chess": set(),
    }
    for query, found in expected.items():
        rows = client_of(reviewer).get(f"/admin/games/match/?{query}").context["cl"].result_list
        assert {match.pk for match in rows} == found, query


def test_a_match_shows_who_made_each_move_and_its_secrets_once_it_is_over(
    client_of, reviewer, ann, wait
):
    match = start("hearts", ann, clock=30, options={"rules": "simple"})
    move(match, ann)
    settle()
    hand = " ".join(map(str, Hand.objects.first().cards))
    assert hand not in page(client_of(reviewer), match)
    assert "cards=open" not in page(client_of(reviewer), match)
    for _ in range(2):
        wait(seconds=30)
        settle()
    text = page(client_of(reviewer), match)
    assert all(f"<td>{maker}</td>" in text for maker in ("player", "bot", "clock", "stand-in"))
    assert f"<td>{timezone.now():%H:%M:%S}</td>" in text
    assert hand in text
    assert "cards=open" in text
    assert text.count("<td>Trick</td>") == 13


def test_a_reviewer_voids_a_match_with_a_reason_and_it_is_logged(client_of, reviewer, ann, bob):
    match, client = win_rps(ann, bob), client_of(reviewer)
    assert "This field is required" in rule(client, "match", match, "void", reason=" ").text
    assert on_boards() == {"Ann", "Bob"}
    rule(client, "match", match, "void", "<b>Collusion</b>")
    assert (status(match), on_boards()) == ("void", set())
    assert "Only a finished match" in rule(client, "match", match, "void").text
    assert list(Ruling.objects.values_list("kind", "made_by", "match")) == [
        ("void", reviewer.pk, match)
    ]
    for text in (
        client.get("/admin/games/ruling/").text,
        client_of(ann).get(f"/matches/{match}/").text,
    ):
        assert "&lt;b&gt;Collusion" in text


def test_a_broken_match_can_be_looked_at_and_ended(client_of, reviewer, ann, monkeypatch):
    match = start("hearts", ann)
    move(match, ann)
    with monkeypatch.context() as patch:
        patch.setattr(Table(match).rules, "apply", lambda state, fact: 1 / 0)
        assert "End this match: done" in rule(client_of(reviewer), "match", match, "end").text
    ended = Match.objects.get()
    assert (ended.status, ended.due_at, Ruling.objects.get().kind) == ("abandoned", None, "end")
    assert "Ended by an admin" in client_of(ann).get(f"/matches/{match}/").text


def test_a_reviewer_has_no_say_in_their_own_match(client_of, reviewer, ann, root):
    finished, running = win_rps(ann, reviewer), start("rps", ann, reviewer)
    rulings.file_report(finished, ann, "They cheated")
    client, report = client_of(reviewer), Report.objects.get().pk
    assert rule(client, "match", finished, "void").status_code == 403
    assert rule(client, "match", running, "end").status_code == 403
    assert rule(client, "report", report, "dismiss").status_code == 404
    assert "/rule/" not in page(client, finished)
    assert "They cheated" not in client.get("/admin/games/report/").text
    assert "a suspension would decide" in rule(client, "player", ann.pk, "suspend").text
    assert not Ruling.objects.exists()
    rulings.dismiss(root, Report.objects.get(), "Ann imagined it")
    assert "imagined" not in client.get("/admin/games/ruling/").text + page(client, finished)


def test_staff_who_are_not_reviewers_can_do_nothing(client_of, ann, bob):
    match = win_rps(ann, bob)
    client = client_of(Player.objects.create_user("Clerk", is_staff=True))
    assert rule(client, "match", match, "void").status_code == 403
    assert rule(client, "player", ann.pk, "suspend").status_code == 403
    assert client.get(f"/admin/games/match/{match}/change/").status_code == 403
    assert "Log in" in rule(client_of(ann), "match", match, "void").text


def test_a_reviewer_cannot_edit_players_or_suspend_staff(client_of, reviewer, root, ann):
    client, path = client_of(reviewer), f"/admin/games/player/{ann.pk}/change/"
    assert "password" not in client.get(path).context["adminform"].fieldsets[0][1]["fields"]
    assert client.post(path, {"name": "Ann", "is_superuser": "on"}).status_code == 403
    assert client.get(f"/admin/games/player/{ann.pk}/password/").status_code == 403
    for player in (root, reviewer):
        assert rule(client, "player", player.pk, "suspend").status_code == 403


def test_joining_the_reviewers_opens_the_desk(client_of, root, ann):
    form = {"name": "Ann", "groups": [Group.objects.get(name="Reviewers").pk]}
    client_of(root).post(f"/admin/games/player/{ann.pk}/change/", form)
    assert client_of(ann).get("/admin/games/report/").status_code == 200
    client_of(root).post(f"/admin/games/player/{ann.pk}/change/", {"name": "Ann", "is_staff": "on"})
    assert not Player.objects.get(pk=ann.pk).is_staff


@pytest.mark.parametrize("kind", ["match", "report", "ruling", "player"])
def test_a_bad_filter_is_no_server_error(client_of, root, kind):
    for query in [
        *("created_at__gte=9999-12-31T23:59:59-12:00", "created_at__lt=0001-01-01T00:00%2B12:00"),
        *("id__in=" + "9" * 30, "reporter=" + "9" * 30, "id__regex=(", "id__range=1", "p=x"),
        *("created_at__gte=20x", "is_staff__exact=x", "o=99", "q=%00"),
    ]:
        assert client_of(root).get(f"/admin/games/{kind}/?{query}").status_code in (200, 302, 400)


def test_the_date_filters_own_links_work(client_of, root, ann, bob):
    win_rps(ann, bob)
    text = client_of(root).get("/admin/games/match/").text
    link = unescape(re.search(r'href="([^"]+)">Today', text)[1])
    assert client_of(root).get(f"/admin/games/match/{link}").context["cl"].result_count == 1


def test_reports_queue_until_they_are_resolved_or_dismissed(client_of, reviewer, ann, bob, cyd):
    match, client = win_rps(ann, bob), client_of(reviewer)
    path = f"/matches/{match}/report/"

    def queue(query=""):
        rows = client.get(f"/admin/games/report/{query}").context["cl"].result_list
        return [report.reason for report in rows]

    assert client_of(cyd).post(path, {"reason": "Nosy"}).status_code == 403
    for reason in ("", "x" * 1001):
        assert list(client_of(ann).post(path, {"reason": reason}).context["form"].errors) == [
            "reason"
        ]
    client_of(ann).post(path, {"reason": "First"})
    client_of(bob).post(path, {"reason": "Second"})
    assert "already reported" in client_of(ann).post(path, {"reason": "Again"}).text
    assert queue() == ["First", "Second"]
    for report, slug in zip(Report.objects.order_by("pk"), ("resolve", "dismiss"), strict=True):
        rule(client, "report", report.pk, slug)
        assert "already been closed" in rule(client, "report", report.pk, slug).text
    assert (queue(), queue("?status=dismissed")) == ([], ["Second"])
    assert [ruling.kind for ruling in Ruling.objects.order_by("pk")] == ["resolve", "dismiss"]


def test_a_suspension_ends_sessions_tables_and_board_rows_until_it_is_lifted(
    client_of, reviewer, ann, bob
):
    ann.set_password(PASSWORD)
    ann.save()
    win_rps(ann, bob)
    running, old_session = start("hearts", ann, bob), client_of(ann)

    def log_in(password):
        form = {"username": "ann", "password": password}
        return unescape(client_of(None).post("/accounts/login/", form, follow=True).text)

    rule(client_of(reviewer), "player", ann.pk, "suspend")
    assert (on_boards(), seat(running, ann).absence) == ({"Bob"}, "suspended")
    assert "has suspended this account" in log_in(PASSWORD)
    assert "don't match" in log_in("a guess")

    rule(client_of(reviewer), "player", ann.pk, "reinstate")
    assert on_boards() == {"Ann", "Bob"}
    assert not old_session.get("/").context["user"].is_authenticated
    assert "What shall we play" in log_in(PASSWORD)
    assert [each.kind for each in Ruling.objects.order_by("pk")] == ["suspend", "reinstate"]


@pytest.mark.parametrize("key", GAMES)
def test_every_games_facts_are_shown_and_none_can_be_edited(client_of, root, ann, key):
    match = start(key, ann, options={**GAMES[key].rules.variants[0].brief})
    play_on(match, lambda table: table.match.round_count == 2)
    text = page(client_of(root), match)
    assert text.count("<tr><td>") == Table(match).match.fact_count
    assert 'name="_save"' not in text
