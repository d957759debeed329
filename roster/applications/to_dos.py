"""Applications to review or to mend, and a first wrestler to make."""

from django.urls import reverse

from legion.core.features import ToDo
from roster.accounts.models import Handler
from roster.applications.models import Application
from roster.seasons.models import Season


def for_viewer(viewer: Handler, season: Season) -> list[ToDo]:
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
