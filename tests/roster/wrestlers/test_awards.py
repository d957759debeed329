import pytest
from django.urls import reverse
from django.utils import timezone

from legion.core.models import LogEntry
from legion.core.refusals import NotAllowed, Refusal
from legion.engine.progression import Award
from roster.seasons.models import Season
from roster.wrestlers.awards import revoke_award
from roster.wrestlers.ledger import settle_award
from roster.wrestlers.points import spend_point
from tests.support.people import make_wrestler
from tests.wording import Says


def test_a_double_click_gives_once_and_a_fresh_form_gives_again(client, booker, ann):
    client.force_login(booker)
    url = reverse("award-give", args=[ann.pk])
    for _ in range(2):
        token = client.get(url).context["form"]["form_token"].value()
        for _ in range(2):
            reply = client.post(url, {"award": "weekly", "reason": "Fine", "form_token": token})
            assert reply.url == ann.get_absolute_url()
    ann.refresh_from_db()
    assert (ann.hp, LogEntry.objects.count(), ann.handler.notices.count()) == (66, 2, 2)


def test_a_booker_has_a_say_over_the_weekly_award_only(booker, handler, ann, give):
    mvp = give(ann, Award.MVP)
    for actor, award in ((booker, Award.CAPTAIN), (handler, Award.WEEKLY)):
        with pytest.raises(NotAllowed):
            give(ann, award, actor)
    with pytest.raises(NotAllowed):
        revoke_award(actor=booker, entry=mvp, reason="No")
    revoke_award(actor=booker, entry=give(ann, Award.WEEKLY, booker), reason="Wrong week")
    ann.refresh_from_db()
    assert ann.hp == 66


def test_an_award_to_ones_own_wrestler_is_marked(booker, ann, give):
    give(ann, Award.WEEKLY, booker)
    own = give(make_wrestler("Own", booker), Award.WEEKLY, booker, "Best promo")
    revoke_award(actor=booker, entry=own, reason="On reflection")
    assert list(LogEntry.objects.order_by("pk").values_list("own_interest", "reason")) == [
        (False, "Well earned"),
        (True, "Best promo"),
        (True, "On reflection"),
    ]


def test_the_handler_is_told_of_hp_new_points_and_points_taken_back(commissioner, ann, give):
    handler, entry = ann.handler, give(ann, Award.CAPTAIN)
    assert handler.notices.first().body == Says("60 to 70", "level 2", "2 new")
    spend_point(actor=handler, wrestler=ann, attribute="AGY", to=5)
    for _ in range(2):
        revoke_award(actor=commissioner, entry=entry, reason="The wrong Ann")
    assert handler.notices.first().body == Says("2 attribute points", "taken back", "AGY", "5 to 4")
    assert (handler.notices.count(), LogEntry.objects.count()) == (2, 2)


def test_a_seasons_own_awards_are_told_too_and_only_once(ann):
    for _ in range(2):
        settle_award([ann], Season.current(), Award.ZENITH, hp=5, source="match 1")
    assert ann.handler.notices.get().subject == Says("Ann", "Zenith", "+5 HP")


def test_what_is_refused_leaves_the_ledger_alone(commissioner, ann, give):
    give(ann, Award.MVP)
    with pytest.raises(Refusal, match="already has the MVP"):
        give(ann, Award.MVP)
    with pytest.raises(Refusal, match="reason is needed"):
        give(ann, Award.WEEKLY, reason=" ")
    with pytest.raises(Refusal, match="doesn't wrestle"):
        give(make_wrestler("Mouth", kind="manager"), Award.WEEKLY)
    with pytest.raises(Refusal, match="Only an award"):
        revoke_award(actor=commissioner, entry=ann.ledger.first(), reason="No debut")
    assert ann.ledger.count() == 2


def test_a_finished_season_is_closed(commissioner, ann, give, next_season):
    entry = give(ann, Award.MVP)
    Season.objects.update(finished_at=timezone.now())
    with pytest.raises(Refusal, match="finished"):
        give(ann, Award.WEEKLY)
    next_season()
    with pytest.raises(Refusal, match="Season 1 is finished"):
        revoke_award(actor=commissioner, entry=entry, reason="Too late")
    give(ann, Award.MVP)
    assert ann.hp == 69
