"""A QR code of one of the site's own addresses, for inviting people who are in the same room."""

from io import BytesIO

import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.languages import same_for_every_player
from games.shortcuts import origin

LONGEST_PATH = 100


@same_for_every_player
@require_safe
@cache_control(private=True, max_age=3600)
def code(request: HttpRequest, path: str) -> HttpResponse:
    """It reads nothing from the database, so it tells nobody whether a table exists."""
    address = escape_uri_path(f"/{path}")
    if len(address) > LONGEST_PATH or not is_valid_path(f"/{path}"):
        raise Http404
    picture = BytesIO()
    segno.make_qr(origin(request) + address).save(picture, "svg", light="#fff", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")
