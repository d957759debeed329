"""What applications add to the league."""

from django.db.models import Q
from django.urls import reverse

from legion.core.backup_policy import Mask, Policy
from legion.core.features import Feature, ToDo
from roster.accounts.models import Handler
from roster.applications.models import Application
from roster.applications.questions import forget_confidences
from roster.seasons.models import Season
from roster.signals import handler_left
from roster.wrestlers.feature import CHARACTER
from roster.wrestlers.sealed import public_order, public_sheet


def to_dos(viewer: Handler, season: Season) -> list[ToDo]:
    to_dos = []
    submitted = Application.objects.filter(state=Application.State.SUBMITTED)
    if viewer.is_staff and (count := submitted.count()):
        waiting = "An application is" if count == 1 else f"{count:,} applications are"
        to_dos.append(ToDo(f"{waiting} waiting for review.", reverse("review-queue"), "Review"))
    own = list(
        viewer.applications.filter(state__in=Application.OPEN).only("name", "state", "handler")
    )
    for application in own:
        edit = reverse("application-edit", args=[application.pk])
        if application.state == Application.State.CHANGES_REQUESTED:
            to_dos.append(ToDo(f"Staff have asked for changes to {application}.", edit, "Mend it"))
        elif application.state == Application.State.DRAFT:
            name = application.name or "a new wrestler"
            to_dos.append(ToDo(f"Your application for {name} isn't sent yet.", edit, "Finish it"))
    if not (own or viewer.is_staff or viewer.wrestlers.exists()):
        to_dos.append(ToDo("You have no wrestler yet.", reverse("apply"), "Make a wrestler"))
    return to_dos


FEATURE = Feature(
    to_dos=[to_dos],
    reactions=[handler_left.then(forget_confidences)],
    personal_data={
        "applications": lambda handler: (
            Application.objects.visible_to(handler)
            .filter(handler=handler)
            .values(*CHARACTER, "state", "note", "created_at", "submitted_at", "as_sent")
        ),
    },
    backup={
        "roster.Application": Policy(
            keep=lambda rows, me: rows.visible_to(me).filter(
                Q(as_sent__isnull=True) | Q(handler=me)
            ),
            masks={
                "strategy": Mask(public_order),
                "strategy_text": Mask(""),
                "as_sent": Mask(lambda sent: public_sheet(sent) | {"strategy_text": ""}),
            },
        ),
    },
)
