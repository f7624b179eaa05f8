"""Settings. Everything that an operator may change comes from the environment: see docs/operating.md."""

import os
from pathlib import Path

from accounts.settings import *  # noqa: F403
from games.engine import GAMES
from games.engine.parts import folder_of

from . import environment
from .databases import postgresql, sqlite

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries templates, static files and translations inside this package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA = environment.data_folder()
if not os.access(PACKAGE, os.W_OK):  # otherwise Numba keeps compiled kernels beside their source
    os.environ.setdefault("NUMBA_CACHE_DIR", str(DATA / "numba"))

DEBUG = environment.switch("SOLITAIRE_DEBUG")
SECRET_KEY = environment.secret_key(DATA)
SITE_URL = environment.site_url()
ALLOWED_HOSTS = environment.allowed_hosts(SITE_URL, DEBUG)
SITE_NAMES = environment.site_names()
OPERATOR, CONTACT = environment.line("SOLITAIRE_OPERATOR"), environment.line("SOLITAIRE_CONTACT")
REFUSED_WORDS = environment.refused_words()

HTTPS = environment.https(SITE_URL)
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]  # they ask for HSTS that binds other hosts too
if ALLAUTH_TRUSTED_PROXY_COUNT := environment.trusted_proxies(HTTPS):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

INSTALLED_APPS = [
    "solitaire_site",
    "accounts",
    "games",
    "leaderboards",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "solitaire_site.ops.monitoring.counting.CountRequests",
    "django_htmx.middleware.HtmxMiddleware",  # early, since other middleware and the error pages ask it
    "solitaire_site.ops.guards.Guards",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "solitaire_site.public.addresses.ChooseLanguage",
    "solitaire_site.middleware.Forms",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "solitaire_site.middleware.Player",
]
ROOT_URLCONF = "solitaire_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates", *{folder_of(game).parent for game in GAMES}],  # each game has its rules page
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.preferences.choices.context",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "accounts.templatetags.forms",
                "games.templatetags.cards",
                "games.offline.tags",
                "games.templatetags.scripts",
            ],
        },
    }
]

DATABASE_URL = os.environ.get("DATABASE_URL", "").strip()
_database = environment.database()
DATABASES = {"default": postgresql(_database) if _database else sqlite(DATA)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TIME_ZONE = "Asia/Kathmandu"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ne", "नेपाली")]
LOCALE_PATHS = [ASSETS / "locale"]

STATIC_URL = "/static/"
STATIC_ROOT = DATA / "static"
WHITENOISE_ALLOW_ALL_ORIGINS = False
STATICFILES_DIRS = [ASSETS / "static", *((f"games/{game}", folder_of(game) / "static") for game in GAMES)]
STORAGES = {"staticfiles": {"BACKEND": "solitaire_site.ops.storage.StaticStorage"}}

DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 1024
SESSION_COOKIE_AGE = 365 * 24 * 3600  # a guest's games live in this cookie
CSRF_FAILURE_VIEW = "solitaire_site.views.csrf_failure"

_google = environment.google()
GOOGLE_SERVER = _google["settings"]["server_url"] if _google else ""
SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [_google] if _google else []}}
SOCIALACCOUNT_ADAPTER = "accounts.sign_in.google.Adapter"
SOCIALACCOUNT_AUTO_SIGNUP = False  # a newcomer chooses the name that boards will show

EMAIL_URL = os.environ.get("EMAIL_URL", "").strip()
if _mail_server := environment.mail_server():
    vars().update(_mail_server)
else:
    EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.mail_sender(SITE_URL, ALLOWED_HOSTS)

POOL_SIZE = environment.count("SOLITAIRE_POOL_SIZE", 10)
METRICS_TOKEN = environment.token("SOLITAIRE_METRICS_TOKEN")
BACKUPS = environment.backups_folder(DATA)
BACKUPS_KEPT = environment.count("SOLITAIRE_BACKUPS_KEPT", 7)
BACKUP_DATABASE = environment.database("SOLITAIRE_BACKUP_DATABASE_URL")

if REDIS_URL := environment.redis_url():
    _cache = {
        "BACKEND": "solitaire_site.ops.cache.ForgivingRedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_connect_timeout": 0.3, "socket_timeout": 0.3},
    }
else:
    _cache = {"BACKEND": "solitaire_site.ops.file_cache.ExactFileCache", "LOCATION": str(DATA / "cache")}
CACHES = {"default": _cache, "template_fragments": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "solitaire_site.ops.logs.Discreet",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"out": {"class": "logging.StreamHandler", "stream": "ext://sys.stdout", "formatter": "plain"}},
    "root": {"handlers": ["out"], "level": "WARNING"},
    # A refused move is an answer, not a warning.
    "loggers": {"django": {"handlers": [], "level": "WARNING"}, "django.request": {"level": "ERROR"}},
}
