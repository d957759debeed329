"""The application form."""

import json
import secrets
from random import Random
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from legion.core.edits import Edit
from legion.core.forms import refusals_flashed, refusals_into
from legion.core.refusals import Refusal
from legion.engine.legality import Finding
from legion.engine.moves import Attribute
from legion.engine.phrases import series
from legion.engine.progression import STARTING_POINTS
from legion.engine.sheets import MAX_SHEET_BYTES
from legion.engine.sheets.unfinished import format_entries
from matches.stories.pages import required_reading
from matches.stories.prose import notes_on
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.applications import filling
from roster.applications.actions import (
    application_details,
    application_problems,
    require_room,
    save_application,
    submit_application,
)
from roster.applications.filling import TYPED_FIELDS, Earlier, Filling, Typed
from roster.applications.models import Application
from roster.applications.questions import unanswered
from roster.applications.views.figures import sheet_context
from roster.applications.views.forms import DESTINATIONS, ApplicationForm
from roster.seasons.models import Season
from roster.wrestlers.answers import FIELD_PREFIX
from roster.wrestlers.characters import name_problems
from roster.wrestlers.details import MAX_LIST_TEXT
from roster.wrestlers.models import ATTRIBUTE_FIELDS

_FILLERS = ("paste", "surprise", "finish")
# Nearly all the points, so that the figures mean something before any are moved.
_EVEN_SHARE = str(STARTING_POINTS // len(ATTRIBUTE_FIELDS))
_BLANK: Typed = {
    **dict.fromkeys(TYPED_FIELDS, ""),
    **dict.fromkeys(ATTRIBUTE_FIELDS.values(), _EVEN_SHARE),
    "kind": Application.Kind.WRESTLER,
}


@handlers_only
def apply(request: HandlerRequest, pk: int | None = None) -> HttpResponse:
    mine = request.user.applications
    application = None if pk is None else get_object_or_404(mine, pk=pk)
    if request.method != "POST":
        return _open(request, application)
    if application is None and _token(request):
        application = mine.filter(form_token=_token(request)).first()
    button = request.POST.get("do", "save")
    if button in (*_FILLERS, "undo") or button.startswith(("put ", "discard ")):
        return _fill(request, application, button)

    edit = _edit(request, application)
    form, saved = edit.form, _save(request, application, edit)
    if button == "autosave":
        return _autosaved(edit, saved)
    unstored = series(field.label for field in form if field.errors)
    if saved and button == "save" and not form.errors:
        messages.success(request, "Your draft is saved. It will be waiting under My wrestlers.")
        if _unused(request):  # It is only in the page, so a redirect would lose it.
            return _page(request, saved, edit, saved=True)
        return redirect("application-edit", saved.pk)
    if saved and button != "save" and saved.is_editable:
        form.show([*application_problems(saved), *_unanswered(saved)])
    if saved and not form.errors:
        if not saved.is_editable:
            return redirect(saved)
        if button == "submit":
            with refusals_into(form):
                _require_reading(request)
                submit_application(actor=request.user, application=saved)
                messages.success(request, f"{saved.name} is sent in. Good luck!")
                if _unused(request):
                    messages.warning(request, "What was left over from your post wasn't sent.")
                return redirect(saved)
    return _page(
        request,
        saved or application,
        edit,
        checked=bool(saved),
        saved=bool(saved),
        unstored=unstored,
    )


def _unanswered(application: Application) -> list[Finding]:
    return [
        Finding(FIELD_PREFIX + one.key, "This needs an answer.") for one in unanswered(application)
    ]


def _require_reading(request: HandlerRequest) -> None:
    """The form's own question: a program that applies through the API has no box to tick."""
    page = required_reading()
    if page and request.POST.get("has_read") != str(page.pk):
        raise Refusal(f"Read “{page}”, and tick the box beside Send it in to say that you have.")


def _open(request: HandlerRequest, application: Application | None) -> HttpResponse:
    if application is None:
        with refusals_flashed(request):
            require_room(request.user)
            return _page(request, None, _edit(request, None))
        return redirect("my-wrestlers")
    if not application.is_editable:
        return redirect(application)
    return _page(request, application, _edit(request, application), saved=True)


def _as_typed(application: Application) -> dict[str, Any]:
    typed = {name: getattr(application, name) for name in TYPED_FIELDS}
    typed["strategy_text"] = typed["strategy_text"] or format_entries(application.strategy_list)
    return typed


def _form(application: Application | None, *sent: Any, **options: Any) -> ApplicationForm:
    initial = _as_typed(application) if application else _BLANK
    form = ApplicationForm(*sent, initial=initial, **options)
    form.ask(application.answers if application else {})
    return form


def _saved_fields(form: ApplicationForm) -> list[str]:
    return [*TYPED_FIELDS, *(field.name for field in form.answer_fields())]


def _edit(
    request: HandlerRequest, application: Application | None, filled: Typed | None = None
) -> Edit[ApplicationForm]:
    def form_for(data: QueryDict | None) -> ApplicationForm:
        files = None if data is None else request.FILES
        return _form(application, data, files, uploader=request.user)

    sent = request.POST.copy()
    for name, value in (filled or {}).items():
        sent[name] = value
    if not (application and application.is_editable):
        sent.pop("shown", None)  # No draft stands behind the form, so all that is in it counts.
    only = _saved_fields(_form(application))
    return Edit(request, form_for, *filter(None, [application]), only=only, sent=sent)


def _save(
    request: HandlerRequest, application: Application | None, edit: Edit[ApplicationForm]
) -> Application | None:
    """One field that can't be stored doesn't hold back the others."""
    form = edit.form
    form.full_clean()
    with refusals_into(form), edit.saving(with_faults=True):
        saved = save_application(
            actor=request.user,
            application=application,
            fields=_storable(form),
            answers=form.answers,
            form_token=_token(request),
            **form.portrait_change,
        )
        form.picture = None
        edit.now_saved(_form(saved))
        return saved
    return None


def _storable(form: ApplicationForm) -> dict[str, Any]:
    return {name: form.cleaned_data[name] for name in TYPED_FIELDS if name not in form.errors}


def _autosaved(edit: Edit[ApplicationForm], saved: Application | None) -> HttpResponse:
    if edit.clashes:
        both = series(field.label for field, _ in edit.clashes)
        return JsonResponse(
            {"refused": f"Another tab has changed this too: {both}. Press Save draft to choose."}
        )
    form = edit.form
    errors = {name: list(map(str, found)) for name, found in form.errors.items()}
    if saved is None or not saved.is_editable:
        why = " ".join(errors.get("__all__", ["This application has been sent in."]))
        return JsonResponse({"refused": why})
    name = [problem.message for problem in name_problems(saved)] if saved.name else []
    return JsonResponse(
        {
            "address": reverse("application-edit", args=[saved.pk]),
            "shown": edit.record_in_place(form.cleaned_data),
            "portrait": saved.portrait.url if saved.portrait else "",
            "unsaved": errors,
            "problems": {"name": name, **errors},
        }
    )


def _fill(request: HandlerRequest, application: Application | None, button: str) -> HttpResponse:
    merged = _edit(request, application).form
    typed = {name: merged.data.get(name, "") for name in _saved_fields(merged)}
    earlier, before = _earlier(request), _unused(request)
    if button == "undo":
        version = earlier.pop() if earlier else Earlier({}, [])
        filled = Filling("Put back as it was.", version.typed)
        unused = filling.gathered([*version.unused, *before])
    else:
        if button in _FILLERS:
            filled = _filling(request, typed, button)
            unused = filling.gathered([*before, *filled.unused])
        else:
            filled, unused = _placing(request, typed, button)
        if typed | filled.in_the_form != typed or len(unused) < len(before):
            earlier = filling.remembering(earlier, Earlier(typed, before))
    edit = _edit(request, application, filled.in_the_form)
    form = edit.form
    fields = _storable(form)
    if button == "paste" and filled.values:
        with refusals_into(form):
            form.show(application_problems(Application(**application_details(fields))))
    return _page(
        request, application, edit, filled=filled, button=button, earlier=earlier, unused=unused
    )


def _placing(request: HandlerRequest, typed: Typed, button: str) -> tuple[Filling, list[str]]:
    """`button` is "put 2 persona" or "discard 2". Also gives what is still left over."""
    parts = {str(n): text for n, text in enumerate(request.POST.getlist("unused"), 1)}
    match button.split():
        case ["put", number, name] if parts.get(number, "").strip() and name in DESTINATIONS:
            label = str(ApplicationForm()[name].label)
            filled = filling.with_unused_put(parts[number].strip(), name, label, typed)
            if filled.values:
                del parts[number]
        case ["discard", number] if number in parts:
            filled = Filling("Discarded.")
            del parts[number]
        case _:
            filled = Filling("There was nothing to put in.")
    return filled, filling.gathered(parts.values())


def _filling(request: HandlerRequest, typed: Typed, button: str) -> Filling:
    season = Season.current()
    if button == "paste":
        return filling.from_post(request.POST.get("paste", ""), season, notes_on)
    if button == "surprise":
        return filling.by_surprise(Random(), season, typed["kind"])
    if len(typed["strategy_text"]) > MAX_LIST_TEXT:
        return Filling("No moves were added.")
    attributes = _attributes(ApplicationForm(typed))
    return filling.with_list_finished(Random(), season, typed["strategy_text"].strip(), attributes)


def _attributes(form: ApplicationForm) -> dict[Attribute, int]:
    values = form.initial if not form.is_bound else _storable(form)
    return {name: int(values.get(field) or 0) for name, field in ATTRIBUTE_FIELDS.items()}


def _earlier(request: HandlerRequest) -> list[Earlier]:
    return filling.earlier_versions(request.POST.get("earlier", ""))


def _unused(request: HandlerRequest) -> list[str]:
    return filling.gathered(request.POST.getlist("unused"))


def _token(request: HandlerRequest) -> str:
    token = request.POST.get("token", "")
    return token[:64] if token.isascii() and token.isalnum() else ""


def _page(
    request: HandlerRequest,
    application: Application | None,
    edit: Edit[ApplicationForm],
    *,
    earlier: list[Earlier] | None = None,
    unused: list[str] | None = None,
    **context: Any,
) -> HttpResponse:
    form = edit.form
    attributes = _attributes(form)
    earlier = _earlier(request) if earlier is None else earlier
    address, token = request.path, _token(request)
    if application and not application.is_editable:
        # The form was left open, or gone back to, after it was sent in.
        form.add_error(None, "To keep what is here as a new application, save it again.")
        address, token, application = reverse("apply"), "", None
    context |= sheet_context(attributes, form["strategy_text"].value()) | {
        "form": form,
        "application": application,
        "character": application,
        "address": address,
        "token": token or secrets.token_hex(16),
        "edit": edit,
        "earlier": json.dumps(earlier, ensure_ascii=False) if earlier else "",
        "unused": _unused(request) if unused is None else unused,
        "reading": required_reading(),
        "has_read": request.POST.get("has_read"),
        "longest_post": MAX_SHEET_BYTES,
        "points": STARTING_POINTS,
        "points_left": STARTING_POINTS - sum(attributes.values()),
    }
    return render(request, "applications/form.html", context)
