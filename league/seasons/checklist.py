"""A season from its first applications to its rollover, and what holds up each step. For staff."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Q
from django.urls import reverse

from league.awards.finish import is_over, matches_without_result, weeks_left
from league.awards.progress import progress_of
from league.awards.voted import uncounted_votes
from league.draft.captains import shortlist
from league.draft.placing import placing_of, survival_of
from league.draft.stages import Stage, stage_of
from league.draft.turns import turn_of
from league.seasons.rollover import shows_under_way
from league.seasons.weeks import overdue_week
from legion.core.names import CUP, SURVIVAL, award_name
from legion.engine.phrases import count_of, join_names
from matches.results.models import Outcome
from matches.shows.models import Match, Show
from roster.applications.models import Application
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


@dataclass(frozen=True)
class Milestone:
    title: str
    is_done: bool
    url: str
    note: str = ""
    """What there is to do, or what is holding it up."""
    button: str = "Open"
    due: datetime | None = None
    other_way: tuple[str, str] | None = None
    """A label and an address."""
    is_commissioners: bool = False
    """Bookers can't open `url`."""


def checklist(season: Season) -> list[Milestone]:
    stage = stage_of(season)
    return [
        _roster(season, stage),
        *_draft_weekend(season, stage),
        *_weeks(season, stage),
        *_ending(season),
    ]


def next_step(steps: list[Milestone]) -> Milestone | None:
    return next((step for step in steps if not step.is_done), None)


def _roster(season: Season, stage: Stage) -> Milestone:
    roster = Wrestler.objects.active().aggregate(
        wrestlers=Count("pk"),
        handlers=Count("handler", distinct=True, filter=Q(handler__is_active=True)),
    )
    places, captains = season.team_count * season.team_size, season.team_count
    short = [
        count_of(needed - roster[f"{noun}s"], f"more {noun}")
        for noun, needed in (("wrestler", places), ("handler", captains))
        if roster[f"{noun}s"] < needed
    ]
    have = " and ".join(count_of(roster[f"{noun}s"], noun) for noun in ("wrestler", "handler"))
    title = "Sign the roster"
    if not short or stage != Stage.NO_PLACING:
        return Milestone(title, True, reverse("roster"), f"You have {have}.")
    note = (
        f"{captains} teams of {season.team_size} take {places} wrestlers, and {captains} different "
        f"handlers to be captains. You have {have}, so you need {' and '.join(short)}. "
        "The season's settings can make the teams fewer or smaller."
    )
    other_way = ("Move wrestlers in", reverse("move-in"))
    if roster["handlers"] >= captains:
        other_way = ("Start with short teams", reverse("draft", args=[season.pk]))
    if waiting := Application.objects.filter(state=Application.State.SUBMITTED).count():
        note += f" Waiting for review: {count_of(waiting, 'application')}."
        return Milestone(title, False, reverse("review-queue"), note, "Review", other_way=other_way)
    return Milestone(
        title, False, reverse("invitations"), note, "Invite handlers", other_way=other_way
    )


def _draft_weekend(season: Season, stage: Stage) -> Iterator[Milestone]:
    board, reached = reverse("draft", args=[season.pk]), list(Stage).index(stage)
    title = SURVIVAL.opening
    if stage == Stage.NO_PLACING:
        note = (
            "Roll it as a battle royal, or enter its placing. The best placed are the captains. "
            "Look over the season's settings first, since some lock with the first roll."
        )
        teams = ("Enter teams that you already have", reverse("teams-enter", args=[season.pk]))
        yield Milestone(title, False, board, note, "Start draft weekend", other_way=teams)
    elif stage == Stage.SURVIVAL and (survival := survival_of(season)):
        yield _show_step(title, survival, _cards(season))
    else:
        yield Milestone(title, True, board)

    note = ""
    if stage == Stage.PLACED:
        note = shortlist(placing_of(season), season.team_count).problem or "The placing is in."
    are_named = reached > list(Stage).index(Stage.PLACED)
    yield Milestone("Name the captains", are_named, board, note, "See who they are")

    note, due = "", None
    if stage == Stage.CAPTAINS_NAMED:
        note = "Captains can name their teams and leave ranked lists. Start when they are ready."
    elif turn := turn_of(season):
        note, due = f"Waiting for {turn.team} to make pick {turn.number}.", turn.deadline
    yield Milestone(
        "Draft the teams", stage == Stage.DONE, board, note, "Go to the draft board", due
    )


def _cards(season: Season) -> dict[int, dict[str, Any]]:
    """By show: how many matches it has, and how many of them wait for what."""
    waiting = ~Q(pk__in=Outcome.objects.live().values("match"))
    matches = Match.objects.filter(show__season=season).exclude(show__state=Show.State.PUBLISHED)
    cards = matches.values("show").annotate(
        booked=Count("pk"),
        failed=Count("pk", filter=waiting & ~Q(failure="")),
        rolling=Count("pk", filter=Q(queued_at__isnull=False)),
        unrolled=Count("pk", filter=waiting & Q(is_written=False)),
        unjudged=Count("pk", filter=waiting & Q(is_written=True)),
    )
    return {card["show"]: dict(card) for card in cards.order_by()}


