"""The forms that post from a room's page."""

from collections.abc import Callable

from games.engine.rules import Level
from games.forms.levels import read_level
from games.limits import CHAT, MOVE
from games.models import Player
from games.models.refusals import cleaned_or_refused
from games.rooms import chat, hosting, services
from games.rooms.web.forms import PurchaseForm, StakesForm
from games.rooms.web.moves import submit_move
from games.shortcuts import PlayerRequest
from games.web.posting import Act, posted_from


def move(request: PlayerRequest, room_id: str) -> None:
    submit_move(room_id, request.user, request.POST)


def say(request: PlayerRequest, room_id: str) -> None:
    CHAT.hit(request.user)
    chat.say(room_id, request.user, request.POST.get("text", ""))


def mute(request: PlayerRequest, room_id: str) -> None:
    name = request.POST.get("mute") or request.POST.get("unmute", "")
    chat.mute(room_id, request.user, name, "mute" in request.POST)


def change_stakes(request: PlayerRequest, room_id: str) -> None:
    stakes = cleaned_or_refused(StakesForm(request.POST))
    if "ante" in request.POST:
        stakes["ante"] = stakes["ante"] or 0  # The host has emptied its field.
    hosting.change_terms(room_id, request.user, **stakes)


def set_approval(request: PlayerRequest, room_id: str) -> None:
    is_needed = request.POST.get("needs_approval") == "on"
    hosting.change_terms(room_id, request.user, needs_approval=is_needed)


def add_bot(request: PlayerRequest, room_id: str) -> None:
    level = read_level(request.POST.get("level", Level.MEDIUM.value))
    hosting.add_bot(room_id, request.user, level)


def _plain(service: Callable[[str, Player], None]) -> Act:
    return lambda request, room_id: service(room_id, request.user)


def _with_name(service: Callable[[str, Player, str], None]) -> Act:
    return lambda request, room_id: service(room_id, request.user, request.POST.get("name", ""))


def _with_chips(service: Callable[[str, Player, int | None], None]) -> Act:
    def act(request: PlayerRequest, room_id: str) -> None:
        service(room_id, request.user, cleaned_or_refused(PurchaseForm(request.POST))["chips"])

    return act


def _limited(act: Act) -> Act:
    def counted(request: PlayerRequest, room_id: str) -> None:
        MOVE.hit(request.user)
        act(request, room_id)

    return counted


_ACTS: dict[str, Act] = {
    "move": move,
    "say": say,
    "mute": mute,
    "join": _with_chips(services.join),
    "buy": _with_chips(services.buy),
    "withdraw": _plain(services.withdraw),
    "sit-out": _plain(services.sit_out),
    "sit-in": _plain(services.sit_in),
    "leave": _plain(services.leave),
    "start": _plain(hosting.start),
    "pause": _plain(hosting.pause),
    "resume": _plain(hosting.resume),
    "close": _plain(hosting.close),
    "stakes": change_stakes,
    "approval": set_approval,
    "bot": add_bot,
    "remove": _with_name(hosting.remove),
    "readmit": _with_name(hosting.readmit),
    "hand-over": _with_name(hosting.hand_over),
    "approve": _with_name(hosting.approve),
    "decline": _with_name(hosting.decline),
}
BY_NAME = {name: posted_from("room", _limited(act)) for name, act in _ACTS.items()}
"""Each is at `/rooms/<id>/<name>/`, whose route is named `room-<name>`."""
