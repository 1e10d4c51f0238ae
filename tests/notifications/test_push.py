"""Pushes go to a mock service on loopback, and are decrypted with the device's keys."""

import re
import subprocess
import sys
import time

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from games.accounts.services import revoke_tokens
from games.models import Job, Player
from games.notifications import cleanup, subscriptions, turns
from games.notifications.models import PushSubscription
from games.tables import attendance, lobby
from tests.helpers import move, open_table, seat, start
from tests.notifications.push_service import Device, PushService
from tests.notifications.tables import DAY, challenge, duel


def test_a_push_is_encrypted_for_the_device_and_signed_by_the_site(
    go_on, ann, bob, device_of, api_of
):
    phone, match = device_of(ann), duel(ann, bob, clock=DAY)
    go_on()
    assert phone.messages == [
        {
            "kind": "your_turn",
            "title": "Your turn at Rock Paper Scissors",
            "text": "Against Bob. Time left: 23\xa0hours, 59\xa0minutes.",
            "url": f"/matches/{match}/",
            "language": "en",
        }
    ]
    [request] = phone.requests
    assert Vapid.verify(request.headers["Authorization"])
    public_key = api_of(bob).get("notifications/push/")["public_key"]
    assert request.headers["Authorization"].endswith(f",k={public_key}")
    assert int(request.headers["TTL"]) == DAY - 5
    assert match not in f"{request.headers}{request.body}"


def test_each_token_names_its_own_service_with_a_fresh_expiry(
    go_on, ann, bob, device_of, settings, monkeypatch
):
    with PushService() as other:
        settings.CARDSITE_PUSH_SERVICES.append(other.origin)
        devices = device_of(ann), device_of(ann, other)
        for now in (time.time(), time.time() + 3600):
            monkeypatch.setattr(time, "time", lambda now=now: now)
            challenge(bob, ann)
            go_on()
            for device in devices:
                claims = device.requests[-1].claims
                assert (claims["aud"], claims["exp"]) == (device.service.origin, int(now) + DAY / 2)


@pytest.mark.parametrize(
    ("url", "contact"),
    [
        ("", "mailto:cardsite@localhost"),
        ("http://den:8000", "mailto:cardsite@localhost"),
        ("https://cards.example.org:8443", "https://cards.example.org"),
    ],
)
def test_a_push_can_be_signed_whatever_the_sites_address(
    go_on, ann, bob, device_of, settings, url, contact
):
    phone, settings.CARDSITE_URL = device_of(ann), url
    challenge(bob, ann)
    go_on()
    assert phone.requests[0].claims["sub"] == contact


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a:b-c_d",
        "https://updates.push.services.mozilla.com:443/wpush/v2/gAAA",
        "https://web.push.apple.com/QGu",
        "https://wns2-par02p.notify.windows.com/w/?token=BQ%2bA%3d",
    ],
)
def test_the_browsers_push_services_are_known(endpoint):
    assert subscriptions.is_push_service(endpoint)


def test_a_device_is_named_by_its_browser():
    assert PushSubscription(endpoint="https://web.push.apple.com/QGu").browser.startswith("Safari")


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://push.example/a",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example/a",
        "https://fcm.googleapis.com@push.example/a",
        "https://push.example\\@fcm.googleapis.com/a",
        "https://push.example#.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://.push.apple.com/a",
        "https://web..push.apple.com/a",
        f"https://{'a' * 64}.push.apple.com/a",
        "https://fcm.googleapis.com/a\n",
        "http://127.0.0.1/a",
        "",
    ],
)
def test_no_other_address_is_a_push_service(endpoint):
    assert not subscriptions.is_push_service(endpoint)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"endpoint": "https://push.example/a"}, "unknown_push_service"),
        ({"endpoint": "a" * 2001}, "max_length"),
        ({"p256dh": urlsafe_base64_encode(b"\4" + b"\1" * 64)}, "bad_push_keys"),
        ({"p256dh": "é"}, "bad_push_keys"),
        ({"auth": "AAAA"}, "bad_push_keys"),
    ],
)
def test_a_bad_subscription_is_refused(ann, api_of, service, change, code):
    body = Device(service).subscription | change
    assert api_of(ann).post("notifications/push/", body, 400)["code"] == code
    assert not PushSubscription.objects.exists()


