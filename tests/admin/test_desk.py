import re
from html import unescape

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from games.accounts.services import delete_account
from games.hearts.models import Hand
from games.models import Match, Player, Report, Ruling
from games.models.sources import Source
from games.moderation import rulings
from games.records.leaderboards import main_boards
from games.registry import GAMES
from games.tables.presence import leave
from games.tables.table import Table
from tests.helpers import create, move, open_table, play_on, seat, settle, start, status, win_rps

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


def test_the_suspension_form_lists_the_matches_that_it_affects(client_of, reviewer, ann, bob):
    effects = {
        start("rps", ann, bob): "It ends at once",
        start("hearts", ann, bob, private=True): "A bot stands in",
        open_table("poker", ann): "They lose their seat",
    }
    left, practice = start("hearts", ann, bob), create("rps", [ann, "bot"], Source.PRACTICE)
    leave(left, ann)
    text = client_of(reviewer).get(f"/admin/games/player/{ann.pk}/rule/suspend/").text
    for match, effect in effects.items():
        assert effect in re.search(f"(?s){match}.*?</li>", text)[0]
    assert "1 match that only its players can see" in text
    assert left not in text
    assert practice not in text


def test_only_a_match_that_a_suspension_could_change_stands_in_its_way(
    client_of, reviewer, ann, bob, cyd
):
    match, client = start("hearts", ann, bob, cyd, reviewer), client_of(reviewer)
    leave(match, ann)
    assert "Suspend this player: done" in rule(client, "player", ann.pk, "suspend").text
    leave(match, reviewer)
    assert "still in a match that you left" in rule(client, "player", bob.pk, "suspend").text


def test_the_void_form_promises_only_what_will_happen(client_of, reviewer, ann, bob):
    promises = {
        win_rps(ann, bob): "played unrated stays unrated",
        win_rps(ann, bob, casual=True): "no rating or board changes",
        start("rps", ann): "the boards against bots",
        create("rps", [ann, "bot"], Source.PRACTICE): "no rating, board or record changes",
    }
    for match, promise in promises.items():
        play_on(match)
        assert promise in client_of(reviewer).get(f"/admin/games/match/{match}/rule/void/").text


def test_the_desk_does_not_say_that_a_void_match_counts(client_of, reviewer, ann, bob):
    match, client = win_rps(ann, bob), client_of(reviewer)
    rule(client, "match", match, "void")
    assert "counts for nothing" in page(client, match)
    assert "<td>2</td>" not in page(client, match)
    assert "icon-yes" not in client.get("/admin/games/match/").text


def test_a_ruling_is_shown_with_its_maker_and_reason_wherever_it_applies(
    client_of, reviewer, ann, bob
):
    match, client = win_rps(ann, bob), client_of(reviewer)
    rulings.file_report(match, ann, "They cheated")
    report = Report.objects.get().pk
    voided = rule(client, "match", match, "void", "Peeking").text
    suspended = rule(client, "player", bob.pk, "suspend", "Twice now").text
    queue = client.get("/admin/games/report/").text
    assert f'/match/{match}/change/">The match is void' in queue
    assert f'/player/{bob.pk}/change/"><bdi>Bob</bdi> is suspended' in queue
    resolved = rule(client, "report", report, "resolve", "Dealt with").text
    reasons = {voided: ["Peeking"], suspended: ["Twice now"]}
    reasons[resolved] = ["Peeking", "Twice now", "Dealt with"]
    for text, expected in reasons.items():
        assert re.findall(r'(?s)/ruling/\d+/change/.*?dir="auto">(.*?)<', text) == expected
        assert f'/player/{reviewer.pk}/change/"><bdi>Reviewer' in text


def test_the_lists_take_no_more_queries_for_more_rows(
    client_of, root, people, django_assert_num_queries, django_assert_max_num_queries
):
    client, paths = client_of(root), ["/admin/games/report/?status=all", "/admin/games/ruling/"]

    def add(winner, loser):
        rulings.file_report(win_rps(winner, loser), loser, "They cheated")
        rulings.resolve(root, Report.objects.get(status="open"), "Suspended")
        rulings.suspend(root, winner, "Cheating")

    add(*people[:2])
    with django_assert_max_num_queries(14) as few:
        list(map(client.get, paths))
    count = len(few)
    add(*people[2:])
    with django_assert_num_queries(count):
        list(map(client.get, paths))


def test_a_line_break_counts_as_one_character_of_a_reason(client_of, reviewer, ann, bob):
    match, lines = win_rps(ann, bob), ["x" * 99] * 9 + ["x" * 100]
    reason, path = "\r\n".join(lines), f"/matches/{match}/report/"
    assert "(it has 1001)" in client_of(ann).post(path, {"reason": reason + "x"}).text
    client_of(ann).post(path, {"reason": reason})
    rule(client_of(reviewer), "match", match, "void", reason)
    assert Report.objects.get().reason == Ruling.objects.get().reason == "\n".join(lines)


def test_view_on_site_is_offered_only_where_it_leads_somewhere(client_of, root, ann, bob):
    pages = {
        f"player/{ann.pk}": True,
        f"player/{bob.pk}": False,
        f"match/{start('rps', ann)}": True,
        f"match/{create('rps', [ann, 'bot'], Source.PRACTICE)}": False,
    }
    delete_account(bob)
    for path, is_offered in pages.items():
        text = client_of(root).get(f"/admin/games/{path}/change/").text
        assert ("View on site" in text) == is_offered, path
