import json
import re

import pytest
from jsonschema import Draft202012Validator, ValidationError

from games.models import Player
from games.poker.facts import Action, Bet
from games.registry import GAMES
from tests.api.conftest import Api, check_against, openapi
from tests.helpers import create, everything_stored, move, settle, start, throw, win_rps
from tests.poker.positions import opening
from tests.test_contract import every_variant

PASSWORD = "three of clubs"


@every_variant
@pytest.mark.usefixtures("commits")
def test_a_match_is_played_to_its_end_through_the_api_alone(game, variant):
    host, guest = (
        Api(Api().post("accounts/", {"name": name, "password": PASSWORD}, 201)["token"])
        for name in ("Ann", "Bob")
    )
    seats = min(variant.default_seats, max(3, variant.seats[0]))
    options = {**variant.brief, **variant.fixed} | ({"wins": 1} if game.key == "rps" else {})
    wanted = {"game": game.key, "options": options, "seats": seats, "bots": seats - 2}
    match = host.post("matches/", wanted, 201)
    assert (match["status"], match["seat"], match["view"], match["turn"]) == ("open", 0, None, None)
    [listed] = guest.get("matches/?status=open")["results"]
    path = f"matches/{listed['id']}/"
    assert guest.post(f"{path}join/")["seat"] == 1

    for step in range(5000):
        settle()
        api = (host, guest)[step % 2]
        match = api.get(path)
        if step % 7 == 0:
            check_against("Match", match)
        if match["status"] != "playing":
            break
        assert bool(match["turn"]) == (match["default_move"] is not None)
        if match["turn"]:
            chosen = {"choice": "Paper"} if game.key == "rps" and api is guest else None
            api.post(
                f"{path}moves/", {"turn": match["turn"], "move": chosen or match["default_move"]}
            )
    assert (match["status"], match["stakes"]) == ("finished", "rated")
    assert min(seat["place"] for seat in match["seats"]) == 1

    answers = {
        "Replay": host.get(f"{path}replay/"),
        "MatchSummaryPage": Api().get(f"matches/?player=ann&game={game.key}&status=finished"),
        "BoardRowPage": Api().get(f"leaderboards/{game.key}/?board=rating"),
        "Profile": guest.get("players/Ann/"),
        "GamePage": Api().get("games/"),
    }
    for name, answer in answers.items():
        check_against(name, answer)
    assert answers["Replay"]["rounds"][-1]["view"] == host.get(path)["view"]
    assert answers["MatchSummaryPage"]["results"][0]["seats"] == match["seats"]
    assert {row["name"] for row in answers["BoardRowPage"]["results"]} == {"Ann", "Bob"}
    assert answers["Profile"]["games"][0]["played"] == 1


def test_every_component_of_the_schema_is_valid_and_each_game_has_its_own():
    components = openapi()["components"]["schemas"]
    for schema in components.values():
        Draft202012Validator.check_schema(schema)
    for key in GAMES:
        assert {f"{key.title()}Options", f"{key.title()}View"} <= set(components)
    with pytest.raises(ValidationError):
        check_against("Move", {"choice": "shotgun"})


def test_a_new_match_takes_its_seats_and_clock_as_given_or_by_default(api_of, ann):
    def opened(**body):
        match = api_of(ann).post("matches/", body, 201)
        return match["status"], match["seat_count"], match["clock"]

    assert opened(game="hearts") == ("open", 4, 30)
    assert opened(game="hearts", bots=3) == ("playing", 4, None)
    assert opened(game="hearts", bots=2, clock=None) == ("open", 4, None)
    assert opened(game="poker", bots=2, clock=5) == ("playing", 3, 5)
    assert opened(game="poker", seats=9, bots=2) == ("open", 9, 30)


def test_only_the_host_starts_leaving_abandons_and_a_rematch_is_shared(api_of, ann, bob):
    host, guest = api_of(ann), api_of(bob)
    path = f"matches/{host.post('matches/', {'game': 'poker', 'bots': 1, 'seats': 6}, 201)['id']}/"
    guest.post(f"{path}join/")
    guest.post(f"{path}start/", status=403)
    seats = host.post(f"{path}start/", {"with_bots": False})["seats"]
    assert [(seat["seat"], seat["is_bot"]) for seat in seats] == [(0, False), (1, False), (2, True)]
    host.post(f"{path}leave/")
    assert guest.post(f"{path}leave/")["status"] == "abandoned"
    assert host.post(f"{path}rematch/")["id"] == guest.post(f"{path}rematch/")["id"]


def test_a_repeated_move_is_a_conflict_and_an_illegal_one_a_bad_request(api_of, ann, bob):
    api, path = api_of(ann), f"matches/{start('rps', ann, bob)}/moves/"
    rock = {"turn": "0", "move": {"choice": "rock"}}
    assert api.post(path, rock)["view"]["own_choice"] == "rock"
    assert api.post(path, rock, 409) == {
        "detail": "That turn has already been played.",
        "code": "stale_turn",
    }
    assert api.post(path, rock | {"turn": None}, 400) == {
        "move": ["It isn't your turn."],
        "code": "not_your_turn",
        "codes": {"move": ["not_your_turn"]},
    }


