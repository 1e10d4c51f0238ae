"""Installs and plays a release's sample game, using only what 0.1.0 offered.

It runs as a script, in a process where `tests.hunch` is the frozen copy.
"""

import re
import sys

import django

django.setup()

from django.core.management import call_command
from django.test import Client

from games.models import Match, Player
from games.records.scene import scene
from games.registry import GAMES
from games.tables import clock, lobby
from games.tables.table import Table

from games.web.screen import Screen  # isort: skip

assert sys.modules["tests.hunch"].__file__.startswith(sys.argv[1]), "This isn't the frozen copy."
call_command("check", fail_level="WARNING")
call_command("migrate", verbosity=0)
call_command("makemigrations", "hunch", check=True, dry_run=True)

game, ann, client = GAMES["hunch"], Player.objects.create_user("Ann"), Client(HTTP_HOST="localhost")
client.force_login(ann)


def page(path):
    response = client.get(path)
    assert response.status_code == 200, (path, response.status_code)
    return response.content.decode()


assert "Is yours the best?" in page("/")
match = lobby.open_table(ann, game, game.rules.options.read({"deals": 2}), seats=2).pk
lobby.fill_with_bots(match, ann)
url, screen, swapped = f"/matches/{match}/", Screen(), set()
assert screen.update(scene(match, ann)).startswith('<div id="table" hx-swap-oob')

for _ in range(20):
    table = Table(match)
    seat = table.seat_of(ann)
    if seat in table.waiting:
        html = page(url)
        assert 'id="say-low"' in html
        assert "hunch/table.css" in html
        client.post(f"{url}moves/", {"turn": seat.turn, "call": "low"})
        assert Table(match).seat_of(ann).turn > seat.turn, "The move wasn't made."
    else:
        clock.attend(match)
    if Match.objects.get(pk=match).is_finished:
        break
    seen, fresh = scene(match, ann), Screen()
    swapped |= set(re.findall(r'<div id="([\w-]+)" hx-swap-oob', screen.update(seen)))
    fresh.update(seen)
    assert screen.regions == fresh.regions, "The live table differs from a fresh drawing."

assert Match.objects.get(pk=match).is_finished
assert {"hand-0", "controls"} <= swapped, f"Only these regions were sent: {swapped}"
assert "table" not in swapped, "The whole table was sent again."
assert "Calls" in page(f"{url}replay/?step=-1")
assert "A right call scores a point" in page("/rules/hunch/")
assert "HunchView" in page("/api/v1/schema/")
assert client.get(f"/api/v1/matches/{match}/").json()["view"]["number"] == 2
call_command("audit")
