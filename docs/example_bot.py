"""A bot that signs up and plays one match against the built-in bots.

    python example_bot.py http://127.0.0.1:8000 "My Bot" "a long password" hearts

It needs the `websockets` package, which Cardsite installs.
"""

import json
import random
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.sync.client import connect

SHORT = {"hearts": {"target": 0}, "poker": {"hands": 10}}


def post(address: str, body: dict[str, Any], token: str = "") -> Any:
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Token {token}"
    with urlopen(Request(address, json.dumps(body).encode(), headers)) as response:
        return json.load(response)


def get_token(api: str, name: str, password: str) -> Any:
    credentials = {"name": name, "password": password}
    try:
        return post(f"{api}/tokens/", credentials)["token"]
    except HTTPError:
        return post(f"{api}/accounts/", {**credentials, "is_bot": True})["token"]


def choose(match: dict[str, Any]) -> Any:
    """Pick a move. Put your own strategy here. `match["view"]` is all that this seat may know."""
    view = match["view"]
    if match["game"] == "rps":
        return {"choice": random.choice(view["legal"])}
    if match["game"] == "hearts" and not view["is_passing"]:
        return {"card": random.choice(view["legal"])}
    return match["default_move"]


def play(site: str, name: str, password: str, game: str) -> None:
    token = get_token(api := f"{site}/api/v1", name, password)
    match = post(f"{api}/matches/", {"game": game, "options": SHORT.get(game)}, token)
    play_match(site, token, post(f"{api}/matches/{match['id']}/start/", {}, token)["id"])


def play_match(site: str, token: str, match_id: str) -> None:
    print(f"Watch at {site}/matches/{match_id}/", flush=True)
    address = f"{site.replace('http', 'ws', 1)}/api/v1/matches/{match_id}/socket/"
    with connect(address, additional_headers={"Authorization": f"Token {token}"}) as socket:
        answered = None
        for message in map(json.loads, socket):
            if message["type"] == "match":
                match = message["match"]
            elif "retry_after" in message:
                time.sleep(message["retry_after"])
                answered = None
            elif message["type"] == "error":
                print("Refused:", message["errors"])
            if match["status"] != "playing":
                break
            if match["turn"] not in (None, answered):
                answered = match["turn"]
                socket.send(json.dumps({"turn": answered, "move": choose(match)}))
    for seat in match["seats"]:
        print(f"Place {seat['place']}: {seat['name']}, with {seat['score']}")


if __name__ == "__main__":
    try:
        play(*sys.argv[1:])
    except HTTPError as error:
        sys.exit(f"{error.code}: {error.read().decode()}")
