"""What booking adds to the league."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from league.awards.finish import is_over
from league.booking.absences import who_is_missing
from league.booking.away import follow, follow_everywhere
from league.booking.facts import roster_for
from league.booking.models import Absence, Challenge, Pair, teams_captained_by
from league.draft.stages import Stage, stage_of
from legion.core.backup_policy import WHOLE
from legion.core.features import Feature, Rows, ToDo
from matches.shows.kinds import OrderType
from matches.shows.models import Entrant, Match, Show, show_retimed
from matches.signals import missing_from
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.signals import handler_left, roster_changed, wrestler_handed_over
from roster.teams.models import Membership


def to_dos(viewer: Handler, season: Season) -> list[ToDo]:
    teams = list(teams_captained_by(viewer).filter(season=season).values_list("pk", flat=True))
    if not (viewer.is_staff or teams) or not _is_being_played(season):
        return []
    squad = Membership.objects.current().filter(team__in=teams).values("wrestler")
    challenges = Challenge.objects.filter(Q(challenger__in=squad) | Q(opponent__in=squad))
    weeks = season.shows.filter(week__gte=1).annotate(
        is_booked=Exists(Match.objects.own().filter(show=OuterRef("pk"))),
        has_challenge=Exists(challenges.filter(show=OuterRef("pk"))),
    )
    listed = list(weeks)
    # A league that moved in part-way may have left its earlier weeks empty.
    started = max((w.week or 0 for w in listed if w.state != Show.State.DRAFT), default=0)
    drafts = [w for w in listed if w.state == Show.State.DRAFT and (w.week or 0) > started]
    to_dos = list(_challenges(season, teams)) if teams else []
    if teams and drafts:
        to_dos += _pairs(drafts[0], teams)
        if not (drafts[0].is_booked or drafts[0].has_challenge):
            to_dos += _call_to_challenge(drafts[0])
    if viewer.is_staff:
        to_dos += _absentees(season)
        if drafts and not drafts[0].is_booked and not _is_waiting_to_roll(season):
            book = reverse("show-book", args=[drafts[0].pk])
            text = f"{drafts[0]} needs a card."
            to_dos.append(ToDo(text, book, "Book this week", True, drafts[0].sheet_deadline))
    return to_dos


def _is_being_played(season: Season) -> bool:
    if season.finished_at or is_over(season):
        return False
    return stage_of(season) is Stage.DONE and season.teams.count() > 1


def _is_waiting_to_roll(season: Season) -> bool:
    return season.shows.filter(week__gte=1, state=Show.State.ANNOUNCED).exists()


def _absentees(season: Season) -> Iterator[ToDo]:
    booked = Entrant.objects.filter(
        match__show=OuterRef("pk"), wrestler__absences__show=OuterRef("pk")
    )
    for show in season.shows.filter(Exists(booked), state=Show.State.ANNOUNCED):
        text = f"Someone on the card for {show} is absent."
        editor = reverse("show-card", args=[show.pk])
        yield ToDo(text, editor, "Change the card", due=show.sheet_deadline)


def _challenges(season: Season, teams: list[int]) -> Iterator[ToDo]:
    squad = Membership.objects.current().filter(team__in=teams).values("wrestler")
    waiting = Challenge.objects.filter(
        show__season=season,
        show__state=Show.State.DRAFT,
        show__kind__in=OrderType.CHALLENGE.kinds,
        state=Challenge.State.ISSUED,
        opponent__in=squad,
    )
    for one in waiting.select_related("show", "challenger", "opponent"):
        text = f"{one.challenger} challenges {one.opponent} for {one.show}."
        yield ToDo(text, reverse("show-orders", args=[one.show_id]), "Answer")


def _call_to_challenge(show: Show) -> Iterator[ToDo]:
    if show.plan.orders is OrderType.CHALLENGE:
        text = f"You can call out a rival for {show}, until its card is booked."
        yield ToDo(text, reverse("show-orders", args=[show.pk]), "Issue a challenge", optional=True)


def _pairs(show: Show, teams: list[int]) -> Iterator[ToDo]:
    pairs = Pair.objects.filter(show=show, team__in=teams)
    if show.plan.orders is not OrderType.PAIR or pairs.exists():
        return
    present = [one for one in roster_for(show).values() if one.team in teams and not one.is_absent]
    if len(present) > 2:
        text = f"Choose your tag pairs for {show}, or they will be chosen for you."
        yield ToDo(text, reverse("show-orders", args=[show.pk]), "Set the pairs")


def _absences(handler: Handler) -> Rows:
    absences = Absence.objects.filter(wrestler__handler=handler).order_by("pk")
    return absences.values("wrestler__name", "show__season__name", "show__week")


def _own_challenges(handler: Handler) -> Rows:
    squad = Membership.objects.current().filter(team__in=teams_captained_by(handler))
    issued = Challenge.objects.visible_to(handler).filter(challenger__in=squad.values("wrestler"))
    return issued.values(
        "show__season__name", "show__week", "challenger__name", "opponent__name", "state"
    )


def _own_pairs(handler: Handler) -> Rows:
    pairs = Pair.objects.filter(team__in=teams_captained_by(handler))
    return pairs.values("show__season__name", "show__week", "starter__name", "partner__name")


FEATURE = Feature(
    to_dos=[to_dos],
    reactions=[
        missing_from.then(lambda shows: who_is_missing(shows).items()),
        show_retimed.then(lambda show: follow([show])),
        roster_changed.then(follow_everywhere),
        wrestler_handed_over.then(lambda wrestler, former: follow_everywhere()),
        handler_left.then(lambda handler: follow_everywhere()),
    ],
    personal_data={"absences": _absences, "challenges": _own_challenges, "pairs": _own_pairs},
    backup={
        "league.Absence": WHOLE,
        "league.Challenge": WHOLE,
        "league.Pair": WHOLE,
        "league.ProposedCard": WHOLE,
    },
)
