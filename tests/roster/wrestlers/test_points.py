import pytest
from django.urls import reverse

from legion.core.models import LogEntry
from legion.core.refusals import NotAllowed, Refusal
from legion.engine.progression import Award
from roster.seasons.models import Season
from roster.wrestlers.awards import revoke_award
from roster.wrestlers.points import share_out_again, spend_point
from tests.support.people import make_wrestler
from tests.wording import Says


def test_a_double_click_spends_once(client, handler):
    ann = make_wrestler("Ann", handler, hp=70)
    client.force_login(handler)
    for _ in range(2):
        client.post(reverse("wrestler-points", args=[ann.pk]), {"attribute": "AGY", "to": 5})
    ann.refresh_from_db()
    assert (ann.agility, ann.points_spent, ann.unspent_points) == (5, ["AGY"], 1)


def test_each_choice_shows_what_it_changes(client, handler):
    ann = make_wrestler("Ann", handler, hp=70)
    client.force_login(handler)
    choices = client.get(reverse("wrestler-points", args=[ann.pk])).context["choices"]
    changes = {
        choice.attribute: {label[:7]: then for label, now, then in choice.effects if now != then}
        for choice in choices
    }
    assert changes == {
        "STR": {"Level 1": "60%"},
        "SPD": {},
        "AGY": {"DEF": "5", "Level 2": "50%", "Level 3": "50%", "Level 5": "50%"},
    }


@pytest.mark.parametrize(
    ("hp", "attribute", "to", "message"),
    [
        (70, "STR", 9, "above 8"),
        (70, "STR", 7, "only be added"),
        (70, "SPD", 5, "one point at a time"),
        (69, "SPD", 4, "no points left"),
    ],
)
def test_points_are_only_added_within_the_limits(client, handler, hp, attribute, to, message):
    ann = make_wrestler("Ann", handler, hp=hp, strength=8, speed=3, agility=3)
    client.force_login(handler)
    url = reverse("wrestler-points", args=[ann.pk])
    assert message in client.post(url, {"attribute": attribute, "to": to}).text
    ann.refresh_from_db()
    assert list(ann.attributes.values()) == [8, 3, 3]


def test_revoking_takes_back_the_latest_spent(commissioner, handler, give):
    ann = make_wrestler("Ann", handler, hp=75)
    entry = give(ann, Award.ZENITH)
    for attribute, to in (("AGY", 5), ("STR", 6), ("SPD", 6)):
        spend_point(actor=handler, wrestler=ann, attribute=attribute, to=to)
    revoke_award(actor=commissioner, entry=entry, reason="Voided")
    ann.refresh_from_db()
    assert (list(ann.attributes.values()), ann.points_spent) == ([6, 5, 5], ["AGY", "STR"])


def test_staff_spend_only_for_a_wrestler_with_no_handler(booker, handler):
    held, free = make_wrestler("Held", handler, hp=70), make_wrestler("Free", hp=70)
    with pytest.raises(NotAllowed):
        spend_point(actor=booker, wrestler=held, attribute="STR", to=6)
    spend_point(actor=booker, wrestler=free, attribute="STR", to=6)
    assert LogEntry.objects.get().summary == Says("raised", "STR", "Free", 6)


def test_points_are_shared_out_again_only_between_seasons(client, handler):
    ann, shares = make_wrestler("Ann", handler, hp=70), {"STR": 2, "SPD": 7, "AGY": 7}
    spend_point(actor=handler, wrestler=ann, attribute="STR", to=6)
    with pytest.raises(Refusal, match="only between seasons"):
        share_out_again(actor=handler, wrestler=ann, attributes=shares)
    Season.objects.update(resharing_open=True)
    client.force_login(handler)
    url = reverse("wrestler-share", args=[ann.pk])
    assert url in client.get(ann.get_absolute_url()).text
    assert "1 too many" in client.post(url, shares | {"STR": 3}).text
    refused = client.post(url, shares | {"STR": 3}).context
    assert (refused["points_left"], refused["defence"]) == (-1, "5")
    client.post(url, shares)
    ann.refresh_from_db()
    assert (ann.attributes, ann.points_spent) == (shares, [])
