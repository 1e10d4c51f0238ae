"""Makes a site that has some of everything, over two days, through the site's own services."""

from contextlib import chdir
from datetime import UTC, datetime
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.test import override_settings

from games.hosting.backups.tasks import ask_for_backup
from games.hosting.services import change_settings
from games.jobs.outbox import schedule_periodic_tasks
from games.models import Job, Match
from games.tables import attendance
from tests.release.site import matches, people, rooms, solo, tournaments
from tests.release.site.stage import player

FIRST_DAY = datetime(2026, 5, 31, 20, tzinfo=UTC)
"""A Sunday that ends a month. In `ZONE` it is already Monday."""
ZONE = "Pacific/Auckland"

NEVER_KEPT = {
    "games.SetupLink": "It is deleted when the site gets its admin.",
    "games.RateCount": "Only PostgreSQL has any, and a kept site is made on SQLite.",
    "axes": "A failed login matters for 15 minutes, and the site uses none of its other models.",
}
"""Models, or whole apps. A library's models may differ from one of its releases to the next."""


def make(stage):
    """Returns the logins of those who will read it."""
    people.found_site()
    people.come_and_go()
    logins = people.log_in()
    people.ask_for_notifications()
    people.make_friends()
    schedule_periodic_tasks()
    matches.finish_every_variant(stage)
    change_settings({"time_zone": ZONE}, player("Demo Admin"))  # The boards have to follow.
    stage.wait(minutes=10)
    matches.rule_on_some()
    matches.play_a_rematch(stage)
    rooms.close_a_cash_room(stage)
    rooms.finish_a_tournament_room()
    tournaments.finish_tournaments(stage)
    solo.solve_puzzles()
    solo.finish_a_daily_deal(stage)
    _back_up(stage)

    stage.wait(days=1)
    tournaments.begin_tournaments(stage)
    matches.begin_every_variant(stage)
    solo.practise(stage)
    rooms.leave_rooms_mid_hand(stage)
    matches.open_tables()
    stage.wait(seconds=5)
    # No job is run after this, so the outbox has some waiting.
    solo.begin_a_daily_deal(stage)
    matches.play_a_rematch(stage)
    attendance.register.visit(Match.objects.latest("created_at").pk, player("Demo Three").pk)
    attendance.register.save()
    assert Job.objects.filter(is_periodic=False, run_at__lte=stage.moment).exists()
    return logins


def models_without_rows():
    return sorted(
        model._meta.label
        for model in apps.get_models(include_auto_created=True)
        if NEVER_KEPT.keys().isdisjoint({model._meta.label, model._meta.app_label})
        and not model._base_manager.exists()
    )


def _back_up(stage):
    """The folder is relative, so that its row holds no path of the machine."""
    with chdir(settings.CARDSITE_DATA), override_settings(CARDSITE_BACKUPS=Path("backups")):
        ask_for_backup()
        stage.wait(seconds=1)
