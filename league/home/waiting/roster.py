"""Applications to review or to mend, and a first wrestler to make."""

from django.urls import reverse

from league.home.waiting import Task
from roster.accounts.models import Handler
from roster.applications.models import Application


def for_viewer(viewer: Handler) -> list[Task]:
    tasks = []
    submitted = Application.objects.filter(state=Application.State.SUBMITTED)
    if viewer.is_staff and (count := submitted.count()):
        waiting = "An application is" if count == 1 else f"{count:,} applications are"
        tasks.append(Task(f"{waiting} waiting for review.", reverse("review-queue"), "Review"))
    own = list(
        viewer.applications.filter(state__in=Application.OPEN).only("name", "state", "handler")
    )
    for application in own:
        edit = reverse("application-edit", args=[application.pk])
        if application.state == Application.State.CHANGES_REQUESTED:
            tasks.append(Task(f"Staff have asked for changes to {application}.", edit, "Mend it"))
        elif application.state == Application.State.DRAFT:
            name = application.name or "a new wrestler"
            tasks.append(Task(f"Your application for {name} isn't sent yet.", edit, "Finish it"))
    if not (own or viewer.is_staff or viewer.wrestlers.exists()):
        tasks.append(Task("You have no wrestler yet.", reverse("apply"), "Make a wrestler"))
    return tasks
