import pytest

from games.accounts.services import make_token
from tests.api.conftest import Api
from tests.helpers import play_on, start, win_rps

FILES = [
    "/history.csv",
    "/matches/{match}/deals.json",
    "/matches/{match}/hands.phhs",
    "/matches/{match}/hands.txt",
]


def test_a_token_downloads_what_its_owners_login_would(client_of, ann, bob):
    api = Api(make_token(ann))
    match = start("poker", ann, bob, seats=2, private=True, checkable=True, options={"hands": 10})
    play_on(match)
    for path in (each.format(match=match) for each in FILES):
        by_token = api.client.get(path)
        assert (path, by_token.status_code) == (path, 200)
        assert by_token.content == client_of(ann).get(path).content


@pytest.mark.parametrize("path", FILES)
def test_a_wrong_token_gets_the_apis_error_even_beside_a_login(client_of, ann, bob, path):
    path = path.format(match=win_rps(ann, bob, private=True))
    answer = client_of(ann).get(path, headers={"Authorization": "Token wrong"})
    assert (answer.status_code, answer.json()["code"]) == (401, "authentication_failed")
    assert answer["WWW-Authenticate"] == "Token"


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("/history.csv?player=Nobody", 400, "unknown_player"),
        ("/matches/nothing/deals.json", 404, "not_found"),
        ("/matches/{match}/hands.phhs", 404, "not_found"),
        ("/matches/{match}/hands.txt", 404, "not_found"),
    ],
)
def test_a_download_by_token_fails_in_the_apis_form(ann, bob, path, status, code):
    answer = Api(make_token(ann)).client.get(path.format(match=win_rps(ann, bob)))
    assert (answer.status_code, answer.json()["code"]) == (status, code)


def test_a_token_opens_no_other_page(ann):
    assert Api(make_token(ann)).client.get("/accounts/").status_code == 302
