"""What knock-out cups add to the league."""

from collections.abc import Iterator, Sequence

from league.knockouts import fragments
from league.knockouts.actions.ties import book_due_ties, close_with_finals, follow_results
from league.knockouts.models import Knockout
from league.knockouts.to_dos import to_dos
from league.knockouts.tournaments import tournaments_of
from league.signals import Contest, booking_week, contests_in, week_booked
from legion.core.backup_policy import WHOLE
from legion.core.features import Feature, Link, by_season
from matches.shows.card import show_of
from matches.shows.models import Match, Show
from matches.signals import result_corrected, show_published, show_unlocked
from roster.accounts.models import Handler
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season


def _follow_correction(match: Match) -> None:
    if match.cup_tie:
        follow_results(show_of(match))


def _book_ties(actor: Handler, show: Show) -> list[str]:
    return book_due_ties(actor=actor, show=show) if show.season.has_cups else []


def _contests(seasons: Sequence[Season]) -> Iterator[Contest]:
    for cup in tournaments_of(Knockout.objects.filter(season__in=seasons)):
        one = cup.knockout
        states = (cup.state == "running", cup.state == "called-off")
        yield Contest(one.pk, one.season, one.name, one.get_absolute_url(), *states, cup.winner)


FEATURE = Feature(
    switches={HouseRule.CUPS: Link("Cups", by_season("knockouts"), ("knockout", "tie-"))},
    to_dos=[to_dos],
    fragments={
        "match notes": fragments.which_tie,
        "wrestler notes": fragments.cups_of_wrestler,
        "card editor": fragments.due_ties,
    },
    reactions=[
        show_published.then(follow_results),
        show_unlocked.then(follow_results),
        result_corrected.then(_follow_correction),
        booking_week.then(_book_ties),
        week_booked.then(close_with_finals),
        contests_in.then(_contests),
    ],
    backup={
        "league.Knockout": WHOLE,
        "league.KnockoutEntrant": WHOLE,
        "league.TieMatch": WHOLE,
        "league.Walkover": WHOLE,
    },
)
