"""The picks: by hand, from a captain's private ranked list, by the clock, and taken back."""

from collections.abc import Sequence
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.db.models import DurationField, ExpressionWrapper, F, IntegerField
from django.db.models.functions import Cast
from django.urls import reverse
from django.utils import timezone

from league.booking.models import ProposedCard
from league.draft.models import Draft, RankedChoice, RankedList
from league.draft.placing import check_ranking, placing_of
from league.draft.stages import first_announced_week
from league.draft.turns import Turn, draft_of, present_turn
from league.signals import teams_changed
from legion.core.actions import action
from legion.core.clock import in_words
from legion.core.log import record
from legion.core.models import League
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.timeline import Deadline
from matches.shows.models import Match
from roster.accounts.models import Handler
from roster.permissions import has_interest, require_commissioner
from roster.seasons.models import Season
from roster.teams import actions as teams
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler


def _board(season: Season) -> str:
    return reverse("draft", args=[season.pk])


def _require_turn(season: Season) -> tuple[Draft, Turn]:
    teams.require_open(season)
    draft = draft_of(season)
    turn = present_turn(draft)
    if draft is None or turn is None:
        is_over = draft.started_at if draft else season.teams.exists()
        raise Refusal("The draft is over." if is_over else "The draft hasn't started yet.")
    return draft, turn


def _has_interest(actor: Handler | None, team: Team, wrestler: Wrestler) -> bool:
    is_staff = actor is not None and actor.is_staff
    return is_staff and (teams.plays_for(actor, [team]) or has_interest(actor, [wrestler]))


def _take(actor: Handler | None, draft: Draft, turn: Turn, wrestler: Wrestler, why: str) -> None:
    team, link = turn.team, _board(draft.season)
    teams.join_team(wrestler, team, pick=turn.number)
    draft.clock_pick, draft.after_undo = None, False
    record(
        actor,
        f"drafted {wrestler} for {team} with pick {turn.number}",
        reason=why,
        link=link,
        own_interest=_has_interest(actor, team, wrestler),
    )
    told = [one for one in (wrestler.handler, teams.captains_handler(team)) if one != actor]
    notify(told, f"{wrestler} has been drafted by {team}", body=why, link=link)


def _first_listed(team: Team) -> Wrestler | None:
    choices = RankedChoice.objects.filter(
        ranked_list__team=team, wrestler__in=teams.free_agents(team.season)
    )
    choice = choices.select_related("wrestler").first()
    return choice.wrestler if choice else None


def _take_unaided(
    actor: Handler | None, draft: Draft, turn: Turn, placing: Sequence[Wrestler], why: str = ""
) -> None:
    if wrestler := _first_listed(turn.team):
        how = "Taken from the team's ranked list."
    else:
        wrestler = best_placed_first(list(teams.free_agents(draft.season)), placing)[0]
        how = "The best placed wrestler who was left."
    _take(actor, draft, turn, wrestler, f"{why} {how}".strip())


def best_placed_first(wrestlers: Sequence[Wrestler], placing: Sequence[Wrestler]) -> list[Wrestler]:
    """The unplaced come last, in the order given."""
    places = {wrestler: place for place, wrestler in enumerate(placing)}
    return sorted(wrestlers, key=lambda wrestler: places.get(wrestler, len(places)))


def move_on(draft: Draft) -> None:
    """A step: let the lists that pick at once do so, then start the clock or end the draft."""
    while (turn := present_turn(draft)) and not draft.after_undo:
        is_eager = RankedList.objects.filter(team=turn.team, at_once=True).exists()
        wrestler = _first_listed(turn.team) if is_eager else None
        if wrestler is None:
            break
        _take(None, draft, turn, wrestler, "Taken from the team's ranked list.")
    if turn is None and draft.started_at and not draft.finished_at:
        draft.finished_at = timezone.now()
        undrafted = Handler.objects.filter(wrestlers__in=teams.free_agents(draft.season))
        body = "Free agents wrestle for no points, and stand in for teams that are short."
        subject = f"The draft of {draft.season} is over, and you have a free agent"
        notify(undrafted, subject, body=body, link=_board(draft.season))
    elif turn and draft.clock_pick != turn.number:
        draft.clock_pick, draft.clock_started_at = turn.number, timezone.now()
        _call_captain(draft)
    draft.save()
    teams_changed.send()


def _call_captain(draft: Draft) -> None:
    turn = present_turn(draft)
    if turn and (handler := teams.captains_handler(turn.team)):
        body = "There is no time limit."
        if turn.deadline:
            zone = ZoneInfo(handler.time_zone or League.current().time_zone)
            body = f"You have until {in_words(turn.deadline, zone)}. Then it is made for you."
        subject = f"It is your turn: pick {turn.number}, for {turn.team}"
        notify([handler], subject, body=body, link=_board(draft.season))


@action
def start_draft(*, actor: Handler, season: Season) -> None:
    teams.require_staff_during(actor, season)
    draft = draft_of(season)
    if draft is None:
        entered = season.teams.exists()
        raise Refusal("The teams were entered." if entered else "Name the captains first.")
    if draft.started_at:
        return
    season.resharing_open = False
    season.save(update_fields=["resharing_open"])
    draft.started_at = timezone.now()
    record(actor, f"started the draft of {season}", link=_board(season))
    move_on(draft)


