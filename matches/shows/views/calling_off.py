"""The form that calls a show off."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from legion.core.forms import ReasonForm, form_page, get_or_post, posted
from legion.core.versions import Subject
from matches.shows.models import Entrant, Show
from matches.shows.schedule import call_off_show
from roster.accounts.decorators import HandlerRequest, staff_only


@staff_only
@get_or_post
def call_off(request: HandlerRequest, pk: int) -> HttpResponse:
    show = get_object_or_404(Show, pk=pk)
    places = Entrant.objects.filter(match__show=show).order_by("pk")
    ties = " Its cup ties are due again." * show.matches.exclude(cup_tie="").exists()
    return form_page(
        request,
        ReasonForm(posted(request)),
        lambda data: call_off_show(actor=request.user, show=show, **data),
        about=Subject("The card", lambda: list(places.values_list("match", "wrestler"))),
        title="Call off the show",
        kicker=str(show),
        lead=f"Its card and deadlines go for good.{ties} Writers keep their stories and entries, "
        "and everyone concerned is told. You can book it afresh.",
        button="Call it off",
        back=show.get_absolute_url(),
        done="The show is called off.",
    )
