"""A game that was written for a release works in every later one."""

import os
import subprocess
import sys

from tests.release import HERE, every_release
from tests.server import HUNG_SECONDS, ROOT, environment, migrated_site


@every_release
def test_a_released_sample_game_installs_migrates_draws_its_live_table_and_plays(release, tmp_path):
    migrated_site(tmp_path)
    env = environment(
        tmp_path,
        DJANGO_SETTINGS_MODULE="tests.hunch.site_settings",
        PYTHONPATH=os.pathsep.join([str(release / "game"), str(ROOT)]),
    )
    command = [sys.executable, "-P", HERE / "outside_game.py", release]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=HUNG_SECONDS)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "No mismatch" in done.stdout
