"""A match's seed gives away every card, so nothing shows it until a checkable match is over."""

import json
import re

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator

from cardsite.asgi import application
from games.accounts.services import make_token
from games.engine.rules import Level
from games.models import Match
from games.registry import GAMES
from games.tables import lobby, presence
from games.web import home, players
from tests.helpers import open_table, play_on
from tests.release.entry_points import routes

TABLES = [
    pytest.param(game, variant, checkable, id=f"{game.key}-{variant.key}{'-checkable' * checkable}")
    for game in GAMES.values()
    for variant in game.rules.variants
    for checkable in (False, True)
    # Only a game that keeps secrets offers the choice, which is the same in all of its variants.
    if not checkable or (game.rules.keeps_secrets and variant is game.rules.variants[0])
]
AT_ONCE = min(home.TABLES_TO_WATCH, players.RECENT_MATCHES)
"""So many matches fit on the shortest list."""
MATCH_ID = re.compile("<match_id>|(?<=/matches/)<id>")
LISTS = [
    *("/", "/history/?player=", "/history.csv?player=", "/players/Ann/", "/api/v1/matches/"),
    "/admin/games/match/",
]


def addresses(match):
    """Every route of a match, so that a new one is covered."""
    own = {MATCH_ID.sub(match, line.split()[0]) for line in routes() if MATCH_ID.search(line)}
    return [
        *sorted(path for path in own if "<" not in path),
        f"/matches/{match}/replay/?seat=all&cards=open&step=-1",
        f"/admin/games/match/{match}/change/",
    ]


@pytest.fixture
def roles(ann, cyd, root):
    return {"player": ann, "spectator": cyd, "admin": root}


def opened(host, game, variant, checkable):
    options, seats = {**variant.brief, **variant.fixed}, variant.seats[0]
    match = open_table(
        game.key, host, options, seats=seats, checkable=checkable, bot_level=Level.EASY
    )
    return Match.objects.get(pk=match)


def play_a_little(match, host):
    lobby.fill_with_bots(match, host)
    play_on(match, lambda table: table.match.round_count > 1 or table.seats[0].turn > 3)
    assert Match.objects.get(pk=match).is_playing


def end(match, host):
    presence.leave(match, host)
    assert Match.objects.get(pk=match).has_ended


def reveals_its_seed(game, checkable):
    return checkable or (game.deals_cards and not game.rules.keeps_secrets)


def answers(clients, paths):
    sent = {}
    for role, client in clients.items():
        for path in paths:
            response = client.get(path)
            sent[role, path] = f"{response.headers} {response.getvalue().decode()}"
    return sent


@async_to_sync
async def socket_messages(match, **headers):
    """The table, as it is sent on connecting, and the answer to a move that is refused."""
    headers |= {"host": "localhost", "origin": "http://localhost"}
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "websocket", "path": f"/matches/{match}/socket/", "headers": encoded}
    socket = ApplicationCommunicator(application, scope)
    await socket.send_input({"type": "websocket.connect"})
    assert (await socket.receive_output(10))["type"] == "websocket.accept"
    table = await socket.receive_output(10)
    await socket.send_input({"type": "websocket.receive", "text": json.dumps({"turn": 0})})
    answer = await socket.receive_output(10)
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(10)
    return table["text"] + answer["text"]


@pytest.mark.django_db(transaction=True)  # A socket reads in another thread.
@pytest.mark.parametrize(("game", "variant", "checkable"), TABLES)
def test_no_page_route_or_socket_shows_the_seed_until_a_checkable_match_is_over(
    game, variant, checkable, client_of, roles, ann
):
    stored = opened(ann, game, variant, checkable)
    match, seed, paths = stored.pk, stored.seed, addresses(stored.pk)
    clients = {role: client_of(player) for role, player in roles.items()}
    tokens = {role: make_token(player) for role, player in roles.items()}

    def places_with_the_seed():
        sent = answers(clients, paths)
        for role, token in tokens.items():
            cookie = clients[role].cookies.output([], "", ";")
            sent[role, "page socket"] = socket_messages(match, cookie=cookie)
            sent[role, "JSON socket"] = socket_messages(match, authorization=f"Token {token}")
            # The search would find the seed in these, since it finds the hash.
            for place in (f"/matches/{match}/", "page socket", "JSON socket"):
                assert (stored.seed_hash or match) in sent[role, place], (role, place)
        return {place for place, text in sent.items() if seed in text}

    assert places_with_the_seed() == set()
    play_a_little(match, ann)
    assert places_with_the_seed() == set()
    end(match, ann)
    if reveals_its_seed(game, checkable):
        assert {(role, f"/matches/{match}/deals/") for role in roles} <= places_with_the_seed()
    else:
        assert places_with_the_seed() == set()


@pytest.mark.usefixtures("commits")
@pytest.mark.parametrize("first", range(0, len(TABLES), AT_ONCE))
def test_no_list_shows_a_seed_until_its_checkable_match_is_over(first, client_of, roles, ann):
    tables = [each.values for each in TABLES[first : first + AT_ONCE]]
    matches = [opened(ann, *each) for each in tables]
    seeds = {match.pk: match.seed for match in matches}
    clients = {role: client_of(player) for role, player in roles.items()}

    def seeds_shown(*listing_them):
        """The spectator is given those lists, and the admin theirs, with every match on them."""
        sent = answers(clients, LISTS)
        for place in (("admin", LISTS[-1]), *(("spectator", path) for path in listing_them)):
            assert all(match in sent[place] for match in seeds), place
        return {match for match, seed in seeds.items() if any(seed in it for it in sent.values())}

    assert seeds_shown("/", "/api/v1/matches/") == set()
    for match in seeds:
        play_a_little(match, ann)
    assert seeds_shown("/", "/api/v1/matches/") == set()
    for match in seeds:
        end(match, ann)
    assert seeds_shown(*LISTS[1:-1]) <= {
        match
        for match, (game, _, checkable) in zip(seeds, tables, strict=True)
        if reveals_its_seed(game, checkable)
    }
