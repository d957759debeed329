from functools import cache
from typing import Any

from django.http import HttpRequest

from legion.core.models import League, Notice


def site(request: HttpRequest) -> dict[str, Any]:
    @cache
    def unread_notices() -> int:
        return Notice.objects.visible_to(request.user).filter(read_at=None).count()

    league = League.current()
    return {"league": league, "league_name": league.name, "unread_notices": unread_notices}
