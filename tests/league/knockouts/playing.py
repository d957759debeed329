"""Cups whose results the test chooses."""

from league.knockouts.actions.running import start_cup
from league.knockouts.actions.ties import book_due_ties
from league.knockouts.tournaments import tournament_of
from matches.results.corrections import enter_ruling
from matches.shows.actions import announce_show, lock_show, publish_show
from tests.support.waiting import tasks_of


def start(fed, names="A1 B1 A2 B2", seeding="given", name="Iron Cup"):
    """As given, the semi-finals are A1 v B2 and B1 v A2."""
    fed.turn_on("cups")
    entrants = [fed[one] for one in names.split()]
    return start_cup(
        actor=fed.booker, season=fed.season, name=name, entrants=entrants, seeding=seeding
    )


def rule(fed, match, result):
    """`result` is the winner's name, "draw" or "no-contest"."""
    if result in ("draw", "no-contest"):
        enter_ruling(actor=fed.booker, match=match, by=result, reason="Ruled")
    else:
        loser = match.entrants.exclude(name=result).get()
        enter_ruling(
            actor=fed.booker, match=match, by="disqualification", against=loser.side, reason="Ruled"
        )


def play(fed, week, *results, publish=True):
    """A week of the due ties alone, with these results in order."""
    show = fed.week(week)
    book_due_ties(actor=fed.booker, show=show)
    announce_show(actor=fed.booker, show=show)
    lock_show(actor=fed.booker, show=show)
    for match, result in zip(show.matches.all(), results, strict=True):
        rule(fed, match, result)
    if publish:
        publish_show(actor=fed.booker, show=show)
    return show


def ties_on(show):
    return [(match.cup_tie, str(match)) for match in show.matches.exclude(cup_tie="")]


def winner_of(knockout):
    winner = tournament_of(knockout).winner
    return winner and winner.name


def waiting(viewer):
    return " ".join(task.text for task in tasks_of(viewer))
