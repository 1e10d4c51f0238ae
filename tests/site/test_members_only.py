"""A members-only site shows a visitor nothing but the ways in."""

import json
import re
from functools import cache
from itertools import product

import pytest
from asgiref.sync import sync_to_async
from django.test import Client
from django.urls import Resolver404, URLResolver, get_resolver, resolve
from django.utils.regex_helper import normalize

from cardsite.asgi import application
from games.accounts.guests import claim, create_guest
from games.accounts.services import make_token
from games.live import routing
from games.models import Player
from tests.helpers import everything_stored, open_table, start, throw, win_rps
from tests.live.test_socket import Socket, in_event_loop
from tests.rooms.helpers import started_room
from tests.tournaments.helpers import started

# Every other route is closed. One that joins this list must show nothing of the site's members.
WAYS_IN = {
    *("accounts/login/", "api/v1/tokens/"),
    *("accounts/reset/", "accounts/reset/<uidb64>/<token>/"),
    *("accounts/reset-link/<path:code>", "api/v1/accounts/reset/"),
    *("join/<path:code>", "accounts/signup/", "api/v1/accounts/"),
    *("accounts/claim/", "api/v1/accounts/claim/"),
    *("setup/<slug:code>/", "api/v1/site/setup/"),
}
WAYS_OUT = {
    *("accounts/logout/", "accounts/delete/", "api/v1/accounts/delete/"),
    *("accounts/export/", "api/v1/accounts/export/", "notifications/unsubscribe/"),
}
PARTS_OF_THE_LOGIN_PAGE = {
    *("favicon.ico", "deck.svg", "language/", "text/<slug:language>.js"),
    *("manifest.webmanifest", "worker.<slug:language>.js", "offline/<slug:language>/"),
}
OPEN = WAYS_IN | WAYS_OUT | PARTS_OF_THE_LOGIN_PAGE | {"healthz", "metrics"}
SAMPLES = ["1", "2026-01-01", "00000000-0000-4000-8000-000000000000"]
PRIVATE = {"notice": "The key is under the mat", "about": "We meet at the mill"}


@cache
def addresses():
    """For each URL pattern, an address that leads to it."""
    return tuple(addresses_under(get_resolver(), ""))


def addresses_under(resolver, before):
    for each in resolver.url_patterns:
        regex = before + each.pattern.regex.pattern.removeprefix("^")
        if isinstance(each, URLResolver):
            yield from addresses_under(each, regex)
        else:
            yield address_of(each, regex)


def address_of(pattern, regex):
    """A pattern that an earlier one hides gives that one's address."""
    [(form, names), *_] = normalize(regex)
    hidden_by = None
    for values in product([*SAMPLES, "games"], repeat=len(names)):
        address = "/" + form % dict(zip(names, values, strict=True))
        try:
            if resolve(address).func is pattern.callback:
                return address
            hidden_by = address
        except Resolver404:
            continue
    assert hidden_by, f"Add a sample that fits {regex}"
    return hidden_by


def is_turned_away(answer, address):
    if address.startswith("/api/v1/"):
        return answer.status_code in (401, 403) and answer.json()["code"] == "members_only"
    return answer.status_code == 302 and answer["Location"].startswith("/accounts/login/?next=")


@pytest.fixture
def guest(db):
    return create_guest("Passer-by")


@pytest.mark.parametrize("caller", ["visitor", "guest", "guest's token"])
def test_every_route_but_the_ways_in_turns_a_stranger_away(
    configure, client_of, guest, ann, bob, caller
):
    win_rps(ann, bob)
    configure(members_only=True, **PRIVATE)
    client = client_of(guest if caller == "guest" else None)
    if caller == "guest's token":
        client.defaults["HTTP_AUTHORIZATION"] = f"Token {make_token(guest)}"
    stored, reached = everything_stored(), set()
    for address in addresses():
        route = resolve(address).route
        for method in ("GET",) if route in OPEN else ("GET", "POST", "DELETE"):
            answer = client.generic(method, address)
            is_download = caller == "guest's token" and answer.status_code == 403
            if route in OPEN:
                assert not any(each in answer.text for each in (">Ann<", *PRIVATE.values()))
            elif not is_turned_away(answer, "/api/v1/" if is_download else address):
                reached.add(route)
    assert reached == set()
    assert everything_stored() == stored


def test_the_routes_that_are_marked_as_open_are_those_listed_here():
    found = [resolve(each) for each in addresses()]
    assert {each.route for each in found if hasattr(each.func, "members_only_exempt")} == OPEN
    assert len(found) > 300


def test_real_records_are_open_to_visitors_until_the_site_closes(
    configure, client, client_of, ann, bob, cyd
):
    match = win_rps(ann, bob)
    paths = [
        *("/", "/players/Ann/", "/history.csv", "/leaderboards/rps/", "/about/", "/qr/history/"),
        *(f"/matches/{match}/replay/", f"/api/v1/matches/{match}/", "/api/v1/players/Ann/"),
        f"/matches/{open_table('rps', ann)}/",  # What a chat app's preview fetches.
        f"/rooms/{started_room(ann, bob)}/",
    ]
    assert [each for each in paths if client.get(each).status_code != 200] == []
    configure(members_only=True)
    assert [each for each in paths if not is_turned_away(client.get(each), each)] == []
    member = client_of(cyd)
    assert [each for each in paths if member.get(each).status_code != 200] == []
    assert client.get("/healthz").text == "ok\n"


