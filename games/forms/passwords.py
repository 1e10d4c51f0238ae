"""Django's password forms, changed to save only the password.

Django's own save the whole row after a slow hash, which would undo a suspension made meanwhile.
"""

from typing import Any

from django.contrib.auth import forms


class SavesPasswordAlone:
    def save(self, commit: bool = True) -> Any:
        player = super().save(commit=False)  # type: ignore[misc]
        player.save(update_fields=["password"])
        return player


class ChangeForm(SavesPasswordAlone, forms.PasswordChangeForm):
    pass


class ResetForm(SavesPasswordAlone, forms.SetPasswordForm):  # type: ignore[type-arg]
    pass


class AdminForm(SavesPasswordAlone, forms.AdminPasswordChangeForm):  # type: ignore[type-arg]
    pass
