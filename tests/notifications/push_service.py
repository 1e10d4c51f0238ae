"""A stand-in for a push service, on loopback. No test reaches a real one."""

import json
import os
import threading
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode


@dataclass
class Request:
    path: str
    headers: Message
    body: bytes

    @property
    def claims(self):
        token = self.headers["Authorization"].removeprefix("vapid t=").split(",")[0]
        return json.loads(urlsafe_base64_decode(token.split(".")[1]))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(Request(self.path, self.headers, body))
        status, headers = self.server.answers.pop(0) if self.server.answers else (201, {})
        if status is None:
            return  # It hangs up.
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    do_GET = do_POST  # noqa: N815  A redirect that was followed might come as a GET.

    def log_message(self, *args):
        pass


class PushService(ThreadingHTTPServer):
    """Responds with its `answers`, which are pairs of a status and headers, and after them with
    201.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.answers = [], []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class Device:
    """A browser's private keys, and the pushes that it has decrypted with them."""

    def __init__(self, service):
        self.service, self.path = service, f"/send/{os.urandom(8).hex()}"
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {
            "endpoint": service.origin + self.path,
            "p256dh": urlsafe_base64_encode(point),
            "auth": urlsafe_base64_encode(self._auth),
        }

    @property
    def requests(self):
        return [each for each in self.service.requests if each.path == self.path]

    @property
    def messages(self):
        keys = {"private_key": self._key, "auth_secret": self._auth}
        return [json.loads(http_ece.decrypt(each.body, **keys)) for each in self.requests]

    @property
    def kinds(self):
        return [message["kind"] for message in self.messages]
