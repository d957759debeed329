"""The caller's notices."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, Id
from legion.core.api.lists import FilterSet, FlagFilter, IdFilter
from legion.core.api.views import ApiList, ApiView, Who, listing, operation
from legion.core.models import Notice
from legion.core.notices import mark_read


class NoticeSerializer(serializers.Serializer[Notice]):
    id = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    read_at = serializers.DateTimeField(allow_null=True)
    subject = serializers.CharField()
    body = serializers.CharField(source="text")
    link = serializers.CharField(help_text="The page that it concerns, or blank.")


class NoticeFilter(FilterSet):
    unread = FlagFilter("read_at", lookup_expr="isnull")
    after = IdFilter("id", lookup_expr="gt", help_text="Only those newer than this id.")


@listing("notices_list", "List your notices")
class NoticeList(ApiList):
    """Newest first. A notice about a show replaces the one before, under a new id."""

    readers = Who.HANDLERS
    queryset = Notice.objects.all()
    serializer_class = NoticeSerializer
    filterset_class = NoticeFilter


class NoticesReadSerializer(Body):
    up_to = Id(help_text="The newest notice that you have seen. Later ones stay unread.")


class NoticesRead(ApiView):
    @operation("notices_mark_read", "Mark notices as read", takes=NoticesReadSerializer)
    def post(self, request: Request) -> Response:
        mark_read(reader=self.actor, ids=range(self.read(NoticesReadSerializer)["up_to"] + 1))
        return Response(status=204)
