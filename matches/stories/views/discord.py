"""Staff's page for the Discord channel and its outbox."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from legion.core.forms import form_page, posted, press
from legion.core.models import League
from legion.core.paging import page_of
from matches.stories.discord import actions
from matches.stories.models.discord import Post, Webhook
from roster.accounts.decorators import HandlerRequest, commissioner_only, staff_only

MOST_FAILURES_SHOWN = 20


class AddressForm(forms.Form):
    # Named as a password is, so that a page that holds a form over a login leaves it out.
    webhook_password = forms.CharField(
        label="Webhook address",
        widget=forms.PasswordInput({"autocomplete": "off"}),
        help_text="Anyone who has it can post in the channel, so it is never shown again.",
    )


@require_safe
@staff_only
def discord(request: HandlerRequest) -> HttpResponse:
    webhook = Webhook.objects.defer("token").first()
    posts = Post.objects.select_related("show").defer("parts_left").order_by("-pk")
    quiet_until = webhook.quiet_until if webhook else None
    context = {
        "webhook": webhook,
        "paused_until": quiet_until if quiet_until and quiet_until > timezone.now() else None,
        "has_address": bool(League.current().address),
        "failed": posts.filter(state=Post.State.FAILED)[:MOST_FAILURES_SHOWN],
        "page": page_of(request, posts.exclude(state=Post.State.FAILED)),
    }
    return render(request, "stories/discord.html", context)


@commissioner_only
def connect(request: HandlerRequest) -> HttpResponse:
    return form_page(
        request,
        AddressForm(posted(request)),
        lambda data: actions.connect(actor=request.user, address=data["webhook_password"]),
        title="Connect a channel",
        kicker="Discord",
        button="Connect",
        back=reverse("discord"),
        done="The address is saved. Send a test to see that it works.",
        template="stories/discord_connect.html",
    )


@require_POST
@commissioner_only
def disconnect(request: HandlerRequest) -> HttpResponse:
    done = "Discord is disconnected, and the address forgotten."
    return press(request, lambda: actions.disconnect(actor=request.user), back="discord", done=done)


@require_POST
@staff_only
def send_test(request: HandlerRequest) -> HttpResponse:
    done = "A test is on its way. Look in the channel, or reload this page."
    return press(request, lambda: actions.send_test(actor=request.user), back="discord", done=done)


@require_POST
@staff_only
def retry(request: HandlerRequest, pk: int) -> HttpResponse:
    post = get_object_or_404(Post, pk=pk)
    return press(
        request,
        lambda: actions.retry_post(actor=request.user, post=post),
        back="discord",
        done=f"{post} will be tried again.",
    )


@require_POST
@staff_only
def leave_out(request: HandlerRequest, pk: int) -> HttpResponse:
    post = get_object_or_404(Post, pk=pk)
    return press(
        request,
        lambda: actions.leave_post_out(actor=request.user, post=post),
        back="discord",
        done=f"{post} won't be posted.",
    )
