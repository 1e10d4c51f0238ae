"""How a form that posts from a live page is answered."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist
from django.forms.utils import flatatt
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from games.engine.errors import Refused
from games.limits import TooFast
from games.shortcuts import PlayerRequest
from games.web.expired import logged_out

Act = Callable[[PlayerRequest, str], HttpResponse | None]
"""It is given the id in the address."""


def posted_from(route: str, act: Act) -> Callable[..., HttpResponse]:
    """Do it on a POST, then go back to the page at that route, with the reason if it was refused.

    A GET only goes to the page: that is where someone who had to log in first is sent.
    """

    @wraps(act)
    def view(request: PlayerRequest, **ids: str) -> HttpResponse:
        [key], page = ids.values(), reverse(route, kwargs=ids)
        if request.method != "POST":
            return redirect(page)
        if not request.user.is_authenticated:
            return logged_out(request, key, route)
        try:
            response = act(request, key)
        except (Refused, TooFast) as refusal:
            if isinstance(refusal, TooFast) and "HX-Request" not in request.headers:
                raise
            return back(request, page, str(refusal.message))
        except ObjectDoesNotExist:
            raise Http404 from None
        if "then_home" in request.POST:
            return redirect("home")
        return response or back(request, page)

    view.posted_from = route  # type: ignore[attr-defined]
    return view


def back(request: HttpRequest, page: str, notice: str = "", hint: str = "") -> HttpResponse:
    """A live page stays where it is, and gets only the notice."""
    if "HX-Request" in request.headers:
        marked = flatatt({"data-hint": hint or None})
        return HttpResponse(format_html("<p{}>{}</p>", marked, notice) if notice else "")
    if notice:
        messages.info(request, notice)
    return redirect(page)
