"""What other pages show of the writing: storylines, comments and link previews."""

from secrets import token_hex
from typing import Any

from django import template
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.urls import reverse

from legion.core.numbers import whole_number
from matches.shows.models import Match, Show
from matches.stories.comments import is_open_to_comments
from matches.stories.exports.addresses import Site
from matches.stories.exports.previews import ABOUT_THE_LEAGUE, Preview, picture_for, preview_of
from matches.stories.feuds import may_run
from matches.stories.models import Feud, Follow, Piece, Webhook
from matches.stories.models.comments import COMMENTS_TO_A_PAGE, MAX_COMMENT_LENGTH, Comment
from matches.stories.timeline import picked, pieces_out, with_openings
from matches.stories.writers import why_not_claim
from roster.accounts.models import Handler, Viewer
from roster.wrestlers.models import Wrestler

register = template.Library()

MOST_LISTED = 6


@register.simple_tag
def uses_discord() -> bool:
    return Webhook.objects.exists()


@register.inclusion_tag("stories/feuds/part_of.html")
def part_of(chapter: Match | Piece) -> dict[str, Any]:
    """The feuds that a match or a piece belongs to. A story belongs to those of its match."""
    if isinstance(chapter, Match):
        within = Q(matches=chapter)
    else:
        within = Q(matches=chapter.match_id) if chapter.match_id else Q(pieces=chapter)
    return {"feuds": Feud.objects.public().filter(within)[:MOST_LISTED]}


@register.inclusion_tag("stories/feuds/of_wrestler.html", takes_context=True)
def storylines_of(context: template.Context, wrestler: Wrestler) -> dict[str, Any]:
    return {
        "wrestler": wrestler,
        "feuds": wrestler.feuds.public().billed()[:MOST_LISTED],
        "pieces": with_openings(picked(pieces_out().filter(characters=wrestler)[:3])),
        "may_start": may_run(context["user"], [wrestler]),
    }


@register.inclusion_tag("stories/comments/comments.html", takes_context=True)
def comments_on(context: template.RequestContext, subject: Show | Piece) -> dict[str, Any]:
    """Nothing at all, unless the card is announced or the piece is published."""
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


@register.inclusion_tag("stories/following/button.html", takes_context=True)
def follow_button(context: template.Context, subject: Wrestler | Feud) -> dict[str, Any]:
    if not context["user"].is_authenticated:
        return {}
    is_following = Follow.objects.visible_to(context["user"]).of(subject).exists()
    return {"subject": subject, "is_following": is_following}


@register.simple_tag
def follows_of(viewer: Viewer) -> QuerySet[Follow]:
    return Follow.objects.visible_to(viewer).select_related("wrestler", "feud")


@register.filter
def follow_address(subject: Wrestler | Feud, verb: str) -> str:
    return reverse(f"{subject._meta.model_name}-{verb}", args=[subject.pk])


@register.inclusion_tag("stories/link_preview.html", takes_context=True)
def link_preview(context: template.Context) -> dict[str, object]:
    request, league = context.get("request"), context.get("league")
    if request is None or league is None:
        return {}
    site, route = Site.reached_by(request, league), request.resolver_match
    own = preview_of(route.url_name, route.kwargs) if route else None
    preview = own or Preview(league.name, league.tagline or ABOUT_THE_LEAGUE)
    # Other pages' addresses can hold a secret, such as an invitation.
    is_named = own is not None or request.path == "/"
    season = whole_number(request.GET.get("season"))
    query = f"?season={season}" if season else ""
    picture = picture_for(preview, league)
    return {
        "preview": preview,
        "site_name": league.name,
        "address": site.link_to(request.path + query) if is_named else "",
        "image": site.link_to(picture.path),
        "picture": picture,
    }


@register.simple_tag
def writing_of(match: Match, viewer: Viewer) -> dict[str, Any]:
    """What a match's page offers. Under the embargo, it is the same for everybody outside it."""
    if match.show is None:
        return {}
    story = Piece.objects.published().filter(match=match).only("pk").first()
    if not isinstance(viewer, Handler):
        return {"story": story}
    may_claim = match.show.is_published and not story and not why_not_claim(viewer, match)
    return {"story": story, "has_brief": may_claim or match.is_confided_to(viewer)}
