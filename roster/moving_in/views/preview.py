"""Moving a league's wrestlers in: paste or upload, read the preview, confirm."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from legion.core.forms import LongTextField, posted, refusals_into
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.moving_in import batch as moving_in_batch
from roster.moving_in.batch import MAX_ARRIVALS, MAX_BYTES, AlreadyMovedIn, read_batch, text_of_file
from roster.moving_in.template import template_csv
from roster.seasons.models import Season


class MoveInForm(forms.Form):
    text = LongTextField(
        label="Paste sheets or spreadsheet cells", required=False, strip=False, rows=14
    )
    file = forms.FileField(
        label="Or choose a workbook (.xlsx or .ods), a CSV or a text file",
        required=False,
        help_text=f"It takes the place of the text. Up to {MAX_ARRIVALS} wrestlers "
        f"and {MAX_BYTES // 1024**2} MB at a time.",
    )
    text.widget.attrs |= {"spellcheck": "false", "wrap": "off", "autocapitalize": "off"}


@staff_only
def move_in(request: HandlerRequest) -> HttpResponse:
    form = MoveInForm(posted(request), request.FILES if request.method == "POST" else None)
    batch = None
    choices = {name: request.POST.getlist(name) for name in ("ticked", "skipped")}
    if form.is_valid():
        with refusals_into(form):
            text = form.cleaned_data["text"]
            if upload := form.cleaned_data["file"]:
                text = text_of_file(upload.read(MAX_BYTES + 1))
                form, choices = MoveInForm({"text": text}), {}
            elif previewed := request.POST.get("confirm"):
                with refusals_into(form):
                    return _confirm(request, text, previewed, choices)
        if not form.has_error("text") and not form.has_error("file"):
            with refusals_into(form):
                batch = read_batch(text, **choices)
    context = {"form": form, "batch": batch, "season": Season.current(), **choices}
    return render(request, "moving_in/move_in.html", context)


def _confirm(
    request: HandlerRequest, text: str, previewed: str, choices: dict[str, list[str]]
) -> HttpResponse:
    try:
        count = len(
            moving_in_batch.move_in(actor=request.user, text=text, previewed=previewed, **choices)
        )
    except AlreadyMovedIn as repeat:
        messages.info(request, str(repeat))
    else:
        messages.success(request, f"{count} character{pluralize(count, ' has,s have')} moved in.")
    return redirect("roster")


@require_safe
@staff_only
def template(request: HandlerRequest) -> HttpResponse:
    response = HttpResponse(template_csv(Season.current()), "text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, "roster.csv") or ""
    return response
