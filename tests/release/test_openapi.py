"""The API's schema only adds to each release's."""

import json
from functools import reduce
from operator import getitem

import pytest

from tests.release import HERE, every_release, openapi
from tests.server import ROOT

GONE = object()
LIST = "paths", "/api/v1/matches/", "get"
QUERY = {"in": "query", "name": "more", "schema": {"type": "string"}}


@pytest.fixture
def served(db, client):
    return client.get("/api/v1/schema/").json()


def test_the_openapi_file_is_what_the_site_serves(served):
    kept = json.loads((ROOT / "docs/openapi.json").read_text())
    assert served == kept, "If this is meant, run `make openapi`."


@every_release
def test_the_schema_only_adds_to_a_released_one(release, served):
    assert openapi.breaks(json.loads((release / "openapi.json").read_text()), served) == []


def at(component, *keys):
    return "components", "schemas", component, *keys


def field(component, name, *keys):
    return at(component, "properties", name, *keys)


def plus(item):
    return lambda items: [*items, item]


def breaks_after(path, change):
    """Replaces, transforms or removes one value in the schema of 0.1.0."""
    old, new = (json.loads((HERE / "0.1.0/openapi.json").read_text()) for _ in range(2))
    parent = reduce(getitem, path[:-1], new)
    if change is GONE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = change(parent[path[-1]]) if callable(change) else change
    assert new != old
    return openapi.breaks(old, new)


BREAKS = {
    "GET /api/v1/matches/ is gone": (LIST, GONE),
    "200 is gone": ((*LIST, "responses", "200"), GONE),
    "application/json is gone": ((*LIST, "responses", "200", "content"), {}),
    "has another operationId": ((*LIST, "operationId"), "other"),
    "refuses callers with no login": ((*LIST, "security", -1), GONE),
    "scheme token changed": (("components", "securitySchemes", "token", "name"), "X-Token"),
    "query:game is gone": ((*LIST, "parameters", 0), GONE),
    "query:more became required": ((*LIST, "parameters"), plus(QUERY | {"required": True})),
    "request seats became required": (at("NewMatch", "required"), plus("seats")),
    "request seats is gone": (field("NewMatch", "seats"), GONE),
    "seats lost the type integer": (field("NewMatch", "seats", "type"), "string"),
    "seats is narrowed by minimum": (field("NewMatch", "seats", "minimum"), 3),
    "seats is narrowed by maximum": (field("NewMatch", "seats", "maximum"), 9),
    "seats is narrowed by multipleOf": (field("NewMatch", "seats", "multipleOf"), 2),
    "seats became an enum": (field("NewMatch", "seats", "enum"), [2, 3]),
    "bots has another default": (field("NewMatch", "bots", "default"), 1),
    "request game lost the value 'rps'": (field("NewMatch", "game", "enum", 0), GONE),
    "options lost the type null": (field("NewMatch", "options", "oneOf", 1), GONE),
    "request refuses unknown keys": (at("NewMatch", "additionalProperties"), False),
    "request move amount became required": (at("PokerBet", "required"), plus("amount")),
    "request move choice is gone": (at("Move", "anyOf", 0), GONE),
    "200 game is gone": (field("Match", "game"), GONE),
    "200 game became optional": (at("Match", "required"), lambda old: sorted({*old} - {"game"})),
    "200 game may be null": (field("Match", "game", "type"), ["string", "null"]),
    "200 status lost the value 'open'": (field("Match", "status", "enum", 0), GONE),
    "view points [] may be number": (field("HeartsView", "points", "items", "type"), "number"),
    "view board [] has another pattern": (field("PokerView", "board", "items", "pattern"), "."),
    "counters * may be string": (
        field("GameRecord", "counters", "additionalProperties", "type"),
        "string",
    ),
}
ADDITIONS = {
    "a route": (("paths", "/api/v1/more/"), {"get": {}}),
    "a status": ((*LIST, "responses", "410"), {}),
    "a description": ((*LIST, "description"), "Other words."),
    "an optional parameter": ((*LIST, "parameters"), plus(QUERY)),
    "an optional field": (field("NewMatch", "more"), {"type": "string"}),
    "a field that became optional": (at("NewMatch", "required"), []),
    "a lower minimum": (field("NewMatch", "seats", "minimum"), 1),
    "a wider type": (field("NewMatch", "seats", "type"), ["number", "null"]),
    "a value in a request": (field("NewMatch", "game", "enum"), plus("bridge")),
    "a value in a response": (field("Match", "status", "enum"), plus("paused")),
    "a key in a response": (field("Match", "more"), {"type": "string"}),
    "a key that is always sent": (at("Match", "required"), plus("more")),
    "a game's view": (at("View", "anyOf"), plus({"type": "object", "properties": {}})),
    "null spelled otherwise": (field("PokerBet", "amount"), {"type": ["integer", "null"]}),
}


@pytest.mark.parametrize("message", BREAKS)
def test_what_could_break_a_client_is_reported(message):
    found = breaks_after(*BREAKS[message])
    assert any(message in line for line in found), found


@pytest.mark.parametrize("addition", ADDITIONS)
def test_an_addition_is_allowed(addition):
    assert breaks_after(*ADDITIONS[addition]) == []
