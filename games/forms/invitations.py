"""The terms of an invitation to the site, for the admin's page, the API and the command."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.fields import WholeNumberField
from games.models import Invitation
from games.models.invitation import MOST_DAYS, MOST_USES, USUAL_DAYS


class InvitationForm(forms.ModelForm[Invitation]):
    uses = WholeNumberField(
        label=_("Uses"),
        min_value=1,
        max_value=MOST_USES,
        initial=1,
        help_text=_("How many accounts can be made with it."),
    )
    days = WholeNumberField(
        label=_("Days"),
        min_value=1,
        max_value=MOST_DAYS,
        initial=USUAL_DAYS,
        help_text=_("After this long, it expires."),
    )

    class Meta:
        model = Invitation
        fields = ["note", "uses"]
