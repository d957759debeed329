from typing import Any

from django.http import HttpRequest

from legion.core.models import League


def site(request: HttpRequest) -> dict[str, Any]:
    league = League.current()
    return {"league": league, "league_name": league.name}
