"""The daily backups. Most tests copy a tiny stand-in for the site, in their own process."""

import errno
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone
from pebble import ProcessExpired

from cardsite import environment
from games import workers
from games.accounts.services import make_token
from games.hosting.backups import drafts, tasks, writing
from games.hosting.models import Backup
from games.jobs import runner
from games.jobs.outbox import schedule_periodic_tasks
from games.models import Job, Player
from tests.api.conftest import Api, check_against
from tests.server import QuickServer, run, wait_until

KILLED = "games.workers.BACKUPS.run", Mock(side_effect=ProcessExpired("Abnormal termination"))
PAGES = ("/admin/", "/admin/overview/")


def tiny_site(target):
    with closing(sqlite3.connect(target)) as database:
        database.executescript("PRAGMA synchronous=OFF; CREATE TABLE games_match (id)")


@pytest.fixture
def folder(db, settings, tmp_path, monkeypatch, wait):
    """Where the backups go. It is noon on 1 March 2030."""
    settings.CARDSITE_BACKUPS = tmp_path / "backups"
    monkeypatch.setattr(workers.BACKUPS, "run", lambda function, *args, seconds: function(*args))
    monkeypatch.setattr(writing, "copy_site", tiny_site)
    wait(seconds=(datetime(2030, 3, 1, 12, tzinfo=UTC) - timezone.now()).total_seconds())
    return settings.CARDSITE_BACKUPS


def tick():
    tasks.plan_backup()
    runner.run_due_jobs()


def stamps(folder):
    """The part of each file's name between the year and the site's mark."""
    return sorted(each.name[14:-17] for each in folder.iterdir())


def test_there_is_one_a_day_however_often_the_site_restarts_and_seven_are_kept(folder, wait):
    for _ in range(9):
        for _ in range(3):
            tick()
            wait(hours=1)
        wait(hours=21)
    assert stamps(folder) == [f"03-0{day}" for day in range(3, 10)]
    assert {Path(each.path) for each in Backup.objects.all()} == set(folder.iterdir())
    assert {each.stat().st_mode & 0o077 for each in (folder, *folder.iterdir())} == {0}


def test_a_site_that_is_on_for_an_evening_now_and_then_keeps_seven_evenings(folder, wait):
    schedule_periodic_tasks()
    Job.objects.exclude(name=tasks.plan_backup.name).delete()
    for days in (1, 1, 30, 7, 7, 7, 7):
        runner.run_due_jobs()
        wait(days=days, hours=-1)
    assert len(stamps(folder)) == 7


def test_the_day_is_the_sites_own(folder, wait, configure):
    configure(time_zone="Pacific/Auckland")
    tick()
    wait(hours=13)  # It is a new day in UTC alone.
    tick()
    assert stamps(folder) == ["03-02"]


def test_a_backup_from_before_a_move_west_does_not_stand_for_the_next_day(folder, wait, configure):
    wait(hours=-10)  # A new site starts on the evening of 28 February, as its host sees it.
    tick()
    [first] = folder.iterdir()
    empty = first.stat().st_ino
    configure(time_zone="America/Los_Angeles")
    for hours in (0, 7):
        wait(hours=hours)
        tick()
    assert stamps(folder) == ["02-28", "03-01"]
    assert first.stat().st_ino != empty
    assert (Backup.objects.count(), tasks.is_due()) == (2, False)


def test_a_new_sites_empty_backup_is_replaced_once_it_has_its_admin(folder, wait):
    tick()
    [file] = folder.iterdir()
    empty = file.stat().st_ino
    wait(minutes=5)
    Player.objects.create(name="Host", joined_at=timezone.now())
    tick()
    assert file.stat().st_ino != empty
    assert (Backup.objects.get().made_at, tasks.is_due()) == (timezone.now(), False)


def test_another_server_makes_no_second_one_that_day(folder, settings, monkeypatch, root):
    monkeypatch.setattr(tasks.socket, "gethostname", lambda: "first")
    tasks.back_up.enqueue()
    tick()
    settings.CARDSITE_BACKUPS = folder.with_name("second")
    tasks.back_up()
    assert not settings.CARDSITE_BACKUPS.exists()
    last = Api(make_token(root)).get("site/overview/")["backups"]["last"]
    assert (last["server"], [Path(last["path"])]) == ("first", list(folder.iterdir()))


def test_a_restored_site_keeps_the_backup_that_it_had_made_that_day(folder):
    tick()
    [file] = folder.iterdir()
    written = file.stat()
    Backup.objects.all().delete()
    tick()
    assert file.stat().st_ino == written.st_ino
    assert Backup.objects.get().made_at.timestamp() == pytest.approx(written.st_mtime, abs=1)
    file.write_text("damaged since")
    Backup.objects.all().delete()
    tick()
    assert file.stat().st_size == written.st_size


def test_pruning_touches_only_the_sites_own_files(folder, wait, settings):
    tick()
    [own] = folder.iterdir()
    old = own.name.replace("2030", "2020")
    others = [folder / each for each in ("notes", f"{old}.gz", f"my-{old}", old[:19] + ".sqlite3")]
    for each in others:
        each.write_text("mine")
    (link := folder / old).symlink_to(others[0])
    (inner := folder / own.name.replace("2030", "2021")).mkdir()
    settings.SECRET_KEY = "Another site, with the same folder"
    for _ in range(8):
        wait(days=1)
        tick()
    assert set(folder.iterdir()) > {own, link, inner, *others}
    assert len(list(folder.iterdir())) == 7 + 7


def test_a_clock_that_was_set_back_does_not_delete_the_newest(folder, wait):
    for days in (*[1] * 7, -100):
        wait(days=days)
        tick()
    assert Path(Backup.objects.first().path).exists()


