"""Staff's page for Discord's channels and the outbox, and a show in parts for Discord."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from legion.core.cache import get_or_set
from legion.core.forms import form_page, posted, press
from legion.core.models import League
from legion.core.paging import page_of
from matches.shows.finding import show_at
from matches.stories.discord import actions
from matches.stories.discord.messages import MAX_CONTENT
from matches.stories.discord.whole_show import parts_for_discord
from matches.stories.exports.addresses import Site
from matches.stories.models.discord import Channel, Post, Webhook
from matches.stories.signals import public_copy
from matches.stories.views.copying import in_posts
from roster.accounts.decorators import HandlerRequest, commissioner_only, staff_only

MOST_FAILURES_SHOWN = 20


class AddressForm(forms.Form):
    # Named as a password is, so that a page that holds a form over a login leaves it out.
    webhook_password = forms.CharField(
        label="Webhook address",
        widget=forms.PasswordInput({"autocomplete": "off"}),
        help_text="Anyone who has it can post in the channel, so it is never shown again.",
    )


def _channel(request: HandlerRequest) -> Channel:
    try:
        return Channel[request.GET.get("channel", "shows").upper()]
    except KeyError:
        raise Http404 from None


@require_safe
@staff_only
def discord(request: HandlerRequest) -> HttpResponse:
    webhooks = Webhook.objects.defer("token").in_bulk()
    posts = Post.objects.select_related("show", "piece").order_by("-pk")
    posts = posts.defer("parts", "piece__body", "piece__draft")
    context = {
        "channels": [(one.name.lower(), one.label, webhooks.get(one)) for one in Channel],
        "is_connected": bool(webhooks),
        "can_share": Channel.SHOWS in webhooks and Channel.PROMOS not in webhooks,
        "now": timezone.now(),
        "has_address": bool(League.current().address),
        "failed": posts.filter(state=Post.State.FAILED)[:MOST_FAILURES_SHOWN],
        "page": page_of(request, posts.exclude(state=Post.State.FAILED)),
    }
    return render(request, "stories/discord.html", context)


@commissioner_only
def connect(request: HandlerRequest) -> HttpResponse:
    channel = _channel(request)
    return form_page(
        request,
        AddressForm(posted(request)),
        lambda data: actions.connect(
            actor=request.user, address=data["webhook_password"], channel=channel
        ),
        title="Connect a channel",
        kicker=f"Discord · {channel.label}",
        button="Connect",
        back=reverse("discord"),
        done="The address is saved. Send a test to see that it works.",
        template="stories/discord_connect.html",
    )


@require_POST
@commissioner_only
def share(request: HandlerRequest) -> HttpResponse:
    return press(
        request,
        lambda: actions.share_with_promos(actor=request.user),
        back="discord",
        done="From now on, promos and news are posted with the cards and results.",
    )


@require_POST
@commissioner_only
def disconnect(request: HandlerRequest) -> HttpResponse:
    return press(
        request,
        lambda: actions.disconnect(actor=request.user, channel=_channel(request)),
        back="discord",
        done="The channel is disconnected.",
    )


@require_POST
@staff_only
def send_test(request: HandlerRequest) -> HttpResponse:
    return press(
        request,
        lambda: actions.send_test(actor=request.user, channel=_channel(request)),
        back="discord",
        done="A test is on its way. Look in the channel, or reload this page.",
    )


@require_safe
def show_parts(request: HttpRequest, pk: int) -> HttpResponse:
    """Only once it is out, and as a visitor reads it, so these are the parts that are sent."""
    show, site = show_at(pk), Site.reached_by(request)
    if not show.is_published:
        raise Http404
    parts = get_or_set(
        ("parts for Discord", site.address, show),
        lambda: parts_for_discord(site, public_copy.ask(site, show)),
    )
    context = {"style": "Markdown", "show": show, "longest": MAX_CONTENT}
    if request.user.is_staff and Webhook.objects.filter(pk=Channel.SHOWS).exists():
        context |= {"may_send": True, "is_sent": actions.whole_show_is_sent(show)}
    return in_posts(request, parts, "stories/discord_parts.html", context)


@require_POST
@staff_only
def send_show(request: HandlerRequest, pk: int) -> HttpResponse:
    show = show_at(pk)
    return press(
        request,
        lambda: actions.send_whole_show(actor=request.user, show=show),
        back="discord",
        done=f"The whole of {show} is on its way.",
    )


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
