"""A copy for a forum: whole, or as posts that fit."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from legion.core.cache import get_or_set
from legion.core.numbers import id_from
from matches.stories.exports.addresses import Site
from matches.stories.exports.document import Document
from matches.stories.exports.styles import STYLES, size_on_a_forum

_TEXT = "text/plain; charset=utf-8"


def pasteable(
    request: HttpRequest, site: Site, document: Document, style: str, whole: str = ""
) -> HttpResponse:
    """`?posts` is a page of them all, and `?post=N` is one. `whole` is for a text already made."""
    if style not in STYLES:
        raise Http404
    forum = site.league.forum_in_use
    writer = STYLES[style](site.address, forum)
    # By all that goes into it, so that no reader can be given another's.
    about = repr((style, site.address, forum, document))
    if "posts" in request.GET or "post" in request.GET:
        posts = get_or_set(("posts", about), lambda: writer.posts(document))
        context = {"forum": forum, "style": writer.name}
        return in_posts(request, posts, "stories/posts.html", context)
    text = whole or get_or_set(("copy", about), lambda: writer.write(document))
    response = HttpResponse(text, content_type=_TEXT)
    if size_on_a_forum(text.rstrip("\n")) > forum.longest_post:
        # For copy.js, which then points to the posts.
        response["Longest-Post"] = forum.longest_post
    return response


def in_posts(
    request: HttpRequest, posts: list[str], template: str, context: dict[str, object]
) -> HttpResponse:
    if "post" not in request.GET:
        return render(request, template, context | {"posts": posts})
    if not 1 <= (number := id_from(request.GET["post"])) <= len(posts):
        raise Http404
    return HttpResponse(posts[number - 1], content_type=_TEXT)
