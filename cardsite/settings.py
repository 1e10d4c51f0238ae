"""Settings. What a host may change comes from the environment: see docs/running.md."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy

from cardsite.data import data_folder, secret_key
from cardsite.network import in_url, local_hosts

django_stubs_ext.monkeypatch()
env = environ.Env()

Number = TypeVar("Number", int, float)


def _number(name: str, default: Number, most: int) -> Number:
    with suppress(ValueError):
        if 0 <= (value := type(default)(env.str(name, "") or default)) <= most:
            return value
    raise ImproperlyConfigured(f"{name} must be a number from 0 to {most}, such as {default}.")


CARDSITE_DATA = data_folder()
CARDSITE_URL = env.str("CARDSITE_URL", "").rstrip("/")
CARDSITE_BOT_DELAY = _number("CARDSITE_BOT_DELAY", 0.7, most=60)
CARDSITE_PROVISIONAL_MATCHES = _number("CARDSITE_PROVISIONAL_MATCHES", 5, most=1000)
CARDSITE_IDLE_DAYS = _number("CARDSITE_IDLE_DAYS", 60, most=36500)

CARDSITE_RATE_LIMITS = env.str("CARDSITE_RATE_LIMITS", "").lower() not in ("off", "false", "0")

DEBUG = env.bool("CARDSITE_DEBUG", False)
# Lazy, so that a command that signs nothing writes nothing.
SECRET_KEY = env.str("CARDSITE_SECRET_KEY", "") or lazy(secret_key, str)(CARDSITE_DATA)

if CARDSITE_URL:
    _url = urlsplit(CARDSITE_URL)
    if _url.scheme not in ("http", "https") or not _url.hostname or _url.path:
        raise ImproperlyConfigured("CARDSITE_URL must look like https://cards.example.org.")
    ALLOWED_HOSTS = [in_url(_url.hostname), "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [CARDSITE_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _url.scheme == "https"
else:
    ALLOWED_HOSTS = local_hosts()

CARDSITE_SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
if CARDSITE_SENDS_MAIL:
    try:
        globals().update(env.email_url("EMAIL_URL"))
    except (ImproperlyConfigured, ValueError):
        example = "smtp+tls://user:password@mail.example.org:587"
        raise ImproperlyConfigured(f"EMAIL_URL must look like {example}.") from None
    EMAIL_TIMEOUT = 10
    _domain = urlsplit(CARDSITE_URL).hostname or "localhost"
    DEFAULT_FROM_EMAIL = env.str("CARDSITE_EMAIL_FROM", "") or f"Cardsite <cardsite@{_domain}>"

INSTALLED_APPS = [
    "games",
    "games.rps",
    "games.hearts",
    "games.poker",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.web.limits.TooFastMiddleware",
]

ROOT_URLCONF = "cardsite.urls"

_package = Path(__file__).resolve().parent
# The wheel carries the templates inside this package; a checkout has them beside it.
_templates = _package / "templates"
_folders = [_templates if _templates.is_dir() else _package.parent / "templates"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": _folders,
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": _folders,
        "APP_DIRS": True,
        "OPTIONS": {"environment": "games.web.jinja.environment"},
    },
]

FORM_RENDERER = "games.web.forms.SiteRenderer"

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": CARDSITE_DATA / "cardsite.sqlite3",
        "OPTIONS": {
            # Readers never wait for the writer, and a commit is on the disk when it returns.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            # A deferred transaction that reads and then writes fails as "locked" without waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "games.Player"
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["name"]},
    },
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 60 * 60
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "games.api.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["games.api.inputs.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "games.api.errors.handle",
    "URL_FORMAT_OVERRIDE": None,
}
REST_KNOX = {"TOKEN_TTL": None}  # A bot's token must not expire under it.
SPECTACULAR_SETTINGS = {
    "TITLE": "Cardsite API",
    "DESCRIPTION": "Whatever a player can do in the browser. Send `Authorization: Token ...`.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": ["games.api.schema.add_games", "games.api.schema.add_errors"],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "static/"
WHITENOISE_USE_FINDERS = True  # Serve from the packages, with no collectstatic step.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
