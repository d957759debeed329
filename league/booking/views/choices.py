"""Choosing wrestlers from a list."""

from collections.abc import Iterable, Mapping

from league.booking.week import Talent
from roster.teams.models import Team

Groups = list[tuple[str, list[tuple[str, str]]]]


def by_team(
    roster: Iterable[Talent], teams: Iterable[Team], remarks: Mapping[int, str] | None = None
) -> Groups:
    """Options for a select, under each team's name, with free agents last."""
    headings: dict[int | None, str] = {team.pk: team.name for team in teams}
    headings[None] = "Free agents"
    options: dict[int | None, list[tuple[str, str]]] = {team: [] for team in headings}
    for one in roster:
        remark = "absent" if one.is_absent else (remarks or {}).get(one.id)
        options[one.team].append((str(one.id), f"{one.name} ({remark})" if remark else one.name))
    return [(headings[team], listed) for team, listed in options.items() if listed]
