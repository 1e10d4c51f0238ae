"""Reading the environment's variables, with a sentence for whichever is wrong.

No sentence quotes a value, since some hold passwords.
"""

import os
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

Number = TypeVar("Number", int, float)


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def number(name: str, default: Number, most: int) -> Number:
    with suppress(ValueError):
        if 0 <= (value := type(default)(text(name) or default)) <= most:
            return value
    raise ImproperlyConfigured(f"{name} must be a number from 0 to {most}, such as {default}.")


def switch(name: str, default: bool) -> bool:
    word = text(name).lower()
    if word not in ("", "on", "off", "true", "false", "1", "0"):
        raise ImproperlyConfigured(f"{name} must be on or off.")
    return word in ("on", "true", "1") if word else default


def site_url() -> str:
    address = text("CARDSITE_URL").rstrip("/")
    with suppress(ValueError):
        url = urlsplit(address)
        if not address or (url.scheme in ("http", "https") and url.hostname and not url.path):
            return address
    raise ImproperlyConfigured("CARDSITE_URL must look like https://cards.example.org.")


def trusted_proxies() -> list[str]:
    try:
        given = text("CARDSITE_TRUSTED_PROXIES").replace(",", " ").split()
        return [str(ip_network(each, strict=False)) for each in given]
    except ValueError:
        example = "127.0.0.1,10.0.0.0/8"
        raise ImproperlyConfigured(f"CARDSITE_TRUSTED_PROXIES must look like {example}.") from None


def mail() -> dict[str, Any]:
    """Django's EMAIL_ settings."""
    try:
        return dict(Env.email_url_config(text("EMAIL_URL"))) if text("EMAIL_URL") else {}
    except (ImproperlyConfigured, ValueError):
        example = "smtp+tls://user:password@mail.example.org:587"
        raise ImproperlyConfigured(f"EMAIL_URL must look like {example}.") from None


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Readers never wait for the writer, and a commit is on the disk when it returns.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            # A deferred transaction that reads and then writes fails as "locked" without waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def postgresql(address: str) -> dict[str, Any]:
    database: dict[str, Any] = {}
    if address.startswith(("postgres://", "postgresql://")):
        with suppress(ValueError):
            database = Env.db_url_config(address)
    if not database.get("NAME"):
        example = "postgresql://user:password@host:5432/cardsite"
        raise ImproperlyConfigured(f"DATABASE_URL must look like {example}.")
    options = {
        # The pool's waits between tries double, so it is made to start afresh soon.
        "pool": {"min_size": 2, "max_size": 20, "timeout": 5, "reconnect_timeout": 3},
        "connect_timeout": 5,
        # So that a database which vanishes without a word is noticed.
        "keepalives_idle": 10,
        "keepalives_interval": 2,
        "tcp_user_timeout": 15_000,
        # And so that the database notices a server which does.
        "options": "-c tcp_keepalives_idle=10 -c tcp_keepalives_interval=2",
    }
    return database | {"OPTIONS": options | database.get("OPTIONS", {})}
