"""What moving in leaves for handlers and staff to do."""

from collections.abc import Iterator

from django.template import Context
from django.template.loader import render_to_string
from django.urls import reverse

from legion.core.features import Feature, ToDo
from legion.engine.phrases import join_names
from roster.accounts.models import Handler
from roster.moving_in.settling import awaiting_handlers
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


def to_dos(viewer: Handler, season: Season) -> Iterator[ToDo]:
    for wrestler in viewer.wrestlers.active().unfinished():
        text = f"{wrestler} needs {join_names(wrestler.lacks)}, and can't be booked until then."
        yield ToDo(text, reverse("wrestler-finish", args=[wrestler.pk]), "Finish the sheet")


def _not_offered(context: Context) -> str:
    unfinished = Wrestler.objects.active().unfinished().select_related("handler")
    return render_to_string("moving_in/not_offered.html", {"unfinished": unfinished})


def _awaited(context: Context) -> str:
    facts = {"person": context["person"], "count": len(awaiting_handlers())}
    return render_to_string("moving_in/awaited.html", facts)


FEATURE = Feature(
    to_dos=[to_dos], fragments={"not offered": _not_offered, "handler tools": _awaited}
)
