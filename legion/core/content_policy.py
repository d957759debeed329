"""The content security policy: a page may load and run only this site's own files."""

from django.http import HttpRequest, HttpResponse

from legion.core.middleware import Respond

POLICY = "; ".join(
    (
        "default-src 'self'",
        "img-src 'self' data:",  # Bootstrap draws its ticks and arrows with data: images
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    )
)


def content_security_policy(respond: Respond) -> Respond:
    def respond_with_policy(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        # A view may have set one of its own.
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return respond_with_policy
