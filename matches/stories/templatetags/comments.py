from secrets import token_hex
from typing import Any

from django import template
from django.core.paginator import Paginator
from django.urls import reverse

from matches.shows.models import Show
from matches.stories.comments import is_open_to_comments
from matches.stories.models import Piece
from matches.stories.models.comments import COMMENTS_TO_A_PAGE, MAX_COMMENT_LENGTH, Comment

register = template.Library()


@register.inclusion_tag("stories/comments/comments.html", takes_context=True)
def comments_on(context: template.RequestContext, subject: Show | Piece) -> dict[str, Any]:
    """Nothing at all, unless the show or piece is published."""
    if not is_open_to_comments(subject):
        return {}
    request = context.request
    comments = Comment.objects.visible_to(request.user).on(subject).select_related("author")
    route = "show-comment" if isinstance(subject, Show) else "piece-comment"
    return {
        "post_to": reverse(route, args=[subject.pk]),
        "page": Paginator(comments, COMMENTS_TO_A_PAGE).get_page(
            request.GET.get("comments", "")[:9]
        ),
        "request": request,
        "user": request.user,
        "form_token": token_hex(16),
        "limit": f"{MAX_COMMENT_LENGTH:,}",
    }
