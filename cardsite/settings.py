"""Settings. What a host may change comes from the environment: see docs/running.md."""

from datetime import timedelta
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.utils.functional import lazy

from cardsite import environment as env
from cardsite.data import data_folder, secret_key
from cardsite.network import in_url, local_hosts

django_stubs_ext.monkeypatch()

CARDSITE_DATA = data_folder()
CARDSITE_URL = env.site_url()
CARDSITE_TRUSTED_PROXIES = env.trusted_proxies()
CARDSITE_PUSH_SERVICES = env.push_services()
CARDSITE_BOT_DELAY = env.number("CARDSITE_BOT_DELAY", 0.7, most=60)
CARDSITE_PROVISIONAL_MATCHES = env.number("CARDSITE_PROVISIONAL_MATCHES", 5, most=1000)
CARDSITE_IDLE_DAYS = env.number("CARDSITE_IDLE_DAYS", 60, most=36500)
CARDSITE_PUZZLES = env.number("CARDSITE_PUZZLES", 200, most=20_000)
CARDSITE_RATE_LIMITS = env.switch("CARDSITE_RATE_LIMITS", True)
CARDSITE_GUESTS = env.switch("CARDSITE_GUESTS", True)
CARDSITE_BACKUPS = env.backups_folder(CARDSITE_DATA / "backups")
CARDSITE_METRICS_TOKEN = env.metrics_token()
CARDSITE_SENDS_MAIL = bool(env.mail())

DEBUG = env.switch("CARDSITE_DEBUG", False)
# Lazy, so that a command that signs nothing writes nothing.
SECRET_KEY = env.text("CARDSITE_SECRET_KEY") or lazy(secret_key, str)(CARDSITE_DATA)

_host = urlsplit(CARDSITE_URL).hostname
ALLOWED_HOSTS = [in_url(_host), "localhost", "127.0.0.1", "[::1]"] if _host else local_hosts()
CSRF_TRUSTED_ORIGINS = [CARDSITE_URL] if CARDSITE_URL else []

if CARDSITE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    # Trusting this header is safe: a client that forges it only avoids its own redirect.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = urlsplit(CARDSITE_URL).netloc
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "form-action": ["'self'"],
        **{name: ["'none'"] for name in ("base-uri", "frame-ancestors", "frame-src", "object-src")},
    }
}

globals().update(env.mail())
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("CARDSITE_EMAIL_FROM") or f"cardsite@{_host or 'localhost'}"

INSTALLED_APPS = [
    "games",
    "games.rps",
    "games.hearts",
    "games.poker",
    "games.daily",
    "games.hosting",
    "games.notifications",
    "games.practice",
    "games.puzzles",
    "games.rooms",
    "games.second_factor",
    "games.social",
    "games.tournaments",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "django_otp.plugins.otp_static",
    "django_otp.plugins.otp_totp",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
    "solo",
]

MIDDLEWARE = [
    "cardsite.logs.RequestLog",
    "games.web.health.HealthCheckMiddleware",
    "games.hosting.metrics.views.MetricsMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "cardsite.static.CompressionMiddleware",
    "cardsite.static.StaticFilesMiddleware",
    "csp.middleware.CSPMiddleware",
    "games.hosting.middleware.SiteSettingsMiddleware",
    "cardsite.cookies.SiteCookiesMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "games.languages.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "games.second_factor.middleware.SecondFactorMiddleware",
    "games.api.downloads.TokenDownloadMiddleware",
    "games.hosting.members_only.MembersOnlyMiddleware",
    "games.accounts.activity.ActivityMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.limits.TooFastMiddleware",
    "axes.middleware.AxesMiddleware",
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
        "OPTIONS": {
            "environment": "games.rendering.jinja.environment",
            "extensions": ["games.practice.scene.PracticeExtension"],
        },
    },
]

FORM_RENDERER = "games.forms.base.SiteRenderer"

DATABASES = {
    "default": env.postgresql(env.text("DATABASE_URL"))
    if env.text("DATABASE_URL")
    else env.sqlite(CARDSITE_DATA / "cardsite.sqlite3")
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
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
# By name and address together, so that nobody can lock a player out from elsewhere.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_ENABLE_ADMIN = False
AXES_USERNAME_FORM_FIELD = "username"
AXES_USERNAME_CALLABLE = "games.accounts.lockout.tried_name"
AXES_HANDLER = "games.accounts.lockout.LockoutHandler"
AXES_CLIENT_IP_CALLABLE = "games.limits.address"
AXES_LOCKOUT_CALLABLE = "games.accounts.lockout.locked_out"
# Otherwise one code that is typed late would shift the time window for all later codes.
OTP_TOTP_SYNC = False
SESSION_ENGINE = "games.accounts.sessions"
PASSWORD_RESET_TIMEOUT = 60 * 60
CSRF_FAILURE_VIEW = "games.web.expired.csrf_failure"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "games.api.authentication.TokenAuthentication",
        "games.api.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["games.api.serializers.inputs.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "games.api.errors.handle",
    "URL_FORMAT_OVERRIDE": None,
}
REST_KNOX = {"TOKEN_TTL": None}  # Tokens never expire, so a running bot can't lose its own.
SPECTACULAR_SETTINGS = {
    "TITLE": "Cardsite API",
    "DESCRIPTION": "Play every game, and read the records. Send `Authorization: Token ...`.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": ["games.api.schema.add_games", "games.api.schema.add_errors"],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {
        "deepLinking": False,
        # Swagger UI renders only the routes that are in view, so a browser's search can't find the
        # others. Starting with the groups collapsed makes them easy to browse instead.
        "docExpansion": "none",
        "validatorUrl": None,
        "defaultModelsExpandDepth": -1,
    },
}

TIME_ZONE = "UTC"
USE_I18N = True
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español"), ("de", "Deutsch")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LOCALE_PATHS = [_package / "locale"]
FORMAT_MODULE_PATH = "cardsite.formats"

STATIC_URL = "static/"
STATICFILES_DIRS = [("fonts", str(files("fontpkg_dm_serif_display") / "files"))]
WHITENOISE_USE_FINDERS = True  # Serve from the packages, with no collectstatic step.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "cardsite.logs.Formatter"}},
    "filters": {"no_cancellations": {"()": "cardsite.logs.NoCancellations"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "asyncio": {"filters": ["no_cancellations"]},
        "axes": {"level": "ERROR"},
        "games.second_factor": {"level": "INFO"},
        "urllib3": {"level": "ERROR"},  # Its warnings would name a push endpoint.
        "psycopg.pool": {"level": "ERROR"},
        "cardsite.logs": {
            "level": "INFO" if env.switch("CARDSITE_LOG_REQUESTS", False) else "ERROR"
        },
    },
}
