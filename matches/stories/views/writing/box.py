"""What a writing box asks of the site, whatever it is being used to write."""

from dataclasses import asdict

from django import forms
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from legion.core.forms import posted, refusals_into
from legion.core.refusals import Refusal, TooOften
from legion.core.text import checked_text
from legion.core.views.held import sent_by_script
from matches.stories.models.pieces import MAX_PIECE_LENGTH
from matches.stories.pasting.bounds import MAX_MEGABYTES
from matches.stories.previewing import spend_preview
from matches.stories.prose import count_words, notes_on, to_html
from roster.accounts.decorators import HandlerRequest, handlers_only


class WordForm(forms.Form):
    document = forms.FileField(
        label="Word file",
        help_text=f"A .docx of up to {MAX_MEGABYTES} MB. Its pictures join your uploads.",
        widget=forms.FileInput({"accept": ".docx"}),
        error_messages={"required": "Choose a Word file."},
    )


@require_POST
@handlers_only
def preview(request: HandlerRequest) -> HttpResponse:
    """As JSON, so that no browser ever shows this reply as a page."""
    try:
        text = checked_text(request.POST.get("text", ""), "The text", limit=MAX_PIECE_LENGTH)
        spend_preview(request.user, text)
    except TooOften as limit:
        return JsonResponse({"problem": str(limit), "wait": limit.wait}, status=429)
    except Refusal as refusal:
        return JsonResponse({"problem": str(refusal)}, status=400)
    return JsonResponse(
        {"html": to_html(text), "notes": notes_on(text), "words": count_words(text)}
    )


@handlers_only
def convert(request: HandlerRequest) -> HttpResponse:
    """A script sends `html` or `document`. It is answered with a `Converted`, or with `error`."""
    from matches.stories.pasting import converting  # its libraries are slow to load

    form, converted = WordForm(posted(request), request.FILES or None), None
    if sent_by_script(request) and (html := request.FILES.get("html")):
        try:
            return JsonResponse(asdict(converting.from_html(actor=request.user, file=html)))
        except Refusal as refusal:
            return JsonResponse({"error": str(refusal)}, status=400)
    if form.is_valid():
        with refusals_into(form):
            converted = converting.from_word(actor=request.user, file=form.cleaned_data["document"])
    if not (form.is_bound and sent_by_script(request)):
        context = {"name": "Read a Word file", "form": form, "converted": converted}
        return render(request, "stories/writing/convert.html", context)
    if converted:
        return JsonResponse(asdict(converted))
    problems = (str(problem) for problems in form.errors.values() for problem in problems)
    return JsonResponse({"error": " ".join(problems)}, status=400)
