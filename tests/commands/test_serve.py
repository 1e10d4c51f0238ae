import asyncio
import os
import re
import shutil
import signal
import sqlite3
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from django.core.management import call_command
from ifaddr import IP, Adapter
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from cardsite import network
from games.management.commands import serve
from games.management.commands.serve import Command
from tests.program import Program
from tests.server import QuickServer, Server, migrated_site, run

fetch = build_opener(ProxyHandler({})).open


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    migrated_site(folder / "data")
    with Server(folder) as server:
        yield server


def test_the_server_sends_styled_pages_with_debug_off(server):
    sheets = re.findall(r'stylesheet" href="(.+?)"', fetch(server.url).read().decode())
    assert {fetch(server.url + each).headers.get_content_type() for each in sheets} == {"text/css"}
    with pytest.raises(HTTPError) as missing:
        fetch(f"{server.url}/nothing/")
    assert b"Back to the card room" in missing.value.read()


def test_the_server_prints_its_address_and_an_admin_command_that_works(server):
    name = server.env["DATABASE_URL"].rpartition("/")[2]
    place = f"the PostgreSQL database {name}" if name else server.data
    assert f"Cardsite is at {server.url}/\nIt keeps its data in {place}\n" in server.greeting
    command = re.search("To make the first admin from a shell instead: (.+)", server.greeting)[1]
    env = {"PATH": os.environ["PATH"], "DJANGO_SUPERUSER_PASSWORD": "three of clubs"}
    if "with the same DATABASE_URL set" in server.greeting:
        env["DATABASE_URL"] = server.env["DATABASE_URL"]
    assert b"success" in subprocess.check_output(
        f"{command} --noinput --name Root", shell=True, env=env
    )


def test_a_taken_port_gets_one_line(server, tmp_path):
    result = run("serve", "--port", str(server.port), data=tmp_path)
    [line] = result.stderr.decode().splitlines()
    assert f"Port {server.port} is taken" in line
    assert (result.returncode, result.stdout) == (1, b"")


def test_ctrl_c_stops_the_server_cleanly_and_the_private_key_is_kept(server):
    key = server.data / "secret_key"
    first = key.read_text()
    fetch(server.url)
    assert server.stop(signal.SIGINT) == 0
    assert server.log.read_text() == ""
    server.start()
    assert key.read_text() == first
    assert len(first) >= 50
    assert stat.S_IMODE(key.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("env", "cause"),
    [
        ({"CARDSITE_BOT_DELAY": "soon"}, "CARDSITE_BOT_DELAY must be"),
        ({"CARDSITE_BOT_DELAY": "-1"}, "CARDSITE_BOT_DELAY must be"),
        ({"CARDSITE_URL": "cards.example"}, "CARDSITE_URL must look like"),
        ({"CARDSITE_DATA": f"{__file__}/data"}, "as the data folder"),
    ],
)
def test_a_bad_setting_gets_one_line(tmp_path, env, cause):
    result = run("serve", "--port", "0", data=tmp_path, **env)
    [line] = result.stderr.decode().splitlines()
    assert cause in line
    assert result.returncode == 1


@pytest.mark.django_db
def test_on_every_interface_the_server_names_the_address_that_friends_can_use(monkeypatch, capsys):
    found = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "192.168.1.50", ("fd00::5", 0, 0)]
    adapter = Adapter("all", "all", [IP(each, 24, "all") for each in found])
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: [adapter])
    Command()._greet("0.0.0.0", 8000)
    hosts = re.findall("http://(.+):8000/", capsys.readouterr().out)
    assert hosts == ["192.168.1.50", "172.17.0.1", "localhost", "192.168.1.50"]  # And the link.


@pytest.fixture
def config(db, monkeypatch, settings):
    """What `serve` gives uvicorn."""
    given = []
    settings.CARDSITE_TRUSTED_PROXIES = ["127.0.0.1/32", "10.0.0.0/8"]
    for step in ("migrate", "_allow_many_sockets", "connection.close"):
        monkeypatch.setattr(f"{serve.__name__}.{step}", lambda: None)
    monkeypatch.setattr(serve.Server, "run", lambda server, sockets: given.append(server.config))
    call_command("serve", port=0)
    return given[0]


@pytest.mark.parametrize(
    ("peer", "is_trusted"),
    [
        ("10.1.2.3", True),
        ("::ffff:10.1.2.3", True),
        ("::ffff:127.0.0.1", True),
        ("::ffff:127.0.0.2", False),
    ],
)
def test_an_ipv4_proxy_is_trusted_on_an_ipv6_listener_too(config, peer, is_trusted):
    scope = {"type": "http", "client": (peer, 1), "headers": [(b"x-forwarded-for", b"192.0.2.1")]}
    behind_proxy = ProxyHeadersMiddleware(
        lambda *args: asyncio.sleep(0), config.forwarded_allow_ips
    )
    asyncio.run(behind_proxy(scope, None, None))
    assert scope["client"][0] == ("192.0.2.1" if is_trusted else peer)


def test_an_idle_connection_outlasts_caddys_and_a_stalled_one_not_a_minute(config):
    assert config.timeout_keep_alive > 120
    assert config.http_protocol_class.client_timeout < 60


@pytest.mark.sqlite
def test_after_sigterm_the_database_file_alone_holds_everything(tmp_path):
    with QuickServer(tmp_path) as server:
        Program(server, "Ann")
        server.stop(signal.SIGTERM)
    copy = shutil.copy(server.data / "cardsite.sqlite3", tmp_path / "copy")
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT name FROM games_player").fetchall() == [("Ann",)]
    assert server.log.read_text() == ""


@pytest.mark.sqlite
def test_two_first_starts_at_once_both_find_a_whole_site_in_a_private_folder(tmp_path):
    servers = [Server(tmp_path), Server(tmp_path)]
    try:
        with ThreadPoolExecutor(2) as threads:
            list(threads.map(Server.start, servers))
        assert [fetch(each.url).status for each in servers] == [200, 200]
        assert all("To make the first admin" in each.greeting for each in servers)
        assert servers[0].log.read_text() == ""
        assert stat.S_IMODE(servers[0].data.stat().st_mode) == 0o700
    finally:
        for each in servers:
            each.stop()


@pytest.mark.postgresql
@pytest.mark.parametrize(
    ("command", "wrong", "reason"),
    [
        ("serve --port 0", (r":\w+@", ":hunter2/hunter2@"), "password authentication failed"),
        ("audit", (r"/\w+$", "/missing"), 'database "missing" does not exist'),
        ("backup copy", (r"@[^/]+/(\w+)", r"@/\1?host={}"), "No such file or directory"),
        ("clearsessions", ("$", "?pgbouncer=true"), 'invalid connection option "pgbouncer"'),
    ],
)
def test_a_database_that_cannot_be_reached_gets_the_drivers_reason(
    tmp_path, monkeypatch, postgresql, command, wrong, reason
):
    monkeypatch.chdir(tmp_path)
    address = re.sub(wrong[0], wrong[1].format(tmp_path), postgresql)
    [line] = run(*command.split(), data=tmp_path, DATABASE_URL=address).stderr.decode().splitlines()
    assert reason in line
    assert re.search(r":([^:]+)@", address)[1] not in line
