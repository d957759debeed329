"""Uploading, listing, serving and removing writers' pictures."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from legion.core.forms import ReasonForm, form_page, posted, refusals_into
from legion.core.paging import page_of
from legion.core.pictures import ACCEPTED, WHAT_IS_TAKEN, picture_response
from legion.core.refusals import NotAllowed
from legion.core.views.held import sent_by_script
from matches.stories import pictures
from matches.stories.models.pictures import MAX_ALT_LENGTH, Upload
from roster.accounts.decorators import HandlerRequest, handlers_only, staff_only

_A_DAY = 24 * 60 * 60


class UploadForm(forms.Form):
    picture = forms.FileField(
        help_text=f"{WHAT_IS_TAKEN} A GIF gives its first frame.",
        widget=forms.FileInput({"accept": ACCEPTED}),
        error_messages={"required": "Choose a picture."},
    )
    alt = forms.CharField(
        label="Description",
        max_length=MAX_ALT_LENGTH,
        help_text="What it shows, for readers who can't see it.",
        error_messages={"required": "Say what the picture shows."},
    )


@handlers_only
def upload(request: HandlerRequest) -> HttpResponse:
    """A script is answered in JSON, with `markdown` and `url`, or with `error`."""
    form = UploadForm(posted(request), request.FILES or None)
    in_json = sent_by_script(request) or not request.accepts("text/html")
    if form.is_valid():
        with refusals_into(form):
            file, alt = form.cleaned_data["picture"], form.cleaned_data["alt"]
            kept = pictures.upload_picture(actor=request.user, file=file, alt=alt)
            if in_json:
                return JsonResponse({"markdown": kept.markdown, "url": kept.get_absolute_url()})
            messages.success(request, f"Uploaded. Paste this into your writing: {kept.markdown}")
            return redirect("picture-upload")
    if form.is_bound and in_json:
        problems = (str(problem) for problems in form.errors.values() for problem in problems)
        return JsonResponse({"error": " ".join(problems)}, status=400)
    context = {
        "form": form,
        "page": page_of(request, request.user.uploads.all(), 24),
        "used": pictures.megabytes_used(request.user),
        "quota": pictures.QUOTA_MEGABYTES,
    }
    return render(request, "stories/pictures.html", context)


@require_safe
@staff_only
def everyones(request: HandlerRequest) -> HttpResponse:
    uploads = Upload.objects.visible_to(request.user).select_related("handler")
    return render(request, "stories/pictures.html", {"page": page_of(request, uploads, 24)})


@handlers_only
def remove(request: HandlerRequest, key: str) -> HttpResponse:
    found = get_object_or_404(Upload, key=key)
    is_own = found.handler == request.user
    if not (is_own or request.user.is_staff):
        raise NotAllowed("Only staff can remove somebody else's picture.")
    return form_page(
        request,
        (forms.Form if is_own else ReasonForm)(posted(request)),
        lambda data: pictures.remove_picture(actor=request.user, upload=found, **data),
        title="Remove this picture?",
        lead=f"“{found.alt}” will go from every piece that shows it. This can't be undone.",
        button="Remove it",
        back=reverse("picture-upload" if is_own else "pictures"),
        done="The picture is removed.",
    )


@require_safe
def picture(request: HttpRequest, key: str) -> HttpResponse:
    found = get_object_or_404(Upload.objects.served_to(request.user), key=key)
    if pictures.is_held_back(found, request.user):
        raise Http404
    # Not for longer, nor in shared caches, so that one that is removed does go.
    return picture_response(found.path, private=True, max_age=_A_DAY)
