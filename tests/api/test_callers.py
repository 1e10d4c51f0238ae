"""What each kind of caller gets from each route, and that only sentences follow their language."""

import json
import re

import pytest
from django.db import transaction

from games.accounts.services import make_token
from games.daily import days
from games.models import Player
from games.moderation import rulings
from games.tables import lobby
from tests.api.conftest import Api, openapi
from tests.commands.test_referee import RECORD
from tests.helpers import move, open_table, play_on, start, win_rps
from tests.puzzles.helpers import add_puzzle, erring_match, last_mistake
from tests.rooms.helpers import started_room
from tests.tournaments.helpers import started
from tests.translation.conftest import (  # noqa: F401
    _languages,
    _pseudo_language,
    catalogs,
    locale_folder,
)
from tests.translation.pseudo import PSEUDO

PASSWORD = "three of clubs"
LOGIN = {"name": "Ann", "password": PASSWORD}
CUP = {"name": "Cup", "game": "rps", "format": "league"}
ROCK = {"turn": "0", "move": {"choice": "rock"}}

# A spectator has been given the addresses of the private matches. A stranger can only guess them.
CALLERS = ("anonymous", "stranger", "spectator", "player", "suspended")
ROUTES = [
    ("POST", "accounts/", {"name": "Maria", "password": PASSWORD}, (201, 201, 201, 201, 201)),
    (
        "POST",
        "accounts/password/",
        {"password": PASSWORD, "new_password": "four of spades"},
        (401, 400, 400, 204, 401),
    ),
    ("POST", "accounts/emblem/", {"figure": "owl"}, (401, 200, 200, 200, 401)),
    ("POST", "accounts/delete/", {"password": PASSWORD}, (401, 400, 400, 204, 401)),
    ("GET", "accounts/export/", None, (401, 200, 200, 200, 401)),
    ("GET", "accounts/preferences/", None, (401, 200, 200, 200, 401)),
    ("POST", "accounts/preferences/", {"sound": True}, (401, 200, 200, 200, 401)),
    ("GET", "accounts/second-factor/", None, (401, 200, 200, 200, 401)),
    *(
        ("POST", f"accounts/second-factor/{verb}/", None, (401, 403, 403, 403, 401))
        for verb in ("key", "set-up", "verify", "recovery-codes", "remove")
    ),
    ("POST", "players/{name}/second-factor/remove/", None, (401, 403, 403, 403, 401)),
    ("POST", "tokens/", LOGIN, (201, 201, 201, 201, 400)),
    ("GET", "tokens/", None, (401, 200, 200, 200, 401)),
    ("DELETE", "tokens/{key}/", None, (401, 404, 404, 204, 401)),
    ("GET", "games/", None, (200, 200, 200, 200, 401)),
    ("GET", "matches/", None, (200, 200, 200, 200, 401)),
    ("GET", "matches/?status=open", None, (401, 200, 200, 200, 401)),
    ("POST", "matches/", {"game": "rps"}, (401, 201, 201, 201, 401)),
    ("GET", "matches/{playing}/", None, (401, 200, 200, 200, 401)),
    ("GET", "matches/{private_playing}/", None, (401, 404, 200, 200, 401)),
    ("GET", "matches/{finished}/", None, (200, 200, 200, 200, 401)),
    ("GET", "matches/{private_finished}/", None, (401, 404, 200, 200, 401)),
    ("POST", "matches/{open}/join/", None, (401, 200, 200, 200, 401)),
    ("POST", "matches/{playing}/join/", None, (401, 409, 409, 200, 401)),
    ("POST", "matches/{open}/start/", None, (401, 403, 403, 200, 401)),
    ("POST", "matches/{playing}/moves/", ROCK, (401, 403, 403, 200, 401)),
    ("POST", "matches/{private_playing}/moves/", ROCK, (401, 404, 403, 200, 401)),
    ("POST", "matches/{finished}/moves/", ROCK, (401, 403, 403, 409, 401)),
    ("POST", "matches/{playing}/leave/", None, (401, 403, 403, 200, 401)),
    ("POST", "matches/{playing}/return/", None, (401, 403, 403, 200, 401)),
    ("POST", "matches/{finished}/rematch/", None, (401, 403, 403, 200, 401)),
    ("POST", "matches/{finished}/report/", {"reason": "Odd"}, (401, 403, 403, 204, 401)),
    ("POST", "matches/{open}/remove/", {"name": "Bob"}, (401, 403, 403, 200, 401)),
    ("POST", "matches/{open}/value/", {"value": "a", "hash": "b"}, (401, 403, 403, 400, 401)),
    ("POST", "matches/{playing}/chat/", {"text": "Hi"}, (401, 403, 403, 200, 401)),
    ("POST", "matches/{playing}/mute/", {"name": "Bob"}, (401, 403, 403, 200, 401)),
    ("POST", "matches/{playing}/hint/", None, (401, 403, 403, 403, 401)),
    ("POST", "matches/{finished}/coach/", None, (401, 403, 403, 200, 401)),
    ("GET", "matches/{open}/deals/", None, (401, 404, 404, 404, 401)),
    ("GET", "matches/{playing}/rounds/{number}/", None, (401, 200, 200, 200, 401)),
    ("GET", "matches/{private_playing}/rounds/{number}/", None, (401, 404, 200, 200, 401)),
    ("GET", "matches/{open}/rounds/{number}/", None, (401, 404, 404, 404, 401)),
    ("GET", "matches/{playing}/replay/", None, (401, 404, 404, 404, 401)),
    ("GET", "matches/{finished}/replay/", None, (200, 200, 200, 200, 401)),
    ("GET", "matches/{private_finished}/replay/", None, (401, 404, 200, 200, 401)),
    ("GET", "leaderboards/{game}/", None, (200, 200, 200, 200, 401)),
    ("GET", "players/{name}/", None, (200, 200, 200, 200, 401)),
    ("POST", "matches/{open}/free/", None, (401, 403, 403, 200, 401)),
    ("POST", "matches/{open}/decline/", None, (401, 400, 400, 400, 401)),
    ("POST", "matches/{open}/invite/", {"name": "Dee"}, (401, 403, 403, 200, 401)),
    ("POST", "matches/quick/", {"game": "rps"}, (401, 200, 200, 200, 401)),
    ("POST", "guests/", None, (201, 201, 201, 201, 201)),
    ("POST", "accounts/claim/", {"password": PASSWORD}, (401, 400, 400, 400, 401)),
    ("POST", "accounts/reset/", {"link": "aguess", "password": PASSWORD}, (400,) * 5),
    *(
        (method, path, None, (401, 403, 403, 403, 401))
        for methods, path in (
            ("GET POST", "site/invitations/"),
            ("GET", "site/invitations/{open}/"),
            ("POST", "site/invitations/{open}/revoke/"),
            ("GET POST DELETE", "players/{name}/reset-links/"),
        )
        for method in methods.split()
    ),
    ("GET", "invitations/", None, (401, 200, 200, 200, 401)),
    ("GET", "friend-requests/sent/", None, (401, 200, 200, 200, 401)),
    ("GET", "friend-requests/received/", None, (401, 200, 200, 200, 401)),
    ("GET", "friends/", None, (401, 200, 200, 200, 401)),
    ("POST", "friends/", {"name": "Bob"}, (401, 200, 200, 200, 401)),
    ("DELETE", "friends/{name}/", None, (401, 404, 404, 404, 401)),
    ("GET", "blocks/", None, (401, 200, 200, 200, 401)),
    ("POST", "blocks/", {"name": "Bob"}, (401, 200, 200, 200, 401)),
    ("DELETE", "blocks/{name}/", None, (401, 404, 404, 404, 401)),
    ("POST", "accounts/email/", {"email": "", "password": PASSWORD}, (401, 400, 400, 204, 401)),
    ("GET", "notifications/", None, (401, 200, 200, 200, 401)),
    ("GET", "notifications/unread/", None, (401, 200, 200, 200, 401)),
    ("POST", "notifications/read/", None, (401, 200, 200, 200, 401)),
    ("GET", "notifications/preferences/", None, (401, 200, 200, 200, 401)),
    ("POST", "notifications/preferences/", {"push": []}, (401, 200, 200, 200, 401)),
    ("GET", "notifications/push/", None, (401, 200, 200, 200, 401)),
    ("POST", "notifications/push/", {}, (401, 400, 400, 400, 401)),
    ("DELETE", "notifications/push/{device}/", None, (401, 404, 404, 204, 401)),
    ("GET", "notifications/mail/", None, (401, 200, 200, 200, 401)),
    ("POST", "notifications/mail/", None, (401, 400, 400, 204, 401)),
    ("DELETE", "notifications/mail/", None, (401, 204, 204, 204, 401)),
    ("POST", "notifications/mail/confirm/", {"key": "0" * 32}, (400, 400, 400, 400, 400)),
    ("POST", "matches/{playing}/undo/", None, (401, 403, 403, 403, 401)),
    ("POST", "matches/{with_bots}/undo/", None, (401, 403, 403, 201, 401)),
    ("POST", "matches/{playing}/fork/", None, (401, 403, 403, 403, 401)),
    ("POST", "matches/{private_finished}/fork/", None, (401, 404, 201, 201, 401)),
    ("POST", "matches/{private_finished}/again/", None, (401, 404, 400, 400, 401)),
    ("POST", "matches/{with_bots}/skip/", None, (401, 403, 403, 200, 401)),
    ("GET", "matches/{with_bots}/played-cards/", None, (401, 403, 403, 200, 401)),
    ("GET", "matches/{with_bots}/practice/", None, (401, 403, 403, 200, 401)),
    ("GET", "practice/", None, (401, 200, 200, 200, 401)),
    ("GET", "lessons/", None, (200, 200, 200, 200, 401)),
    ("POST", "lessons/{lesson}/", None, (401, 200, 200, 200, 401)),
    ("GET", "rooms/", None, (401, 200, 200, 200, 401)),
    ("POST", "rooms/", None, (401, 201, 201, 201, 401)),
    ("GET", "rooms/{private_room}/", None, (401, 404, 200, 200, 401)),
    ("GET", "rooms/{private_room}/hands.txt", None, (401, 404, 200, 200, 401)),
    ("GET", "rooms/{private_room}/hands.phhs", None, (401, 404, 200, 200, 401)),
    ("POST", "rooms/{private_room}/join/", None, (401, 404, 200, 200, 401)),
    ("POST", "rooms/{private_room}/withdraw/", None, (401, 404, 200, 200, 401)),
    ("POST", "rooms/{private_room}/chat/", {"text": "Hi"}, (401, 404, 403, 200, 401)),
    *(
        ("POST", f"rooms/{{private_room}}/{verb}/", None, (401, 404, 403, 200, 401))
        for verb in [
            "buy",
            "sit-out",
            "sit-in",
            "leave",
            "start",
            "pause",
            "resume",
            "close",
            "terms",
            "bots",
        ]
    ),
    *(
        ("POST", f"rooms/{{private_room}}/{verb}/", {"name": "Bob"}, (401, 404, 403, own, 401))
        for verbs, own in (("remove hand-over", 200), ("readmit approve decline", 400))
        for verb in verbs.split()
    ),
    ("GET", "rooms/history/", None, (200, 200, 200, 200, 401)),
    ("GET", "rooms/{private_room}/summary/", None, (401, 404, 200, 200, 401)),
    ("GET", "rooms/{private_room}/hands/", None, (401, 404, 200, 200, 401)),
    ("GET", "rooms/{private_room}/ledger.csv", None, (401, 404, 200, 200, 401)),
    ("POST", "rooms/{private_room}/report/", {"reason": "Odd"}, (401, 404, 403, 204, 401)),
    ("GET", "daily/", None, (200, 200, 200, 200, 401)),
    ("POST", "daily/", None, (401, 200, 200, 200, 401)),
    ("GET", "daily/archive/", None, (200, 200, 200, 200, 401)),
    ("GET", "daily/{date}/", None, (200, 200, 200, 200, 401)),
    ("POST", "daily/{date}/practice/", None, (401, 400, 400, 400, 401)),
    ("GET", "puzzles/next/", None, (404, 404, 404, 404, 401)),
    ("GET", "puzzles/{puzzle}/", None, (200, 200, 200, 200, 401)),
    ("POST", "puzzles/{puzzle}/answer/", {"card": "3c"}, (401, 200, 200, 200, 401)),
    ("GET", "puzzles/rating/", None, (401, 200, 200, 200, 401)),
    ("GET", "puzzles/attempts/", None, (401, 200, 200, 200, 401)),
    ("GET", "puzzles/mistakes/", None, (401, 200, 200, 200, 401)),
    ("GET", "puzzles/mistakes/{erred}/{number}/{step}/", None, (401, 404, 404, 200, 401)),
    ("POST", "puzzles/mistakes/{erred}/{number}/{step}/answer/", None, (401, 404, 404, 400, 401)),
    ("GET", "tournaments/", None, (200, 200, 200, 200, 401)),
    ("POST", "tournaments/", CUP, (401, 201, 201, 201, 401)),
    ("GET", "tournaments/{private_cup}/", None, (401, 404, 200, 200, 401)),
    ("GET", "tournaments/{private_cup}/standings.csv", None, (401, 404, 200, 200, 401)),
    ("GET", "tournaments/{private_cup}/calendar.ics", None, (401, 404, 200, 200, 401)),
    ("GET", "tournaments/{private_cup}/rounds/{number}/deals/", None, (401, 404, 404, 404, 401)),
    ("POST", "tournaments/{private_cup}/join/", None, (401, 404, 200, 200, 401)),
    *(
        ("POST", f"tournaments/{{private_cup}}/{verb}/", body, (401, 404, 403, own, 401))
        for verbs, body, own in (
            ("leave pause resume cancel", None, 200),
            ("start", None, 400),
            ("schedule", {"starts_at": None}, 400),
            ("end-table", {"match": "aguess"}, 400),
            ("remove", {"name": "Bob"}, 200),
            ("readmit", {"name": "Bob"}, 400),
        )
        for verb in verbs.split()
    ),
    ("GET", "site/", None, (200, 200, 200, 200, 401)),
    ("GET", "site/settings/", None, (401, 403, 403, 403, 401)),
    ("POST", "site/settings/", {"name": "Mine"}, (401, 403, 403, 403, 401)),
    ("POST", "site/setup/", LOGIN | {"code": "aguess"}, (403, 403, 403, 403, 403)),
    ("GET", "site/overview/", None, (401, 403, 403, 403, 401)),
    ("POST", "site/backups/", None, (401, 403, 403, 403, 401)),
    ("POST", "referee/", RECORD, (200, 200, 200, 200, 401)),
    ("GET", "schema/", None, (200, 200, 200, 200, 401)),
]

