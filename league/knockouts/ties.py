from league.knockouts.actions.ties import book_due_ties  # noqa: F401
from league.knockouts.bracket import final_number
from league.knockouts.models import TieMatch
from matches.shows.models import Match, Show


def finals_on(show: Show) -> list[Match]:
    booked = TieMatch.objects.filter(match__show=show).select_related("knockout", "match")
    return [one.match for one in booked if one.tie == final_number(one.knockout.size)]
