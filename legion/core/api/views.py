"""The views that every endpoint starts from."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from enum import Enum
from typing import TYPE_CHECKING, Any, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.cache import patch_vary_headers
from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_view
from rest_framework import exceptions, generics
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer, Serializer
from rest_framework.views import APIView

from legion.core.api.bodies import check_size
from legion.core.api.errors import ApiError
from legion.core.api.throttling import Allowance
from legion.core.refusals import NotAllowed, Refusal
from legion.core.versions import holding_still

if TYPE_CHECKING:
    from django.contrib.auth.models import _User  # django-stubs makes this the site's own

View = TypeVar("View", bound=type[APIView])
Method = Callable[..., Response]
Describing = Callable[[Method], Method]


def operation(
    name: str,
    summary: str,
    *,
    takes: type[BaseSerializer[Any]] | None = None,
    gives: BaseSerializer[Any] | type[BaseSerializer[Any]] | None = None,
    status: int = 200,
    query: type[Serializer[Any]] | None = None,
    examples: Mapping[str, object] | None = None,
) -> Describing:
    """A method's entry in the schema. `examples` are of its body. Giving nothing is a 204."""
    return extend_schema(
        operation_id=name,
        summary=summary,
        request=takes,
        responses={status if gives else 204: gives},
        parameters=[query] if query else None,
        examples=[OpenApiExample(*one, request_only=True) for one in (examples or {}).items()],
    )


def listing(name: str, summary: str) -> Callable[[View], View]:
    """The entry of an `ApiList`, whose serializer and filters say the rest."""
    return extend_schema_view(get=extend_schema(operation_id=name, summary=summary))


class Who(Enum):
    """Who gets as far as the view. The action behind it checks again."""

    ANYONE = "anyone"
    HANDLERS = "handlers"
    STAFF = "staff"
    COMMISSIONER = "the commissioner"


class ApiView(APIView):
    readers = Who.ANYONE
    writers = Who.HANDLERS

    @classmethod
    def who_may(cls, method: str | None) -> Who:
        return cls.readers if method in SAFE_METHODS else cls.writers

    @property
    def actor(self) -> "_User":
        if not self.request.user.is_authenticated:
            raise exceptions.NotAuthenticated
        return self.request.user

    def read(self, body: type[BaseSerializer[Any]], **context: Any) -> dict[str, Any]:
        """The request's JSON, checked."""
        sent = body(context={"request": self.request, **context})
        return dict(sent.run_validation(self.request.data))

    @contextmanager
    def unchanged(
        self, *rows: Model, reading: Callable[[], Mapping[str, Any] | None] | None = None
    ) -> Iterator[None]:
        """Goes round an edit, after `read`: one that was sent a stale `version` is refused.

        The present one is in what `reading` gives, or else in the reply to this view's GET.
        """
        sent: Any = self.request.data
        with holding_still(*rows):
            if "version" in sent:
                now = reading() if reading else self.get(self.request, **self.kwargs).data  # type: ignore[attr-defined]
                if not now or now["version"] != sent["version"]:
                    why = "This has changed since that version was read. Read it again."
                    raise Refusal(why, field="version")
            yield

    def options(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        """Just the Allow header: the schema says the rest."""
        return Response(status=204)

    def perform_authentication(self, request: Request) -> None:
        check_size(request)
        try:
            super().perform_authentication(request)
        finally:
            # Here, so that a request with a bad token is counted too.
            Allowance(request).spend(request, self)

    def check_permissions(self, request: Request) -> None:
        if request.method not in self.allowed_methods:
            raise exceptions.MethodNotAllowed(request.method or "")
        who = self.who_may(request.method)
        if who is Who.ANYONE or request.method == "OPTIONS":
            return
        actor = self.actor
        if request.method not in SAFE_METHODS and getattr(request.auth, "read_only", False):
            raise ApiError("read_only_token", "This token can only read. Make a full one.")
        if who is Who.STAFF and not actor.is_staff:
            raise NotAllowed("Only a booker or the commissioner can do that.")
        if who is Who.COMMISSIONER and not actor.is_commissioner:
            raise NotAllowed("Only the commissioner can do that.")

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        response = super().finalize_response(request, response, *args, **kwargs)
        patch_vary_headers(response, ["Authorization", "Cookie"])
        return response


def first_shown(serializer: type[BaseSerializer[Any]], rows: QuerySet[Any]) -> Any:
    """For `unchanged`, where there may be nothing to change yet."""
    return serializer(row).data if (row := rows.first()) else None


class ApiList(ApiView, generics.GenericAPIView[Any]):
    """A paged list. Give it `get_queryset`, `serializer_class` and perhaps `filterset_class`."""

    filterset_class: type | None = None

    def get(self, request: Request, **address: Any) -> Response:
        page = self.paginate_queryset(self.filter_queryset(self.get_queryset())) or []
        rows = self.get_serializer(self.prepare(list(page)), many=True)
        return self.get_paginated_response(rows.data)

    def get_queryset(self) -> QuerySet[Any]:
        """`queryset`, cut down to what the caller may see if it has `visible_to`."""
        rows = super().get_queryset()
        return rows.visible_to(self.request.user) if hasattr(rows, "visible_to") else rows

    def prepare(self, page: list[Any]) -> list[Any]:
        """Turn one page of rows into what the serializer reads."""
        return page