SENTENCES = {"reason", "summary", "text", "title"}
"""The only keys of a success whose values may follow the caller's language."""


def translated_keys(response):
    """An error is made of sentences, apart from its codes and the names of its fields."""

    def keys(value, under):
        if isinstance(value, dict):
            for key, each in value.items():
                yield from keys(each, key) if "«" not in key else [key]
        elif isinstance(value, list):
            for each in value:
                yield from keys(each, under)
        elif "«" in str(value):
            yield under

    if not response.get("Content-Type", "").startswith("application/json"):
        return set()
    body = json.loads(response.getvalue())
    if response.status_code >= 400:
        body = [list(body), body["code"], body.get("codes")]
    return set(keys(body, None))


@pytest.fixture(scope="module")
def site(module_db):
    """What the routes' addresses name, and a client with each caller's token."""
    Player.objects.create_superuser("Root")
    ann = Player.objects.create_user("Ann", password=PASSWORD, email="ann@example.org")
    bob, cyd, dee = map(Player.objects.create_user, ("Bob", "Cyd", "Dee"))
    names = {
        "open": open_table("hearts", ann),
        "playing": start("rps", ann, bob),
        "finished": win_rps(ann, bob),
        "private_playing": start("rps", ann, bob, private=True),
        "private_finished": win_rps(ann, bob, private=True),
        "device": ann.push_subscriptions.create().pk,
        "game": "rps",
        "lesson": "hearts",
        "number": 1,
        "date": days.today().date,
        "name": "Bob",
    }
    lobby.join(names["open"], bob)
    tokens = (None, *map(make_token, (dee, cyd, ann, ann)))
    apis = dict(zip(CALLERS, map(Api, tokens), strict=True))
    names["key"] = apis["player"].get("tokens/")["results"][0]["key"]
    return names, apis


