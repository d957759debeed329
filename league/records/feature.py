"""What the record book adds to the league."""

from django.urls import reverse

from league.records.book import KINDS, best
from league.records.reading import lines_of
from league.standings.statistics import career_scores
from legion.core.features import Feature, Link
from legion.core.notices import notify
from matches.shows.models import Show
from matches.signals import show_published
from roster.accounts.models import Handler
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


def tell_of_records(show: Show) -> None:
    """A step of publishing it: handlers hear if their wrestler broke a record of all time."""
    if not show.season.has_records:
        return
    on_show = set(show.matches.values_list("pk", flat=True))
    lines = lines_of(career_scores())
    earlier = [line for line in lines if line.match not in on_show]
    for kind in KINDS:
        now, before = best(kind, lines), best(kind, earlier)
        # The first mark breaks nothing, and neither does drawing level.
        if not (now and before) or now[0].feat.figure == before[0].feat.figure:
            continue
        for figure, line in (feat for place, feat in now if place == 1):
            if line.match in on_show:
                wrestler = Wrestler.objects.get(pk=line.wrestler)
                notify(
                    Handler.objects.filter(wrestlers=wrestler),
                    f"{wrestler} has set a league record",
                    body=f"{kind.name}: {kind.in_words(figure)}, on {show}.",
                    link=f"{reverse('records')}#{kind.key}",
                    about=show.key,
                    lasts=True,
                )


def _link(season: Season) -> Link:
    return Link("Records", f"{reverse('records')}?season={season.pk}")


FEATURE = Feature(
    switches={HouseRule.RECORDS: _link},
    reactions=[show_published.then(tell_of_records)],
)
