import json
from functools import cache

import pytest
from django.test import Client
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft202012Validator

from games.accounts.services import make_token


@cache
def openapi():
    return SchemaGenerator().get_schema(public=True)


def check_against(name, value):
    schema = {"$ref": f"#/components/schemas/{name}", "components": openapi()["components"]}
    Draft202012Validator(schema).validate(value)


class Api:
    def __init__(self, token=None):
        self.client = Client(
            enforce_csrf_checks=True, headers={"Authorization": f"Token {token}"} if token else {}
        )

    def call(self, method, path, body=None):
        data = body if isinstance(body, bytes) else "" if body is None else json.dumps(body)
        return self.client.generic(method, f"/api/v1/{path}", data, "application/json")

    def get(self, path, status=200):
        return self._answer(self.call("GET", path), status)

    def post(self, path, body=None, status=200):
        return self._answer(self.call("POST", path, body), status)

    def _answer(self, response, status):
        assert response.status_code == status, response.text
        return response.json() if response.content else None


@pytest.fixture
def api_of(db):
    return lambda player: Api(make_token(player) if player else None)
