from datetime import UTC, datetime
from random import Random

import pytest
from django.utils import timezone

from games import workers
from games.hearts.rules import RULES
from tests.api.conftest import api_of  # noqa: F401


@pytest.fixture(autouse=True)
def thoughts(monkeypatch):
    """Installs a quick expert that never repeats itself, and lists the views that it is given."""
    views, whim = [], Random(5)

    def run(self, bot, view, rng, seconds):
        views.append(view)
        return whim.choice(list(RULES.moves(view)))

    monkeypatch.setattr(workers.Workers, "run", run)
    return views


@pytest.fixture
def set_time(wait):
    """Moves the site's stopped clock to a time in UTC."""

    def set_time(text):
        moment = datetime.fromisoformat(text).replace(tzinfo=UTC)
        wait(microseconds=(moment - timezone.now()) // datetime.resolution)

    set_time("2031-03-14 12:00")
    return set_time
