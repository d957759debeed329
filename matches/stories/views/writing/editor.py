"""The editor. Every button saves first, so that pressing one never costs any writing."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from legion.core.edits import Edit
from legion.core.forms import LongTextField, refusals_into
from legion.core.numbers import MAX_ID
from legion.core.refusals import Refusal
from matches.shows.billing import Card
from matches.stories.finding import card_of, editable, name_of
from matches.stories.models import Piece, Revision
from matches.stories.previewing import spend_preview
from matches.stories.promos.rules import count_ahead, most_words, promo_of, why_too_late
from matches.stories.prose import from_bbcode, notes_on, to_html
from matches.stories.recaps import as_a_draft
from matches.stories.views.writing.differences import differences
from matches.stories.writing import MaySpoil, checked_words, hand_in, save_draft
from roster.accounts.decorators import HandlerRequest, handlers_only

BBCODE = r"\[/(b|i|u|s|quote|code|url|img|color|size|center|list)\]"
WORDS = ("title", "text")
HANDING_IN = ("hand-in", "hand-in-warned")
STALE = -1
"""A version that no draft has."""


class DraftForm(forms.Form):
    title = forms.CharField(required=False, widget=forms.TextInput({"class": "form-control"}))
    text = LongTextField(label="Your writing", required=False, rows=20)
    version = forms.IntegerField(min_value=0, max_value=MAX_ID, widget=forms.HiddenInput)


@handlers_only
def edit(request: HandlerRequest, pk: int) -> HttpResponse:
    try:
        piece = editable(request.user, pk)
    except Http404:
        if not (text := request.POST.get("text")):
            raise
        return render(request, "stories/writing/gone.html", {"text": text}, status=404)
    card = card_of(piece, request.user)
    edit = _edit_of(request, piece)
    if edit.form.is_valid():
        with refusals_into(edit.form):
            return _save_and_go_on(request, piece, card, edit)
    return _editor(request, piece, card, edit.form)


def _draft_of(piece: Piece) -> dict[str, Any]:
    return {"title": piece.draft_title, "text": piece.draft, "version": piece.version}


def _edit_of(
    request: HandlerRequest, piece: Piece, sent: QueryDict | None = None
) -> Edit[DraftForm]:
    return Edit(request, lambda data: DraftForm(data, initial=_draft_of(piece)), piece, sent=sent)


def _record_of(request: HandlerRequest, piece: Piece) -> str:
    """For a page that shows the draft as it is saved."""
    return _edit_of(request, piece, QueryDict()).record


def _save(
    request: HandlerRequest, piece: Piece, edit: Edit[DraftForm], kind: Revision.Kind
) -> Revision | None:
    """What this tab touched. After a clash, it gives the revision that keeps the tab's writing."""

    def save_over(version: int) -> Revision | None:
        words = {name: edit.form.cleaned_data[name] for name in WORDS}
        return save_draft(actor=request.user, piece=piece, version=version, kind=kind, **words)

    try:
        with edit.saving():
            # Without a record of what the tab showed, only its version can tell that it is stale.
            is_merged = bool(request.POST.get("shown"))
            return save_over(piece.version if is_merged else edit.form.cleaned_data["version"])
    except Refusal:
        if not edit.clashes:
            raise
        return save_over(STALE)


def _is_behind(request: HandlerRequest, piece: Piece) -> bool:
    """Once a tab has saved: whether the draft has somebody's newer words, which it doesn't show."""
    title, text = piece.draft_title, piece.draft
    sent = request.POST
    return checked_words(sent.get("title", title), sent.get("text", text)) != (title, text)


def _save_and_go_on(
    request: HandlerRequest, piece: Piece, card: Card | None, edit: Edit[DraftForm]
) -> HttpResponse:
    if lost := _save(request, piece, edit, Revision.Kind.SAVE):
        return _clash(request, piece, card, lost, [field.name for field, _ in edit.clashes])
    button = request.POST.get("do", "")
    if _is_behind(request, piece):
        news = "This is the newer draft from a co-writer or another tab, with any change of yours."
        if button in HANDING_IN:
            messages.warning(request, f"Not handed in yet. {news} Look it over first.")
            return redirect("piece-edit", piece.pk)
        messages.info(request, news)
    try:
        return _go_on(request, piece, card, button)
    except Refusal as refusal:
        # As it is saved, or the next save would clash with the writer's own.
        form = DraftForm(_draft_of(piece))
        with refusals_into(form):
            raise refusal from None
        return _editor(request, piece, card, form, is_saved=True)


