"""The settings page."""

from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponseRedirect
from django.utils.translation import gettext_lazy as _
from solo.admin import SingletonModelAdmin

from games.hosting.forms import SettingsForm
from games.hosting.services import change_settings
from games.models import SiteSettings


class SettingsPageForm(SettingsForm):
    """It saves only what was edited, so that a page left open can't reopen a closed site."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def edits(self) -> dict[str, Any]:
        return {
            key: value
            for key, value in self.cleaned_data.items()
            if key in self.changed_data or self.add_initial_prefix(key) not in self.data
        }


@admin.register(SiteSettings)
class SiteSettingsAdmin(SingletonModelAdmin):
    form = SettingsPageForm
    radio_fields = {"sign_ups": admin.VERTICAL}
    fieldsets = [
        (None, {"fields": ["name", "notice", "about", "time_zone"]}),
        (_("Who comes in"), {"fields": ["sign_ups", "guests", "members_only", "second_factor"]}),
    ]

    def render_change_form(self, request: Any, context: Any, *args: Any, **kwargs: Any) -> Any:
        context |= {"title": _("Site settings"), "subtitle": None, "show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: Any, obj: SiteSettings, form: Any, change: bool) -> None:
        change_settings(form.edits(), by=request.user)

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """Log nothing, because `change_settings` has already logged the new values."""

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponseRedirect:
        messages.success(request, _("The settings are saved."))
        return HttpResponseRedirect(request.path)
