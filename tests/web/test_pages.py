from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.engine.cards import DECK
from games.models import Match, Player
from games.registry import GAMES
from games.web import deck
from tests.helpers import open_table, start, win_rps

pytestmark = pytest.mark.django_db
PUBLIC = [
    *(
        "/",
        "/history/",
        "/leaderboards/",
        "/rules/",
        "/accounts/login/",
        "/accounts/signup/",
        "/referee/",
    ),
    *(f"/{section}/{key}/" for section in ("rules", "leaderboards") for key in GAMES),
]


@pytest.mark.parametrize("path", PUBLIC)
def test_public_pages_open_on_a_new_site_with_no_inline_style_or_script(client, path):
    response = client.get(path)
    assert response.status_code == 200
    assert "<h1>" in response.text
    assert not any(inline in response.text for inline in ("style=", "<style", "<script>"))


@pytest.mark.parametrize(
    "path",
    [
        *("/nothing/", "/matches/nothing/", "/rules/chess/", "/leaderboards/chess/"),
        *("/play/chess/classic/", "/play/hearts/nothing/", "/matches/nothing%00/"),
        *(
            "/history/?page=0",
            "/history/?page=x",
            "/history/?page=2",
            "/players/nobody/",
            "/leaderboards/rps/?board=luck",
            "/leaderboards/rps/?board=wins&period=ever",
            "/leaderboards/rps/?against=cats",
            "/leaderboards/rps/?page=" + "9" * 30,
        ),
    ],
)
def test_a_wrong_address_gets_the_sites_own_404(client_of, ann, path):
    response = client_of(ann).get(path)
    assert response.status_code == 404
    assert "Back to the card room" in response.text


def test_the_other_error_pages_are_the_sites_own(monkeypatch):
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    monkeypatch.setattr("games.web.home.viewer", lambda request: 1 / 0)
    responses = [
        client.get("/", headers={"host": "elsewhere.example"}),
        client.post("/accounts/login/"),
        client.get("/"),
    ]
    assert [response.status_code for response in responses] == [400, 403, 500]
    assert all("Back to the card room" in response.text for response in responses)


@pytest.mark.parametrize("host", ["localhost", "192.168.1.50:8000", "den.local:8000", "[::1]:80"])
def test_the_names_of_a_home_network_are_allowed(client, host):
    assert client.get("/", headers={"host": host}).status_code == 200


def test_only_a_public_finished_match_is_open_to_visitors(client, ann, bob, settings):
    settings.CARDSITE_GUESTS = False  # Or an open table's address would ask for a guest's name.
    assert "Ann wins" in client.get(f"/matches/{win_rps(ann, bob)}/").text
    for match in (win_rps(ann, bob, private=True), start("rps", ann, bob), open_table("rps", ann)):
        assert client.get(f"/matches/{match}/").url.startswith("/accounts/login/")


def test_a_name_that_got_around_the_form_stays_text(client_of, ann):
    marked_up = Player.objects.create_user("<b>x</b>")
    pages = [win_rps(marked_up, ann), start("hearts", marked_up), open_table("rps", marked_up)]
    for path in ["/", "/history/", "/leaderboards/", *(f"/matches/{each}/" for each in pages)]:
        text = client_of(ann).get(path).text
        assert "&lt;b&gt;x" in text
        assert "<b>x" not in text


def test_pages_take_no_more_queries_as_the_site_grows(client_of, people):
    client = client_of(Player.objects.create_superuser("Root"))
    paths = ["/", "/history/?player=", "/history.csv?player=ann", "/leaderboards/", "/players/Ann/"]
    paths += ["/leaderboards/rps/", "/admin/games/match/"]

    def queries_after(opponents):
        for opponent in opponents:
            win_rps(people[0], opponent)
            start("hearts", people[0], opponent)
            open_table("rps", opponent)
        counts = []
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            counts.append(len(queries))
        return counts

    assert queries_after(people[1:2]) == queries_after(people[1:] * 3)


def test_the_deck_has_every_card_with_its_number_of_pips(client):
    symbols = {
        each.get("id"): each for each in ElementTree.fromstring(client.get("/deck.svg").text)
    }
    for card in DECK:
        _, classic, bold = symbols[str(card)]
        suits = [each for each in classic if each.get("d") == deck.SUITS[card.suit]]
        pips = {"A": 1, "K": 0, "Q": 0, "J": 0}.get(card.rank.letter, card.rank)
        assert len(suits) == pips + 2  # There is one in each corner too.
        for face in (classic, bold):
            drawn = {each.get("d") for each in face.iter()}
            assert drawn >= {deck.INDICES[card.rank], deck.SUITS[card.suit]}


def test_the_deck_draws_every_part_that_it_uses(client):
    parts = list(ElementTree.fromstring(client.get("/deck.svg").text).iter())
    used = {each.get("href")[1:] for each in parts if each.get("href")}
    assert used | {str(card.suit) for card in DECK} <= {each.get("id") for each in parts}


def test_one_click_plays_the_bots_with_the_defaults(client_of, ann):
    response = client_of(ann).post("/play/hearts/simple/", {"against_bots": "on"})
    match = Match.objects.get()
    assert response.url == match.get_absolute_url()
    assert (match.status, match.variant.key, match.clock) == ("playing", "simple", None)


def test_the_hosts_choices_reach_the_table(client_of, ann):
    chosen = {"target": "0", "jack_of_diamonds": "on", "clock": "off", "bot_level": "medium"}
    client_of(ann).post("/play/hearts/standard/", chosen | {"private": "on"})
    match = Match.objects.get()
    assert (match.options.target, match.options.jack_of_diamonds) == (0, True)
    assert (match.is_open, match.private, match.clock, match.bot_level) == (
        True,
        True,
        None,
        "medium",
    )


@pytest.mark.parametrize(
    "data", [{"wins": "51"}, {"wins": "x"}, {"lead": "3"}, {"clock": "-1"}, {"bot_level": "x"}]
)
def test_a_bad_setting_is_an_error_on_its_field(client_of, ann, data):
    response = client_of(ann).post("/play/rps/classic/", data)
    assert list(response.context["form"].errors) == list(data)
    assert not Match.objects.exists()


def test_the_admin_adds_a_player_by_the_same_rules_and_cannot_edit_a_match(client_of, ann, bob):
    admin, match = client_of(Player.objects.create_superuser("Root")), win_rps(ann, bob)
    passwords = {"password1": "three of clubs", "password2": "three of clubs"}
    response = admin.post("/admin/games/player/add/", {"name": "ANN", **passwords})
    assert response.context["adminform"].form.errors == {"name": ["That name is taken."]}
    assert admin.post("/admin/games/player/add/", {"name": "Maria", **passwords}).status_code == 302
    assert admin.get(f"/admin/games/player/{ann.pk}/change/").status_code == 200
    assert match in admin.get("/admin/games/match/?q=ann").text
    assert admin.post(f"/admin/games/match/{match}/change/").status_code == 403