def test_nothing_that_another_caller_gets_depends_on_a_throw(api_of, ann, bob, cyd, wait):
    seen = set()
    for sign in ("rock", "paper", "scissors"):
        match = start("rps", ann, bob)
        throw(match, ann, sign)
        answers = [api_of(each).get(f"matches/{match}/") for each in (bob, cyd)]
        answers.append(api_of(bob).get(f"matches/{match}/replay/", 404))
        seen.add(re.sub(f'{match}|"created_at": ".+?"', "", json.dumps(answers)))
    assert len(seen) == 1


def test_a_poker_replay_holds_no_card_that_the_caller_did_not_see(api_of, ann, bob, cyd):
    match = start("poker", ann, bob, seats=2)
    own = set(api_of(ann).get(f"matches/{match}/")["view"]["players"][0]["cards"])
    api_of(bob).post(f"matches/{match}/moves/", {"turn": 0, "move": {"action": "fold"}})
    for player in (ann, bob):
        api_of(player).post(f"matches/{match}/leave/")
    for caller, cards in ((ann, own), (cyd, set()), (None, set())):
        first = api_of(caller).get(f"matches/{match}/replay/")["rounds"][0]
        assert set(re.findall(r'"([2-9TJQKA][cdhs])"', json.dumps(first))) == cards


def test_lists_are_paged_and_hide_private_matches_and_rematch_offers(api_of, ann, bob, cyd):
    public = [win_rps(ann, bob) for _ in range(21)]
    private, running = win_rps(ann, bob, private=True), start("rps", ann, bob)
    offer = api_of(ann).post(f"matches/{public[0]}/rematch/")["id"]

    def ids(caller):
        first = api_of(caller).get("matches/?player=Ann")
        second = api_of(caller).get(first["next"].split("/api/v1/")[1])
        assert second["next"] is None
        return [match["id"] for match in first["results"] + second["results"]]

    assert ids(ann) == [offer, running, private, *public[::-1]]
    assert ids(cyd) == [running, *public[::-1]]
    assert ids(None) == public[::-1]


def test_bot_accounts_are_marked_invited_and_rated_apart(api_of, client_of, ann, bob):
    for name in ("Robo", "Tin"):
        Api().post("accounts/", {"name": name, "password": PASSWORD, "is_bot": True}, 201)
    robo, tin = Player.objects.filter(is_bot=True).order_by("name")
    closed = api_of(ann).post("matches/", {"game": "rps"}, 201)["id"]
    assert "bot accounts" in api_of(robo).post(f"matches/{closed}/join/", status=403)["detail"]

    mixed = win_rps(ann, robo, allows_bot_accounts=True)
    match = api_of(ann).get(f"matches/{mixed}/")
    assert (match["stakes"], [seat["is_bot"] for seat in match["seats"]]) == (
        "mixed",
        [False, True],
    )
    win_rps(robo, tin)
    win_rps(ann, bob)
    for board in ("rating", "wins"):
        people, bots = (
            [(row["name"], row["played"], row["rating"]) for row in Api().get(path)["results"]]
            for path in (
                f"leaderboards/rps/?board={board}&accounts={of}" for of in ("people", "bots")
            )
        )
        assert people == [("Ann", 1, 1658), ("Bob", 1, 1342)]
        assert bots == [("Robo", 1, 1658), ("Tin", 1, 1342)]
    pages = ["/history/", "/history.csv", "/players/Robo/", "/leaderboards/rps/?accounts=bots"]
    for path in [*pages, f"/matches/{mixed}/", f"/matches/{mixed}/replay/"]:
        assert re.search(r"Robo(</\w+>)* (<[^>]+>|\()bot account", client_of(ann).get(path).text), (
            path
        )


