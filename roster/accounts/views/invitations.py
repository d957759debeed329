"""Staff's invitation links."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from legion.core.forms import form_page, posted, press
from legion.core.models import League
from legion.core.paging import page_of
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.accounts.invitations import MAX_DAYS, MAX_USES, invite, revoke_invitation
from roster.accounts.models import MAX_LABEL_LENGTH, Invitation
from roster.accounts.views.handlers import link_to_share


class InvitationForm(forms.Form):
    label = forms.CharField(
        required=False, max_length=MAX_LABEL_LENGTH, help_text="Who it is for. Only staff see it."
    )
    most_uses = forms.IntegerField(label="People", initial=1, min_value=1, max_value=MAX_USES)
    days = forms.IntegerField(label="Days it lasts", initial=7, min_value=1, max_value=MAX_DAYS)


@staff_only
def invitations(request: HandlerRequest) -> HttpResponse:
    live = Invitation.objects.visible_to(request.user).live().select_related("made_by")
    page, league = page_of(request, live), League.current()
    return form_page(
        request,
        InvitationForm(posted(request)),
        lambda data: invite(actor=request.user, **data),
        title="Invitations",
        button="Make a link",
        back=reverse("invitations"),
        done="The link is ready to copy.",
        template="accounts/invitations.html",
        page=page,
        links=[(one, link_to_share(request, league, one.get_absolute_url())) for one in page],
    )


@require_POST
@staff_only
def revoke(request: HandlerRequest, pk: int) -> HttpResponse:
    invitation = get_object_or_404(Invitation.objects.visible_to(request.user), pk=pk)
    return press(
        request,
        lambda: revoke_invitation(actor=request.user, invitation=invitation),
        back=reverse("invitations"),
        done="That link lets nobody in now.",
    )
