"""What the record book adds to the league."""

from django.urls import reverse

from league.records.telling import tell_of_records
from legion.core.backup_policy import WHOLE
from legion.core.features import Feature, Link
from roster.seasons.house_rules import HouseRule

_LINK = Link("Records", lambda season: f"{reverse('records')}?season={season.pk}")

FEATURE = Feature(
    switches={HouseRule.RECORDS: _LINK},
    sweepers=[tell_of_records],
    backup={"league.RecordsTold": WHOLE},
)
