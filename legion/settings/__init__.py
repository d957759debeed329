"""Django's settings. Whatever differs between installations comes from the environment."""

import logging
import os
from typing import Any

import environ
from font_fjallaone import font_directory

from legion.paths import STATIC_DIR, TEMPLATES_DIR
from legion.serving.errors import StartupError
from legion.serving.folder import DataFolder
from legion.settings import api


def _listed(variable: str) -> list[str]:
    return os.environ.get(variable, "").replace(",", " ").split()


def _database_at(url: str) -> dict[str, Any]:
    # The address is never quoted back, since it holds a password.
    refusal = StartupError("DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME.")
    if not url.startswith(("postgres://", "postgresql://")):
        raise refusal
    try:
        database = environ.Env.db_url_config(url)
    except ValueError:
        raise refusal from None
    if not database.get("NAME"):
        raise refusal
    return {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True, **database}


def _mail_server_at(url: str) -> dict[str, Any]:
    refusal = StartupError("EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:PORT.")
    ports = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
    scheme = url.partition("://")[0]
    try:
        server = environ.Env.email_url_config(url) if scheme in ports else {}
    except ValueError:
        raise refusal from None
    if not server.get("EMAIL_HOST"):
        raise refusal
    if "@" not in os.environ.get("DEFAULT_FROM_EMAIL", ""):
        raise StartupError("EMAIL_URL needs DEFAULT_FROM_EMAIL: the address that mail comes from.")
    return {**server, "EMAIL_PORT": server["EMAIL_PORT"] or ports[scheme]}


_folder = DataFolder.choose()
_folder.claim()
DATA_DIR = _folder.path

DEBUG = False
SECRET_KEY = os.environ.get("SECRET_KEY") or _folder.secret_key()
# `legion serve` adds the addresses that it listens on.
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]", *_listed("ALLOWED_HOSTS")]
CSRF_TRUSTED_ORIGINS = _listed("CSRF_TRUSTED_ORIGINS")
CSRF_FAILURE_VIEW = "legion.core.pages.held.csrf_failure"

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
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "legion.core.middleware.readers_time_zone",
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
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "legion.core.context.site",
            ],
        },
    },
]
CRISPY_ALLOWED_TEMPLATE_PACKS = ["bootstrap5"]
CRISPY_TEMPLATE_PACK = "bootstrap5"

DATABASES: dict[str, dict[str, Any]]
if _database_url := os.environ.get("DATABASE_URL"):
    DATABASES = {"default": _database_at(_database_url)}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": _folder.database,
            "CONN_MAX_AGE": 60,
            "OPTIONS": {
                # Readers never wait for the writer, and writers queue instead of failing.
                "init_command": "PRAGMA journal_mode=WAL",
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
            },
        },
    }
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

_mail = _mail_server_at(_email_url) if (_email_url := os.environ.get("EMAIL_URL")) else {}
EMAIL_HOST = _mail.get("EMAIL_HOST", "")  # blank: the site sends no mail
EMAIL_PORT = _mail.get("EMAIL_PORT", 25)
EMAIL_HOST_USER = _mail.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = _mail.get("EMAIL_HOST_PASSWORD") or ""
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = os.environ.get("DEFAULT_FROM_EMAIL", "")

TIME_ZONE = "UTC"
USE_TZ = True
USE_I18N = False

STATIC_URL = "/static/"
STATICFILES_DIRS = [STATIC_DIR, ("fonts", font_directory)]
WHITENOISE_USE_FINDERS = True  # so there is no collectstatic step
MEDIA_URL = "/media/"
MEDIA_ROOT = _folder.media

REST_FRAMEWORK = api.REST_FRAMEWORK
SPECTACULAR_SETTINGS = api.SPECTACULAR_SETTINGS

CELERY_BROKER_URL = os.environ.get("REDIS_URL") or "memory://localhost/"
if not CELERY_BROKER_URL.startswith(("redis://", "rediss://", "memory://")):
    raise StartupError("REDIS_URL must look like redis://HOST:PORT/NUMBER.")
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, float] = (
    # The in-memory broker is polled, by default only once a second.
    {"polling_interval": 0.05}
    if CELERY_BROKER_URL.startswith("memory://")
    # A page that sends a task must not wait on a Redis that is down.
    else {"socket_connect_timeout": 2, "max_retries": 0}
)
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_ACKS_LATE = True
CELERY_TASK_IGNORE_RESULT = True
# The Lab has a queue and workers of its own, so that it never delays a show.
LAB_QUEUE = "lab"
CELERY_TASK_ROUTES = {"league.lab.tasks.take_step": {"queue": LAB_QUEUE}}
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# The schedule is fixed and its one task is safe to repeat, so beat needs no file of its own.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "legion.ops.tasks.sweep", "schedule": 15, "options": {"expires": 60}},
}


def _without_traceback(record: logging.LogRecord) -> bool:
    record.exc_info = None
    return True


# With debug off, Django by itself would only e-mail its errors.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # a 404 is not news
        "django.security.DisallowedHost": {"filters": [_without_traceback]},
        "waitress.queue": {"level": "ERROR"},  # a request that waits for a thread is normal
    },
}
