"""What the record book adds to the league."""

from django.urls import reverse

from league.records.telling import tell_of_records
from legion.core.features import Feature, Link
from matches.signals import show_published
from roster.seasons.house_rules import HouseRule

_LINK = Link("Records", lambda season: f"{reverse('records')}?season={season.pk}")

FEATURE = Feature(
    switches={HouseRule.RECORDS: _LINK},
    reactions=[show_published.then(tell_of_records)],
)
