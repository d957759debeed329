"""What the Lab and the odds add to the league."""

from league.lab.cup_chances import update_cup_chances
from league.lab.expectations import update_expectations
from league.lab.models import Change
from league.lab.odds import update_odds
from league.lab.runs import forget_questions, prune_runs
from league.lab.tasks import resume_runs
from league.signals import teams_changed
from legion.core.backup_policy import LEFT_OUT, WHOLE
from legion.core.features import Feature
from legion.core.signals import league_restored
from matches import signals as shows
from roster import signals as roster


def note_change(*about: object) -> None:
    Change.objects.create()


def catch_up() -> None:
    """A sweeper: it starts the runs that the changes call for, and later collects them."""
    if latest := Change.objects.last():
        updated = [update_odds(), update_cup_chances(), update_expectations()]
        if all(updated):
            Change.objects.filter(pk__lte=latest.pk).delete()


FEATURE = Feature(
    reactions=[
        roster.handler_left.then(forget_questions),
        roster.handler_left.then(note_change),
        roster.roster_changed.then(note_change),
        roster.season_changed.then(note_change),
        roster.sheet_changed.then(note_change),
        shows.card_changed.then(note_change),
        shows.terms_changed.then(note_change),
        shows.show_announced.then(note_change),
        shows.show_called_off.then(note_change),
        shows.show_locked.then(note_change),
        shows.show_unlocked.then(note_change),
        shows.show_published.then(note_change),
        shows.result_corrected.then(note_change),
        teams_changed.then(note_change),
        league_restored.then(note_change),
    ],
    sweepers=[catch_up, resume_runs],
    pruning=[prune_runs],
    backup={
        "lab.Change": LEFT_OUT,
        "lab.Charge": LEFT_OUT,
        "lab.Run": LEFT_OUT,
        "lab.CupForecast": WHOLE,
        "lab.Expectation": WHOLE,
        "lab.Interest": WHOLE,
        "lab.MatchOdds": WHOLE,
        "lab.Step": WHOLE,
    },
)
