"""What a release stored opens, whole, in every later one."""

import json
import lzma

import pytest
from django.apps import apps

from games.registry import GAMES
from games.rooms.models import Room
from tests.release import HERE, every_release
from tests.release.site.contents import differences
from tests.release.site.making import NEVER_KEPT, models_without_rows
from tests.rooms.helpers import open_room
from tests.server import ROOT, UNMEASURED, database_of, run

SHOWN = {
    "name": "Ann",
    "games": ["rps"],
    "chat": [{"text": "Hello"}],
    "note": {"title": "Won", "text": "You won."},
}


def cardsite(*args, data, **env):
    done = run(*args, data=data, PYTHONPATH=str(ROOT), **env)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout


@every_release
def test_a_released_site_shows_the_same_plays_on_years_later_and_passes_audit(release, tmp_path):
    backup, data = tmp_path / "site", tmp_path / "data"
    backup.write_bytes(lzma.decompress((HERE / f"{release.name}.sqlite3.xz").read_bytes()))
    database_of(data, is_migrated=True)  # On PostgreSQL, the empty database that it is copied into.
    cardsite("restore", str(backup), data=data)
    check = f"from tests.release.site.opening import check; check({f'{release}.json'!r})"
    # Under coverage it would take several times as long, and might be taken for hung.
    audited = cardsite("shell", "-v0", "-c", check, data=data, **UNMEASURED)
    assert audited.startswith(b"No mismatch")


def test_the_kept_sites_have_finished_and_unfinished_matches_of_every_variant():
    sites = [json.loads(path.read_text()) for path in HERE.glob("*.json")]
    kept = {(m["variant"], m["status"]) for site in sites for m in site["matches"].values()}
    variants = [variant.key for game in GAMES.values() for variant in game.rules.variants]
    assert {(key, status) for key in variants for status in ("playing", "finished")} <= kept


def test_freezing_finds_the_models_that_have_no_row(ann):
    assert Room._meta.label in models_without_rows()
    open_room(ann)
    assert Room._meta.label not in models_without_rows()


def test_only_models_that_exist_are_excused_from_having_a_row():
    models = {model._meta.label for model in apps.get_models()}
    assert NEVER_KEPT.keys() <= models | apps.app_configs.keys()


@pytest.mark.parametrize(
    ("later", "found"),
    [
        (SHOWN | {"more": 1}, []),
        (SHOWN | {"note": {"title": "Victory", "text": "Well done."}}, []),
        (SHOWN | {"games": ["rps", "bridge"]}, []),
        (SHOWN | {"games": ["bridge"]}, ["games 0 was 'rps', and is 'bridge'"]),
        (SHOWN | {"name": "Bob"}, ["name was 'Ann', and is 'Bob'"]),
        (SHOWN | {"chat": [{"text": "Bye"}]}, ["chat 0 text was 'Hello', and is 'Bye'"]),
        (SHOWN | {"chat": []}, ["chat was [{'text': 'Hello'}], and is []"]),
        (SHOWN | {"chat": [{}]}, ["chat 0 text is gone"]),
    ],
)
def test_an_answer_may_gain_keys_and_be_reworded_but_loses_nothing(later, found):
    assert list(differences(SHOWN, later)) == found
