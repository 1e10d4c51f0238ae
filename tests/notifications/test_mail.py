import pytest
from django.core import mail
from django.test import Client

from games import limits
from games.jobs.runner import claim_next, run, run_due_jobs
from games.models import Job, Player
from games.notifications import addresses
from tests.helpers import move, start, win_rps
from tests.notifications.tables import DAY, challenge, duel


def test_mail_goes_only_to_a_confirmed_address(go_on, ann, bob, cyd, confirm, ask_for_link):
    confirm(ann), ask_for_link(bob)
    cyd.email = "cyd@example.org"
    cyd.save()
    match = duel(ann, bob, clock=DAY)
    duel(cyd, bob, clock=DAY)
    go_on()
    go_on(minutes=2)
    [sent] = mail.outbox
    assert (sent.to, sent.subject) == (["ann@example.org"], "Your turn at Rock Paper Scissors")
    assert f"http://testserver/matches/{match}/\n" in sent.body


def test_no_mail_for_a_live_match_or_a_turn_that_is_over(go_on, ann, bob, confirm):
    confirm(ann)
    win_rps(ann, bob), duel(ann, bob, clock=600)
    slow = duel(ann, bob, clock=DAY)
    go_on()
    go_on(minutes=1)
    move(slow, ann)
    go_on(minutes=2)
    assert mail.outbox == []


def test_reading_a_notification_spares_the_mail_of_one_that_it_replaced(
    go_on, ann, bob, confirm, api_of
):
    confirm(ann), start("rps", ann, bob, clock=DAY)
    go_on()
    [turn] = api_of(ann).get("notifications/")["results"]
    api_of(ann).post("notifications/read/", {"ids": [turn["id"]]})
    go_on(minutes=2)
    assert (turn["kind"], mail.outbox) == ("your_turn", [])


def test_a_mail_server_that_hangs_holds_up_no_push(go_on, ann, bob, confirm, device_of, wait):
    confirm(ann), challenge(bob, ann, clock=DAY)
    go_on()
    wait(minutes=2)
    hanging, phone = claim_next(), device_of(bob)
    challenge(ann, bob, clock=DAY)
    while job := claim_next(skip=[hanging.name]):  # As a server does once a task is at its limit.
        run(job)
    assert (phone.kinds, mail.outbox) == (["challenge"], [])


def test_opening_the_link_confirms_nothing_until_its_button_is_pressed(ann, ask_for_link, client):
    link = ask_for_link(ann)
    assert "Yes, confirm it" in client.get(link).text
    assert not addresses.confirmed(ann)
    assert "Your address is confirmed." in client.post(link).text
    assert addresses.confirmed(ann)


@pytest.mark.parametrize("since", ["days passed", "asked again", "changed", "cut short"])
def test_a_stale_link_confirms_nothing(ann, ask_for_link, client, wait, since):
    link = ask_for_link(ann)
    if since == "days passed":
        wait(days=3)
    elif since == "asked again":
        ask_for_link(ann)
    elif since == "changed":
        ann.email = "other@example.org"
        ann.save()
    else:
        link = link[:-1] + "%00"
    assert client.post(link).status_code == 404
    assert not addresses.confirmed(ann)


def test_changing_the_address_unconfirms_it_even_when_it_is_changed_back(ann, confirm):
    confirm(ann)
    for ann.email in ("other@example.org", "ann@example.org"):
        ann.save(update_fields=["email"])
        assert not addresses.confirmed(ann)


def test_a_mail_program_can_unsubscribe_with_one_post(go_on, ann, bob, confirm):
    confirm(ann), challenge(bob, ann)
    go_on(minutes=2)
    headers, program = mail.outbox.pop().message(), Client(enforce_csrf_checks=True)
    assert headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = headers["List-Unsubscribe"].strip("<>")
    assert program.get(link).status_code == 200
    assert addresses.confirmed(ann)
    challenge(bob, ann)
    go_on()
    for _ in range(2):
        assert program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    go_on(minutes=2)
    assert mail.outbox == []


def test_a_long_unsubscribe_link_stays_readable_in_its_header(go_on, ann, bob, confirm, settings):
    confirm(ann), challenge(bob, ann)
    settings.CARDSITE_URL = "https://cards.of-a-club-with-a-long-name.example.org"
    go_on(minutes=2)
    link = f"{settings.CARDSITE_URL}/notifications/unsubscribe/?key="
    assert (
        f"<{link}{ann.mail_address.unsubscribe_key}>".encode()
        in mail.outbox[0].message().as_bytes()
    )


def test_the_api_confirms_and_stops_mail_and_no_job_holds_the_key(ann, api_of):
    ann.set_password("three of clubs")
    ann.save()
    api, address = api_of(ann), {"email": "ann@example.org"}
    api.post("accounts/email/", address | {"password": "a guess"}, 400)
    api.post("accounts/email/", address | {"password": "three of clubs"}, 204)
    api.post("notifications/mail/", status=204)
    assert Job.objects.get().arguments == {"player_id": ann.pk}
    run_due_jobs()
    key = {"key": mail.outbox[0].body.split("key=")[1].split()[0]}
    api_of(None).post("notifications/mail/confirm/", key, 204)
    assert api.get("notifications/mail/") == address | {"is_confirmed": True}
    assert api.call("DELETE", "notifications/mail/").status_code == 204
    api.post("notifications/mail/confirm/", key, 400)
    assert not api.get("notifications/mail/")["is_confirmed"]


def test_confirmation_mail_is_limited_even_across_addresses(ann, api_of, settings):
    settings.CARDSITE_RATE_LIMITS = True
    limits.counts.reset()
    for number, status in enumerate([204, 204, 204, 429]):
        ann.email = f"ann{number}@example.org"
        ann.save()
        api_of(ann).post("notifications/mail/", status=status)


def test_a_site_without_mail_offers_none(ann, api_of, client_of, settings):
    settings.CARDSITE_SENDS_MAIL = False
    assert api_of(ann).post("notifications/mail/", status=400)["code"] == "no_mail"
    assert "E-mail" not in client_of(ann).get("/notifications/preferences/").text


def test_a_guest_has_the_inbox_and_push_but_no_address(go_on, ann, api_of, device_of, inbox):
    guest = Player.objects.create_user("Gus", is_guest=True)
    phone = device_of(guest)
    api_of(ann).post("matches/", {"game": "rps", "invite": ["Gus"]}, 201)
    go_on()
    assert inbox(guest) == phone.kinds == ["challenge"]
    api_of(guest).post("accounts/email/", {"email": "gus@example.org", "password": "none"}, 403)
