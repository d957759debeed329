"""`/healthz`: whether this process is ready for visitors."""

from collections.abc import Callable

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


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
    if failing := [part for part, is_well in vital_signs.items() if not is_well()]:
        return HttpResponse(
            f"not ready: {', '.join(failing)}\n", content_type="text/plain", status=503
        )
    return HttpResponse("ok\n", content_type="text/plain")
