"""The pseudo-language writes numbers and dates as German does, which no browser can read."""

from django.conf.locale.de.formats import *  # noqa: F403
