"""Logging in and out."""

from django import forms
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from legion.core.forms import get_or_post, posted, refusals_into
from legion.core.text import MAX_KEY_LENGTH
from legion.core.throttle import visitor
from legion.core.views.held import HeldForm, resend_page
from roster.accounts.logins import check_login
from roster.accounts.views.fields import PasswordField, UsernameField

MAX_NEXT_LENGTH = 2_000


class LoginForm(forms.Form):
    username = UsernameField(max_length=MAX_KEY_LENGTH)
    password = PasswordField()


def next_page(request: HttpRequest) -> str:
    """Where the reader was going, if that is on this site."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    is_path = wanted.startswith("/") and wanted.isprintable() and len(wanted) <= MAX_NEXT_LENGTH
    return wanted if is_path and url_has_allowed_host_and_scheme(wanted, None) else ""


@never_cache
@get_or_post
def login(request: HttpRequest) -> HttpResponse:
    form, held = LoginForm(posted(request)), HeldForm.carried_by(request)
    if form.is_valid():
        with refusals_into(form):
            auth.login(request, check_login(visitor=visitor(request), **form.cleaned_data))
            if held:
                return resend_page(request, held, logged_in_now=True)
            return redirect(next_page(request) or reverse("home"))
    context = {"form": form, "held": held, "next": next_page(request)}
    return render(request, "accounts/login.html", context)


@never_cache
def login_holding(request: HttpRequest, held: HeldForm) -> HttpResponse:
    return render(request, "accounts/login.html", {"form": LoginForm(), "held": held}, status=401)


@require_POST
def logout(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    messages.success(request, "You are logged out.")
    return redirect("home")
