"""`serve --workers`: several servers on one port."""

import os
import signal
from socket import create_server
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest
from django.core.management import CommandError, call_command
from prometheus_client.parser import text_string_to_metric_families

from games.management import supervisor
from tests.program import Program, read_until
from tests.server import QuickServer, wait_until


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    return [each for each in children if not is_gone(each) and "spawn_main" in str(each.cmdline())]


def metric(server, name):
    request = Request(f"{server.url}/metrics", headers={"Authorization": "Bearer s3cret"})
    text = build_opener(ProxyHandler({})).open(request).read().decode()
    samples = (each for family in text_string_to_metric_families(text) for each in family.samples)
    return sum(each.value for each in samples if each.name == name)


@pytest.fixture
def server(tmp_path):
    server = QuickServer(tmp_path, CARDSITE_METRICS_TOKEN="s3cret")
    server.options = ["--workers", "2"]
    with server:
        yield server


@pytest.mark.parametrize("count", [0, -1, 65])
def test_a_senseless_number_of_workers_is_refused(count):
    with pytest.raises(CommandError, match=f"from 1 to 64, not {count}"):
        call_command("serve", workers=count, port=0)


@pytest.mark.sqlite
def test_workers_are_refused_on_sqlite():
    with pytest.raises(CommandError, match="--workers needs PostgreSQL"):
        call_command("serve", workers=2, port=0)


@pytest.mark.postgresql
def test_play_and_its_counts_outlast_every_worker_and_a_stop_leaves_no_process(server):
    assert server.greeting.count("/setup/") == 1
    ann = Program(server, "Ann")
    match = ann.call("matches/", {"game": "rps", "bots": 1, "bot_level": "expert"})[1]["id"]
    with ann.watch(match) as socket:
        read_until(socket, lambda seen: not seen["seats"][1]["to_move"])
        wait_until(lambda: metric(server, "cardsite_sockets") == 1)
        first = workers_of(server)
        family = [each for worker in first for each in (worker, *worker.children())]
        assert len(family) > len(first) == 2
        for worker in first:
            worker.kill()
        wait_until(lambda: all(map(is_gone, family)))

    assert ann.move(match) == 200
    with ann.watch(match) as socket:
        read_until(socket, lambda seen: not seen["seats"][1]["to_move"])
    wait_until(lambda: metric(server, "cardsite_sockets") == 0)
    wait_until(lambda: metric(server, "cardsite_moves_total") == 3)
    assert server.log.read_text().count("ended with status -9. Another takes its place.") == 2

    family = psutil.Process(server.process.pid).children(recursive=True)
    assert len(workers_of(server)) == 2
    assert server.stop(signal.SIGTERM) == 0
    wait_until(lambda: all(map(is_gone, family)))
    assert "Traceback" not in server.log.read_text()


@pytest.mark.postgresql
def test_workers_leave_ctrl_c_to_their_supervisor_and_do_not_outlive_it(server):
    workers = workers_of(server)
    for worker in workers:
        worker.send_signal(signal.SIGINT)
    assert Program(server).call("games/")[0] == 200
    assert workers_of(server) == workers
    server.stop(signal.SIGKILL)
    wait_until(lambda: all(map(is_gone, workers)))
    assert "Traceback" not in server.log.read_text()


@pytest.mark.postgresql
def test_a_worker_is_killed_when_it_hangs_and_not_while_it_runs(tmp_path, monkeypatch, caplog):
    class Replacing(Exception):
        pass

    def on_ready():
        [worker] = running._workers
        for _ in range(2):
            for _ in range(int(0.9 * supervisor.LONGEST_SILENCE / supervisor.LOOK_SECONDS)):
                worker.kill_if_hung()
            wait_until(lambda: worker._silent_looks.value < 10)
        assert worker.process.is_alive()
        os.kill(worker.process.pid, signal.SIGSTOP)
        monkeypatch.setattr(supervisor, "LONGEST_SILENCE", 1)

    def on_death(pid):
        raise Replacing

    monkeypatch.setattr(signal, "signal", lambda *args: None)
    for name, value in QuickServer(tmp_path).env.items():
        monkeypatch.setenv(name, value)
    running = supervisor.Supervisor(create_server(("127.0.0.1", 0)), 1, on_death)
    with pytest.raises(Replacing):
        running.run(on_ready)
    assert caplog.text.count("has been silent for 1 seconds, and is killed.") == 1
    assert "ended with status -9" in caplog.text


def test_a_worker_that_hangs_as_it_starts_stops_the_command(tmp_path, monkeypatch):
    (tmp_path / "hanging_settings.py").write_text("import signal\nsignal.pause()\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "hanging_settings")
    monkeypatch.setattr(signal, "signal", lambda *args: None)
    monkeypatch.setattr(supervisor, "LONGEST_SILENCE", 0.5)
    running = supervisor.Supervisor(create_server(("127.0.0.1", 0)), 1, on_death=pytest.fail)
    with pytest.raises(CommandError, match="A worker failed to start"):
        running.run(on_ready=pytest.fail)
