import json
import re
from html.parser import HTMLParser

import pytest
from django.apps import apps
from django.utils import translation

from games.records.scene import scene
from games.registry import GAMES
from games.rendering.drawing import draw_table
from games.rendering.markup import face
from games.web import rules
from tests.helpers import play_on, start, win_rps
from tests.translation.pseudo import PSEUDO

READ_BY_PEOPLE = {"aria-label", "aria-current", "content", "lang", "placeholder", "title"}


def get(client, path, language):
    response = client.get(path, headers={"Accept-Language": language})
    assert response.status_code == 200
    return response.text


def test_a_page_is_in_the_browsers_language_unless_the_cookie_names_another(client, db, settings):
    page = get(client, "/", PSEUDO)
    assert f'<html lang="{PSEUDO}"' in page
    assert "<h1>«A quiet room for cards»</h1>" in page
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    assert "«" not in get(client, "/", PSEUDO)


def test_a_pages_scripts_get_its_language_from_an_address_that_can_be_cached(client, db):
    [address] = re.findall(r'src="(/text/[^"]+)"', get(client, "/", PSEUDO))
    response = client.get(address)
    assert f'"Copied": {json.dumps("«Copied»")}' in response.text
    assert "max-age" in response["Cache-Control"]
    assert "Copied" not in get(client, "/text/en.js", PSEUDO)
    assert client.get("/text/fr.js").status_code == 404


def test_a_cards_face_is_remembered_for_each_language_apart():
    for language in ("en", PSEUDO, "en"):
        with translation.override(language):
            assert ("«" in face("Qs")) == (language == PSEUDO)


@pytest.mark.parametrize("key", GAMES)
def test_a_table_drawn_in_one_language_leaves_nothing_in_anothers(ann, key):
    match = start(key, ann)
    play_on(match, lambda table: table.seats[0].turn > 1)
    seen = scene(match, ann)
    with translation.override(PSEUDO):
        translated = draw_table(seen)
    assert "«" not in draw_table(seen)
    assert "«Read the rules»" in translated
    assert not re.search(r'<svg class="card[^>]*aria-label="[^«]', translated)


def test_a_rules_page_uses_the_translation_beside_it_or_else_english(client, tmp_path, monkeypatch):
    (tmp_path / "rules.md").write_text("Rock beats scissors")
    (tmp_path / "rules.de.md").write_text("Stein schlägt Schere", encoding="utf-8")
    monkeypatch.setattr(apps.get_app_config("rps"), "path", tmp_path)
    monkeypatch.setattr(rules, "_html", rules._html.__wrapped__)
    assert "Stein schlägt Schere" in get(client, "/rules/rps/", "de-AT")
    assert "Rock beats scissors" in get(client, "/rules/rps/", PSEUDO)


class Attributes(HTMLParser):
    """Collects the attributes of a page that the browser reads."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(re.sub(r'name="csrfmiddlewaretoken" value="\w+"|/text/\w+\.js', "", html))

    def handle_starttag(self, tag, attrs):
        if tag == "span":  # A translation may put those that it holds in another order.
            attrs = [each for each in attrs if each[0] != "class"]
        self.found += [each for each in attrs if each[0] not in READ_BY_PEOPLE]


def test_numbers_that_the_browser_reads_are_never_localised(ann, bob, client_of, wait):
    for _ in range(4):
        ended = win_rps(ann, bob)
        wait(days=1)
    poker = start("poker", ann, bob, clock=30)
    play_on(poker, lambda table: table.seats[0].to_move)
    client = client_of(ann)
    assert re.search(r'<circle [^>]*"\d+\.\d', get(client, "/players/Ann/", "en"))
    for path in (
        *("/", "/players/Ann/", "/history/", "/leaderboards/", "/deck.svg", "/play/poker/holdem/"),
        *(f"/matches/{poker}/", f"/matches/{ended}/", f"/matches/{ended}/replay/"),
    ):
        german, english = (Attributes(get(client, path, each)).found for each in ("de", "en"))
        assert german == english


def test_numbers_that_people_read_follow_their_language(ann, bob):
    seen = scene(start("poker", ann, bob, seats=9), ann)
    assert "<b>1,000</b>" in draw_table(seen)
    with translation.override("de"):
        assert "<b>1.000</b>" in draw_table(seen)
