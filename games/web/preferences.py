"""How a player likes the tables to look, sound and move."""

from typing import Any

from django import forms
from django.contrib.auth.mixins import LoginRequiredMixin
from django.contrib.auth.views import RedirectURLMixin
from django.contrib.messages.views import SuccessMessageMixin
from django.utils.translation import gettext_lazy as _
from django.views.generic import UpdateView

from games.models import Player
from games.models.player import PREFERENCES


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

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        form.fields["unmute"].queryset = self.object.muted.order_by("name")
        return form
