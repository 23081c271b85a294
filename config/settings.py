"""Django's settings. They are safe with no environment variable set, and docs/hosting.md describes each one."""

from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF
from django.http.request import split_domain_port
from environ import Env
from platformdirs import user_data_path

from config import environment

django_stubs_ext.monkeypatch()  # lets annotations such as ModelAdmin[Battle] run
env = Env()

_CONFIG = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_ASSETS = _CONFIG if (_CONFIG / "templates").is_dir() else _CONFIG.parent

DATA = Path(env.str("MISFIRE_DATA", "") or user_data_path("misfire")).expanduser().resolve()
DEBUG = env.bool("MISFIRE_DEBUG", False)
SECRET_KEY = environment.secret_key_in(DATA)

# --- Who may reach the site

PUBLIC_URL = environment.origin_of(_given) if (_given := env.str("MISFIRE_PUBLIC_URL", "")) else ""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    # Misfire speaks no TLS itself, so one proxy stands in front of it.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    ALLAUTH_TRUSTED_PROXY_COUNT = 1
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST = True, urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^health/$"]  # a monitor asks each process, behind the proxy
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, would bind other sites: they are for the domain's owner to choose.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

UNLIMITED_ADDRESSES = environment.addresses_in(env.list("MISFIRE_UNLIMITED_ADDRESSES", default=[]))
DATA_UPLOAD_MAX_MEMORY_SIZE = 2_500_000  # `serve` holds files to it as well

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# --- Storage

DATABASES = {"default": environment.database_at(env.str("DATABASE_URL", ""), DATA)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", "")
CACHES = {"default": environment.cache_at(REDIS_URL)}
CHANNEL_LAYERS = environment.channel_layers_at(REDIS_URL)

# --- Accounts

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60  # a battle played by post takes weeks
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "lobby:lobby"

# --- Mail

_EMAIL_URL = env.str("EMAIL_URL", "")
SENDS_MAIL = bool(_EMAIL_URL)
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
if SENDS_MAIL:
    vars().update(environment.mail_through(_EMAIL_URL, PUBLIC_URL))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or f"Misfire <misfire@{ALLOWED_HOSTS[-1]}>"
ACCOUNT_ADAPTER = "games.accounts.mailing.AccountAdapter"
ACCOUNT_CHANGE_EMAIL = True  # one address each; the old one stands until the new one is confirmed
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Misfire: "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "account_email"
ACCOUNT_RATE_LIMITS = {
    "manage_email": "10/h/user",  # each may mail a stranger
    "confirm_email": None,  # the adapter has a limit in its place, which tells the player
    "send_confirmation": "1/3m/key",
}

# --- The application

INSTALLED_APPS = [
    "config",
    "rules",
    "games.web",
    "games.accounts",
    "games.rosters",
    "games.imports",
    "games.battles",
    "games.lobby",
    "games.campaigns",
    "games.table",
    "games.reference",
    "games.agreements",
    "games.reminders",
    "games.computer",
    "games.spectators",
    "games.leaving",
    "allauth",
    "allauth.account",
    "csp",
    "servestatic",
    "template_partials",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "config.static_files.versioned_files",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",  # docs/deploying.md weighs the BREACH attack
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "games.web.logins.LoginMiddleware",
    "games.limits.middleware.LimitsMiddleware",
    "games.web.actions.ActOnceMiddleware",
    "config.outages.OutageMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.accounts.mailing.mail_context",
            ]
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_ASSETS / "templates" / "live"],
        "OPTIONS": {"environment": "config.jinja.environment"},
    },
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
SERVESTATIC_USE_FINDERS = True  # so there is no collectstatic to run
STORAGES = {"staticfiles": {"BACKEND": "config.static_files.VersionedStorage"}}

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"outages": {"()": "config.storage.OutageInOneLine"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["outages"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},  # drops Django's own handlers, which would mail or repeat
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # 400.html gives better advice
    },
}
