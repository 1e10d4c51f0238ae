"""What surrounds a kept site while it is made or opened: a clock, and nothing that is real."""

from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta
from http import HTTPStatus
from random import Random
from unittest.mock import patch

import requests
from django.test import Client, override_settings

from games.engine.rules import Level
from games.jobs.runner import run_due_jobs
from games.models import Job, Player
from games.registry import GAMES
from games.tables import outages
from games.tables.self_play import play_out

# Every kept site depends on these four, so they never change.
SECRET_KEY = "the key of a demo site"
PASSWORD = "the password of a demo player"
APP_KEY = "DEMO" * 8
PUSH_SERVICE = "https://push.demo.invalid"

SETTINGS = {
    "SECRET_KEY": SECRET_KEY,
    "CARDSITE_BACKUPS": None,
    "CARDSITE_BOT_DELAY": 0,
    "CARDSITE_PUSH_SERVICES": [PUSH_SERVICE],
    "CARDSITE_PUZZLES": 0,
    "CARDSITE_RATE_LIMITS": False,
    "CARDSITE_SENDS_MAIL": True,
    "EMAIL_BACKEND": "django.core.mail.backends.locmem.EmailBackend",
    "WHITENOISE_AUTOREFRESH": True,  # Or every client would first list all of the static files.
}
TICK = timedelta(microseconds=10)


class Stage:
    """Its clock moves a tick at each reading, so a slow machine makes nobody run out of time."""

    def __init__(self, moment):
        self.moment, self.tick = moment, TICK
        self.pushes = []
        self.rng = Random(0)

    # These two stand in for `datetime` inside `django.utils.timezone`. Replacing `timezone.now`
    # would miss the fields that have it as their default.
    def now(self, tz):
        self.moment += self.tick
        return self.moment.astimezone(tz)

    def __instancecheck__(self, value):
        return isinstance(value, datetime)

    @contextmanager
    def stopped(self):
        with patch.object(self, "tick", timedelta(0)):
            yield

    def wait(self, **duration):
        """Let time pass on a site that is running, and run the jobs that come due."""
        self.moment += timedelta(**duration)
        outages.record_heartbeat()
        run_due_jobs()
        assert list(Job.objects.exclude(error="").values_list("name", "error")) == []

    def play_out(self, match):
        """The medium bot chooses each person's moves."""
        people = Player.objects.filter(seats__match=match)
        play_out(match, dict.fromkeys(people, Level.MEDIUM), self.rng)

    def take_push(self, request, **options):
        self.pushes.append(request.url)
        response = requests.Response()
        response.status_code = HTTPStatus.CREATED
        return response


@contextmanager
def staged(moment):
    stage = Stage(moment)
    stand_ins = {
        "django.utils.timezone.datetime": stage,
        "time.time": lambda: stage.moment.timestamp(),
        "django_otp.oath.time": lambda: stage.moment.timestamp(),
        "socket.gethostname": lambda: "demo-server",
        "requests.Session.send": stage.take_push,
        "games.workers.Workers.run": lambda self, function, *args, seconds: function(*args),
        "games.tables.dealing.seeds": Random(moment.isoformat()),
        "games.tables.bots.chance": stage.rng,
        "games.tournaments.changes.chance": stage.rng,
    }
    with override_settings(**SETTINGS), ExitStack() as stack:
        for name, stand_in in stand_ins.items():
            stack.enter_context(patch(name, stand_in))
        # An expert's move is stored like any other, and takes a hundred times as long to find.
        for bots in (game.rules.bots for game in GAMES.values()):
            stack.enter_context(patch.dict(bots, {Level.EXPERT: bots[Level.MEDIUM]}))
        yield stage


def browser(player=None):
    client = Client(HTTP_HOST="localhost")
    if player:
        client.force_login(player)
    return client


def player(name):
    return Player.objects.get(name=name)