def test_an_admins_backups_displace_no_daily_one(folder, wait, client_of, root):
    tick()
    client = client_of(root)
    for _ in range(5):
        wait(minutes=1)
        client.post("/admin/overview/back-up/")
        page = client.post("/admin/overview/back-up/", follow=True).text
        assert "A backup is being made." in page
        assert Job.objects.count() == 1
        runner.run_due_jobs()
    assert stamps(folder) == ["03-01", "03-01-120300", "03-01-120400", "03-01-120500"]
    page = client.get("/admin/overview/").text
    assert all(str(each) in page for each in folder.iterdir())


def test_a_program_starts_one_unless_they_are_off(folder, root, settings, client_of):
    api = Api(make_token(root))
    assert api.post("site/backups/", status=202)["is_running"]
    settings.CARDSITE_BACKUPS = None
    tick()
    assert Backup.objects.get().problem == "switched_off"
    assert api.post("site/backups/", status=400)["code"] == "backups_off"
    page = client_of(root).post("/admin/overview/back-up/", follow=True).text
    assert "Backups are switched off on this site." in page
    assert not folder.exists()
    check_against("Overview", api.get("site/overview/"))


def raising(error):
    def copy(target):
        target.write_text("half")
        raise error

    return "games.hosting.backups.writing.copy_site", copy


def damaged_copy(target):
    tiny_site(target)
    with target.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 8)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (("shutil.disk_usage", lambda path: SimpleNamespace(free=writing.SPARE)), "too full"),
        (raising(OSError(errno.ENOSPC, "No space left on device")), "too full"),
        (raising(OSError(errno.EROFS, "Read-only file system")), "Read-only file system"),
        (KILLED, "stopped before"),
        (raising(KeyError("Qs")), "(KeyError)"),
        (("games.hosting.backups.writing.copy_site", damaged_copy), "pass its check"),
    ],
)
def test_a_failure_is_loud_keeps_the_older_ones_and_is_tried_again_in_an_hour(
    folder, wait, client_of, root, caplog, monkeypatch, fault, words
):
    for _ in range(7):
        tick()
        wait(days=1)
    before, client = set(folder.iterdir()), client_of(root)
    with monkeypatch.context() as patch:
        patch.setattr(*fault)
        for _ in range(5):
            wait(hours=1)
            tick()
    assert set(folder.iterdir()) == before
    assert (caplog.records[-1].levelname, words in caplog.messages[-1]) == ("ERROR", True)
    for page in (client.get(each).text for each in PAGES):
        assert ("The last backup failed" in page, words in page) == (True, True)
    assert Backup.objects.failed().count() == tasks.FAILURES_KEPT
    wait(minutes=59)
    tick()
    assert set(folder.iterdir()) == before
    wait(minutes=1)
    tick()
    assert stamps(folder)[-1] == "03-08"
    assert not any("The last backup failed" in client.get(each).text for each in PAGES)


def test_a_disk_that_is_not_mounted_is_not_made_up_for(folder, settings):
    settings.CARDSITE_BACKUPS = folder / "unmounted" / "cardsite"
    tick()
    assert (Backup.objects.get().problem, folder.exists()) == ("not_written", False)


def test_a_job_that_cannot_start_is_shown_as_overdue(folder, wait, client_of, root):
    schedule_periodic_tasks()
    client = client_of(root)
    assert "overdue" not in client.get("/admin/").text
    wait(minutes=2)
    assert all("A backup is overdue." in client.get(each).text for each in PAGES)


def test_a_server_that_stops_leaves_the_backup_to_the_next(folder, monkeypatch):
    monkeypatch.setattr(workers, "BACKUPS", workers.Workers(1, niceness=0))
    workers.BACKUPS.close()
    tasks.back_up()
    assert (tasks.pending().count(), Backup.objects.count()) == (1, 0)


def test_stopping_ends_the_wait_for_a_backup_that_is_being_written():
    pool = workers.Workers(1, niceness=0)
    with ThreadPoolExecutor(1) as job:
        waiting = job.submit(pool.run, time.sleep, 600, seconds=600)
        wait_until(lambda: pool._pool)
        pool.close()
        assert isinstance(waiting.exception(300), TimeoutError)


def test_a_draft_is_removed_once_nobody_is_writing_it(folder):
    folder.mkdir()
    with drafts.drafting(folder / "by hand") as draft:
        left = shutil.copytree(draft.parent, folder / f"{drafts.PREFIX}killed")
        tasks.plan_backup()
        assert (draft.exists(), left.exists()) == (True, False)
    assert list(folder.iterdir()) == [folder / "by hand"]


@pytest.mark.parametrize(
    ("given", "folder"), [("", "/usual"), ("on", "/usual"), ("OFF", None), ("/mnt/a", "/mnt/a")]
)
def test_a_host_chooses_the_folder_or_none(monkeypatch, given, folder):
    monkeypatch.setenv("CARDSITE_BACKUPS", given)
    assert environment.backups_folder(Path("/usual")) == (folder and Path(folder))


def test_a_word_is_not_taken_for_a_folder(monkeypatch):
    monkeypatch.setenv("CARDSITE_BACKUPS", "no")
    with pytest.raises(ImproperlyConfigured, match="must be off, or a whole path"):
        environment.backups_folder(Path("/usual"))


def test_a_real_server_backs_itself_up_to_a_file_that_can_be_restored(tmp_path):
    with QuickServer(tmp_path, CARDSITE_BACKUPS="on") as server:
        [file] = wait_until(lambda: list(server.data.glob("backups/*.sqlite3")))
    assert list(file.parent.iterdir()) == [file]
    assert server.log.read_text() == ""
    assert run("restore", file, data=tmp_path / "other", DATABASE_URL="").returncode == 0
