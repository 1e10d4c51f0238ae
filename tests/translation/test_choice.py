"""Which language someone gets, and how they choose another."""

import pytest
from django.test import Client

from games.models import Player
from tests.api.conftest import Api

PREFERENCES = {"theme": "system", "pace": "normal"}


def language(client, accepted="en", path="/"):
    return client.get(path, headers={"Accept-Language": accepted})["Content-Language"]


def choose(client, code, page="http://testserver/rules/?a=1"):
    return client.post("/language/", {"language": code}, headers={"Referer": page})


@pytest.mark.parametrize(
    ("accepted", "given"),
    [("es-MX,es;q=0.9", "es"), ("de-CH", "de"), ("fr,de;q=0.5", "de"), ("fr", "en"), ("?;", "en")],
)
def test_a_page_follows_the_browser_and_an_unknown_language_gets_english(
    client, db, accepted, given
):
    assert language(client, accepted) == given


def test_a_visitor_chooses_in_the_footer_and_is_taken_back(client, db):
    assert '<button name="language" value="de" lang="de"' in client.get("/rules/").text
    assert choose(client, "de").url == "http://testserver/rules/?a=1"
    assert "An jedem Tisch" in client.get("/rules/", headers={"Accept-Language": "es"}).text
    assert choose(client, "es", page="https://example.org/").url == "/"


def test_an_unknown_choice_is_refused_and_an_unknown_cookie_is_ignored(client, db):
    assert choose(client, "fr").status_code == 400
    assert client.get("/language/").url == "/"
    client.cookies["django_language"] = "fr"
    assert language(client, "de") == "de"


def test_a_players_choice_holds_on_their_other_devices(ann, client_of):
    phone, laptop = client_of(ann), client_of(ann)
    laptop.cookies["django_language"] = "de"
    choose(phone, "es")
    assert {language(laptop, "de", path) for path in ("/", "/rules/", "/nowhere/")} == {"es"}
    assert language(Client(), "de") == "de"
    assert "Cookie" not in laptop.get("/deck.svg")["Vary"]


def test_a_language_that_the_site_has_dropped_is_no_choice(ann, client_of):
    Player.objects.update(language="fr")
    assert language(client_of(ann), "de") == "de"


def test_preferences_show_the_choice_change_it_and_clear_it(ann, client_of):
    client, page = client_of(ann), "/accounts/preferences/"
    client.cookies["django_language"] = "de"
    assert '<option value="de" selected>' in client.get(page).text

    saved = client.post(page, PREFERENCES | {"language": "es"}, follow=True)
    assert "Se han guardado tus preferencias." in saved.text
    assert Player.objects.get(pk=ann.pk).language == "es"

    cleared = client.post(page, PREFERENCES | {"language": ""}, follow=True)
    assert "Your preferences are saved." in cleared.text
    assert language(client, "de") == "de"


def test_a_program_chooses_a_language_for_its_messages(db):
    api = Api(Api().post("guests/", status=201)["token"])
    api.post("accounts/preferences/", {"language": "fr"}, 400)
    assert api.post("accounts/preferences/", {"language": "de"})["language"] == "de"
    refusal = api.post("friends/", {"name": "Nobody"}, 400)
    assert (refusal["name"], refusal["code"]) == (
        ["Hier heißt niemand 'Nobody'."],
        "no_such_player",
    )
