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
from tests.helpers import open_table, play_on
from tests.release.entry_points import routes

pytestmark = pytest.mark.django_db(transaction=True)  # A socket reads in another thread.

TABLES = [
    pytest.param(game, variant, checkable, id=f"{game.key}-{variant.key}{'-checkable' * checkable}")
    for game in GAMES.values()
    for variant in game.rules.variants
    for checkable in (False, True)
    # Only a game that keeps secrets offers the choice, which is the same in all of its variants.
    if not checkable or (game.rules.keeps_secrets and variant is game.rules.variants[0])
]
MATCH_ID = re.compile("<match_id>|(?<=/matches/)<id>")


def addresses(match):
    """Every route of a match, so that a new one is covered, and the lists that it appears in."""
    own = {MATCH_ID.sub(match, line.split()[0]) for line in routes() if MATCH_ID.search(line)}
    return [
        *sorted(path for path in own if "<" not in path),
        f"/matches/{match}/replay/?seat=all&cards=open&step=-1",
        *("/", "/history/?player=", "/history.csv?player=", "/players/Ann/", "/api/v1/matches/"),
        *("/admin/games/match/", f"/admin/games/match/{match}/change/"),
    ]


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


@pytest.mark.parametrize(("game", "variant", "checkable"), TABLES)
def test_no_page_route_or_socket_shows_the_seed_until_a_checkable_match_is_over(
    game, variant, checkable, client_of, ann, cyd, root
):
    options, seats = {**variant.brief, **variant.fixed}, variant.seats[0]
    match = open_table(
        game.key, ann, options, seats=seats, checkable=checkable, bot_level=Level.EASY
    )
    stored, paths = Match.objects.get(pk=match), addresses(match)
    roles = {"player": ann, "spectator": cyd, "admin": root}
    viewers = {role: (client_of(player), make_token(player)) for role, player in roles.items()}

    def places_with_the_seed():
        sent = {}
        for role, (client, token) in viewers.items():
            for path in paths:
                response = client.get(path)
                sent[role, path] = f"{response.headers} {response.getvalue().decode()}"
            cookie = client.cookies.output([], "", ";")
            sent[role, "page socket"] = socket_messages(match, cookie=cookie)
            sent[role, "JSON socket"] = socket_messages(match, authorization=f"Token {token}")
            # The search would find the seed in these, since it finds the hash.
            for place in (f"/matches/{match}/", "page socket", "JSON socket"):
                assert (stored.seed_hash or match) in sent[role, place], (role, place)
        return {place for place, text in sent.items() if stored.seed in text}

    assert places_with_the_seed() == set()
    lobby.fill_with_bots(match, ann)
    play_on(match, lambda table: table.match.round_count > 1 or table.seats[0].turn > 3)
    assert Match.objects.get(pk=match).is_playing
    assert places_with_the_seed() == set()
    presence.leave(match, ann)
    assert Match.objects.get(pk=match).has_ended
    if checkable or (game.deals_cards and not game.rules.keeps_secrets):
        assert {(role, f"/matches/{match}/deals/") for role in roles} <= places_with_the_seed()
    else:
        assert places_with_the_seed() == set()
