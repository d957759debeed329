"""What follows from a cup's results with nobody clicking."""

from league.knockouts.models import Knockout
from league.knockouts.ties import absent_from, put_on_card
from league.knockouts.tournaments import Meeting, Tournament, tournament_of, tournaments_of
from legion.core.actions import action
from legion.core.notices import notify
from matches.shows.card import remove_match
from matches.shows.models import Match
from roster.accounts.models import Handler


def keep_cups_current() -> None:
    """A sweeper."""
    live = Knockout.objects.filter(season__finished_at=None, called_off_for="")
    for cup in tournaments_of(live):
        if _stale_bookings(cup):
            _rebook(knockout=cup.knockout)
        if cup.bracket.winner not in (None, cup.knockout.hailed_id):
            _hail_winner(knockout=cup.knockout)


def _stale_bookings(cup: Tournament) -> list[Meeting]:
    """None while a voided result awaits its successor, which may well bring the same winner."""
    if cup.knockout.season.finished_at or cup.knockout.called_off_for:
        return []
    stale = [meeting for meeting in cup.overtaken if meeting.show.card_is_open]
    counted = (meeting for tie in cup.bracket.ties for meeting in cup.meetings_in(tie))
    return [] if any(one.show.is_published and not one.outcome for one in counted) else stale


@action
def _rebook(*, knockout: Knockout) -> None:
    """The right pair takes the wrong pair's place on the card, if they can both be there."""
    for meeting in _stale_bookings(tournament_of(knockout)):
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


@action
def _hail_winner(*, knockout: Knockout) -> None:
    cup = tournament_of(knockout)
    if (winner := cup.winner) is None or winner.pk == knockout.hailed_id:
        return
    news = "has a new winner, after a correction" if knockout.hailed_id else "has been won"
    knockout.hailed = winner
    knockout.save(update_fields=["hailed"])
    link = knockout.get_absolute_url()
    notify([winner.handler], f"{winner} has won {knockout.the_name}", link=link)
    # The others aren't given the name, since they may not have read the show yet.
    entrants = Handler.objects.filter(wrestlers__knockout_places__knockout=knockout)
    others = {*entrants, *Handler.objects.staff()} - {winner.handler}
    notify(others, f"{knockout} {news}", link=link)
