"""Choosing a portrait's crop."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from PIL import Image

from legion.core.edits import Edit
from legion.core.forms import refusals_into
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.permissions import require_handler_of
from roster.wrestlers.crops import RANGES, Crop, crop_of
from roster.wrestlers.editing import crop_portrait
from roster.wrestlers.models import Wrestler


def _slider(name: str, label: str) -> forms.IntegerField:
    least, most = RANGES[name]
    widget = forms.NumberInput({"type": "range", "class": "form-range"})
    return forms.IntegerField(label=label, min_value=least, max_value=most, widget=widget)


class CropForm(forms.Form):
    portrait = forms.CharField(widget=forms.HiddenInput)
    zoom = _slider("zoom", "Zoom")
    across = _slider("across", "Left to right")
    down = _slider("down", "Top to bottom")

    @property
    def crop(self) -> Crop:
        values = self.cleaned_data if self.is_valid() else self.initial
        return Crop(*(values[name] for name in Crop._fields))


@handlers_only
def crop(request: HandlerRequest, pk: int) -> HttpResponse:
    wrestler = get_object_or_404(Wrestler, pk=pk)
    require_handler_of(request.user, wrestler)
    if not wrestler.portrait:
        messages.info(request, f"Give {wrestler} a portrait first.")
        return redirect("wrestler-bio", pk)

    def form_for(data: QueryDict | None) -> CropForm:
        path = str(wrestler.portrait)
        return CropForm(data, initial={"portrait": path, **crop_of(path)._asdict()})

    edit = Edit(request, form_for, wrestler, part_of=lambda name: "crop")
    form = edit.form
    chosen = form.crop
    if form.is_valid() and request.POST.get("do") != "preview":
        with refusals_into(form), edit.saving():
            seen = form.cleaned_data["portrait"]
            crop_portrait(actor=request.user, wrestler=wrestler, crop=form.crop, seen=seen)
            messages.success(request, "The crop is saved.")
            return redirect(wrestler)
    try:
        with wrestler.portrait.open() as file, Image.open(file) as whole:
            width, height = whole.size
    except FileNotFoundError:
        raise Http404 from None
    left, top, side = chosen.square(width, height)
    context = {"form": form, "edit": edit, "wrestler": wrestler, "width": width, "height": height}
    context["view_box"] = f"{left:.2f} {top:.2f} {side:.2f} {side:.2f}"
    return render(request, "wrestlers/crop.html", context)
