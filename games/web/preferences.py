"""A player's language, and how they like the tables to look, sound and move."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.mixins import LoginRequiredMixin
from django.contrib.auth.views import RedirectURLMixin
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpResponse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.views.generic import UpdateView

from games import languages
from games.models import Player
from games.models.preferences import PREFERENCES


class PreferencesForm(forms.ModelForm[Player]):
    unmute = forms.ModelMultipleChoiceField(
        Player.objects.none(),
        label=_("Unmute"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta:
        model = Player
        fields = PREFERENCES

    def save(self, commit: bool = True) -> Player:
        """Save only these columns, or a suspension that came meanwhile would be undone."""
        self.instance.save(update_fields=self.Meta.fields)
        self.instance.muted.remove(*self.cleaned_data["unmute"])
        return self.instance


class Preferences(
    LoginRequiredMixin, RedirectURLMixin, SuccessMessageMixin[Any], UpdateView[Player, Any]
):
    form_class = PreferencesForm
    template_name = "accounts/preferences.html"
    next_page = "preferences"
    success_message = _("Your preferences are saved.")

    def get_object(self, queryset: Any = None) -> Player:
        return Player.objects.get(pk=self.request.user.pk or 0)

    def get_initial(self) -> dict[str, Any]:
        """A language that was chosen in this browser before logging in is still in force."""
        in_browser = self.request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
        return {"language": self.object.chosen_language or in_browser}

    def form_valid(self, form: PreferencesForm) -> HttpResponse:
        """The message is stored as text, so it has to be in the language of the next page."""
        chosen = form.cleaned_data["language"]
        self.request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
        with translation.override(chosen or translation.get_language_from_request(self.request)):
            response = super().form_valid(form)
        languages.remember(response, chosen)
        return response

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        form.fields["unmute"].queryset = self.object.muted.order_by("name")
        return form
