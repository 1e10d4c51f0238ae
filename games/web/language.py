"""The choice of language at the foot of every page."""

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from games import languages
from games.shortcuts import members_only_exempt, viewer
from games.transactions import writing


@members_only_exempt
def choose(request: HttpRequest) -> HttpResponse:
    """Goes back to the page that the choice was made on."""
    if request.method != "POST":
        return redirect("home")
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        raise BadRequest("The site has no such language.")
    if player := viewer(request):
        player.language = language
        with writing():
            player.save(update_fields=["language"])
    page = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(page, {request.get_host()})
    response = HttpResponseRedirect(page if is_ours else reverse("home"))
    languages.remember(response, language)
    return response
