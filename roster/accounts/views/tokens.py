"""A handler's API tokens. Only a login reaches these pages, so a token can't make another."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from legion.core.forms import posted, press, refusals_into
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.accounts.logins import confirm_password
from roster.accounts.models import MAX_TOKEN_NAME_LENGTH, ApiToken
from roster.accounts.tokens import MOST_TOKENS, make_token, revoke_token
from roster.accounts.views.fields import PasswordField


class TokenForm(forms.Form):
    name = forms.CharField(max_length=MAX_TOKEN_NAME_LENGTH, help_text="What will use it.")
    access = forms.ChoiceField(
        choices=[
            ("read", "Read-only: sees what you see, your strategy lists too"),
            ("full", "Full: also makes changes in your name"),
        ],
        initial="read",
        widget=forms.RadioSelect,
    )
    password = PasswordField(label="Your password")


@handlers_only
def tokens(request: HandlerRequest) -> HttpResponse:
    """The secret is in the reply to the POST, so that no session or address ever holds it."""
    form, secret = TokenForm(posted(request)), ""
    if form.is_valid():
        with refusals_into(form):
            typed = form.cleaned_data
            confirm_password(request.user, typed["password"])
            secret = make_token(
                handler=request.user, name=typed["name"], read_only=typed["access"] == "read"
            )
            form = TokenForm()
    context = {
        "title": "API tokens",
        "kicker": "Your account",
        "button": "Make a token",
        "form": form,
        "secret": secret,
        "me": request.build_absolute_uri(reverse("api-me")),
        "tokens": ApiToken.objects.visible_to(request.user),
        "most": MOST_TOKENS,
    }
    return render(request, "accounts/tokens.html", context)


@require_POST
@handlers_only
def revoke(request: HandlerRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(ApiToken.objects.visible_to(request.user), pk=pk)
    return press(
        request,
        lambda: revoke_token(actor=request.user, token=token),
        back=reverse("tokens"),
        done=f"{token} is revoked.",
    )
