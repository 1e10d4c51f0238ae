"""Keeps other sites' pages from opening a socket with a visitor's login."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host


def is_same_origin(scope: Mapping[str, Any]) -> bool:
    """Stricter than Channels' validator, which lets in any port of any allowed host."""
    headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
    origin, host = headers.get(b"origin"), headers.get(b"host", "")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    trusted = [each.lower() for each in settings.CSRF_TRUSTED_ORIGINS]
    return origin in (f"http://{host}", f"https://{host}", *trusted)