BAD_INPUT = [
    ("matches/", b"{", "not JSON"),
    ("matches/", b"\xff", "isn't UTF-8"),
    ("matches/", b"[" * 100_000 + b"]" * 100_000, "nested too deeply"),
    ("matches/", b'{"options": ' + b"[" * 99 + b"]" * 99 + b"}", "nested too deeply"),
    ("matches/", b'{"bots": ' + b"9" * 5000 + b"}", "too many digits"),
    ("matches/", b'{"bots": 1e999}', "isn't finite"),
    ("matches/", [], "must be a JSON object"),
    ("matches/", {}, "'game': ['This field is required"),
    ("matches/", {"game": "chess"}, "not a valid choice"),
    ("matches/", {"game": "rps\0"}, "NUL character"),
    ("matches/", {"game": "rps", "stake": 5}, "no key 'stake'"),
    ("matches/", {"game": "rps", "bots": "1"}, "must be a whole number"),
    ("matches/", {"game": "rps", "bots": True}, "must be a whole number"),
    ("matches/", {"game": "rps", "private": "yes"}, "true or false"),
    ("matches/", {"game": "rps", "bots": 2}, "is for 2 players"),
    ("matches/", {"game": "rps", "seats": 2, "bots": 2}, "room for up to 1"),
    ("matches/", {"game": "rps", "clock": 10**15}, "less than or equal to 259200"),
    ("matches/", {"game": "rps", "options": {"wins": 0}}, "'options': ['The option wins"),
    ("matches/", {"game": "rps", "options": []}, "must be a JSON object"),
    ("accounts/", {"name": "ANN", "password": PASSWORD}, "'name': ['That name is taken"),
    ("accounts/", {"name": "Maria", "password": "short"}, "'password': ['This password is too"),
    ("accounts/", {"name": 123, "password": PASSWORD}, "must be a string"),
    ("accounts/", b'{"name": "\\ud800ab", "password": "x"}', "surrogate"),
    ("tokens/", {"name": "Ann", "password": "a guess"}, "don't match"),
    ("referee/", {"game": "rps"}, "must have 'players'"),
    ("{match}join/", {"seat": 1}, "no key 'seat'"),
    ("{match}moves/", {"turn": "0"}, "'move': ['This field is required"),
    ("{match}moves/", {"turn": [0], "move": {}}, "as the match gave it"),
    ("{match}moves/", {"turn": "x", "move": {"action": "fold"}}, "'turn': ['Send it back"),
    ("{match}moves/", {"turn": "0", "move": {"action": "call", "amount": 500}}, "takes no amount"),
    ("{match}moves/", {"turn": "0", "move": {"action": "call", "amount": 20.0}}, "no amount"),
    ("{match}moves/", {"turn": "0", "move": {"action": "fold", "amount": 0.5}}, "takes no"),
    ("{match}moves/", {"turn": "0", "move": "fold"}, "must be a JSON object"),
    ("{match}moves/", {"turn": "0", "move": {"card": "2c"}}, "can't have 'card'"),
    ("{match}moves/", {"turn": "0", "move": {"action": ["fold"]}}, "must be a string"),
    (
        "{match}moves/",
        {"turn": "0", "move": {"action": "raise", "amount": "40"}},
        "must be a number",
    ),
    (
        "{match}moves/",
        {"turn": "0", "move": {"action": "raise", "amount": 40.5}},
        "from 40 to 1,000",
    ),
    ("{match}moves/", {"turn": "0", "move": {"action": "draw", "cards": "2c"}}, "list of strings"),
]


@pytest.mark.parametrize(("path", "body", "cause"), BAD_INPUT, ids=[each[2] for each in BAD_INPUT])
def test_bad_input_is_a_400_that_names_the_cause(api_of, ann, bob, path, body, cause):
    path = path.format(match=f"matches/{start('poker', ann, bob, seats=2)}/")
    before = everything_stored()
    answer = api_of(bob).post(path, body, 400)
    assert cause in str(answer).replace("\\'", "'")
    check_against("Error", answer)
    assert everything_stored() == before


def test_bad_addresses_get_json(api_of, ann):
    api = api_of(ann)
    for path in (
        "matches/nothing/",
        "players/nobody/",
        "leaderboards/chess/",
        "games",
        "games/?page=9",
    ):
        assert list(api.get(path, 404)) == ["detail", "code"]
    assert "no filter 'colour'" in api.get("matches/?colour=red", 400)["detail"]
    assert list(api.get("matches/?status=lost", 400)) == ["status", "code", "codes"]
    assert "`since` is only" in api.get("matches/?status=open&since=2020-01-01", 400)["status"][0]
    assert list(api.get("leaderboards/rps/?board=luck", 400)) == ["board", "code", "codes"]
    assert Api("\xff").get("games/", 401) == {
        "detail": "Invalid token.",
        "code": "authentication_failed",
    }


def test_a_program_learns_that_a_rematch_is_offered(api_of, ann, bob):
    path = f"matches/{win_rps(ann, bob)}/"
    assert api_of(bob).get(path)["rematch_offered_by"] == []
    api_of(ann).post(f"{path}rematch/")
    assert api_of(bob).get(path)["rematch_offered_by"] == ["Ann"]


def test_a_pot_that_a_kicker_decided_fits_the_schema(ann, bob, client_of):
    position = opening([50, 50], "Ah Kd / As Qd", "Ac 9c 7h 2s 4d")
    match = create("poker", [ann, bob], position=position)
    move(match, bob, Bet(Action.RAISE, 50))
    move(match, ann, Bet(Action.CALL))
    seen = client_of(ann).get(f"/api/v1/matches/{match}/").json()
    assert seen["view"]["pots"][0]["tiebreak"]["rank"] == 13
    check_against("Match", seen)
