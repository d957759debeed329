"""Holding what was typed into a form that can't be taken yet, so that no writing is lost.

Nothing is stored: the writing travels in hidden fields, until it is posted again with a good
token and login.
"""

from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme

_PREFIX = "held."


@dataclass(frozen=True)
class HeldForm:
    address: str
    fields: list[tuple[str, str]]
    files: list[str]
    """The names of chosen files, which a page can't hand back."""
    had_password: bool

    @classmethod
    def of(cls, request: HttpRequest) -> "HeldForm | None":
        """None unless one of this site's pages sent it: sending on another's would be forgery."""
        address = request.get_full_path()
        if request.method != "POST" or not _from_this_site(request) or not _is_local(address):
            return None
        typed = [(name, value) for name in request.POST for value in request.POST.getlist(name)]
        files = [file.name or "" for name in request.FILES for file in request.FILES.getlist(name)]
        had_password = any(value and _is_password(name) for name, value in typed)
        return cls(address, _without_secrets(typed), files, had_password)

    @classmethod
    def carried_by(cls, request: HttpRequest) -> "HeldForm | None":
        """The form that `packed` put inside this one."""
        posted = request.POST
        address = posted.get("held_for", "")
        if not _is_local(address):
            return None
        typed = [
            (name.removeprefix(_PREFIX), value)
            for name in posted
            if name.startswith(_PREFIX)
            for value in posted.getlist(name)
        ]
        files = posted.getlist("held_file")
        return cls(address, _without_secrets(typed), files, "held_secret" in posted)

    @property
    def packed(self) -> list[tuple[str, str]]:
        """Hidden fields that carry this form inside another."""
        return [
            ("held_for", self.address),
            *((_PREFIX + name, value) for name, value in self.fields),
            *(("held_file", name) for name in self.files),
            *([("held_secret", "1")] if self.had_password else []),
        ]

    @property
    def writing(self) -> str:
        """To copy by hand, should the login never work."""
        return "\n\n".join(f"{name}:\n{value}" for name, value in self.fields if value.strip())


def resend_page(request: HttpRequest, held: HeldForm, *, logged_in_now: bool) -> HttpResponse:
    context = {"held": held, "logged_in_now": logged_in_now}
    response = render(request, "core/resend.html", context, status=200 if logged_in_now else 403)
    add_never_cache_headers(response)
    return response


def sent_by_script(request: HttpRequest) -> bool:
    """Such a request leaves its page standing, with the writing still on it."""
    headers = request.headers
    return (
        "HX-Request" in headers
        or "X-Requested-With" in headers
        or "X-CSRFToken" in headers
        or headers.get("Sec-Fetch-Dest") == "empty"
    )


def log_in_again() -> HttpResponse:
    advice = "Your login has expired. Log in again in another tab, then send this form."
    return HttpResponse(advice, status=401, content_type="text/plain; charset=utf-8")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Logging in changes the token, which strands the forms that are open in other tabs."""
    if sent_by_script(request):
        return log_in_again()
    if held := HeldForm.of(request):
        return resend_page(request, held, logged_in_now=False)
    context = {
        "title": "That form wasn't taken",
        "reason": "It didn't seem to come from one of this site's pages, so nothing was changed. "
        "If it did, go back, copy what you typed, and reload the page.",
    }
    return render(request, "error.html", context, status=403)


def _from_this_site(request: HttpRequest) -> bool:
    try:
        source = urlsplit(request.headers.get("Origin") or request.headers.get("Referer", ""))
    except ValueError:
        return False
    ours = [f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS]
    return f"{source.scheme}://{source.netloc}" in ours


def _is_local(address: str) -> bool:
    return address.startswith("/") and url_has_allowed_host_and_scheme(address, None)


def _is_password(name: str) -> bool:
    return "password" in name.lower()


def _without_secrets(fields: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(n, value) for n, value in fields if not _is_password(n) and n != "csrfmiddlewaretoken"]