@action
def make_pick(*, actor: Handler, team: Team, wrestler: Wrestler, number: int) -> None:
    """`number` is the pick that was meant: at the snake's turn a team has two in a row."""
    teams.require_captain(actor, team)
    held = team.season.memberships.current().filter(wrestler=wrestler).first()
    if held and (held.team_id, held.pick) == (team.pk, number):
        return
    draft, turn = _require_turn(team.season)
    whose = "It is still your turn." if turn.team == team else f"It is the turn of {turn.team}."
    if held:
        raise Refusal(f"{wrestler} has gone to {held.team}.", whose)
    if number < turn.number:
        raise Refusal(f"Pick {number} has been made already.", whose)
    if (turn.number, turn.team) != (number, team):
        raise Refusal(f"The draft is at pick {turn.number}.", whose)
    _take(actor, draft, turn, wrestler, "")
    move_on(draft)


@action
def pick_from_list(*, actor: Handler, season: Season, number: int) -> None:
    """Do now, for an absent captain, what the clock would do."""
    require_commissioner(actor)
    draft, turn = _require_turn(season)
    if turn.number != number:
        raise Refusal(f"The draft is at pick {turn.number} now, so nothing more was picked.")
    _take_unaided(actor, draft, turn, placing_of(season))
    move_on(draft)


@action
def finish_draft(*, actor: Handler, season: Season) -> None:
    """Make every pick that is left, as the clock would."""
    require_commissioner(actor)
    draft, _ = _require_turn(season)
    placing = placing_of(season)
    while turn := present_turn(draft):
        _take_unaided(actor, draft, turn, placing)
    move_on(draft)


@action
def undo_pick(*, actor: Handler, season: Season, number: int | None = None) -> None:
    """Give the last pick back, with its time in full. `number` is the pick that was meant."""
    teams.require_commissioner_during(actor, season)
    draft = draft_of(season)
    last = season.memberships.current().filter(pick__isnull=False).order_by("pick").last()
    if draft is None or last is None:
        raise Refusal("There is no pick to undo.")
    if week := first_announced_week(season):
        raise Refusal(f"{week} has been announced, so the picks stand. Replace a member instead.")
    if number not in (None, last.pick):
        raise Refusal(f"The last pick is now number {last.pick}, so nothing more was undone.")
    if last.is_captain:
        raise Refusal(f"{last.wrestler} is now the captain of {last.team}. Name another first.")
    team, wrestler, link = last.team, last.wrestler, _board(season)
    record(
        actor,
        f"undid pick {last.pick}, {wrestler} for {team}",
        reason="Cards booked for the old teams were cleared." if _clear_cards(season) else "",
        link=link,
        own_interest=_has_interest(actor, team, wrestler),
    )
    notify([wrestler.handler], f"The pick of {wrestler} by {team} has been undone", link=link)
    # Later picks who have since left would otherwise keep the turn from coming back.
    season.memberships.filter(pick__gt=last.pick).update(pick=None)
    last.delete()
    draft.finished_at, draft.clock_pick, draft.after_undo = None, None, True
    move_on(draft)


def _clear_cards(season: Season) -> bool:
    """No week is announced, so these are all drafts. Says whether there were any."""
    ProposedCard.objects.filter(show__season=season).delete()
    return bool(Match.objects.filter(show__season=season, show__week__gte=1).delete()[0])


_under_way = Draft.objects.exclude(started_at=None).filter(
    finished_at=None, season__finished_at=None
)


def keep_draft_moving() -> None:
    """A step, after a change to the roster or the settings, which may pass the turn on."""
    for draft in _under_way.all():
        turn = present_turn(draft)
        if turn is None or turn.number != draft.clock_pick:
            _run_clock(draft.pk)


@action
def _run_clock(draft_id: int) -> None:
    if draft := _under_way.filter(pk=draft_id).first():
        turn = present_turn(draft)
        if turn and turn.deadline and turn.deadline <= timezone.now():
            _take_unaided(None, draft, turn, placing_of(draft.season), "The time ran out.")
        move_on(draft)


# SQLite's backend multiplies a duration only by a plain integer.
_minutes = Cast("season__pick_minutes", IntegerField())
_time_allowed = ExpressionWrapper(_minutes * timedelta(minutes=1), DurationField())
PICK_CLOCK = Deadline(_under_way, F("clock_started_at") + _time_allowed, _run_clock)


@action
def set_ranked_list(
    *, actor: Handler, team: Team, wrestlers: Sequence[Wrestler], at_once: bool = False
) -> None:
    """Best first. Those who have been picked by the time that it is used are skipped."""
    teams.require_captain(actor, team)
    teams.require_open(team.season)
    draft = draft_of(team.season)
    if draft is None or draft.finished_at:
        raise Refusal("The draft is over, so there is nobody to rank.")
    check_ranking(wrestlers)
    RankedList.objects.filter(team=team).delete()
    if wrestlers:
        ranked = RankedList.objects.create(team=team, filed_by=actor, at_once=at_once)
        RankedChoice.objects.bulk_create(
            RankedChoice(ranked_list=ranked, wrestler=wrestler, position=position)
            for position, wrestler in enumerate(wrestlers, start=1)
        )
    if not teams.is_captain(actor, team):
        own_interest = teams.plays_for(actor, [team])
        record(actor, f"filed a ranked list for {team}", own_interest=own_interest)
        subject = f"The commissioner has filed a ranked list for {team}"
        notify([teams.captains_handler(team)], subject, link=reverse("draft-list", args=[team.pk]))
    turn = present_turn(draft)
    if turn and turn.team == team:
        # A list that is saved after an undo is meant for the turn that came back.
        draft.after_undo = False
        move_on(draft)