@pytest.fixture
def people(site, db):
    return list(Player.objects.filter(is_staff=False).order_by("name"))


@pytest.fixture
def root(site, db):
    return Player.objects.get(name="Root")


@pytest.fixture
def _mail(settings):
    settings.CARDSITE_SENDS_MAIL = True


def made_for(paths, ann, bob):
    """What only these routes' addresses name."""
    names = {}
    if "with_bots}" in paths:
        names["with_bots"] = start("hearts", ann)
        move(names["with_bots"], ann)
    if "room}" in paths:
        names["private_room"] = started_room(ann, bob)
    if "{puzzle}" in paths:
        names["puzzle"] = add_puzzle().pk
    if "{erred}" in paths:
        play_on(erred := erring_match(ann))
        names |= {"erred": erred, "step": last_mistake(erred, ann).step}
    if "cup}" in paths:
        names["private_cup"] = started(ann, bob, private=True)
    return names


def status_of(api, method, path, body):
    """Whatever the call changes is undone."""
    api.client.cookies.clear()
    api.client.defaults["HTTP_ACCEPT_LANGUAGE"] = PSEUDO
    with transaction.atomic():
        response = api.call(method, path, body)
        assert translated_keys(response) <= SENTENCES, (method, path)
        transaction.set_rollback(True)
    return response.status_code


