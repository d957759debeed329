"""A handler's notices."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from legion.core.forms import get_or_post
from legion.core.models import Notice
from legion.core.notices import mark_read
from legion.core.paging import page_of
from legion.core.unsubscribing import recipient_of, stop_notice_mail
from roster.accounts.decorators import HandlerRequest, handlers_only


@require_safe
@handlers_only
def notices(request: HandlerRequest) -> HttpResponse:
    mine = Notice.objects.visible_to(request.user)
    context = {"page": page_of(request, mine), "newest": mine.first()}
    return render(request, "core/notices.html", context)


@require_POST
@handlers_only
def open_notice(request: HandlerRequest, pk: int) -> HttpResponse:
    # It may have been replaced since the page was drawn.
    notice = get_object_or_404(request.user.notices, pk=pk)
    mark_read(reader=request.user, ids=range(pk, pk + 1))
    return redirect(notice.link or reverse("notices"))


@require_POST
@handlers_only
def read_up_to(request: HandlerRequest, pk: int) -> HttpResponse:
    get_object_or_404(request.user.notices, pk=pk)
    mark_read(reader=request.user, ids=range(pk + 1))
    return redirect("notices")


@csrf_exempt  # A mail program posts here with no cookie. The token is the proof.
@never_cache
@get_or_post
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only asks, since mail scanners open every link."""
    if request.method == "POST" and recipient_of(token):
        stop_notice_mail(token=token)
    recipient = recipient_of(token)
    status = 200 if recipient else 404
    return render(request, "accounts/unsubscribe.html", {"recipient": recipient}, status=status)
