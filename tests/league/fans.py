"""Picking and voting by name."""

from django.test import Client

from league.pick_em.actions import make_picks
from league.votes.actions import cast_ballot
from matches.results.corrections import enter_ruling
from matches.shows import actions as shows
from matches.shows.models import Entrant


def pick(player, show, *names):
    entrants = Entrant.objects.filter(match__show=show, name__in=names)
    assert len(entrants) == len(names)
    make_picks(actor=player, show=show, picks={e.match_id: e.wrestler_id for e in entrants})


def win(fed, show, name):
    """Rule a two-sided match for that wrestler."""
    entrant = Entrant.objects.get(match__show=show, name=name)
    against = 1 - entrant.side
    enter_ruling(actor=fed.booker, match=entrant.match, by="forfeit", against=against, reason="So")


def finish(fed, show, *winners, publish=True):
    shows.lock_show(actor=fed.booker, show=show)
    for name in winners:
        win(fed, show, name)
    if publish:
        shows.publish_show(actor=fed.booker, show=show)


def vote(fed, key, **ballots):
    """`A1="B1"`: the handler of A1 votes for B1."""
    for voter, name in ballots.items():
        cast_ballot(actor=fed[voter].handler, season=fed.season, key=key, wrestler=fed[name])


def browser_of(person):
    client = Client()
    if person:
        client.force_login(person)
    return client
