import logging
import os
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from urllib.parse import quote

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from cardsite import data, environment
from cardsite.logs import Formatter, without_secrets

PASSWORDS = ["a/b", "12/b", "/a+b==", "a#b", "a?b", "a@b/c", "a:b", "[a]", "100%", "é b"]


@pytest.fixture
def mail(monkeypatch):
    def mail(address):
        monkeypatch.setenv("EMAIL_URL", address)
        return environment.mail()

    return mail


@pytest.mark.parametrize("password", PASSWORDS)
@pytest.mark.parametrize("write", [str, lambda password: quote(password, safe="")])
def test_a_password_is_read_whether_or_not_it_is_escaped(mail, password, write):
    read = environment.postgresql(f"postgresql://me:{write(password)}@db:5433/site?sslmode=require")
    wanted = {"USER": "me", "PASSWORD": password, "HOST": "db", "PORT": 5433, "NAME": "site"}
    assert wanted.items() <= read.items()
    assert read["OPTIONS"]["sslmode"] == "require"
    read = mail(f"smtp+tls://me@example.org:{write(password)}@mail:587")
    assert (read["EMAIL_HOST_USER"], read["EMAIL_HOST_PASSWORD"]) == ("me@example.org", password)
    assert (read["EMAIL_HOST"], read["EMAIL_PORT"]) == ("mail", 587)


@pytest.mark.parametrize("host", ["db:5432", "[::1]:5432", "me:word@db:5432"])
def test_an_at_sign_in_the_query_is_no_part_of_a_password(host):
    read = environment.postgresql(f"postgresql://{host}/site?application_name=a@b")
    assert (read["PORT"], read["NAME"], read["OPTIONS"]["application_name"]) == (
        5432,
        "site",
        "a@b",
    )


def test_a_password_that_looks_like_a_query_gets_advice(mail):
    with pytest.raises(ImproperlyConfigured, match="In a password, write"):
        environment.postgresql("postgresql://me:a?b=c@db/site")
    with pytest.raises(ImproperlyConfigured, match="In a password, write"):
        mail("smtp://me:a?b=c@mail")


def test_database_options_are_added_to_the_sites_own():
    query = "options=-c%20search_path=cards&conn_max_age=600"
    read = environment.postgresql(f"postgresql://db/site?{query}")
    own = environment.postgresql("postgresql://db/site")
    own["OPTIONS"]["options"] += " -c search_path=cards"
    assert read == own


@pytest.mark.parametrize("query", ["pool=false", "autocommit=False"])
def test_a_database_option_that_the_site_cannot_follow_is_named(query):
    with pytest.raises(ImproperlyConfigured, match=query.partition("=")[0]):
        environment.postgresql(f"postgresql://db/site?{query}")


@pytest.mark.parametrize(
    ("address", "setting"),
    [
        ("smtps://mail", "EMAIL_USE_SSL"),
        ("smtps://mail:2465", "EMAIL_USE_SSL"),
        ("smtp+ssl://mail:465", "EMAIL_USE_SSL"),
        ("smtp+tls://mail:465", "EMAIL_USE_SSL"),
        ("smtp+tls://mail:587", "EMAIL_USE_TLS"),
        ("smtps://mail:587", "EMAIL_USE_TLS"),
    ],
)
def test_mail_uses_the_kind_of_tls_that_its_port_speaks(mail, address, setting):
    assert [name for name, value in mail(address).items() if value is True] == [setting]


@pytest.mark.parametrize(
    ("given", "read"),
    [
        ("HTTPS://Cards.Example.org/", "https://cards.example.org"),
        ("https://KÄRTEN.example:8443", "https://xn--krten-gra.example:8443"),
        ("https://straße.example", "https://xn--strae-oqa.example"),
        ("https://cards.example.org:443", "https://cards.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_public_address_is_read_as_a_browser_would_send_it(monkeypatch, given, read):
    monkeypatch.setenv("CARDSITE_URL", given)
    assert environment.site_url() == read


@pytest.mark.parametrize(
    "rest", ["a.example?b", "a.example#b", "me@a.example", "a:b", "é..example"]
)
def test_a_public_address_with_more_than_a_host_and_port_is_refused(monkeypatch, rest):
    monkeypatch.setenv("CARDSITE_URL", f"https://{rest}")
    with pytest.raises(ImproperlyConfigured, match="CARDSITE_URL must look like"):
        environment.site_url()


@pytest.mark.sqlite
def test_sqlite_asks_for_commits_to_reach_the_disk(db):
    with connection.cursor() as cursor:
        asked = [cursor.execute(f"PRAGMA {n}").fetchone() for n in ("synchronous", "fullfsync")]
    assert asked == [(2,), (1,)]


def test_first_starts_at_the_same_time_write_one_key(tmp_path, monkeypatch):
    together, written = Barrier(4), []
    monkeypatch.setattr(os, "fsync", lambda file, sync=os.fsync: (written.append(file), sync(file)))

    def start(_):
        together.wait()
        return data.secret_key.__wrapped__(tmp_path)

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(start, range(4))) == {(tmp_path / "secret_key").read_text()}
    assert len(written) == 1


@pytest.mark.parametrize(
    ("password", "line", "masked"),
    [
        ("cardsite", "/cardsite/gate.py in cardsite.gate", "/cardsite/gate.py in cardsite.gate"),
        ("cardsite", "postgresql://me:cardsite@db/cardsite", "postgresql://me:…@db/cardsite"),
        ("12", "On 2030-12-01, 120 tried 12.", "On 2030-12-01, 120 tried …."),
        ("a/long+password", r"b'\0a/long+password' a%2Flong%2Bpassword", r"b'\0…' …"),
        ("", "('/accounts/reset/MQ/abc-123/',500)", "('/accounts/reset/…/',500)"),
        ("", "/accounts/reset/<uidb64>/<token>/", "/accounts/reset/<uidb64>/<token>/"),
    ],
)
def test_only_the_secret_goes_from_a_log_line(settings, password, line, masked):
    settings.EMAIL_HOST_PASSWORD = password
    assert without_secrets(line) == masked


def test_a_password_that_is_also_a_log_level_leaves_the_level_alone(settings):
    settings.EMAIL_HOST_PASSWORD = "ERROR"
    record = logging.makeLogRecord({"levelname": "ERROR", "name": "mail", "msg": "Tried ERROR"})
    assert Formatter().format(record).endswith(" ERROR mail: Tried …")
