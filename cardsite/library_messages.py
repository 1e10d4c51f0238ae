"""Messages of Django and REST framework that the site translates again. Nothing runs this file.

Their own translations address the reader formally, and lack a few of these. The site's catalogues
come first, so listing a message here replaces its translation. The English must be theirs.
"""

# ruff: noqa: RUF001  (Django writes its apostrophes so.)

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, npgettext_lazy

FORMS = [
    _("This field is required."),
    _("You do not have permission to perform this action."),
    _("Enter a valid email address."),
    _("Enter a whole number."),
    _("Enter a valid date."),
    _("Enter a valid date/time."),
    _("Ensure this value is less than or equal to %(limit_value)s."),
    _("Ensure this value is greater than or equal to %(limit_value)s."),
    ngettext_lazy(
        "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
        "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
    ),
    _("Select a valid choice. %(value)s is not one of the available choices."),
    _("Select a valid choice. That choice is not one of the available choices."),
]
PASSWORDS = [
    _("Enter the same password as before, for verification."),
    _("Your old password was entered incorrectly. Please enter it again."),
    ngettext_lazy(
        "Your password must contain at least %(min_length)d character.",
        "Your password must contain at least %(min_length)d characters.",
    ),
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
    _("Your password can’t be too similar to your other personal information."),
    _("Your password can’t be a commonly used password."),
]
TIMES = [
    _("%(delta)s ago"),
    npgettext_lazy("naturaltime-past", "%(num)d year", "%(num)d years"),
    npgettext_lazy("naturaltime-past", "%(num)d month", "%(num)d months"),
    npgettext_lazy("naturaltime-past", "%(num)d week", "%(num)d weeks"),
    npgettext_lazy("naturaltime-past", "%(num)d day", "%(num)d days"),
    npgettext_lazy("naturaltime-past", "%(num)d hour", "%(num)d hours"),
    npgettext_lazy("naturaltime-past", "%(num)d minute", "%(num)d minutes"),
]
ADMIN = [
    _("Welcome,"),
    _("Select %s"),
    _("Select %s to change"),
    _("Select %s to view"),
    ngettext_lazy("Please correct the error below.", "Please correct the errors below."),
    _("Hold down “Control”, or “Command” on a Mac, to select more than one."),
    _("Reset password"),
    _("Set password"),
    _("Set password: %s"),
    _("Raw passwords are not stored, so there is no way to see the user’s password."),
]
