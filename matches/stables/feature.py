"""What tag teams and stables add to the league."""

from collections.abc import Iterator

from django.template import Context
from django.template.loader import render_to_string

from legion.core.backup_policy import WHOLE
from legion.core.features import Feature, ToDo
from matches.signals import in_print, show_unlocked
from matches.stables.billing import bill_open_cards
from matches.stables.members import follow_the_roster
from matches.stables.models import Member, Stable
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.signals import handler_left, roster_changed, wrestler_handed_over


def to_dos(viewer: Handler, season: Season) -> Iterator[ToDo]:
    invitations = Member.objects.invited().filter(wrestler__handler=viewer)
    for one in invitations.select_related("stable", "wrestler"):
        text = f"{one.wrestler} is invited to join {one.stable}."
        yield ToDo(text, one.stable.get_absolute_url(), "Answer")


def _names_that_stay(context: Context) -> str:
    """Nothing says who chose a name, so it is any that their characters have been under."""
    theirs = Member.objects.filter(wrestler__handler=context["person"], joined_at__isnull=False)
    stables = Stable.objects.filter(pk__in=theirs.values("stable"))
    return render_to_string("stables/names_that_stay.html", {"stables": stables})


FEATURE = Feature(
    fragments={"not hidden": _names_that_stay},
    to_dos=[to_dos],
    reactions=[
        show_unlocked.then(lambda show: bill_open_cards()),
        roster_changed.then(follow_the_roster),
        wrestler_handed_over.then(lambda wrestler, former: follow_the_roster()),
        handler_left.then(lambda handler: follow_the_roster()),
        in_print.then(lambda: [Stable.objects.public().values_list("story").iterator(25)]),
    ],
    personal_data={
        "stable_places": lambda handler: Member.objects.filter(wrestler__handler=handler).values(
            "stable__name", "wrestler__name", "joined_at", "left_at"
        ),
        "stable_stories": lambda handler: handler.stable_stories.values("name", "story"),
        "stable_pictures": lambda handler: (
            {"name": one.name, "portrait": one.picture.name}
            for one in handler.stable_pictures.all()
        ),
    },
    backup={"matches.FormerName": WHOLE, "matches.Member": WHOLE, "matches.Stable": WHOLE},
)
