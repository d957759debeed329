"""The whole site is off while a show's times pass."""

from datetime import timedelta

from django.utils import timezone

from matches.shows import actions as shows
from matches.shows.models import Entrant, Show
from tests.faults.stakes import (
    DICE_MATCHES,
    announce,
    assert_everything_counts_once,
    judge_the_zenith,
)
from tests.support.leagues import Fed
from tests.support.server import wait_until


def fell_due(show, *, days_ago):
    deadline = timezone.now() - timedelta(days=days_ago)
    Show.objects.filter(pk=show.pk).update(
        sheet_deadline=deadline, publish_at=deadline + timedelta(days=1), rolls_on_lock=True
    )


def test_the_site_was_off_when_deadlines_passed(site, redis_server):
    fed = Fed()
    first, second = announce(fed), fed.show(2, *DICE_MATCHES, until="announced")
    shows.lock_show(actor=fed.booker, show=first)
    judge_the_zenith(fed, first)
    [web] = site.start("web")
    site.button(fed.booker, f"/shows/{first.pk}/roll/")()
    web.kill()
    redis_server.restart()
    hp_before = fed["A1"].hp
    fell_due(first, days_ago=9)
    fell_due(second, days_ago=2)

    # Two of each, as when old containers outlive an upgrade.
    site.start("worker", "beat")
    site.start("worker", "beat")
    published = Show.objects.filter(state=Show.State.PUBLISHED)
    wait_until(lambda: published.count() == 2, "both shows to go out")

    # The second locked after the first was out, and so with the HP that the Zenith gave.
    entrant = Entrant.objects.filter(match__show=second, wrestler=fed["A1"]).first()
    assert entrant.sheet["hp"] == fed["A1"].hp > hp_before
    assert_everything_counts_once()
