"""Where staff keep the league's own pages."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from legion.core.forms import press
from matches.stories.models import Piece
from matches.stories.pages import move_page, set_required_reading
from roster.accounts.decorators import HandlerRequest, staff_only


@require_safe
@staff_only
def page_list(request: HandlerRequest) -> HttpResponse:
    pages = Piece.objects.pages().with_cautions().defer("body", "draft")
    return render(request, "stories/pages/list.html", {"pages": pages})


@require_POST
@staff_only
def move(request: HandlerRequest, pk: int, place: int) -> HttpResponse:
    page = get_object_or_404(Piece.objects.pages(), pk=pk)
    return press(
        request,
        lambda: move_page(actor=request.user, page=page, place=place),
        back=reverse("league-pages"),
        done="Moved.",
    )


@require_POST
@staff_only
def require(request: HandlerRequest, pk: int, is_required: bool) -> HttpResponse:
    page = get_object_or_404(Piece.objects.pages(), pk=pk)
    return press(
        request,
        lambda: set_required_reading(actor=request.user, page=page, is_required=is_required),
        back=reverse("league-pages"),
        done=f"Applicants {'must now' if is_required else 'need not'} read “{page}”.",
    )
