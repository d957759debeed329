"""Django's settings. Whatever differs between installations comes from the environment."""

import os

from font_fjallaone import font_directory

from legion.paths import STATIC_DIR, TEMPLATES_DIR
from legion.serving.copy_place import copy_place
from legion.serving.folder import DataFolder
from legion.settings import api, connections, logs, security
from legion.settings.tasks import *  # noqa: F403

_folder = DataFolder.choose()
_folder.claim()
DATA_DIR = _folder.path

DEBUG = False
LEGION_URL = security.public_url()
SECRET_KEY = security.secret_key(_folder, LEGION_URL)
ALLOWED_HOSTS = security.allowed_hosts(LEGION_URL)
CSRF_TRUSTED_ORIGINS = security.trusted_origins(LEGION_URL)
TRUSTED_PROXIES = security.trusted_proxies(LEGION_URL)
CSRF_FAILURE_VIEW = "legion.core.views.held.csrf_failure"

if LEGION_URL:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = LEGION_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = [r"^healthz(/|$)"]  # a container checks itself without the proxy
    # Under the year that browsers' built-in lists ask for, so nobody can put the name on them.
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "legion.core",
    "legion.ops",
    "roster",
    "matches",
    "matches.stories",
    "league",
    "league.lab",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "bootstrap",
    "crispy_forms",
    "crispy_bootstrap5",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "legion.core.proxy.see_through_proxy",
    "legion.core.middleware.content_security_policy",
    "django.middleware.security.SecurityMiddleware",
    "legion.core.static_files.StampedFiles",
    "legion.core.middleware.keep_out_of_caches",
    "legion.core.middleware.limit_request_size",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "legion.core.middleware.AddMissingSlash",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "legion.core.middleware.read_the_league_once",
    "legion.core.middleware.readers_time_zone",
    "roster.accounts.visits.note_visits",
    "legion.core.middleware.allow_listed_pictures",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

ROOT_URLCONF = "legion.urls"
WSGI_APPLICATION = "legion.wsgi.application"
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATES_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["legion.core.templatetags.names"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "league.home.context_processors.site",
            ],
        },
    },
]
FORM_RENDERER = "legion.core.forms.FormRenderer"
CRISPY_ALLOWED_TEMPLATE_PACKS = ["bootstrap5"]
CRISPY_TEMPLATE_PACK = "bootstrap5"

DATABASES = {"default": connections.database(_folder.database)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "roster.Handler"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{validator}"}
    for validator in (
        "UserAttributeSimilarityValidator",
        "MinimumLengthValidator",
        "CommonPasswordValidator",
        "NumericPasswordValidator",
    )
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60

_mail = connections.mail_server(LEGION_URL)
EMAIL_BACKEND = "legion.core.mail.NamedBackend"
EMAIL_HOST = _mail.get("EMAIL_HOST", "")  # blank: the site sends no mail
EMAIL_PORT = _mail.get("EMAIL_PORT", 25)
EMAIL_HOST_USER = _mail.get("EMAIL_HOST_USER", "")
EMAIL_HOST_PASSWORD = _mail.get("EMAIL_HOST_PASSWORD", "")
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_OWN_NAME = _mail.get("EMAIL_OWN_NAME", "localhost")
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = os.environ.get("DEFAULT_FROM_EMAIL", "")

# Blank: nobody logs in with Discord.
DISCORD_CLIENT_ID, DISCORD_CLIENT_SECRET = security.discord_application()
DISCORD_CONSENT_PAGE = "https://discord.com/oauth2/authorize"

CACHES = {
    # In each process's memory: pages and tables, and rendered writing.
    **{
        alias: {
            "BACKEND": "legion.core.cache.BoundedCache",
            "LOCATION": alias,
            "OPTIONS": {"MAX_BYTES": mebibytes * 2**20, "MAX_ENTRIES": 2_000},
        }
        for alias, mebibytes in (("default", 8), ("prose", 4))
    },
    # On disk, so that every web process shares the API's counts, with or without Redis.
    "throttles": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA_DIR / "throttles",
    },
}

TIME_ZONE = "UTC"
USE_TZ = True
USE_I18N = False

STATIC_URL = "/static/"
STATICFILES_DIRS = [STATIC_DIR, ("fonts", font_directory)]
WHITENOISE_USE_FINDERS = True  # so there is no collectstatic step
STORAGES = {
    "default": {"BACKEND": "legion.core.pictures.WholeFiles"},
    "staticfiles": {"BACKEND": "legion.core.static_files.StampedStorage"},
}
MEDIA_URL = "/media/"
MEDIA_ROOT = _folder.media
BACKUP_COPY = copy_place(_folder)

REST_FRAMEWORK = api.REST_FRAMEWORK
SPECTACULAR_SETTINGS = api.SPECTACULAR_SETTINGS

LOGGING = logs.LOGGING