@pytest.mark.parametrize(("status", "is_kept"), [(404, False), (410, False), (403, True)])
def test_a_refusal_isnt_retried_and_one_that_is_gone_is_dropped(
    go_on, ann, bob, device_of, service, status, is_kept
):
    device_of(ann), challenge(bob, ann)
    service.answers = [(status, {})]
    go_on()
    assert [each.error for each in PushSubscription.objects.all()] == ["HTTP 403"] * is_kept
    assert (len(service.requests), Job.objects.count()) == (1, 0)


@pytest.mark.parametrize(("headers", "seconds"), [({"Retry-After": "120"}, 120), ({}, 60)])
def test_after_429_it_waits_as_long_as_it_is_told(
    go_on, ann, bob, device_of, service, headers, seconds
):
    device_of(ann), challenge(bob, ann)
    service.answers = [(429, headers)]
    go_on(seconds=seconds - 1)
    assert len(service.requests) == 1
    go_on(seconds=1)
    assert (len(service.requests), Job.objects.count()) == (2, 0)


@pytest.mark.parametrize("status", [503, None])
def test_a_failure_is_retried_for_that_device_alone_and_never_names_its_endpoint(
    go_on, ann, bob, device_of, service, caplog, client_of, root, status
):
    devices = device_of(ann), device_of(ann)
    service.answers = [(status, {})]
    challenge(bob, ann)
    go_on(seconds=0)
    page = f"/admin/notifications/pushsubscription/{PushSubscription.objects.first().pk}/change/"
    shown = caplog.text + str(Job.objects.values().get()) + client_of(root).get(page).text
    assert "PushFailed" in caplog.text
    assert shown.count(service.origin.removeprefix("http://")) > 2
    assert "/send/" not in shown
    go_on(seconds=5)
    assert sorted(len(device.requests) for device in devices) == [1, 2]


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_isnt_followed(go_on, ann, bob, device_of, service, status):
    phone = device_of(ann)
    service.answers = [(status, {"Location": f"{service.origin}/elsewhere"})]
    challenge(bob, ann)
    go_on()
    assert [each.path for each in service.requests] == [phone.path]
    assert PushSubscription.objects.get().error == f"HTTP {status}"


@pytest.mark.parametrize("ending", ["logout", "expiry"])
def test_a_browser_whose_login_has_ended_gets_no_more_but_my_phone_does(
    go_on, ann, bob, device_of, ending
):
    shared, phone = device_of(ann), device_of(ann)
    if ending == "logout":
        shared.client.post("/accounts/logout/")
    else:
        login = Session.objects.filter(pk=shared.client.session.session_key)
        login.update(expire_date=timezone.now())
    challenge(bob, ann)
    go_on()
    assert (shared.kinds, phone.kinds) == ([], ["challenge"])
    assert PushSubscription.objects.count() == 1


def test_a_new_password_ends_a_logins_subscription_and_revoking_ends_a_tokens(
    ann, api_of, device_of, service
):
    device_of(ann)
    made = api_of(ann).post("notifications/push/", Device(service).subscription, 201)
    ann.set_password("another one")
    ann.save()
    cleanup.clear_lapsed_subscriptions()
    assert api_of(ann).get("notifications/push/")["subscriptions"] == [made]
    revoke_tokens(ann)
    cleanup.clear_lapsed_subscriptions()
    assert not PushSubscription.objects.exists()


