import re
from datetime import timedelta

import pytest
from django.core import mail
from django.utils import timezone

from games.jobs.runner import run_due_jobs
from games.models import Server
from games.notifications import turns
from games.tables import attendance, outages
from tests.api.conftest import api_of  # noqa: F401
from tests.helpers import settle
from tests.notifications.push_service import Device, PushService


@pytest.fixture(autouse=True)
def _mail(settings):
    settings.CARDSITE_SENDS_MAIL = True  # To the test runner's outbox, in memory.


@pytest.fixture
def go_on(db, wait, monkeypatch):
    """Returns a function that lets time pass on a running server, which then does whatever is
    due."""
    monkeypatch.setattr(attendance, "register", attendance.Register())
    attendance.register.save()
    wait(seconds=10)

    def go_on(**duration):
        run_due_jobs()
        wait(**duration or {"seconds": 5})
        Server.objects.update(seen_at=timezone.now() - timedelta(seconds=1))
        attendance.register.save()
        outages.record_heartbeat()
        settle()
        turns.scan()
        run_due_jobs()

    return go_on


@pytest.fixture
def inbox(api_of):  # noqa: F811
    return lambda player: [each["kind"] for each in api_of(player).get("notifications/")["results"]]


@pytest.fixture
def service(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with PushService() as service:
        settings.CARDSITE_PUSH_SERVICES = [service.origin]
        yield service


@pytest.fixture
def device_of(service, client_of):
    """A browser in which the player has logged in and turned push on."""

    def device_of(player, service=service, language="en"):
        device = Device(service)
        device.client = client_of(player)
        answer = device.client.post(
            "/api/v1/notifications/push/",
            device.subscription,
            "application/json",
            headers={"Accept-Language": language},
        )
        assert answer.status_code == 201, answer.text
        return device

    return device_of


@pytest.fixture
def ask_for_link(client_of):
    def ask_for_link(player, language="en"):
        player.email = f"{player.name.lower()}@example.org"
        player.save(update_fields=["email"])
        client_of(player).post("/notifications/mail/start/", headers={"Accept-Language": language})
        run_due_jobs()
        return re.search(r"http://testserver(\S+)", mail.outbox.pop().body)[1]

    return ask_for_link


@pytest.fixture
def confirm(ask_for_link, client):
    return lambda player, **options: client.post(ask_for_link(player, **options))
