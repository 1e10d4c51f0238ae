"""Enters the example bot in a tournament, and plays it to the end.

    python example_entrant.py http://127.0.0.1:8000/tournaments/ID/ "My Bot" "a long password"

Keep it in one folder with `example_bot.py`, whose `choose` makes the moves. If you stop it, you can
run it again, and it goes on from where the tournament is.
"""

import json
import sys
import time
from contextlib import suppress
from urllib.error import HTTPError

from example_bot import get_token, play_match, post
from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.sync.client import connect

FINAL_CLOSE_CODES = 4000


def enter(address: str, name: str, password: str) -> None:
    site, _, rest = address.partition("/tournaments/")
    token = get_token(f"{site}/api/v1", name, password)
    route = f"{site}/api/v1/tournaments/{rest.partition('/')[0]}"
    print("Entered", post(f"{route}/join/", {}, token)["name"], flush=True)
    while True:
        # The site may be restarting. It gives the lost time back to the clocks.
        with suppress(OSError, InvalidHandshake):
            try:
                return follow(site, route, token)
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code >= FINAL_CLOSE_CODES:
                    raise
        time.sleep(1)


def follow(site: str, route: str, token: str) -> None:
    """The tournament's socket sends a message when a round begins or ends, with the bot's match."""
    address = f"{route.replace('http', 'ws', 1)}/socket/"
    with connect(address, additional_headers={"Authorization": f"Token {token}"}) as socket:
        played = {None}
        while True:
            tournament = json.loads(socket.recv())["tournament"]
            if tournament["match"] not in played:
                play_match(site, token, tournament["match"])
                played.add(tournament["match"])
            if tournament["status"] in ("finished", "cancelled"):
                print("The tournament is", tournament["status"])
                return


if __name__ == "__main__":
    try:
        enter(*sys.argv[1:])
    except HTTPError as error:
        sys.exit(f"{error.code}: {error.read().decode()}")
