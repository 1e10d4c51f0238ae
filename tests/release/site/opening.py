"""Opens a kept site that has just been restored, and uses it again after years on the shelf."""

import json
from datetime import datetime, timedelta
from pathlib import Path

from django.core import mail
from django.core.management import call_command

from games.daily import services as daily
from games.daily.expert import play_day
from games.daily.models import Day
from games.engine.durations import DAY
from games.jobs.outbox import schedule_periodic_tasks
from games.live.ticker import Ticker
from games.models import Job, Match, Player
from games.models.match import Status
from games.models.sources import Source
from games.registry import GAMES
from games.rooms.models import Room
from games.rooms.reading import read_room
from games.social import challenges
from games.tables import lobby
from games.tables.table import Table
from games.tournaments.models import Tournament
from tests.helpers import play_on
from tests.release.site import contents, pages, tournaments
from tests.release.site.matches import make_moves
from tests.release.site.rooms import hand_of
from tests.release.site.stage import APP_KEY, PASSWORD, PUSH_SERVICE, browser, player, staged
from tests.site.phone import code_for

ON_THE_SHELF = timedelta(days=5 * 365)


def check(file):
    kept = json.loads(Path(file).read_text("utf-8"))
    # The first release kept only its results. Its site has no logins, guests or devices.
    is_first = "at" not in kept
    latest = Match.objects.latest("created_at").created_at
    kept_at = latest if is_first else datetime.fromisoformat(kept["at"])
    with staged(kept_at) as stage:
        for key, shown in contents.results().items():
            assert shown == kept[key], f"The {key} were {kept[key]}, and are {shown}."
        with stage.stopped():
            _compare(kept, "answers")
        _fill_tables()

        stage.moment += ON_THE_SHELF
        _start_server(stage)
        pages.load_pages(every_round=is_first)
        _play_matches_on(stage)
        _play_rooms_on(stage)
        _play_tournaments_on(stage)
        _play_the_daily_deal(stage)
        _compare(kept, "lasting")
        if not is_first:
            _check_accounts(stage)
        stage.wait(hours=1)
        assert not Job.objects.filter(is_periodic=False, created_at__lte=kept_at).exists()
        call_command("audit")


def _compare(kept, key):
    asked = kept.get(key, {})
    found = list(contents.differences(asked, contents.answers(asked, kept.get("logins"))))
    assert not found, "\n".join(found)


def _fill_tables():
    """Whoever waits to be paired is left to wait."""
    for match in Match.objects.filter(status=Status.OPEN).exclude(source=Source.QUICK):
        for reservation in match.reservations.all():
            lobby.join(match.pk, reservation.player)
        lobby.fill_with_bots(match.pk, match.seats.first().player)
        assert Table(match.pk).match.is_playing


def _start_server(stage):
    """The outage costs no match anything, but a day's tries end with it."""
    in_play = Match.objects.filter(status=Status.PLAYING).exclude(source=Source.DAILY)
    before = set(in_play.values_list("pk", flat=True))
    schedule_periodic_tasks()
    Ticker().step()
    stage.wait(seconds=1)
    assert before <= set(in_play.values_list("pk", flat=True))
    assert not in_play.filter(seats__timeouts__gt=0).exists()
    assert not Match.objects.filter(source=Source.DAILY, status=Status.PLAYING).exists()


def _play_matches_on(stage):
    in_play = Match.objects.filter(status=Status.PLAYING).order_by("created_at")
    for match in in_play.exclude(source__in=[Source.ROOM, Source.TOURNAMENT]):
        if match.source == Source.LOBBY:
            play_on(
                match.pk, lambda table, old=match: table.match.round_count > old.round_count + 1
            )
        else:
            make_moves(stage, match.pk, 2)
        assert Table(match.pk).match.fact_count > match.fact_count


def _play_rooms_on(stage):
    for room in Room.objects.filter(closed_at=None).order_by("created_at"):
        play_on(hand_of(room.pk))  # They give up, so that enough are left for another hand.
        stage.play_out(hand_of(room.pk))
        assert read_room(room.pk).room.hands_played == room.hands_played + 2


def _play_tournaments_on(stage):
    for tournament in Tournament.objects.filter(ended_at=None).order_by("created_at"):
        tournaments.play_to_the_end(stage, tournament.pk)
        assert tournament.entrants.filter(has_won=True).exists()


def _play_the_daily_deal(stage):
    """The bots' stored answers are still found, and there is a new day."""
    for day in Day.objects.exclude(expert_deals=None).order_by("date")[:1]:
        assert play_day(day, lambda position: position.recall()) == day.expert_deals
    match = daily.start(player("Demo One"))
    assert match.embargo_until > stage.moment
    make_moves(stage, match.pk, 1)


def _check_accounts(stage):
    admin, one, rps = browser(player("Demo Admin")), player("Demo One"), GAMES["rps"]
    assert admin.get(pages.DESK[0]).status_code != 200
    admin.post("/accounts/second-factor/verify/", {"code": code_for(APP_KEY)})
    pages.load_desk(admin)
    assert one.check_password(PASSWORD)
    assert not Player.objects.filter(name="Demo Idle Guest").exists()

    mail.outbox, stage.pushes = [], []
    challenges.challenge(player("Demo Four"), one, rps, rps.rules.variants[0], clock=DAY)
    stage.wait(seconds=1)
    stage.wait(minutes=5)
    assert set(stage.pushes) == {f"{PUSH_SERVICE}/one"}
    assert any("Demo Four" in each.subject and each.to == [one.email] for each in mail.outbox)
