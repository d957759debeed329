"""A show with an award at stake, and the check that ends every test of a fault."""

from collections import Counter

from django.db.models import Count

from legion.core.models import LogEntry, Notice
from legion.engine.progression import Award
from matches.results.corrections import enter_written_result
from matches.results.models import Outcome, Score
from matches.shows import actions as shows
from matches.shows.models import ZENITH, Entrant, Match, Show
from roster.wrestlers.ledger import accounts_of
from roster.wrestlers.models import LedgerEntry, Wrestler
from tests.support.server import wait_until

DICE_MATCHES = ["A1 v B1", "A2 v B2", "A1 v B2", "A2 v B1", "A1 A2 v B1 B2", "A1 v A2 v B1"]


def announce(fed, week=1, *others):
    """Dice matches, and a Zenith whose winner gains HP when the show is published."""
    zenith = fed.booking("A1 v A2 v B1 v B2", ZENITH)
    return fed.show(week, *others, *DICE_MATCHES, zenith, until="announced")


def rolled(show):
    return Outcome.objects.rolls().filter(match__show=show).count()


def wait_for_rolls(show):
    dice_matches = show.matches.filter(is_written=False).count()
    wait_until(lambda: rolled(show) >= dice_matches, f"{show} to be rolled")


def judge_the_zenith(fed, show):
    match = show.matches.get(type=ZENITH)
    enter_written_result(actor=fed.booker, match=match, winning_sides=[match.sides()[0][0].side])


def finish(fed, show):
    """Wait for the workers, and then do what is left to the booker."""
    wait_for_rolls(show)
    judge_the_zenith(fed, show)
    shows.publish_show(actor=fed.booker, show=show)


def assert_everything_counts_once():
    matches = Match.objects.filter(show__state=Show.State.PUBLISHED)
    assert matches.exists()
    assert matches.count() == Match.objects.count()
    assert set(matches.annotate(n=Count("outcomes")).values_list("n", flat=True)) == {1}
    assert not matches.exclude(queued_at=None, failure="").exists()
    counted = Score.objects.counted().values_list("entrant", flat=True)
    assert Counter(counted) == Counter(Entrant.objects.values_list("pk", flat=True))

    awards = LedgerEntry.objects.filter(kind__in=list(Award))
    assert _repeated(awards.values_list("wrestler", "season", "kind", "source")) == []
    assert awards.filter(kind=Award.ZENITH).count() == matches.filter(type=ZENITH).count() > 0
    for wrestler in Wrestler.objects.all():
        assert wrestler.hp == accounts_of(wrestler)[-1].hp

    assert _repeated(Notice.objects.values_list("recipient", "subject", "body", "link")) == []
    assert _repeated(LogEntry.objects.values_list("summary", "link")) == []


def _repeated(rows):
    return [row for row, times in Counter(rows).items() if times > 1]
