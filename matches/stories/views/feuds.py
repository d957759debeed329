"""Feuds: their timelines, and the pages that their handlers run them from."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, F, Q
from django.db.models.functions import Least
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from legion.core.edits import Edit
from legion.core.forms import (
    LongTextField,
    ReasonForm,
    form_page,
    posted,
    press,
    refusals_into,
)
from legion.core.paging import page_of
from legion.core.refusals import Refusal
from matches.shows.billing import Card, cards_for
from matches.shows.models import Match
from matches.stories import feuds
from matches.stories.models import Feud, Piece
from matches.stories.models.feuds import MAX_FEUD_NAME_LENGTH
from matches.stories.timeline import billed, pieces_out, with_openings
from roster.accounts.decorators import HandlerRequest, handlers_only, staff_only
from roster.wrestlers.models import Wrestler

_TO_COME = datetime.max.replace(tzinfo=UTC)
_CLOSING = 1 << 20


@dataclass(frozen=True)
class Chapter:
    order: tuple[datetime, int, int, int, int]
    at: datetime | None
    card: Card | None = None
    piece: Piece | None = None
    """The segment, or the match's story."""

    @property
    def as_list(self) -> list[Piece | None]:
        return [self.piece]


def _timeline(feud: Feud) -> list[Chapter]:
    matches = feuds.announced_matches().filter(feuds=feud).select_related("show__season")
    stories = {one.match_id: one for one in billed(pieces_out().filter(match__feuds=feud))}
    chapters = []
    for card in cards_for(matches, AnonymousUser()):
        match = card.match
        at = match.show.published_at if match.show else None
        order = (at or _TO_COME, match.show_id or 0, match.position, 1, 0)
        chapters.append(Chapter(order, at, card, stories.get(match.pk)))
    segments = pieces_out().filter(feuds=feud).annotate(leads_into=F("before__position"))
    for piece in with_openings(segments):
        at = piece.show.published_at if piece.show else piece.out_at
        order = (at, piece.show_id or 0, piece.leads_into or _CLOSING, 0, piece.position)
        chapters.append(Chapter(order, at, piece=piece))
    return sorted(chapters, key=lambda chapter: chapter.order)


@require_safe
def feud_list(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Feud.objects.public().billed(), 24)
    return render(request, "stories/feuds/list.html", {"page": page})


@require_safe
def feud_page(request: HttpRequest, pk: int) -> HttpResponse:
    feud = get_object_or_404(Feud.objects.visible_to(request.user).billed(), pk=pk)
    may_run = feuds.may_run(request.user, list(feud.characters.all()))
    context = {"feud": feud, "chapters": _timeline(feud), "may_run": may_run}
    context["is_hidden"] = not Feud.objects.public().contains(feud)
    return render(request, "stories/feuds/feud.html", context)


class FeudForm(forms.Form):
    name = forms.CharField(max_length=MAX_FEUD_NAME_LENGTH)
    synopsis = LongTextField(
        rows=5,
        required=False,
        max_length=feuds.MAX_SYNOPSIS_LENGTH,
        help_text="What it is all about. Everyone can read this at once, so give no result away.",
    )
    characters = forms.ModelMultipleChoiceField(
        Wrestler.objects.only("name", "handler"), widget=forms.CheckboxSelectMultiple
    )


@handlers_only
def new(request: HandlerRequest) -> HttpResponse:
    form = FeudForm(posted(request), initial={"characters": request.GET.getlist("wrestler")})
    if form.is_valid():
        with refusals_into(form):
            feud = feuds.start_feud(actor=request.user, **form.cleaned_data)
            return redirect("feud-chapters", feud.pk)
    context = {"form": form, "title": "Start a feud", "button": "Start it"}
    return render(request, "stories/feuds/form.html", context | {"back": reverse("feuds")})


def _theirs(request: HandlerRequest, pk: int) -> Feud:
    feud = get_object_or_404(Feud.objects.visible_to(request.user), pk=pk)
    feuds.require_runner(request.user, feud)
    return feud


