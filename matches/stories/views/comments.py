"""Posting, deleting and hiding comments. `{% comments_on %}` lists them."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from legion.core.forms import (
    LongTextField,
    ReasonForm,
    form_page,
    posted,
    refusals_into,
)
from matches.shows.models import Show
from matches.stories import comments
from matches.stories.models import Piece
from matches.stories.models.comments import Comment
from matches.stories.writing import MaySpoil
from roster.accounts.decorators import HandlerRequest, handlers_only, staff_only


class CommentForm(forms.Form):
    text = LongTextField(rows=8, label="Your comment")
    form_token = forms.CharField(max_length=64, required=False, widget=forms.HiddenInput)
    is_warned = forms.BooleanField(required=False, widget=forms.HiddenInput)


def _comment_on(request: HandlerRequest, subject: Show | Piece | None) -> HttpResponse:
    form, warning = CommentForm(posted(request)), ""
    if form.is_valid():
        if subject is None:
            form.add_error(None, "That isn't on view, so this wasn't posted. Your text is below.")
        else:
            with refusals_into(form):
                try:
                    sent = form.cleaned_data
                    return redirect(
                        comments.post_comment(actor=request.user, subject=subject, **sent)
                    )
                except MaySpoil as why:
                    warning = str(why)
                    form = CommentForm(initial=form.cleaned_data | {"is_warned": True})
    context = {
        "form": form,
        "kicker": subject or "",
        "title": "Your comment",
        "warning": warning,
        "button": "It gives nothing away: post it" if warning else "Post the comment",
        "back": f"{subject.get_absolute_url()}#comments" if subject else "/",
    }
    return render(request, "stories/comments/form.html", context, status=200 if subject else 404)


@handlers_only
def on_show(request: HandlerRequest, pk: int) -> HttpResponse:
    return _comment_on(request, Show.objects.exclude(state=Show.State.DRAFT).filter(pk=pk).first())


@handlers_only
def on_piece(request: HandlerRequest, pk: int) -> HttpResponse:
    pieces = Piece.objects.published().exclude(kind=Piece.Kind.PAGE)
    return _comment_on(request, pieces.filter(pk=pk).first())


@handlers_only
def delete(request: HandlerRequest, pk: int) -> HttpResponse:
    # Its author finds a deleted one too, so that a double click ends where a single one does.
    found = Comment.objects.visible_to(request.user) | Comment.objects.filter(author=request.user)
    comment = get_object_or_404(found, pk=pk)
    comments.require_author(request.user, comment)
    return form_page(
        request,
        forms.Form(posted(request)),
        lambda _: comments.delete_comment(actor=request.user, comment=comment),
        template="stories/comments/about_one.html",
        comment=comment,
        title="Delete your comment",
        lead="This can't be undone.",
        button="Delete the comment",
        back=f"{comment.subject.get_absolute_url()}#comments",
        done="Your comment is deleted.",
    )


@staff_only
def moderate(request: HandlerRequest, pk: int, hidden: bool) -> HttpResponse:
    comment = get_object_or_404(Comment.objects.visible_to(request.user), pk=pk)
    title = "Hide the comment" if hidden else "Show the comment again"
    return form_page(
        request,
        ReasonForm(posted(request)),
        lambda data: comments.set_hidden(
            actor=request.user, comment=comment, hidden=hidden, **data
        ),
        template="stories/comments/about_one.html",
        comment=comment,
        title=title,
        lead="Its author is told why.",
        button=title,
        back=comment.get_absolute_url(),
    )
