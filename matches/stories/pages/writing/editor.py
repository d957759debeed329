"""The editor. Every button saves first, so that pressing one never costs any writing."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from legion.core.numbers import MAX_ID
from legion.core.pages.forms import LongTextField, get_or_post, posted, refusals_into
from legion.core.refusals import Refusal
from legion.core.text import checked_text
from matches.pages.cards import Card
from matches.stories.models import Piece, Revision
from matches.stories.models.pieces import MAX_PIECE_LENGTH
from matches.stories.outline import outline
from matches.stories.pages.writing.differences import differences
from matches.stories.pages.writing.finding import card_of, editable, name_of
from matches.stories.prose import from_bbcode, to_html
from matches.stories.writing import MaySpoil, hand_in, save_draft
from roster.pages.gates import HandlerRequest, handlers_only

BBCODE = r"\[/(b|i|u|s|quote|code|url|img|color|size|center|list)\]"


class DraftForm(forms.Form):
    # No `maxlength`: a browser would cut a long paste short without a word.
    title = forms.CharField(required=False, widget=forms.TextInput({"class": "form-control"}))
    text = LongTextField(label="Your writing", required=False, rows=20)
    version = forms.IntegerField(min_value=0, max_value=MAX_ID, widget=forms.HiddenInput)


@never_cache
@get_or_post
@handlers_only
def edit(request: HandlerRequest, pk: int) -> HttpResponse:
    try:
        piece = editable(request.user, pk)
    except Http404:
        if not (text := request.POST.get("text")):
            raise
        return render(request, "writing/gone.html", {"text": text}, status=404)
    card = card_of(piece, request.user)
    form = DraftForm(posted(request), initial=_draft_of(piece))
    if form.is_valid():
        with refusals_into(form):
            return _save_and_go_on(request, piece, card, form.cleaned_data)
    return _editor(request, piece, card, form)


def _draft_of(piece: Piece) -> dict[str, Any]:
    return {"title": piece.draft_title, "text": piece.draft, "version": piece.version}


def _save_and_go_on(
    request: HandlerRequest, piece: Piece, card: Card | None, typed: dict[str, Any]
) -> HttpResponse:
    if lost := save_draft(actor=request.user, piece=piece, **typed):
        return _clash(request, piece, card, lost)
    saved = _draft_of(piece)
    try:
        return _go_on(request, piece, card, request.POST.get("do", ""))
    except Refusal as refusal:
        # With the version just saved, or the next save would clash with the writer's own.
        form = DraftForm(saved)
        with refusals_into(form):
            raise refusal from None
        return _editor(request, piece, card, form, is_saved=True)


def _go_on(request: HandlerRequest, piece: Piece, card: Card | None, button: str) -> HttpResponse:
    if button in ("hand-in", "hand-in-warned"):
        return _hand_in(request, piece, card, is_warned=button == "hand-in-warned")
    if button == "preview":
        return _editor(request, piece, card, DraftForm(initial=_draft_of(piece)), previewing=True)
    if button == "outline":
        if not (card and card.outcome and card.outcome.is_roll):
            raise Refusal("There is no transcript to start from: the match hasn't been rolled.")
        if (addition := outline(card.outcome.transcript).strip()) not in piece.draft:
            _rewrite(request, piece, f"{piece.draft}\n\n{addition}")
        messages.success(request, "The outline is at the end of your draft. Make it your own.")
    elif button == "convert":
        _convert(request, piece)
    else:
        messages.success(request, "Saved.")
    return redirect("piece-edit", piece.pk)


def _convert(request: HandlerRequest, piece: Piece) -> None:
    if (markdown := from_bbcode(piece.draft)) == piece.draft:
        why = "Markdown has no colour, size, underlining, centring, spoilers or named quotes"
        messages.info(request, f"Saved, but not converted: {why}. It works as it is.")
    else:
        _rewrite(request, piece, markdown)
        messages.success(request, "Converted to Markdown. The BBCode is kept as a revision.")


def _rewrite(request: HandlerRequest, piece: Piece, text: str) -> None:
    title, version = piece.draft_title, piece.version
    if save_draft(actor=request.user, piece=piece, version=version, title=title, text=text):
        raise Refusal("A co-writer saved just then. Save, to see what they changed.")


def _hand_in(
    request: HandlerRequest, piece: Piece, card: Card | None, *, is_warned: bool
) -> HttpResponse:
    try:
        hand_in(actor=request.user, piece=piece, version=piece.version, is_warned=is_warned)
    except MaySpoil:
        return _editor(request, piece, card, DraftForm(initial=_draft_of(piece)), warning=True)
    done = "It's out." if piece.is_public else f"Handed in. Readers get it with {piece.show}."
    messages.success(request, done)
    return redirect(piece)


def _clash(
    request: HandlerRequest, piece: Piece, card: Card | None, lost: Revision
) -> HttpResponse:
    context = {
        "piece": piece,
        "name": name_of(piece),
        "card": card,
        "form": DraftForm(
            initial={"title": lost.title, "text": lost.text, "version": piece.version}
        ),
        "lost": lost,
        "theirs": piece.revisions.exclude(kind=Revision.Kind.CLASH).defer("text").first(),
        "runs": differences(piece.draft, lost.text),
    }
    return render(request, "writing/clash.html", context)


def _editor(
    request: HandlerRequest, piece: Piece, card: Card | None, form: DraftForm, **context: Any
) -> HttpResponse:
    context = {
        "piece": piece,
        "name": name_of(piece),
        "card": card,
        "form": form,
        "is_saved": not form.is_bound,
        "is_overtaken": card and piece.is_overtaken_by(card.outcome),
        "preview": to_html(piece.draft) if context.get("previewing") else "",
        "bbcode": BBCODE,
        "has_bbcode": re.search(BBCODE, piece.draft, re.IGNORECASE),
        **context,
    }
    return render(request, "writing/editor.html", context)


@require_POST
@handlers_only
def autosave(request: HandlerRequest, pk: int) -> HttpResponse:
    piece = editable(request.user, pk)
    form = DraftForm(request.POST)
    if form.is_valid():
        with refusals_into(form):
            kind = Revision.Kind.AUTOSAVE
            if save_draft(actor=request.user, piece=piece, kind=kind, **form.cleaned_data):
                return JsonResponse({"clash": True})
            return JsonResponse({"version": piece.version})
    problems = [str(problem) for errors in form.errors.values() for problem in errors]
    return JsonResponse({"problem": " ".join(problems)}, status=400)


@require_POST
@handlers_only
def preview(request: HandlerRequest) -> HttpResponse:
    """As JSON, so that no browser ever shows this reply as a page."""
    try:
        text = checked_text(request.POST.get("text", ""), "The text", limit=MAX_PIECE_LENGTH)
    except Refusal as refusal:
        return JsonResponse({"problem": str(refusal)}, status=400)
    return JsonResponse({"html": to_html(text)})
