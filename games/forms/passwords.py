"""Django's password forms, saving the password alone.

Its own write the whole row after a slow hash, and so would undo a suspension made meanwhile.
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
