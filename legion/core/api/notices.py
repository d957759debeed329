"""The caller's notices."""

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, Id
from legion.core.api.lists import FilterSet, FlagFilter, IdFilter
from legion.core.api.views import ApiList, ApiView, Who
from legion.core.models import Notice
from legion.core.notices import mark_read


class NoticeSerializer(serializers.Serializer[Notice]):
    id = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    read_at = serializers.DateTimeField(allow_null=True)
    subject = serializers.CharField()
    body = serializers.CharField()
    link = serializers.CharField(help_text="The page that it concerns, or blank.")


class NoticeFilter(FilterSet):
    unread = FlagFilter("read_at", lookup_expr="isnull")
    after = IdFilter("id", lookup_expr="gt", help_text="Only those newer than this id.")


@extend_schema_view(get=extend_schema(operation_id="notices_list", summary="List your notices"))
class NoticeList(ApiList):
    """Newest first."""

    readers = Who.HANDLERS
    queryset = Notice.objects.all()
    serializer_class = NoticeSerializer
    filterset_class = NoticeFilter


class NoticesReadSerializer(Body):
    up_to = Id(help_text="The newest notice that you have seen. Later ones stay unread.")


class NoticesRead(ApiView):
    @extend_schema(
        operation_id="notices_mark_read",
        summary="Mark notices as read",
        request=NoticesReadSerializer,
        responses={204: None},
    )
    def post(self, request: Request) -> Response:
        mark_read(reader=self.actor, ids=range(self.read(NoticesReadSerializer)["up_to"] + 1))
        return Response(status=204)
