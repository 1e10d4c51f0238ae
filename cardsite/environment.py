"""Reads environment variables, and explains any that is wrong.

The error messages never quote a value, because some values hold passwords.
"""

import os
import re
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, urlsplit

import idna
from django.core.exceptions import ImproperlyConfigured
from environ import Env

from cardsite.network import in_url

Number = TypeVar("Number", int, float)

DEFAULT_PORTS = {"http": 80, "https": 443}
IMPLICIT_TLS_PORT = 465
STARTTLS_PORTS = (25, 587, 2525)
# The password runs from the colon after the user's name to the last @ before the query.
PASSWORD_IN_URL = re.compile(r"(?P<before>[\w+]+://[^/:\[]*:)(?P<password>(?:(?!\?\w+=).)*)@")
ESCAPING = "In a password, write ? as %3F and % as %25."
SWITCHES = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def number(name: str, default: Number, most: int) -> Number:
    with suppress(ValueError):
        if 0 <= (value := type(default)(text(name) or default)) <= most:
            return value
    raise ImproperlyConfigured(f"{name} must be a number from 0 to {most}, such as {default}.")


def switch(name: str, default: bool) -> bool:
    word = text(name).lower()
    if word and word not in SWITCHES:
        raise ImproperlyConfigured(f"{name} must be on or off.")
    return SWITCHES.get(word, default)


def backups_folder(default: Path) -> Path | None:
    """None if backups are switched off."""
    name = "CARDSITE_BACKUPS"
    if (folder := Path(text(name)).expanduser()).is_absolute():
        return folder
    with suppress(ImproperlyConfigured):
        return default if switch(name, True) else None
    # A relative path is refused, or a word such as "no" would be taken for a folder.
    raise ImproperlyConfigured(f"{name} must be off, or a whole path such as /mnt/disk/cardsite.")


def metrics_token() -> str:
    token = text("CARDSITE_METRICS_TOKEN")
    if not re.fullmatch(r"[!-~]*", token):
        raise ImproperlyConfigured("CARDSITE_METRICS_TOKEN must be ASCII, without spaces.")
    return token


def site_url() -> str:
    address = text("CARDSITE_URL").rstrip("/")
    return address and read_origin(address, "CARDSITE_URL", "https://cards.example.org")


def push_services() -> list[str]:
    given = text("CARDSITE_PUSH_SERVICES").replace(",", " ").split()
    example = "https://push.example.org"
    return [read_origin(each.rstrip("/"), "CARDSITE_PUSH_SERVICES", example) for each in given]


def read_origin(address: str, name: str, example: str) -> str:
    """Normalise an address as a browser does in `Origin`: lower case, ASCII, and no default
    port."""
    with suppress(ValueError):
        url = urlsplit(address)
        has_more = url.path or url.query or url.fragment or "@" in url.netloc
        if url.scheme in DEFAULT_PORTS and url.hostname and not has_more:
            host = url.hostname
            host = in_url(host) if host.isascii() else idna.encode(host, uts46=True).decode()
            port = "" if url.port in (None, DEFAULT_PORTS[url.scheme]) else f":{url.port}"
            return f"{url.scheme}://{host}{port}"
    raise ImproperlyConfigured(f"{name} must look like {example}.")


def trusted_proxies() -> list[str]:
    try:
        given = text("CARDSITE_TRUSTED_PROXIES").replace(",", " ").split()
        return [str(ip_network(each, strict=False)) for each in given]
    except ValueError:
        example = "127.0.0.1,10.0.0.0/8"
        raise ImproperlyConfigured(f"CARDSITE_TRUSTED_PROXIES must look like {example}.") from None


def mail() -> dict[str, Any]:
    """Django's EMAIL_ settings."""
    address = _with_password_escaped(text("EMAIL_URL"))
    if not address:
        return {}
    try:
        config = dict(Env.email_url_config(address))
    except (ImproperlyConfigured, ValueError):
        example = "smtp+tls://user:password@mail.example.org:587"
        raise ImproperlyConfigured(f"EMAIL_URL must look like {example}. {ESCAPING}") from None
    # django-environ takes smtps for STARTTLS, and then each side waits for the other to speak.
    port, is_smtps = config["EMAIL_PORT"], urlsplit(address).scheme == "smtps"
    is_implicit = port == IMPLICIT_TLS_PORT or (is_smtps and port not in STARTTLS_PORTS)
    if config.get("EMAIL_USE_TLS") and is_implicit:
        config |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    return config


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Readers never wait for the writer, and a commit is on the disk when it returns.
            # On macOS that also takes fullfsync, which other systems ignore.
            "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            # A deferred transaction that reads and then writes fails as "locked" without waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def postgresql(address: str) -> dict[str, Any]:
    database: dict[str, Any] = {}
    if address.lower().startswith(("postgres://", "postgresql://")):
        with suppress(ValueError):
            database = Env.db_url_config(_with_password_escaped(address))
    if not database.get("NAME"):
        example = "postgresql://user:password@host:5432/cardsite"
        raise ImproperlyConfigured(f"DATABASE_URL must look like {example}. {ESCAPING}")
    given = database.get("OPTIONS", {})
    if "pool" in given or "AUTOCOMMIT" in database:
        raise ImproperlyConfigured("DATABASE_URL must not set pool or autocommit. The site does.")
    database.pop("CONN_MAX_AGE", None)  # The pool keeps connections, and Django refuses both.
    options: dict[str, Any] = {
        # The pool doubles its wait after each failed connection, so make it start again soon.
        "pool": {"min_size": 2, "max_size": 20, "timeout": 5, "reconnect_timeout": 3},
        "connect_timeout": 5,
        # Keepalives let us notice a database that disappears without closing the connection.
        "keepalives_idle": 10,
        "keepalives_interval": 2,
        "tcp_user_timeout": 15_000,
        # These let the database notice a server that disappears in the same way.
        "options": "-c tcp_keepalives_idle=10 -c tcp_keepalives_interval=2",
    }
    if "options" in given:
        given["options"] = f"{options['options']} {given['options']}"
    return database | {"OPTIONS": options | given}


def _with_password_escaped(address: str) -> str:
    """People paste passwords as they are, and a / or # in one would end the host's name."""
    if found := PASSWORD_IN_URL.match(address):
        return f"{found['before']}{quote(found['password'], safe='%')}@{address[found.end() :]}"
    return address
