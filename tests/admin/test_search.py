"""The admin's search finds a row by any label that the admin shows for it."""

import pytest
from django.contrib import admin

from games.accounts.services import delete_account
from games.admin.desk import Desk, minute
from games.models import Match, Player, Report, Ruling
from games.moderation import rulings
from tests.helpers import start, win_rps


@pytest.fixture
def find(client_of, reviewer):
    client = client_of(reviewer)

    def find(kind, term):
        rows = client.get(f"/admin/games/{kind}/", {"q": term}).context["cl"].result_list
        return {row.pk for row in rows}

    return find


def test_a_match_is_found_by_each_of_its_labels(find, ann, bob, wait):
    zoe, robot = Player.objects.create_user("Zoë"), Player.objects.create_user("Robo", is_bot=True)
    rps = Match.objects.get(pk=win_rps(zoe, bob))
    hearts = start("hearts", ann, robot, allows_bot_accounts=True)
    rulings.file_report(rps.pk, zoe, "Rude")
    delete_account(bob)
    seats = Match.objects.get(pk=hearts).seats.all()
    for term in (rps, rps.pk.upper(), "ZOË", bob.name, Report.objects.get(), "Finished"):
        assert find("match", str(term)) == {rps.pk}, term
    for term in (*seats, ", ".join(map(str, seats)), "basil", "Standard Hearts"):
        assert find("match", str(term)) == {hearts}, term
    assert rps.pk in find("match", minute(rps.created_at))
    for term in ("Ann, Zoë", "Basil (expert bot)", "Report 999999", "9" * 30, ",", "9999-12-31"):
        assert find("match", term) == set(), term


def test_a_term_with_two_readings_finds_both(find, ann, bob):
    namesake = Player.objects.create_user("Finished")
    assert find("match", "finished") == set()
    expected = {win_rps(ann, bob), start("rps", namesake)}
    assert find("match", "finished") == expected


def test_a_player_is_found_in_any_letter_case_and_by_a_seats_label(find, bob):
    zoe, robot = Player.objects.create_user("Zoë Ray"), Player.objects.create_user("Robo")
    delete_account(bob)
    expected = {"ZOË": zoe, "ray ZOE\u0308": zoe, "Robo (bot account)": robot, bob.name: bob}
    for term, player in expected.items():
        assert find("player", term) == {player.pk}, term


def test_reports_and_rulings_are_found_whether_open_or_closed(find, ann, bob, cyd, root):
    rulings.file_report(win_rps(ann, bob), ann, "Zoë (a friend)\nsaw it [all]")
    rulings.file_report(win_rps(cyd, root), cyd, "Slow")
    report = Report.objects.get(reporter=ann)
    rulings.resolve(root, report, "Asked Zoë")
    resolved = Ruling.objects.get().pk
    rulings.suspend(root, cyd, "Stalling")
    for term in (report, report.match, "bob", "ZOË (A FRIEND) saw it [al…", "Resolved"):
        assert find("report", str(term)) == {report.pk}, term
    for term in (report, report.match, "ZOË", "Resolved a report"):
        assert find("ruling", str(term)) == {resolved}, term
    assert find("ruling", "cyd") == {Ruling.objects.get(kind="suspend").pk}
    assert find("report", "x\\" * 500) == set()


def test_a_search_reveals_no_report_from_the_reviewers_own_match(find, ann, reviewer):
    rulings.file_report(win_rps(ann, reviewer), ann, "They cheated")
    label = str(Report.objects.get())
    assert find("match", label) == find("report", label) == find("report", "cheated") == set()


def test_every_list_with_a_search_box_says_how_to_read_a_term():
    desks = [type(each) for each in admin.site._registry.values() if isinstance(each, Desk)]
    searchable = [desk for desk in desks if desk.search_fields]
    assert len(searchable) > 10
    assert [desk for desk in searchable if desk.readings is Desk.readings] == []
