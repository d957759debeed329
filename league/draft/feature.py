"""What the draft adds to the league."""

from collections.abc import Iterator, Sequence

from django.urls import reverse

from league.draft.models import Draft, RankedChoice, RankedList
from league.draft.picks import PICK_CLOCK, keep_draft_moving
from league.draft.placing import captains_in_doubt
from league.draft.stages import first_announced_week
from league.draft.turns import draft_of, turns_to_come
from legion.core.backup_policy import AS_THE_SITE_SHOWS, WHOLE
from legion.core.features import Feature, Rows, ToDo
from legion.core.names import SURVIVAL
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.signals import roster_changed, season_changed
from roster.teams.actions import default_team_name
from roster.teams.models import Membership, Team
from roster.wrestlers.models import Wrestler


def to_dos(viewer: Handler, season: Season) -> list[ToDo]:
    places = season.memberships.current().select_related("team", "wrestler__handler")
    members = list(places if viewer.is_staff else places.filter(wrestler__handler=viewer))
    led = [place for place in members if place.is_captain and place.wrestler.handler == viewer]
    if season.finished_at or not (led or viewer.is_staff):
        return []
    draft = draft_of(season)
    is_early = first_announced_week(season) is None
    to_dos = list(_picking(draft, [place.team for place in led])) if draft and led else []
    to_dos += [
        ToDo(
            "Your team needs a name.", reverse("team-edit", args=[place.team_id]), "Name your team"
        )
        for place in led
        if is_early and place.team.name == default_team_name(place.wrestler)
    ]
    if viewer.is_staff:
        if draft and is_early and captains_in_doubt(draft):
            text = f"The result of {SURVIVAL.short.the} has changed since the captains were named."
            to_dos.append(ToDo(text, reverse("draft", args=[season.pk]), "Look at the captains"))
        to_dos += _gaps(list(season.teams.all()), members)
    return to_dos


def _picking(draft: Draft, led: Sequence[Team]) -> Iterator[ToDo]:
    turns = turns_to_come(draft)
    listed = set(RankedList.objects.filter(team__in=led).values_list("team", flat=True))
    for team in led:
        if turns and draft.started_at and turns[0].team == team:
            text = f"It is your turn in the draft: pick {turns[0].number}, for {team}."
            board = reverse("draft", args=[draft.season_id])
            yield ToDo(text, board, "Make your pick", due=turns[0].deadline)
        elif team.pk not in listed and any(turn.team == team for turn in turns):
            text = "A ranked list picks for you in the draft if you are away."
            yield ToDo(text, reverse("draft-list", args=[team.pk]), "Leave a ranked list")


def _gaps(teams: Sequence[Team], members: Sequence[Membership]) -> Iterator[ToDo]:
    captained = {place.team_id for place in members if place.is_captain}
    gaps = [(team, f"{team} has no captain.") for team in teams if team.pk not in captained]
    for place in members:
        wrestler, who = place.wrestler, f"{place.wrestler}, of {place.team},"
        if wrestler.status != Wrestler.Status.ACTIVE:
            gaps.append((place.team, f"{who} is {wrestler.status}."))
        elif wrestler.handler is None or not wrestler.handler.is_active:
            gaps.append((place.team, f"{who} has no handler."))
    for team, text in gaps:
        yield ToDo(text, reverse("team-replace", args=[team.pk]), "Change the line-up")


def _ranked_lists(handler: Handler) -> Rows:
    choices = RankedChoice.objects.filter(ranked_list__in=RankedList.objects.visible_to(handler))
    return choices.order_by("ranked_list", "position").values(
        "ranked_list__team__name", "position", "wrestler__name"
    )


FEATURE = Feature(
    to_dos=[to_dos],
    reactions=[
        roster_changed.then(keep_draft_moving),
        season_changed.then(lambda season: keep_draft_moving()),
    ],
    deadlines=[PICK_CLOCK],
    personal_data={"ranked_lists": _ranked_lists},
    backup={
        "league.RankedList": AS_THE_SITE_SHOWS,
        "league.Draft": WHOLE,
        "league.Place": WHOLE,
        "league.RankedChoice": WHOLE,
    },
)