def test_a_members_token_opens_the_api_and_downloads_but_no_page(configure, client, ann):
    configure(members_only=True)
    client.defaults["HTTP_AUTHORIZATION"] = f"Token {make_token(ann)}"
    statuses = [client.get(each).status_code for each in ("/api/v1/games/", "/history.csv", "/")]
    assert statuses == [200, 200, 302]
    client.defaults["HTTP_AUTHORIZATION"] = "Token revoked"
    assert client.get("/api/v1/games/").json()["code"] == "authentication_failed"


def test_a_member_logs_in_and_goes_on_to_the_page_that_they_asked_for(configure, client, db):
    Player.objects.create_user("Eve", "three of clubs")
    configure(members_only=True, **PRIVATE)
    page = client.get("/history/?game=rps", follow=True)
    assert ("for members only" in page.text, "as a guest" in page.text) == (True, False)
    sent = {"username": "Eve", "password": "three of clubs"}
    page = client.post(page.redirect_chain[-1][0], sent, follow=True)
    assert page.redirect_chain == [("/history/?game=rps", 302)]
    assert PRIVATE["notice"] in page.text


def test_an_open_page_that_polls_is_told_to_reload(configure, client):
    configure(members_only=True)
    assert client.get("/tournaments/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_a_move_sent_after_the_login_has_ended_says_that_it_was_not_sent(configure, ann, bob):
    match = start("rps", ann, bob)
    configure(members_only=True)
    assert "wasn&#x27;t sent" in Client().post(f"/matches/{match}/moves/", follow=True).text


async def opened(path, client=None, token=None):
    headers = {"host": "localhost", "origin": "http://localhost"}
    headers["cookie"] = client.cookies.output([], "", ";") if client else ""
    headers["authorization"] = f"Token {token}" if token else ""
    pairs = [(name.encode(), value.encode()) for name, value in headers.items() if value]
    socket = Socket(application, {"type": "websocket", "path": path, "headers": pairs})
    await socket.send_input({"type": "websocket.connect"})
    return socket


async def first_event(*args):
    socket = await opened(*args)
    if (event := await socket.event())["type"] == "websocket.accept":
        event = await socket.event()
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(10)
    return event["type"]


@pytest.fixture
def socket_paths(ann, bob):
    keys = {
        "matches": start("rps", ann, bob),
        "rooms": started_room(ann, bob),
        "tournaments": started(ann, bob),
    }
    assert keys.keys() == routing._routes.keys(), "Give the new kind of socket something to follow."
    return [f"{top}/{kind}/{key}/socket/" for top in ("", "/api/v1") for kind, key in keys.items()]


@pytest.mark.django_db(transaction=True)
@in_event_loop
async def test_every_socket_serves_members_alone(configure, client_of, socket_paths, guest, cyd):
    await sync_to_async(configure)(members_only=True)
    member, stranger = [await sync_to_async(client_of)(each) for each in (cyd, guest)]
    token = await sync_to_async(make_token)(guest)
    for path in socket_paths:
        assert await first_event(path, member) == "websocket.send"
        for caller in ((), (stranger,), (None, token), (None, "guess")):
            assert await first_event(path, *caller) == "websocket.close"


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("then", ["a move is made", "the guest moves"])
@in_event_loop
async def test_a_guests_open_socket_closes_with_the_site(configure, guest, ann, then):
    match = await sync_to_async(start)("rps", ann, guest)
    socket = await opened(f"/matches/{match}/socket/", None, await sync_to_async(make_token)(guest))
    assert [(await socket.event())["type"] for _ in "12"] == ["websocket.accept", "websocket.send"]
    await sync_to_async(configure)(members_only=True)
    if then == "a move is made":
        await sync_to_async(throw)(match, ann, "rock")
    else:
        await socket.say(json.dumps({"turn": "0", "move": {"choice": "rock"}}))
    assert await socket.event() == {"type": "websocket.close", "code": 4401}
    await socket.wait(10)


def test_a_guest_who_has_kept_their_account_is_a_member(configure, client_of, guest):
    claim(guest, "three of clubs")
    configure(members_only=True)
    assert client_of(guest).get("/").status_code == 200


def test_no_route_fails_on_a_form_whose_csrf_token_has_gone(db):
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    assert [each for each in addresses() if client.post(each).status_code >= 500] == []


def test_a_shut_out_guest_is_offered_only_what_they_can_open(configure, client_of, guest):
    configure(members_only=True)
    client = client_of(guest)
    page = client.get("/", follow=True).text
    links = set(re.findall(r'<a [^>]*href="(/[^"]+)"', page))
    assert "/accounts/delete/" in links
    assert [each for each in links if is_turned_away(client.get(each), each)] == []


def test_a_guest_in_mid_match_keeps_their_account_and_is_back_at_the_table(
    configure, client_of, guest, ann
):
    table = f"/matches/{start('rps', ann, guest)}/"
    configure(members_only=True)
    client = client_of(guest)
    page = client.get(table, follow=True).text
    assert ("Guests can't play here" in page, "invited to a table" in page) == (True, False)
    [link] = set(re.findall(r'href="(/accounts/claim/[^"]*)"', page))
    back = client.post(link, {"password": "three of clubs"}, follow=True)
    assert (back.redirect_chain, back.status_code) == ([(table, 302)], 200)
