import os
import re
import signal
import stat
import subprocess
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from ifaddr import IP, Adapter

from cardsite import network
from games.management.commands.serve import Command
from tests.server import Server, run

fetch = build_opener(ProxyHandler({})).open


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as server:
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
    command = re.search("To make the first admin: (.+)", server.greeting)[1]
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
    assert [stat.S_IMODE(each.stat().st_mode) for each in (key, server.data)] == [0o600, 0o700]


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
    assert hosts == ["192.168.1.50", "172.17.0.1", "localhost"]
