"""Every kind of page, on a staged site."""

import json
import subprocess
import sys
from contextlib import contextmanager

from tests.server import ROOT, UNMEASURED, QuickServer
from tests.translation.pseudo import compile_long_pseudo_language

PAGES = {
    "home": "/",
    "new-table": "/play/poker/holdem/",
    "new-room": "/rooms/new/",
    "daily": "/daily/",
    "daily-archive": "/daily/archive/",
    "puzzle-none": "/puzzles/?theme=flushing",
    "puzzle-history": "/puzzles/history/",
    "puzzle-mistakes": "/puzzles/mistakes/",
    "tournament-game": "/tournaments/new/",
    "new-tournament": "/tournaments/new/hearts/standard/",
    "friends": "/friends/",
    "challenge": "/challenge/Demo%20Two/",
    "other-profile": "/players/Demo%20Two/",
    "history": "/history/",
    "leaderboards": "/leaderboards/",
    "leaderboard": "/leaderboards/hearts/?board=wins",
    "profile": "/players/Demo%20One/",
    "rules": "/rules/poker/",
    "referee": "/referee/",
    "about": "/about/",
    "setup-done": "/setup/",
    "admin-settings": "/admin/games/sitesettings/",
    "practice": "/practice/",
    "admin-practice": "/admin/practice/practice/",
    "account": "/accounts/",
    "preferences": "/accounts/preferences/",
    "emblem": "/accounts/emblem/",
    "notifications": "/notifications/",
    "notification-preferences": "/notifications/preferences/",
    "email": "/accounts/email/",
    "password": "/accounts/password/",
    "second-factor": "/accounts/second-factor/",
    "delete": "/accounts/delete/",
    "api": "/api/docs/",
    "not-found": "/nowhere/",
    "admin": "/admin/",
    "admin-overview": "/admin/overview/",
    "admin-matches": "/admin/games/match/",
    "admin-rooms": "/admin/rooms/room/",
    "admin-days": "/admin/daily/day/",
    "admin-reports": "/admin/games/report/",
    "admin-invitations": "/admin/games/invitation/",
    "admin-new-invitation": "/admin/games/invitation/add/",
    "admin-players": "/admin/games/player/",
}
VISITORS_PAGES = {
    "welcome": "/",
    "new-room-as-guest": "/rooms/new/",
    "learn-hearts": "/learn/hearts/",
    "learn-holdem": "/learn/holdem/",
    "puzzle-as-visitor": "/puzzles/",
    "signup": "/accounts/signup/",
    "join-unknown": "/join/unknown",
    "reset-link-unknown": "/accounts/reset-link/unknown",
    "login": "/accounts/login/",
    "offline": "/offline/en/",
    "reset": "/accounts/reset/",
    "reset-expired": "/accounts/reset/MQ/expired/",
}


@contextmanager
def staged_site(folder, names=(), speaks_pseudo=False):
    """A running server, with `pages` by name and the `cookie` of the player whom they are for."""
    server = QuickServer(folder, CARDSITE_BOT_DELAY="60", EMAIL_URL="dummymail://")
    server.data.mkdir(exist_ok=True)
    env = server.env | UNMEASURED
    command = [sys.executable, "-m", "tests.browser.stage", *names]
    staged = json.loads(subprocess.check_output(command, cwd=ROOT, env=env))
    if speaks_pseudo:
        compile_long_pseudo_language(server.data / "locale")
        server.env["DJANGO_SETTINGS_MODULE"] = "tests.translation.settings"
    with server:
        server.pages = PAGES | staged["pages"]
        server.visitors_pages = VISITORS_PAGES | {
            "invitation": server.pages["waiting-invited"],
            "room-invitation": server.pages["room-crowd"],
        }
        server.cookie = {"name": "sessionid", "value": staged["session"], "url": server.url}
        yield server
