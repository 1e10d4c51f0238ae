"""Everything that the site holds about a player, as one JSON file.

An app adds its sections in a module named `exports`, which is imported when it is first needed:

    @exports("friends", FriendRequest)
    def friends(player: Player) -> Json: ...

A section shows nothing that the player can't see elsewhere, and never a secret or a hash of one.
"""

import re
from collections.abc import Callable, Iterator
from threading import BoundedSemaphore
from typing import NamedTuple, TypeVar

from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules
from django.utils.text import compress_sequence
from rest_framework.utils.encoders import JSONEncoder

from games.limits import EXPORT, TooFast
from games.models import Player
from games.shortcuts import download

AT_ONCE = 2
"""The most exports that one server writes at once. Each holds a request thread for a while."""
RETRY_SECONDS = 30

Reader = TypeVar("Reader", bound=Callable[[Player], object])


class Section(NamedTuple):
    read: Callable[[Player], object]
    models: tuple[type[Model], ...]
    """The models related to `Player` that this section covers. A test checks that none is
    missed."""


_sections: dict[str, Section] = {}
_places = BoundedSemaphore(AT_ONCE)
_encode = JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode


def exports(key: str, *models: type[Model]) -> Callable[[Reader], Reader]:
    """Register a section of the export. A long one should return an iterator, to be streamed."""

    def register(read: Reader) -> Reader:
        _sections[key] = Section(read, models)
        return read

    return register


def sections() -> dict[str, Section]:
    autodiscover_modules("exports")
    return dict(sorted(_sections.items()))


def export_response(request: HttpRequest, player: Player) -> HttpResponse:
    """The export as a download. It is compressed as it is written, to save the server's memory."""
    if not _places.acquire(blocking=False):
        raise TooFast(EXPORT.what, RETRY_SECONDS)
    try:
        EXPORT.hit(player)
        takes_gzip = re.search(r"\bgzip\b", request.headers.get("Accept-Encoding", ""))
        parts = (text.encode() for text in write_export(player))
        content = b"".join(compress_sequence(parts) if takes_gzip else parts)
    finally:
        _places.release()
    response = download(content, "cardsite-account.json", "application/json")
    response["Vary"] = "Accept-Encoding"
    if takes_gzip:
        response["Content-Encoding"] = "gzip"
    return response


def write_export(player: Player) -> Iterator[str]:
    """Yield the JSON, with a line for each section or each entry of a long one.

    It takes no lock.
    """
    yield f'{{\n"exported_at":{_encode(timezone.now())}'
    for key, section in sections().items():
        yield f",\n{_encode(key)}:"
        found = section.read(player)
        yield from _write_list(found) if isinstance(found, Iterator) else [_encode(found)]
    yield "\n}\n"


def _write_list(entries: Iterator[object]) -> Iterator[str]:
    yield "["
    for number, entry in enumerate(entries):
        yield f"{',' if number else ''}\n{_encode(entry)}"
    yield "]"
