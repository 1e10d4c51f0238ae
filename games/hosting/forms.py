"""The site's settings, and the first run."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.conf import settings
from django.db import IntegrityError
from django.utils.text import capfirst

from games.engine.translation import gettext_lazy as _
from games.forms.accounts import SignUpForm
from games.forms.fields import MultilineField
from games.hosting import setup
from games.hosting.fields import LineField, ZoneField
from games.hosting.services import change_settings
from games.models import Player, SiteSettings
from games.models.player import NAME_TAKEN
from games.models.site import SignUps

GUESTS_ARE_OFF = _("The server has CARDSITE_GUESTS off, so it admits no guests whatever this says.")
_zone = SiteSettings._meta.get_field("time_zone")


class SettingsForm(forms.ModelForm[SiteSettings]):
    time_zone = ZoneField(label=capfirst(_zone.verbose_name), help_text=_zone.help_text)

    class Meta:
        model = SiteSettings
        fields = [
            *("name", "notice", "about", "time_zone"),
            *("sign_ups", "guests", "members_only", "second_factor"),
        ]
        field_classes = {"name": LineField, "notice": LineField, "about": MultilineField}
        widgets = {"sign_ups": forms.RadioSelect}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs["instance"] = kwargs.get("instance") or SiteSettings.stored()
        super().__init__(*args, **kwargs)
        if not settings.CARDSITE_GUESTS and "guests" in self.fields:
            self.fields["guests"].help_text = GUESTS_ARE_OFF

    @classmethod
    def of_some(cls, values: Mapping[str, Any]) -> "SettingsForm":
        """A form that is bound to these values, and has only their fields."""
        form = cls(values)
        form.fields = {key: form.fields[key] for key in values}
        return form


class FirstSettingsForm(SettingsForm):
    """What the first run asks about the site."""

    prefix = "site"

    class Meta(SettingsForm.Meta):
        fields = ["name", "sign_ups", "members_only", "time_zone"]
        labels = {"name": _("The site's name")}
        help_texts = {"sign_ups": _("Guests, who play with no account, come only to an open site.")}

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("sign_ups", SignUps.OPEN) != SignUps.OPEN:
            self.cleaned_data["guests"] = False
        return self.cleaned_data


class FirstAdminForm(SignUpForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].label = _("Your name")
        self.fields["name"].widget.attrs.pop("autofocus", None)
        del self.fields["is_bot"]


def set_up(code: str, site: SettingsForm, admin: FirstAdminForm | Player) -> Player | None:
    """Save the first settings and make the admin, or return None if a form has errors.

    `admin` is either the form for a new account, or an existing player.
    """
    setup.check_code(code)
    if not (site.is_valid() and (isinstance(admin, Player) or admin.is_valid())):
        return None
    player = admin if isinstance(admin, Player) else admin.save(commit=False)
    try:
        with setup.using_code(code):
            player.is_staff = player.is_superuser = True
            player.save(update_fields=["is_staff", "is_superuser"] if player.pk else None)
            change_settings(site.cleaned_data, by=player)
    except IntegrityError:
        if isinstance(admin, Player):
            raise
        admin.add_error("name", player.name_clash() or NAME_TAKEN)
        return None
    return player
