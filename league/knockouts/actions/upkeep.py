"""What follows from a cup's results with nobody clicking."""

from league.knockouts.actions.running import hail_winner
from league.knockouts.actions.ties import absent_from, put_on_card
from league.knockouts.models import Knockout
from league.knockouts.tournaments import Meeting, Tournament, tournament_of, tournaments_of
from legion.core.notices import notify
from matches.shows.card import remove_match
from matches.shows.models import Match, Show
from roster.accounts.models import Handler


def follow_results(show: Show) -> None:
    """A step, once the show's results are out or corrected, or its card is open again."""
    live = Knockout.objects.filter(season=show.season, season__finished_at=None, called_off_for="")
    for cup in tournaments_of(live):
        _rebook(cup)
        hail_winner(cup)


def _stale_bookings(cup: Tournament) -> list[Meeting]:
    """None while a voided result awaits its successor, which may well bring the same winner."""
    stale = [meeting for meeting in cup.overtaken if meeting.show.card_is_open]
    counted = (meeting for tie in cup.bracket.ties for meeting in cup.meetings_in(tie))
    return [] if any(one.show.is_published and not one.outcome for one in counted) else stale


def _rebook(cup: Tournament) -> None:
    """The right pair takes the wrong pair's place on the card, if they can both be there."""
    knockout = cup.knockout
    for meeting in _stale_bookings(cup):
        old, show = meeting.match, meeting.show
        change = f"{old} has been taken off."
        remove_match(actor=None, match=old)
        cup = tournament_of(knockout)
        tie = cup.tie(meeting.tie)
        if tie in cup.unbooked and not (cup.inactive_in(tie) or tie.pair & absent_from(show)):
            new = put_on_card(None, cup, tie, show)
            Match.objects.filter(pk=new.pk).update(
                position=old.position, stipulation=old.stipulation
            )
            change += f" {new} takes its place."
        notify(
            Handler.objects.staff(),
            f"A correction in {knockout.the_name} has changed the card for {show}",
            body=change,
            link=show.get_absolute_url(),
        )
