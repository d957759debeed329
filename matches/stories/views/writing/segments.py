"""Starting a promo, a scene, news or a page, and changing its details."""

from secrets import token_urlsafe
from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse

from legion.core.edits import Edit
from legion.core.forms import form_page, posted
from matches.shows.models import Show
from matches.stories.finding import editable, name_of
from matches.stories.models import Piece
from matches.stories.models.pieces import MAX_TITLE_LENGTH
from matches.stories.writing import set_details, start_piece
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler


def _show_field(current: int | None = None) -> forms.Field:
    coming = ~Q(state=Show.State.PUBLISHED) & Q(season__finished_at=None)
    return forms.ModelChoiceField(
        Show.objects.filter(coming | Q(pk=current)),
        label="Where it goes",
        required=False,
        empty_label="Between shows: out as soon as it is posted",
    )


def _ticks(choices: Any, label: str, help_text: str) -> forms.Field:
    return forms.ModelMultipleChoiceField(
        choices,
        label=label,
        help_text=help_text,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


def _characters_field(viewer: Handler) -> forms.Field:
    own = Q(pk__in=viewer.wrestlers.values("pk"))
    characters = Wrestler.objects.only("name").alias(is_own=own).order_by("-is_own", "name_key")
    return _ticks(characters, "Who is in it", "Their handlers are told once it is out.")


class NewPieceForm(forms.Form):
    kind = forms.ChoiceField()
    title = forms.CharField(max_length=MAX_TITLE_LENGTH, required=False, help_text="It can wait.")
    form_token = forms.CharField(max_length=64, required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, viewer: Handler, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        kinds = [Piece.Kind.PROMO, Piece.Kind.SCENE, *(Piece.BY_STAFF * viewer.is_staff)]
        choices = [(kind.value, kind.label) for kind in kinds]
        self.fields["kind"] = forms.ChoiceField(
            choices=choices, widget=forms.RadioSelect, label="What it is"
        )
        if viewer.is_staff and initial["kind"] == Piece.Kind.PAGE:
            self.fields["kind"].widget = forms.HiddenInput()
            return
        others = Handler.objects.filter(is_active=True).exclude(pk=viewer.pk)
        self.fields["show"] = _show_field()
        self.fields["characters"] = _characters_field(viewer)
        if viewer.is_trusted:
            self.fields["co_writers"] = _ticks(
                others, "Co-writers", "They can edit it, and share the byline."
            )
        if viewer.is_staff:
            self.fields["on_behalf_of"] = forms.ModelChoiceField(
                others,
                label="In whose name",
                required=False,
                empty_label="My own",
                help_text="Posting for somebody else is logged, and the byline says so.",
            )


@handlers_only
def new(request: HandlerRequest) -> HttpResponse:
    initial = {
        "kind": request.GET.get("kind", Piece.Kind.PROMO),
        "show": request.GET.get("show"),
        "form_token": token_urlsafe(16),
    }
    form = NewPieceForm(posted(request), request.user, initial)
    is_page = form["kind"].is_hidden
    return form_page(
        request,
        form,
        lambda data: redirect("piece-edit", start_piece(actor=request.user, **data).pk),
        kicker="League pages" if is_page else "Take the microphone",
        title="Write a page" if is_page else "Write something",
        lead="Once you post it, its title is in the menu."
        if is_page
        else "Readers see nothing until you hand it in. For a match's story, claim the match.",
        button="Start writing",
        back=reverse("league-pages" if is_page else "my-writing"),
        template="stories/writing/details.html",
    )


class DetailsForm(forms.Form):
    def __init__(self, data: QueryDict | None, viewer: Handler, piece: Piece) -> None:
        authors = piece.authors.all()
        initial = {"characters": list(piece.characters.only("pk")), "authors": list(authors)}
        super().__init__(data, initial={**initial, "show": piece.show_id})
        people = Handler.objects.filter(Q(is_active=True) | Q(pk__in=authors.values("pk")))
        self.fields["show"] = _show_field(piece.show_id)
        self.fields["characters"] = _characters_field(viewer)
        self.fields["authors"] = _ticks(
            people, "Writers", "They can edit it, and share the byline."
        )


@handlers_only
def details(request: HandlerRequest, pk: int) -> HttpResponse:
    piece = editable(request.user, pk)
    if piece.match_id:
        return redirect("brief", piece.match_id)
    if piece.is_page:
        return redirect("league-pages")
    edit = Edit(request, lambda data: DetailsForm(data, request.user, piece), piece)
    form = edit.form
    is_leaving = form.is_valid() and request.user not in form.cleaned_data["authors"]
    return form_page(
        request,
        edit,
        lambda data: set_details(actor=request.user, piece=piece, **data),
        kicker=name_of(piece),
        title="Show, characters and writers",
        lead="These change at once, even if the piece is out.",
        button="Save",
        back=reverse("my-writing") if is_leaving else reverse("piece-edit", args=[pk]),
        done="Saved.",
        template="stories/writing/details.html",
    )
