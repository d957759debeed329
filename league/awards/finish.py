"""When a season's results are all in."""

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse

from league.awards.models import EarlyEnd
from legion.core.actions import action
from legion.core.log import record
from legion.core.refusals import Refusal
from legion.core.text import checked_reason
from legion.engine.phrases import count_of
from matches.results.models import Outcome
from matches.shows.models import Match, Show
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.signals import season_changed
from roster.teams.actions import plays_for, require_commissioner_during


def awards_url(season: Season) -> str:
    return reverse("season-awards", args=[season.pk])


def weeks_left(season: Season) -> int:
    published = season.shows.filter(week__gte=1, state=Show.State.PUBLISHED)
    return max(0, len(season.weeks) - published.count())


def is_over(season: Season) -> bool:
    return not weeks_left(season) or EarlyEnd.objects.filter(season=season).exists()


def matches_without_result(season: Season) -> QuerySet[Match]:
    """Those that were voided after their show was published, and not decided again."""
    published = Match.objects.filter(show__season=season, show__state=Show.State.PUBLISHED)
    waiting = published.exclude(Exists(Outcome.objects.live().filter(match=OuterRef("pk"))))
    return waiting.select_related("show").defer("bout").order_by("show", "position")


def missing_from_the_tables(season: Season) -> QuerySet[Match]:
    return matches_without_result(season).filter(is_exhibition=False)


def require_results(waiting: QuerySet[Match]) -> None:
    if match := waiting.first():
        raise Refusal(f"{match} ({match.show}) was voided, and has no result. Give it one first.")


def require_say_at_the_end(actor: Handler | None, season: Season) -> None:
    """An `actor` of None is the clock, closing a vote."""
    require_commissioner_during(actor, season)
    if not is_over(season):
        left = weeks_left(season)
        raise Refusal(
            f"{season} has {count_of(left, 'week')} still to publish. "
            "Publish every week first, or end the season early."
        )
    if actor is not None:
        require_results(missing_from_the_tables(season))


@action
def end_season_early(*, actor: Handler, season: Season, reason: str) -> None:
    """Let the awards and the Cup be given on the results so far."""
    require_commissioner_during(actor, season)
    reason = checked_reason(reason)
    if is_over(season):
        return
    EarlyEnd.objects.create(season=season, reason=reason)
    own = plays_for(actor, season.teams.all())
    record(actor, f"ended {season} early", reason=reason, link=awards_url(season), own_interest=own)
    season_changed.send(season)
