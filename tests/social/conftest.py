import pytest


@pytest.fixture
def call(client_of):
    """An API request by a player. With a body, it is a POST."""

    def call(player, path, body=None, method=None):
        send = getattr(client_of(player), method or ("get" if body is None else "post"))
        return send(f"/api/v1/{path}", body, content_type="application/json")

    return call
