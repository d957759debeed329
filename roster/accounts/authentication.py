"""Telling who is calling."""

from rest_framework import authentication, exceptions
from rest_framework.request import Request

from legion.core.api.errors import ApiError
from roster.accounts.models import ApiToken, Handler
from roster.accounts.tokens import note_use, token_for


class TokenAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Handler, ApiToken] | None:
        scheme, _, secret = request.headers.get("Authorization", "").strip().partition(" ")
        # Basic is for a proxy in front of a private league.
        if scheme.lower() in ("", "basic"):
            return None
        if scheme.lower() not in ("bearer", "token"):
            raise ApiError("unauthenticated", "Send the header as Authorization: Bearer TOKEN.")
        token = token_for(secret.strip())
        if token is None:
            raise ApiError("unauthenticated", "That token is mistyped, or has been revoked.")
        note_use(token)
        return token.handler, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class SessionAuthentication(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Request) -> None:
        try:
            super().enforce_csrf(request)
        except exceptions.PermissionDenied as failure:
            words = f"{failure} Send the csrftoken cookie's value as X-CSRFToken, or use a token."
            raise ApiError("csrf_failed", words) from None
