"""A copy for a forum: whole, or as posts that fit."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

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
    if "posts" in request.GET:
        context = {"posts": writer.posts(document), "forum": forum, "style": writer.name}
        return render(request, "stories/posts.html", context)
    if "post" in request.GET:
        posts, number = writer.posts(document), id_from(request.GET["post"])
        if not 1 <= number <= len(posts):
            raise Http404
        return HttpResponse(posts[number - 1], content_type=_TEXT)
    text = whole or writer.write(document)
    response = HttpResponse(text, content_type=_TEXT)
    if size_on_a_forum(text.rstrip("\n")) > forum.longest_post:
        # For copy.js, which then points to the posts.
        response["Longest-Post"] = forum.longest_post
    return response
