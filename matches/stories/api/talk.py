"""Comments on a show, and what the caller follows."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, Flag, IdempotencyKey, Text
from legion.core.api.views import ApiList, ApiView, Who, listing, operation
from legion.core.refusals import Refusal
from matches.shows.api.fields import Instant, NamedSerializer
from matches.shows.models import Show
from matches.stories.comments import post_comment
from matches.stories.following import followable, set_following
from matches.stories.models import Comment, Follow
from matches.stories.models.comments import MAX_COMMENT_LENGTH
from matches.stories.writing import MaySpoil


class CommentSerializer(serializers.Serializer[Comment]):
    id = serializers.IntegerField()
    author = NamedSerializer()
    created_at = Instant()
    review = serializers.CharField(help_text="Unless it is `passed`, only its author sees it.")
    text = serializers.CharField(help_text="Markdown or BBCode.")


class NewCommentSerializer(Body):
    text = Text(MAX_COMMENT_LENGTH, help_text="Markdown or BBCode. `@name` tells that handler.")
    spoiler_free = Flag(default=False, help_text="Needed while you know an unpublished result.")
    idempotency_key = IdempotencyKey()


@listing("shows_list_comments", "List a show's comments")
class ShowComments(ApiList):
    """Oldest first, from its announcement on. Those that staff hid are left out."""

    queryset = Comment.objects.filter(hidden_at=None).select_related("author")
    serializer_class = CommentSerializer

    def get_queryset(self) -> QuerySet[Any]:
        return super().get_queryset().filter(show=get_object_or_404(Show, pk=self.kwargs["pk"]))

    @operation(
        "shows_comment",
        "Comment on a show",
        takes=NewCommentSerializer,
        gives=CommentSerializer,
        status=201,
    )
    def post(self, request: Request, pk: int) -> Response:
        show, sent = get_object_or_404(Show, pk=pk), self.read(NewCommentSerializer)
        try:
            comment = post_comment(
                actor=self.actor,
                subject=show,
                text=sent["text"],
                form_token=sent.get("idempotency_key", ""),
                is_warned=sent["spoiler_free"],
            )
        except MaySpoil as warning:
            advice = "If it gives nothing away, send spoiler_free: true."
            raise Refusal(f"{warning} {advice}", field="spoiler_free") from None
        return Response(CommentSerializer(comment).data, status=201)


class FollowSerializer(serializers.Serializer[Follow]):
    wrestler = NamedSerializer(allow_null=True)
    feud = NamedSerializer(allow_null=True)


@listing("follows_list", "List what you follow")
class FollowList(ApiList):
    """Each is a wrestler or a feud."""

    readers = Who.HANDLERS
    queryset = Follow.objects.select_related("wrestler", "feud")
    serializer_class = FollowSerializer


class Following(ApiView):
    kind: str

    def change(self, pk: int, *, is_following: bool) -> Response:
        subject = get_object_or_404(followable(self.kind), pk=pk)
        set_following(actor=self.actor, subject=subject, is_following=is_following)
        return Response(status=204)


class FollowWrestler(Following):
    kind = "wrestler"

    @operation("follows_add_wrestler", "Follow a wrestler")
    def put(self, request: Request, pk: int) -> Response:
        self.read(Body)
        return self.change(pk, is_following=True)

    @operation("follows_drop_wrestler", "Stop following a wrestler")
    def delete(self, request: Request, pk: int) -> Response:
        return self.change(pk, is_following=False)


class FollowFeud(Following):
    kind = "feud"

    @operation("follows_add_feud", "Follow a feud")
    def put(self, request: Request, pk: int) -> Response:
        self.read(Body)
        return self.change(pk, is_following=True)

    @operation("follows_drop_feud", "Stop following a feud")
    def delete(self, request: Request, pk: int) -> Response:
        return self.change(pk, is_following=False)
