"""The real settings, but for a password hash that takes half a second at every sign-up."""

from cardsite.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
