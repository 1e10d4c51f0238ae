"""The inbox, the preferences, and the pages that the links in a mail lead to."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from games.engine.errors import Refused
from games.notifications import addresses, preferences, services, subscriptions, wording
from games.notifications.forms import KindsForm
from games.notifications.models import Notification
from games.shortcuts import PlayerRequest, members_only_exempt, page_or_404, posted


@never_cache
@login_required
def inbox(request: PlayerRequest) -> HttpResponse:
    if request.method == "POST":
        services.mark_read(request.user)
        return redirect("notifications")
    page = page_or_404(request, Notification.objects.inbox(request.user).with_tables())
    context = {
        "page": page,
        "rows": [(each, wording.title(each), wording.text(each)) for each in page.rows],
        "unread": services.unread_count(request.user),
    }
    return render(request, "notifications/inbox.html", context)


@never_cache
@login_required
def choose(request: PlayerRequest) -> HttpResponse:
    data = posted(request)
    form = KindsForm(data, initial=preferences.kinds_by_channel(request.user))
    if form.is_valid():
        preferences.choose(request.user, form.cleaned_data)
        messages.success(request, _("Your preferences are saved."))
        return redirect("notification-preferences")
    context = {
        "form": form,
        "devices": subscriptions.current(request.user),
        "sends_mail": settings.CARDSITE_SENDS_MAIL,
        "is_confirmed": bool(addresses.confirmed(request.user)),
    }
    return render(request, "notifications/preferences.html", context)


@require_POST
@login_required
def remove_device(request: PlayerRequest, subscription_id: UUID) -> HttpResponse:
    subscriptions.unsubscribe(request.user, subscription_id)
    messages.success(request, _("That device gets no more notifications."))
    return redirect("notification-preferences")


@require_POST
@login_required
def start_mail(request: PlayerRequest) -> HttpResponse:
    try:
        addresses.ask_to_confirm(request.user, request)
        messages.success(request, _("A link is on its way to your address. It works for 3 days."))
    except Refused as refusal:
        messages.error(request, str(refusal.message))
    return redirect("notification-preferences")


@require_POST
@login_required
def stop_mail(request: PlayerRequest) -> HttpResponse:
    addresses.unsubscribe(request.user)
    messages.success(request, _("You will get no more notifications by e-mail."))
    return redirect("notification-preferences")


@never_cache
def confirm_address(request: HttpRequest) -> HttpResponse:
    """A GET changes nothing, since mail services open links to check them."""
    address = addresses.to_confirm(request.GET.get("key", ""))
    if address and request.method == "POST":
        addresses.confirm(address)
    context = {"address": address, "is_done": address and address.is_confirmed}
    return render(request, "notifications/confirm.html", context, status=200 if address else 404)


@csrf_exempt
@never_cache
@members_only_exempt
def unsubscribe(request: HttpRequest) -> HttpResponse:
    """A mail program posts here with no cookie and follows no redirect, as RFC 8058 says."""
    address = addresses.to_unsubscribe(request.GET.get("key", ""))
    is_done = request.method == "POST"
    if address and is_done:
        addresses.unsubscribe(address.player)
    context, status = {"address": address, "is_done": is_done}, 200 if address else 404
    return render(request, "notifications/unsubscribe.html", context, status=status)
