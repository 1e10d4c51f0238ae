"""A player's report to the admins."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.fields import MultilineField
from games.models import Report


class ReportForm(forms.ModelForm[Report]):
    class Meta:
        model = Report
        fields = ["reason"]
        field_classes = {"reason": MultilineField}
        labels = {"reason": _("What happened?")}
        widgets = {"reason": forms.Textarea({"rows": 5})}
