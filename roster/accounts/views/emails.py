"""Confirming an e-mail address."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from legion.core.forms import form_page, get_or_post, posted, press
from roster.accounts import emails
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.accounts.models import Handler


def _on_its_way(handler: Handler) -> str:
    return f"A link is on its way to {handler.email}. Open it to confirm that address."


def tell_of_link(request: HttpRequest, handler: Handler) -> None:
    """For a page that has just saved a new address."""
    if emails.needs_confirming(handler):
        messages.info(request, _on_its_way(handler))


@require_POST
@handlers_only
def send_link(request: HandlerRequest) -> HttpResponse:
    return press(
        request,
        lambda: emails.ask_to_confirm(handler=request.user),
        back=reverse("account"),
        done=_on_its_way(request.user),
    )


@get_or_post
@handlers_only
def confirm(request: HandlerRequest, token: str) -> HttpResponse:
    handler = request.user
    if not emails.confirms(handler, token):
        context = {"title": "That link doesn't work", "reason": emails.WRONG_LINK}
        return render(request, "error.html", context, status=404)
    return form_page(
        request,
        forms.Form(posted(request)),
        lambda data: emails.confirm_email(handler=handler, token=token),
        title="Confirm your e-mail address",
        kicker=handler.username,
        lead=f"Whoever reads {handler.email} will be able to reset your password.",
        button="Confirm it",
        back=reverse("account"),
        done="Your e-mail address is confirmed.",
    )
