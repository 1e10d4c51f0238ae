"""A program that talks to a real server with a token."""

import json
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect


class Program:
    def __init__(self, server, name=None):
        self.server, self.headers = server, {}
        if name:
            _, account = self.call("accounts/", {"name": name, "password": "three of clubs"})
            self.headers = {"Authorization": f"Token {account['token']}"}

    def call(self, path, body=None, method=None, **headers):
        data = None if body is None else json.dumps(body).encode()
        headers |= {"Content-Type": "application/json", **self.headers}
        request = Request(f"{self.server.url}/api/v1/{path}", data, headers, method=method)
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=30) as answer:
                return answer.status, json.loads(answer.read() or "null")
        except HTTPError as error:
            return error.code, error.read()

    def watch(self, match):
        url = f"ws://127.0.0.1:{self.server.port}/matches/{match}/socket/"
        return connect(url, additional_headers=self.headers, proxy=None)

    def move(self, match):
        _, seen = self.call(f"matches/{match}/")
        move = {"turn": seen["turn"], "move": seen["default_move"]}
        return self.call(f"matches/{match}/moves/", move)[0]


def read_until(socket, is_wanted):
    while not is_wanted(match := json.loads(socket.recv(30))["match"]):
        pass
    return match
