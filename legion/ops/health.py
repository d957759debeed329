"""Plain answers for machines: a container's health check, or an uptime monitor."""

from collections.abc import Callable

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from legion.ops.heartbeats import last_heard, silent_parts


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return False
    return True


# `legion serve` adds the worker and the scheduler, which it runs in this process.
vital_signs: dict[str, Callable[[], bool]] = {"database": _database_answers}


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Whether this process is ready for visitors."""
    return _answer([part for part, is_well in vital_signs.items() if not is_well()])


@require_safe
@never_cache
def healthz_all(request: HttpRequest) -> HttpResponse:
    """Whether the work in the background is being done too, in whichever process."""
    if not _database_answers():
        return _answer(["database"])
    return _answer([part.label for part in silent_parts(last_heard())])


def _answer(failing: list[str]) -> HttpResponse:
    words = f"not ready: {', '.join(failing)}" if failing else "ok"
    return HttpResponse(f"{words}\n", content_type="text/plain", status=503 if failing else 200)
