"""What a release stored opens, whole, in every later one."""

import json
import lzma

import pytest

from games.registry import GAMES
from tests.release import HERE
from tests.server import ROOT, run


def cardsite(*args, data):
    done = run(*args, data=data, PYTHONPATH=str(ROOT))
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def inside(function, data):
    return cardsite(
        "shell", "-v0", "-c", f"from tests.release import site; site.{function}()", data=data
    )


@pytest.mark.parametrize("kept", sorted(HERE.glob("*.sqlite3.xz")), ids=lambda path: path.name)
def test_a_released_site_loads_migrates_passes_audit_replays_and_plays_on(kept, tmp_path):
    (tmp_path / "site").write_bytes(lzma.decompress(kept.read_bytes()))
    data, shown = tmp_path / "data", kept.with_name(kept.name.replace("sqlite3.xz", "json"))
    cardsite("restore", str(tmp_path / "site"), data=data)
    assert json.loads(inside("contents", data)) == json.loads(shown.read_text())
    inside("replay_and_play_on", data)
    assert cardsite("audit", data=data).startswith(b"No mismatch")


def test_the_kept_sites_have_finished_and_unfinished_matches_of_every_variant():
    sites = [json.loads(path.read_text()) for path in HERE.glob("*.json")]
    kept = {(m["variant"], m["status"]) for site in sites for m in site["matches"].values()}
    variants = [variant.key for game in GAMES.values() for variant in game.rules.variants]
    assert {(key, status) for key in variants for status in ("playing", "finished")} <= kept
