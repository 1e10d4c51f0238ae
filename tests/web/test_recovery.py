import re
from unittest.mock import Mock

import pytest
from django.core.mail.backends import locmem
from knox.models import AuthToken

from games.accounts.services import make_token
from games.accounts.tasks import send_reset_mail
from games.jobs.runner import run_due_jobs
from games.models import Job, Player
from tests.server import run

OLD, NEW = "three of clubs", "four of hearts"


@pytest.fixture
def eve(db, settings):
    settings.CARDSITE_SENDS_MAIL = True
    return Player.objects.create_user("Eve O'Neil", OLD, email="eve@example.org")


def test_without_mail_nobody_is_asked_for_an_address_and_the_admin_is_the_way_back(ann, client_of):
    client = client_of(ann)
    assert "Ask this site's admin" in client.get("/accounts/login/").text
    assert 'name="email"' not in client.get("/accounts/signup/").text
    assert {client.get(f"/accounts/{page}/").status_code for page in ("reset", "email")} == {404}


def test_a_link_sets_a_new_password_once_and_ends_other_access(
    eve, client_of, mailoutbox, settings
):
    settings.CARDSITE_URL = "https://cards.example.org"
    thief, owner = client_of(eve), client_of(None)
    make_token(eve)
    owner.post("/accounts/reset/", {"email": "EVE@example.org"})
    run_due_jobs()
    assert '"Eve O\'Neil"' in mailoutbox[0].body
    [link] = re.findall(r"https://cards.example.org(/\S+)", mailoutbox[0].body)
    owner.post(owner.get(link).url, {"new_password1": NEW, "new_password2": NEW})
    assert Player.objects.get().check_password(NEW)
    assert [client.get("/accounts/").status_code for client in (owner, thief)] == [200, 302]
    assert not AuthToken.objects.exists()
    assert "has expired" in client_of(None).get(link).text


def test_the_answer_does_not_say_whether_an_address_is_known(eve, client_of, mailoutbox):
    for address in ("eve@example.org", "nobody@example.org"):
        page = client_of(None).post("/accounts/reset/", {"email": address}, follow=True)
        assert "If an account has that address" in page.text
    # So the time taken gives nothing away either.
    assert (mailoutbox, Job.objects.count()) == ([], 2)
    run_due_jobs()
    assert [mail.to for mail in mailoutbox] == [["eve@example.org"]]


def test_changing_the_address_takes_the_password(eve, client_of):
    for password, address in ((NEW, "eve@example.org"), (OLD, "")):
        client_of(eve).post("/accounts/email/", {"email": "", "password": password})
        assert Player.objects.get().email == address


@pytest.mark.parametrize("address", ["", "new@example.org"])
def test_an_address_is_optional_at_sign_up(eve, client, address):
    given = {"name": "Newcomer", "password1": NEW, "password2": NEW, "email": address}
    client.post("/accounts/signup/", given)
    assert Player.objects.get(name="Newcomer").email == address


def test_the_mail_server_comes_from_email_url(tmp_path):
    code = "from django.conf import settings as s; print(s.EMAIL_HOST, s.EMAIL_USE_TLS)"
    good = run("shell", "-v0", "-c", code, data=tmp_path, EMAIL_URL="smtp+tls://a:b@mail.test:587")
    assert good.stdout.split() == [b"mail.test", b"True"]
    bad = run("check", data=tmp_path, EMAIL_URL="pigeon://a:secret@loft")
    assert bad.stderr.startswith(b"EMAIL_URL must look like")
    assert b"secret" not in bad.stderr


def test_a_mail_that_fails_is_sent_later_and_no_link_is_ever_stored(
    eve, client, mailoutbox, monkeypatch, wait
):
    client.post("/accounts/reset/", {"email": "eve@example.org"})
    with monkeypatch.context() as patch:
        patch.setattr(locmem.EmailBackend, "send_messages", Mock(side_effect=TimeoutError))
        run_due_jobs()
    stored = str(Job.objects.values().get())
    wait(seconds=5)
    run_due_jobs()
    [token] = re.findall(r"/accounts/reset/\w+/([\w-]+)/", mailoutbox[0].body)
    assert "TimeoutError" in stored
    assert token not in stored
    assert not Job.objects.exists()


def test_a_mail_that_is_sent_twice_has_one_message_id(eve, client, mailoutbox):
    for _ in range(2):
        client.post("/accounts/reset/", {"email": "eve@example.org"})
    send_reset_mail(**Job.objects.order_by("pk").first().arguments)
    run_due_jobs()
    first, again, second = (mail.message()["Message-ID"] for mail in mailoutbox)
    assert first == again != second
