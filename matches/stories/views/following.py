"""The buttons that follow a wrestler or a feud, and that stop."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from legion.core.forms import press
from matches.stories.following import followable, set_following
from roster.accounts.decorators import HandlerRequest, handlers_only


@require_POST
@handlers_only
def follow(request: HandlerRequest, pk: int, kind: str, is_following: bool) -> HttpResponse:
    subject = get_object_or_404(followable(kind), pk=pk)
    is_from_list = request.GET.get("from") == "account"
    return press(
        request,
        lambda: set_following(actor=request.user, subject=subject, is_following=is_following),
        back=f"{reverse('account')}#following" if is_from_list else subject.get_absolute_url(),
        done=f"You {'now' if is_following else 'no longer'} follow {subject}.",
    )
