"""What is written to standard error."""

import logging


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
