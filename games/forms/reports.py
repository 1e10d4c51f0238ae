"""A player's report to the admins."""

from django import forms

from games.models import Report


class ReportForm(forms.ModelForm[Report]):
    class Meta:
        model = Report
        fields = ["reason"]
        labels = {"reason": "What happened?"}
        widgets = {"reason": forms.Textarea({"rows": 5})}