def test_a_browser_has_one_player_and_only_they_can_remove_it(ann, bob, api_of, device_of):
    made = api_of(bob).post("notifications/push/", device_of(ann).subscription, 201)
    assert PushSubscription.objects.get().player == bob
    route = f"notifications/push/{made['id']}/"
    assert [api_of(each).call("DELETE", route).status_code for each in (ann, bob)] == [404, 204]


def test_an_eleventh_device_takes_the_place_of_the_oldest(ann, device_of, wait):
    endpoints = []
    for _ in range(11):
        endpoints.append(device_of(ann).subscription["endpoint"])
        wait(seconds=1)
    assert {each.endpoint for each in PushSubscription.objects.all()} == set(endpoints[1:])


@pytest.mark.parametrize("meanwhile", ["moves", "looks", "reads"])
def test_a_push_is_dropped_if_the_player_gets_there_first(
    go_on, ann, bob, device_of, api_of, wait, meanwhile
):
    phone, match = device_of(ann), duel(ann, bob)
    go_on(seconds=0)
    wait(seconds=3)
    turns.scan()
    assert Job.objects.count() == 1
    if meanwhile == "moves":
        move(match, ann)
    elif meanwhile == "looks":
        phone.client.get(f"/matches/{match}/")
        attendance.register.save()
    else:
        api_of(ann).post("notifications/read/")
    go_on()
    assert phone.kinds == []


def test_a_live_match_that_i_walked_away_from_buzzes_once(go_on, ann, bob, device_of, inbox):
    phone, match = device_of(ann), open_table("hearts", ann)
    with attendance.register.attending(match, bob.pk):
        lobby.join(match, bob)
        lobby.fill_with_bots(match, ann)
        while not seat(match, ann).absence:
            if seat(match, bob).to_move:
                move(match, bob)
            go_on(seconds=10)
    assert (phone.kinds, inbox(ann)) == (["your_turn"], [])


def test_a_table_that_fills_and_its_first_turn_buzz_once(go_on, ann, bob, device_of, inbox):
    phone = device_of(ann)
    start("rps", ann, bob)
    go_on()
    assert (phone.kinds, inbox(ann)) == (["table_filled"], ["your_turn"])


def test_bots_with_no_clock_wait_without_a_push(go_on, ann, device_of, inbox):
    phone = device_of(ann)
    start("rps", ann)
    go_on()
    go_on()
    assert (phone.kinds, inbox(ann)) == ([], ["your_turn"])


def test_a_push_is_the_same_whatever_the_cards(go_on, ann, bob, device_of):
    phone = device_of(ann)
    for _ in range(2):
        match = start("hearts", ann, bob, clock=DAY)
        go_on()
        go_on()
        go_on(hours=20)
        assert phone.messages[-1]["url"] == f"/matches/{match}/"
        move(match, ann)
    sent = [re.sub(r"/matches/\w+/", "", str(message)) for message in phone.messages]
    assert len(sent) == 4
    assert sent[:2] == sent[2:]


def test_the_push_libraries_are_loaded_only_when_needed():
    code = "import sys, cardsite.asgi, cardsite.urls; print('pywebpush' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_guest_who_is_shut_out_gets_no_push(go_on, ann, bob, device_of, configure):
    guests_phone, members_phone = device_of(ann), device_of(bob)
    Player.objects.filter(pk=ann.pk).update(is_guest=True)
    duel(ann, bob, clock=DAY)
    configure(members_only=True)
    go_on()
    assert (len(guests_phone.messages), len(members_phone.messages)) == (0, 1)


@pytest.mark.parametrize("model", ["notification", "pushsubscription"])
def test_an_admin_finds_a_players_rows_by_name(
    go_on, client_of, root, ann, bob, device_of, service, model
):
    device_of(ann)
    challenge(bob, ann)
    go_on()
    pages = [
        client_of(root).get(f"/admin/notifications/{model}/?q={name}") for name in ("ANN", "bob")
    ]
    assert [page.context["cl"].result_count for page in pages] == [1, 0]
