from datetime import timedelta

from django.utils import timezone

from matches.shows.models import Show
from roster.seasons.models import Season
from tests.routes.route import BUTTON, COMMISSIONER, EVERYONE, FORM, LOGGED_IN, STAFF, Route
from tests.routes.tables.api_week import named, show

VOTERS = frozenset({"owner", "captain"})


def week(until):
    def make(world):
        Season.objects.filter(pk=Season.current().pk).update(has_pick_em=True, has_votes=True)
        return show(until)(world)

    return make


def season(world):
    return [Show.objects.get(pk=week("published")(world)[0]).season_id]


def vote(world):
    return [*season(world), "week-1"]


def ballot(world):
    return {"wrestler": named("Rival").pk}


def tomorrow(world):
    return {"closes_at": (timezone.now() + timedelta(days=1)).isoformat()}


ROUTES = [
    Route("pick-em", EVERYONE, season),
    Route("pick-em-player", EVERYONE, lambda world: [*season(world), world.owner.pk]),
    Route("pick-em-week", EVERYONE, week("announced")),
    Route("pick-em-picks", LOGGED_IN, week("announced"), FORM),
    Route("votes", EVERYONE, season),
    Route("votes-close", COMMISSIONER, season, BUTTON),
    Route("vote", EVERYONE, vote),
    Route("vote-cast", VOTERS, vote, BUTTON, ballot),
    Route("vote-close", STAFF, vote, BUTTON),
    Route("vote-time", STAFF, vote, FORM),
    Route("api-pick-em", EVERYONE, season),
    Route("api-pick-em-week", EVERYONE, week("announced")),
    Route("api-picks", LOGGED_IN, week("announced")),
    Route("api-picks", LOGGED_IN, week("announced"), ("PUT",), lambda world: {"picks": []}),
    Route("api-votes", EVERYONE, season),
    Route("api-vote", EVERYONE, vote),
    Route("api-ballot", VOTERS, vote, ("PUT",), ballot),
    Route("api-vote-time", STAFF, vote, ("PUT",), tomorrow),
    Route("api-vote-close", STAFF, vote, BUTTON),
]
