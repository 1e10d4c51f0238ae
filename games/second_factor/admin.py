"""Removes django-otp's admin pages, which would show keys and recovery codes, and let admins add
some.
"""

from django.contrib import admin
from django_otp.plugins.otp_static.admin import StaticDevice  # Importing it registers the page.
from django_otp.plugins.otp_totp.admin import TOTPDevice

admin.site.unregister([StaticDevice, TOTPDevice])