def _show_step(title: str, show: Show, cards: dict[int, dict[str, Any]]) -> Milestone:
    url, card = show.get_absolute_url(), cards.get(show.pk)
    if show.is_published:
        return Milestone(title, True, url)
    due, other_way = show.sheet_deadline, None
    if card is None:
        note = "It needs a card."
        other_way = ("Enter past results, or skip it", reverse("past-results", args=[show.pk]))
    elif show.state == Show.State.DRAFT:
        note = "The card is booked, and needs announcing."
    elif show.state == Show.State.ANNOUNCED and due:
        note = "It is announced, and handlers have until the sheet deadline."
    elif show.state == Show.State.ANNOUNCED:
        note = "It is announced with no deadline, so it waits for a booker."
    else:
        due = show.publish_at or show.writing_deadline
        hold_ups = {
            "failed": "{} couldn't be rolled.",
            "rolling": "The dice are rolling for {}.",
            "unrolled": "It is locked, with {} to roll.",
            "unjudged": "Winners must be named for {}.",
        }
        note = next(
            (
                say.format(count_of(card[key], "match", "matches"))
                for key, say in hold_ups.items()
                if card[key]
            ),
            "Every result is in, and it is ready to publish.",
        )
    return Milestone(title, False, url, note, "Open the show", due, other_way)


def _weeks(season: Season, stage: Stage) -> Iterator[Milestone]:
    shows = {show.week: show for show in season.shows.filter(week__gte=1)}
    cards, overdue, is_cut_short = _cards(season), overdue_week(season), is_over(season)
    settings = reverse("season-settings", args=[season.pk])
    for week, kind in enumerate(season.weeks, start=1):
        show = shows.get(week)
        if show is None:
            # Naming the captains or entering the teams lays them out too.
            note = "Save the season's settings to lay out its weeks." * (stage == Stage.DONE)
            yield Milestone(
                f"Week {week}: {Show.Kind(kind).label}",
                is_cut_short,
                settings,
                note,
                is_commissioners=True,
            )
        elif is_cut_short and show.state == Show.State.DRAFT:
            yield Milestone(
                show.with_week, True, show.get_absolute_url(), "The season ended before it."
            )
        elif show == overdue:
            note = "Its sheet deadline has passed, so it can't be announced until that is moved."
            past = ("Enter past results, or skip it", reverse("past-results", args=[show.pk]))
            yield Milestone(
                show.with_week, False, show.get_absolute_url(), note, "Open the show", None, past
            )
        else:
            yield _show_step(show.with_week, show, cards)


def _ending(season: Season) -> Iterator[Milestone]:
    awards = reverse("season-awards", args=[season.pk])
    rollover = reverse("rollover", args=[season.pk])
    titles = ("The season's awards", CUP.opening, "Roll over into the next season")
    if not is_over(season):
        note = f"{count_of(weeks_left(season), 'week')} still to publish."
        yield from (Milestone(titles[0], False, awards, note), Milestone(titles[1], False, awards))
        yield Milestone(titles[2], False, rollover, is_commissioners=True)
        return

    progress = progress_of(season)
    undecided = [str(match) for match in matches_without_result(season)]
    hold_ups = {
        "Voided, with no result": undecided,
        "To confirm": [award_name(award) for award in progress.unconfirmed],
        "In doubt after a correction": [award_name(award) for award in progress.in_doubt],
        "With no weekly award": [f"week {show.week}" for show in progress.weekly_missing],
    }
    note = " ".join(f"{what}: {', '.join(names)}." for what, names in hold_ups.items() if names)
    is_settled = not progress.unconfirmed and not progress.in_doubt
    if voting := uncounted_votes(season):
        note = f"Handlers are voting on {count_of(len(voting), 'award')}. The count is automatic."
        votes, last = reverse("votes", args=[season.pk]), max(vote.closes_at for vote in voting)
        yield Milestone(titles[0], False, votes, note, "See the votes", last)
    else:
        yield Milestone(titles[0], is_settled, awards, note, "See the nominations")

    if progress.cup_given:
        yield Milestone(titles[1], True, awards)
    elif progress.playoff:
        yield _show_step(f"{CUP.opening}: its playoff", progress.playoff, _cards(season))
    elif progress.level_teams:
        level = join_names([team.name for team in progress.level_teams])
        yield Milestone(titles[1], False, awards, f"{level} share first place.", "Book the playoff")
    else:
        yield Milestone(
            titles[1], False, awards, "The table has its winner.", f"Award {CUP.short.the}"
        )

    note = "See who is returning, and everyone's new HP."
    if running := shows_under_way(season):
        note = f"{running[0]} is under way, and must be published or called off first."
    elif undecided:
        note = f"{undecided[0]} was voided, and needs a result first."
    yield Milestone(
        titles[2],
        season.finished_at is not None,
        rollover,
        note,
        "Preview the rollover",
        is_commissioners=True,
    )
