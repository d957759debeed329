"""Reading a piece, pinning or withdrawing one, and the list of one's own."""

from typing import Any

from django import forms
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from legion.core.forms import ReasonForm, form_page, posted, press
from legion.core.paging import page_of
from matches.shows.models import with_line_ups
from matches.stories import withdrawing
from matches.stories.finding import card_of, editable, name_of, readable
from matches.stories.models import Piece
from matches.stories.pinning import set_pinned
from matches.stories.promos.rules import promo_of
from matches.stories.to_dos import for_viewer
from matches.stories.writing import is_writer
from roster.accounts.decorators import HandlerRequest, handlers_only, staff_only
from roster.accounts.models import Handler, Viewer
from roster.seasons.models import Season


def reading_of(piece: Piece, viewer: Viewer) -> dict[str, Any]:
    """What its page and its copies both say."""
    card = card_of(piece, viewer)
    name = (piece.title or str(piece.match or piece)) if piece.handed_in_at else name_of(piece)
    # A piece that waited for its show is dated with the show, as it is in every list.
    moments = (piece.updated_at, piece.show.published_at if piece.show else None)
    return {
        "piece": piece,
        "name": name,
        "dated": max(filter(None, moments), default=None),
        "card": card,
        "text": piece.body if piece.handed_in_at else piece.draft,
        "authors": piece.authors.all(),
        "characters": piece.characters.only("name", "portrait").order_by("name_key"),
        "is_overtaken": card and piece.is_overtaken_by(card.outcome),
    }


@require_safe
def read(request: HttpRequest, pk: int) -> HttpResponse:
    viewer = request.user
    piece = readable(viewer, pk)
    context = {
        **reading_of(piece, viewer),
        "promo": promo_of(piece),
        "may_edit": Piece.objects.editable_by(viewer).filter(pk=pk).exists(),
        "is_writer": isinstance(viewer, Handler) and is_writer(viewer, piece),
    }
    template = "stories/pages/page.html" if piece.is_page else "stories/writing/piece.html"
    return render(request, template, context)


@require_safe
@handlers_only
def mine(request: HandlerRequest) -> HttpResponse:
    viewer = request.user
    own = Q(pk__in=Piece.objects.written_by(viewer).values("pk")) | Q(started_by=viewer)
    own |= Q(pk__in=viewer.pieces.values("pk"))
    pieces = (
        Piece.objects.visible_to(viewer)
        .filter(own)
        .with_cautions()
        .select_related("show", "match")
        .defer("match__bout")
        .prefetch_related(with_line_ups("match__entrants"))
        .order_by(F("handed_in_at").desc(nulls_first=True), "-pk")
    )
    page = page_of(request, pieces)
    # A writer who has been replaced keeps the byline, but not the draft.
    editing = Piece.objects.editable_by(viewer).filter(pk__in=[piece.pk for piece in page])
    may_edit = set(editing.values_list("pk", flat=True))
    rows = [(p, name_of(p) if p.pk in may_edit else str(p), p.pk in may_edit) for p in page]
    context = {"page": page, "rows": rows, "tasks": for_viewer(viewer, Season.current())}
    return render(request, "stories/writing/mine.html", context)


@require_POST
@handlers_only
def take_back(request: HandlerRequest, pk: int) -> HttpResponse:
    piece = editable(request.user, pk)
    return press(
        request,
        lambda: withdrawing.take_back(actor=request.user, piece=piece),
        back=piece.get_absolute_url(),
        done="Taken back. It is a draft again.",
    )


@require_POST
@staff_only
def pin(request: HandlerRequest, pk: int, is_pinned: bool) -> HttpResponse:
    piece = editable(request.user, pk)
    return press(
        request,
        lambda: set_pinned(actor=request.user, piece=piece, is_pinned=is_pinned),
        back=piece.get_absolute_url(),
        done="Pinned, on the home page and in Stories." if is_pinned else "Unpinned.",
    )


@staff_only
def take_down(request: HandlerRequest, pk: int) -> HttpResponse:
    piece = editable(request.user, pk)
    return form_page(
        request,
        ReasonForm(posted(request)),
        lambda data: withdrawing.take_down(actor=request.user, piece=piece, **data),
        kicker=name_of(piece),
        title="Take it down",
        lead="Its writers are told why. They can't put it up again until staff allow it.",
        button="Take it down",
        back=piece.get_absolute_url(),
        done="Taken down.",
    )


@require_POST
@staff_only
def allow_again(request: HandlerRequest, pk: int) -> HttpResponse:
    piece = editable(request.user, pk)
    return press(
        request,
        lambda: withdrawing.allow_again(actor=request.user, piece=piece),
        back=reverse("my-writing") if piece.show is None else piece.get_absolute_url(),
        done="Its writers may hand it in again, and have been told.",
    )


@handlers_only
def delete(request: HandlerRequest, pk: int) -> HttpResponse:
    piece = editable(request.user, pk)
    return form_page(
        request,
        forms.Form(posted(request)),
        lambda data: withdrawing.delete_piece(actor=request.user, piece=piece),
        kicker=name_of(piece),
        title="Delete this draft?",
        lead="Its revisions go with it. This can't be undone.",
        button="Delete it",
        back=reverse("league-pages" if piece.is_page else "my-writing"),
        done="Deleted.",
    )
