"""Staff's pages for what newcomers have posted."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from legion.core.forms import OptionalReasonForm, posted, refusals_into
from legion.core.paging import page_of
from matches.stories.approving import approve_newcomer, decline_posts, key_of
from matches.stories.newcomers import posts_waiting, with_posts_waiting
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.accounts.models import Handler


@require_safe
@staff_only
def queue(request: HandlerRequest) -> HttpResponse:
    page = page_of(request, with_posts_waiting().order_by("joined_at", "pk"))
    return render(
        request, "stories/writing/newcomers.html", {"name": "Newcomers' posts", "page": page}
    )


@staff_only
def review(request: HandlerRequest, pk: int) -> HttpResponse:
    newcomer = get_object_or_404(Handler, pk=pk)
    form = OptionalReasonForm(posted(request))
    form.fields["reason"].label = "If you decline, why"
    form.fields["reason"].help_text = "They are told, and it goes in the public log."
    if form.is_valid():
        with refusals_into(form):
            return _answer(request, newcomer, form.cleaned_data["reason"])
    posts = [(post._meta.model_name, key_of(post), post) for post in posts_waiting(newcomer)]
    context = {"name": f"Posts by {newcomer}", "newcomer": newcomer, "posts": posts, "form": form}
    return render(request, "stories/writing/newcomer_posts.html", context)


def _answer(request: HandlerRequest, newcomer: Handler, reason: str) -> HttpResponse:
    actor, seen = request.user, request.POST.getlist("seen")
    if "approve" in request.POST:
        approve_newcomer(actor=actor, newcomer=newcomer, seen=seen)
        messages.success(request, f"Approved. What {newcomer} posts won't wait again.")
    else:
        keys = request.POST.getlist("decline") or seen
        decline_posts(actor=actor, newcomer=newcomer, keys=keys, reason=reason)
        messages.success(request, f"Declined. {newcomer} has been told.")
    if with_posts_waiting().contains(newcomer):
        return redirect("newcomer", newcomer.pk)
    return redirect("newcomers")
