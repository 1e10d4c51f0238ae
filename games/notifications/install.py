"""What lets a phone install the site: the manifest, the service worker and the offline page.

They are the same for everyone, and are drawn without the request, so that a browser may keep them.
"""

import json

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control

from games.languages import same_for_every_player
from games.models import SiteSettings
from games.shortcuts import members_only_exempt

FELT = "#17523c"
ICONS = [("icon", 192, "any"), ("icon", 512, "any"), ("maskable", 512, "maskable")]
OFFLINE_FILES = ["games/tokens.css", "games/base.css", "games/pages.css", "games/icon.svg"]


@same_for_every_player
@members_only_exempt
@cache_control(public=True, max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"notifications/{name}-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in ICONS
    ]
    app = {
        "name": SiteSettings.current().name,
        "description": translation.gettext("Play with friends and bots"),
        "id": reverse("home"),
        "start_url": reverse("home"),
        "display": "standalone",
        "theme_color": FELT,
        "background_color": FELT,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@same_for_every_player
@members_only_exempt
@cache_control(no_cache=True)
def service_worker(request: HttpRequest, language: str) -> HttpResponse:
    """It is served from the root, because a worker controls only the addresses below its own."""
    _check(language)
    addresses = {
        "offlinePage": reverse("offline", args=[language]),
        "offlineFiles": _offline_files(),
        "icon": static("notifications/icon-192.png"),
    }
    worker = json.dumps(static("notifications/worker.js"))
    script = f"const SITE = {json.dumps(addresses)};\nimportScripts({worker});\n"
    return HttpResponse(script, content_type="text/javascript")


@same_for_every_player
@members_only_exempt
def offline(request: HttpRequest, language: str) -> HttpResponse:
    _check(language)
    *styles, icon = _offline_files()
    with translation.override(language):
        page = render_to_string("notifications/offline.html", {"styles": styles, "icon": icon})
    return HttpResponse(page)


def _offline_files() -> list[str]:
    """The offline page's files.

    They have their own addresses, so no other page gets the cached copies.
    """
    return [f"{static(name)}?offline" for name in OFFLINE_FILES]


def _check(language: str) -> None:
    if language not in dict(settings.LANGUAGES):
        raise Http404