@pytest.mark.usefixtures("_mail")
@pytest.mark.parametrize(
    ("method", "path", "body", "expected"), ROUTES, ids=[f"{each[0]} {each[1]}" for each in ROUTES]
)
def test_each_route_gives_each_kind_of_caller_the_expected_status(
    site, ann, bob, method, path, body, expected
):
    """The last kind has the next test, so that the player is suspended only once."""
    names, apis = site
    names, statuses = names | made_for(path, ann, bob), []
    for caller in CALLERS[:-1]:
        guesses = {key: "aguess" for key in names if caller == "stranger" and "private" in key}
        statuses.append(status_of(apis[caller], method, path.format(**names | guesses), body))
    assert tuple(statuses) == expected[:-1]


@pytest.mark.usefixtures("_mail")
def test_each_route_gives_a_suspended_player_the_expected_status(site, ann, bob, root):
    names, apis = site
    names = names | made_for(" ".join(path for _, path, *_ in ROUTES), ann, bob)
    rulings.suspend(root, ann, "Abuse")
    statuses = [
        (method, path, status_of(apis["suspended"], method, path.format(**names), body))
        for method, path, body, _ in ROUTES
    ]
    assert statuses == [(method, path, expected[-1]) for method, path, _, expected in ROUTES]


def test_the_table_of_expected_statuses_covers_every_route():
    def shape(path):
        return re.sub(r"\{\w+\}", "{}", path.removeprefix("/api/v1/").split("?")[0])

    paths = openapi()["paths"].items()
    routes = {(method.upper(), shape(path)) for path, methods in paths for method in methods}
    assert routes | {("GET", "schema/")} == {(method, shape(path)) for method, path, *_ in ROUTES}


def test_a_browsers_login_works_and_needs_its_csrf_token(api_of, ann):
    api = api_of(None)
    api.client.force_login(ann)
    api.get("tokens/")
    assert "CSRF" in api.post("matches/", {"game": "rps"}, 403)["detail"]


def test_a_suspended_player_gets_no_new_token(api_of, ann, root):
    rulings.suspend(root, ann, "Abuse")
    assert "suspended" in str(api_of(None).post("tokens/", LOGIN, 400))


def test_a_dead_token_does_not_stand_in_the_way_of_a_new_one(ann):
    assert Api("dead").post("tokens/", LOGIN, 201)["token"]
