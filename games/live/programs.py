"""The socket of a program with a token: the API's JSON, both ways.

It needs no origin check, because no browser adds a token by itself.
"""

import json

from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException, ParseError

from games.api.errors import as_api_error, error_body
from games.api.moves import make_move
from games.api.serializers.inputs import parse
from games.api.serializers.matches import MatchSerializer
from games.engine.errors import Refused
from games.limits import TooFast
from games.live.auth import token_holder
from games.live.consumer import Consumer, MatchConsumer
from games.models import Player
from games.outages import NotSaved
from games.records.scene import Scene


class ProgramSocket(Consumer):
    """What the sockets of all programs share."""

    shown = ""

    def caller(self) -> Player:
        return token_holder(self.scope)

    def move(self, player: Player, data: object) -> None:
        raise NotImplementedError

    def if_new(self, message: object) -> str:
        return self.if_new_text(json.dumps(message))

    def if_new_text(self, text: str) -> str:
        before, self.shown = self.shown, text
        return self.shown if self.shown != before else ""

    def answer(self, text: str | None) -> str:
        player = self.caller()
        try:
            self.count_move(player)
            if text is None:
                raise ParseError(_("Send JSON in a text frame, not a binary one."), "binary_frame")
            self.move(player, parse(text))
        except (APIException, Refused, TooFast) as refusal:
            return self.refuse(refusal)
        return json.dumps({"type": "accepted"})

    def refuse(self, refusal: APIException | Refused | TooFast) -> str:
        error = as_api_error(refusal)
        body = error_body(error)
        wait = {"retry_after": refusal.seconds} if isinstance(refusal, TooFast | NotSaved) else {}
        cause = {"status": error.status_code, "code": body["code"]}
        return json.dumps({"type": "error", **cause, "errors": body, **wait})


class ProgramConsumer(ProgramSocket, MatchConsumer):
    def update(self, seen: Scene) -> str:
        def write() -> str:
            return json.dumps({"type": "match", "match": MatchSerializer(seen).data})

        text = self.once_for_spectators("JSON", write) if seen.is_shared else write()
        return self.if_new_text(text)

    def move(self, player: Player, data: object) -> None:
        make_move(self.match_id, player, data)