def _go_on(request: HandlerRequest, piece: Piece, card: Card | None, button: str) -> HttpResponse:
    if button in HANDING_IN:
        return _hand_in(request, piece, card, is_warned=button == "hand-in-warned")
    if button in ("preview", "convert"):
        spend_preview(request.user, piece.draft)
    if button == "preview":
        return _editor(request, piece, card, DraftForm(initial=_draft_of(piece)), previewing=True)
    if button == "outline":
        if not (card and card.outcome and card.outcome.is_roll):
            raise Refusal("There is no transcript to start from: the match hasn't been rolled.")
        addition = as_a_draft(card)
        if addition not in piece.draft:
            _rewrite(request, piece, f"{piece.draft}\n\n{addition}")
        messages.success(request, "The recap is at the end of your draft. Make it your own.")
    elif button == "convert":
        _convert(request, piece)
    else:
        messages.success(request, "Saved.")
    return redirect("piece-edit", piece.pk)


def _convert(request: HandlerRequest, piece: Piece) -> None:
    if (markdown := from_bbcode(piece.draft)) == piece.draft:
        why = "Markdown would lose something, such as colour, centring, a table or a spoiler"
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
    count_ahead(request.user, piece)
    was_promo = promo_of(piece)
    try:
        hand_in(actor=request.user, piece=piece, version=piece.version, is_warned=is_warned)
    except MaySpoil:
        return _editor(request, piece, card, DraftForm(initial=_draft_of(piece)), warning=True)
    if was_promo and not promo_of(piece):
        messages.info(request, "It was too late for its match, so it is a promo between shows.")
    if not request.user.is_trusted:
        messages.success(request, "Sent to staff. You will be told when they have read it.")
    elif piece.goes_out_at_once:
        messages.success(request, "It's out.")
    else:
        messages.success(request, f"Handed in. Readers get it with {piece.show}.")
    return redirect(piece)


def _clash(
    request: HandlerRequest, piece: Piece, card: Card | None, lost: Revision, asked: list[str]
) -> HttpResponse:
    """Whichever side is chosen, a change to a field that isn't `asked` about is kept."""
    yours = {"title": lost.title, "text": lost.text}
    context = {
        "piece": piece,
        "name": name_of(piece),
        "card": card,
        "shown": _record_of(request, piece),
        "agreed": {name: words for name, words in yours.items() if asked and name not in asked},
        "lost": lost,
        "theirs": piece.revisions.exclude(kind=Revision.Kind.CLASH).defer("text").first(),
        "runs": differences(piece.draft, lost.text),
    }
    return render(request, "stories/writing/clash.html", context)


def _editor(
    request: HandlerRequest, piece: Piece, card: Card | None, form: DraftForm, **context: Any
) -> HttpResponse:
    promo = promo_of(piece)
    context = {
        "piece": piece,
        "name": name_of(piece),
        "card": card,
        "promo": promo,
        "too_late": promo and why_too_late(promo),
        "most_words": most_words(promo),
        "form": form,
        "is_saved": not form.is_bound,
        "is_overtaken": card and piece.is_overtaken_by(card.outcome),
        "preview": to_html(piece.draft) if context.get("previewing") else "",
        "notes": notes_on(piece.draft) if context.get("previewing") else [],
        "bbcode": BBCODE,
        "has_bbcode": re.search(BBCODE, piece.draft, re.IGNORECASE),
        **context,
    }
    context["shown"] = (
        _record_of(request, piece) if context["is_saved"] else request.POST.get("shown", "")
    )
    return render(request, "stories/writing/editor.html", context)


@require_POST
@handlers_only
def autosave(request: HandlerRequest, pk: int) -> HttpResponse:
    piece = editable(request.user, pk)
    edit = _edit_of(request, piece)
    form = edit.form
    if form.is_valid():
        with refusals_into(form):
            if _save(request, piece, edit, Revision.Kind.AUTOSAVE):
                return JsonResponse({"clash": True})
            edit.now_saved(DraftForm(initial=_draft_of(piece)))
            shown = edit.record_in_place(WORDS)
            is_behind = _is_behind(request, piece)
            return JsonResponse({"version": piece.version, "shown": shown, "behind": is_behind})
    problems = [str(problem) for errors in form.errors.values() for problem in errors]
    return JsonResponse({"problem": " ".join(problems)}, status=400)
