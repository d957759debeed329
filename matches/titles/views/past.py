"""Staff's page for a belt's past reigns."""

from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from legion.core.edits import Edit
from legion.core.forms import form_page, posted, press
from legion.engine.legality import MAX_NAME_LENGTH
from matches.titles.models import Belt, PastReign
from matches.titles.past import champions_of, past_reigns, remove_past_reign, save_past_reign
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.wrestlers.models import Wrestler

_NAMES = ("champion", "partner")


def _name() -> forms.CharField:
    return forms.CharField(max_length=MAX_NAME_LENGTH, widget=forms.TextInput({"list": "roster"}))


def _day(label: str) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, input_formats=["%Y-%m-%d"], widget=widget)


class PastReignForm(forms.Form):
    champion = _name()
    partner = _name()
    spelt_right = forms.BooleanField(
        required=False, label="The spelling is right, even if it is close to a name on the roster"
    )
    began = _day("From")
    ended = _day("Until")

    def __init__(self, data: QueryDict | None, belt: Belt, **initial: object) -> None:
        super().__init__(data, initial=initial)
        if belt.size == Belt.Size.SINGLES:
            del self.fields["partner"]


def _list_of(belt: Belt) -> str:
    return reverse("title-past", args=[belt.pk])


def _page(
    request: HandlerRequest,
    belt: Belt,
    form: PastReignForm | Edit[PastReignForm],
    reign: PastReign | None = None,
    **page: Any,
) -> HttpResponse:
    def save(data: dict[str, Any]) -> None:
        names = [data.pop(field) for field in _NAMES if field in data]
        save_past_reign(actor=request.user, belt=belt, names=names, reign=reign, **data)

    return form_page(
        request,
        form,
        save,
        template="titles/past.html",
        kicker=belt.name,
        back=_list_of(belt),
        done="The reign is saved.",
        belt=belt,
        reign=reign,
        roster=Wrestler.objects.values_list("name", flat=True),
        **page,
    )


@staff_only
def past(request: HandlerRequest, pk: int) -> HttpResponse:
    belt = get_object_or_404(Belt, pk=pk)
    reigns = past_reigns(belt)
    return _page(
        request,
        belt,
        PastReignForm(posted(request), belt, began=reigns[-1].ended if reigns else None),
        title="Past champions",
        lead="Reigns that ended before the league moved in. They need not be on the roster.",
        button="Add the reign",
        entered=[(one, champions_of(one)) for one in reigns],
    )


@staff_only
def correct(request: HandlerRequest, pk: int) -> HttpResponse:
    reign = get_object_or_404(PastReign, pk=pk)

    def form_for(data: QueryDict | None) -> PastReignForm:
        names = dict(zip(_NAMES, map(str, champions_of(reign)), strict=False))
        return PastReignForm(data, reign.belt, began=reign.began, ended=reign.ended, **names)

    edit = Edit(request, form_for, reign)
    return _page(request, reign.belt, edit, reign, title="Correct a past reign", button="Save")


@staff_only
@require_POST
def remove(request: HandlerRequest, pk: int) -> HttpResponse:
    reign = get_object_or_404(PastReign, pk=pk)
    return press(
        request,
        lambda: remove_past_reign(actor=request.user, reign=reign),
        back=_list_of(reign.belt),
        done="The reign is removed.",
    )