@handlers_only
def edit(request: HandlerRequest, pk: int) -> HttpResponse:
    feud = _theirs(request, pk)

    def form_for(data: QueryDict | None) -> FeudForm:
        cast = list(feud.characters.only("pk"))
        return FeudForm(
            data, initial={"name": feud.name, "synopsis": feud.synopsis, "characters": cast}
        )

    return form_page(
        request,
        Edit(request, form_for, feud),
        lambda data: feuds.edit_feud(actor=request.user, feud=feud, **data),
        title="Edit the feud",
        kicker=feud.name,
        button="Save",
        back=feud.get_absolute_url(),
        template="stories/feuds/form.html",
    )


class ChapterForm(forms.Form):
    match = forms.ModelChoiceField(feuds.announced_matches(), required=False)
    piece = forms.ModelChoiceField(feuds.published_segments(), required=False)
    remove = forms.BooleanField(required=False)


@handlers_only
def chapters(request: HandlerRequest, pk: int) -> HttpResponse:
    feud = _theirs(request, pk)
    if request.method == "POST":
        return _change_chapter(request, feud)
    cast = feud.characters.all()
    is_wide = request.GET.get("from") == "everyone"
    is_pieces = request.GET.get("of") == "segments"
    offered: Any
    if is_pieces:
        in_it = Count("characters", filter=Q(characters__in=cast))
        offered = billed(pieces_out().filter(match=None).exclude(kind=Piece.Kind.PAGE))
        latest = ["-out_at", "-pk"]
    else:
        in_it = Count("entrants", filter=Q(entrants__wrestler__in=cast))
        offered = feuds.announced_matches().select_related("show__season")
        offered = offered.prefetch_related("entrants")
        latest = ["-show__announced_at", "-show_id", "position"]
    offered = offered.exclude(feuds=feud)
    if is_wide:
        offered = offered.order_by(*latest)
    else:
        # Two of its characters meeting is the likeliest chapter; more than two is no likelier.
        offered = offered.annotate(in_it=Least(in_it, 2)).filter(in_it__gt=0)
        offered = offered.order_by("-in_it", *latest)
    context = {"feud": feud, "chapters": _timeline(feud), "page": page_of(request, offered, 12)}
    context |= {"is_wide": is_wide, "is_pieces": is_pieces}
    return render(request, "stories/feuds/chapters.html", context)


def _change_chapter(request: HandlerRequest, feud: Feud) -> HttpResponse:
    form = ChapterForm(request.POST)
    data = form.cleaned_data if form.is_valid() else {}
    chapter: Match | Piece | None = data.get("match") or data.get("piece")

    def act() -> None:
        if chapter is None:
            raise Refusal("That isn't an announced match or a published segment.")
        change = feuds.remove_chapter if data["remove"] else feuds.add_chapter
        change(actor=request.user, feud=feud, chapter=chapter)

    done = f"{'Removed' if data.get('remove') else 'Added'}: {chapter}"
    return press(request, act, back=request.get_full_path(), done=done)


@require_POST
@handlers_only
def end(request: HandlerRequest, pk: int) -> HttpResponse:
    feud = _theirs(request, pk)
    return press(
        request,
        lambda: feuds.end_feud(actor=request.user, feud=feud),
        back=feud.get_absolute_url(),
        done="The feud is over.",
    )


@require_POST
@handlers_only
def rekindle(request: HandlerRequest, pk: int) -> HttpResponse:
    feud = _theirs(request, pk)
    return press(
        request,
        lambda: feuds.rekindle_feud(actor=request.user, feud=feud),
        back=feud.get_absolute_url(),
        done="The feud is back on.",
    )


@staff_only
def remove(request: HandlerRequest, pk: int) -> HttpResponse:
    feud = get_object_or_404(Feud, pk=pk)
    return form_page(
        request,
        ReasonForm(posted(request)),
        lambda data: feuds.remove_feud(actor=request.user, feud=feud, **data),
        title=f"Remove {feud}",
        lead="Its name and synopsis go for good. Its matches and segments stay.",
        button="Remove the feud",
        back=reverse("feuds"),
        done="The feud has been removed.",
    )
