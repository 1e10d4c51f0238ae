"""A game that is added by one line of settings gets the whole site."""

import subprocess
import sys

from playwright.sync_api import expect

from tests.program import Program
from tests.server import ROOT, QuickServer, run

SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.hunch.site_settings", "PYTHONPATH": str(ROOT)}


def test_an_added_game_passes_the_contract_test():
    command = ["pytest", "--ds=tests.hunch.settings", "tests/test_contract.py", "-qk", "hunch"]
    done = subprocess.run(
        [sys.executable, "-m", *command], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout
    assert "11 passed" in done.stdout


def test_an_added_game_has_a_lobby_a_live_table_bots_records_an_api_and_an_admin(visit, tmp_path):
    site = QuickServer(tmp_path)
    # It adds the game's own tables as it starts.
    site.env["DJANGO_SETTINGS_MODULE"] = "tests.browser.hunch_settings"
    with site:
        ann = visit("Ann", site=site)
        site.change("UPDATE games_player SET is_staff = TRUE, is_superuser = TRUE")

        url = ann.open_table_by_clicks("Hunch", "Play the bots", deals=2, bot_level="expert")
        while ann.wait_for_turn():
            assert len(ann.cards(".hunch")) == 1
            ann.move(ann.page.locator("#say-low"))
        expect(ann.result).to_contain_text("expert bot")
        match = url.split("/")[-2]
        for path, text in {
            "/history/?game=hunch": "Hunch",
            f"/matches/{match}/replay/?step=-1": "Calls",
            f"/matches/{match}/deals/": "follows from the seed",
            "/leaderboards/hunch/": "Ann",
            "/players/Ann/": "Hunch",
            "/rules/hunch/": "A right call scores a point",
            f"/admin/games/match/{match}/change/": "call: low",
        }.items():
            ann.page.goto(path)
            expect(ann.page.locator("main")).to_contain_text(text)

        program = Program(site, "Program")
        _, opened = program.call("matches/", {"game": "hunch", "bots": 1})
        assert (opened["default_move"], program.move(opened["id"])) == ({"call": "low"}, 200)
        assert program.call(f"matches/{opened['id']}/undo/", {})[0] == 201
        assert program.call(f"matches/{match}/fork/", {"round": 2, "step": 0})[0] == 201
        assert program.call(f"matches/{match}/again/", {"round": 1})[0] == 201
        assert "HunchView" in program.call("schema/")[1]["components"]["schemas"]
    assert site.log.read_text() == ""
    assert run("audit", data=site.data, **SETTINGS).returncode == 0
