"""Making picks, until the card locks."""

from collections.abc import Mapping

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from league.pick_em.models import Prediction
from legion.core.actions import action
from legion.core.notices import notify
from legion.core.refusals import Refusal
from matches.shows.models import Entrant, Match, Show
from roster.accounts.models import Handler
from roster.seasons.house_rules import HouseRule


def matches_to_pick(show: Show) -> QuerySet[Match]:
    """Those that are for points."""
    announced = show.matches.exclude(show__state=Show.State.DRAFT)
    return announced.filter(is_exhibition=False).defer("bout")


def why_picks_are_closed(show: Show) -> str:
    if not show.season.has_pick_em:
        return f"Pick'em is turned off in {show.season}."
    if not show.week:
        return f"Pick'em is for the season's weeks, and {show} isn't one."
    if show.state == Show.State.DRAFT:
        return f"The card of {show} hasn't been announced yet."
    if not show.card_is_open:
        return f"{show} is locked, so its picks are final."
    if show.sheet_deadline and show.sheet_deadline <= timezone.now():  # a lock may be late, or fail
        return f"The deadline of {show} has passed, so its picks are closed."
    return ""


@action
def make_picks(*, actor: Handler, show: Show, picks: Mapping[int, int]) -> None:
    """Replace the actor's picks for a show. Each match's id has the id of a wrestler to win it.

    Nothing is logged, since picks are secret.
    """
    HouseRule.PICK_EM.require(show.season)
    if why_not := why_picks_are_closed(show):
        raise Refusal(why_not)
    entrants = Entrant.objects.filter(match__in=matches_to_pick(show))
    places = {
        (m, wrestler): pk for pk, m, wrestler in entrants.values_list("pk", "match", "wrestler")
    }
    on_the_card = {match for match, _ in places}
    for match, wrestler in picks.items():
        if match not in on_the_card:
            raise Refusal(f"Match {match} isn't one to pick on {show}.", field="picks")
        if (match, wrestler) not in places:
            raise Refusal(f"Wrestler {wrestler} isn't in match {match}.", field="picks")
    actor.predictions.filter(match__show=show).delete()
    Prediction.objects.bulk_create(
        Prediction(player=actor, match_id=match, entrant_id=places[match, wrestler])
        for match, wrestler in picks.items()
    )


def clear_lapsed_picks(show: Show) -> None:
    """A step: whoever backed a wrestler who has been taken out of a match may pick again."""
    lapsed = Prediction.objects.filter(match__show=show, entrant=None)
    if not why_picks_are_closed(show):
        notify(
            Handler.objects.filter(pk__in=lapsed.values("player")),
            f"The card of {show} has changed, and a pick of yours has lapsed",
            body="You can pick that match again until the card locks.",
            link=reverse("pick-em-picks", args=[show.pk]),
            stale_at=show.sheet_deadline,
        )
    lapsed.delete()


def pass_on_picks(place: Entrant, heir: Entrant) -> None:
    """A step. As with a substitute, since there may be no time left to pick again."""
    Prediction.objects.filter(entrant=place).update(entrant=heir)
