from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.auth import authenticate
from django.utils import timezone

from league.awards.progress import progress_of
from league.entries.models import WrittenEntry
from legion.core.models import LogEntry
from legion.engine.house.events import Dealt, RefereeDrawn
from legion.engine.moves import catalogue
from legion.ops.demo import fill_demo, reset_demo_logins
from matches.results.models import Outcome
from matches.shows.actions import undecided_matches
from matches.shows.models import Match
from matches.stories.models import Comment, Feud, MatchPromo, Piece
from matches.titles.histories import history_of
from matches.titles.models import Belt
from roster.accounts.actions import close_account
from roster.accounts.models import Handler
from roster.applications.models import Application
from roster.seasons.house_rules import rules_of
from roster.seasons.models import Season
from roster.wrestlers.characters import sheet_problems
from roster.wrestlers.models import LedgerEntry, Wrestler
from tests.support.copies import built_or_copied

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


def roles_of(lines):
    logins = (line.split()[:2] for line in lines[1:])
    people = (authenticate(username=name, password=password) for name, password in logins)
    return [person and person.role for person in people]


def test_the_demo_has_a_legal_roster_two_seasons_and_work_waiting(client):
    built_or_copied(fill_demo)
    now = timezone.now()
    assert abs(now - datetime.now(UTC)) < timedelta(minutes=1)
    wrestlers = Wrestler.objects.bookable()
    assert sorted(Counter(w.handler_id for w in wrestlers).values()) == [1] * 12 + [2, 2]
    assert wrestlers.filter(handler__role="booker").count() == 1
    first, second = Season.objects.all()
    assert not [p for w in wrestlers for p in sheet_problems(w, second, points=None)]
    assert all(0 <= w.unspent_points <= w.points - 14 for w in wrestlers)
    others = Wrestler.objects.exclude(kind="wrestler")
    assert sorted(other.kind for other in others) == ["announcer", "manager"]
    assert len(set(Application.objects.get(state="submitted").moves) - set(catalogue())) == 1
    assert Application.objects.get(state="changes").note
    assert len(Application.objects.get(state="submitted").answers) == 2
    assert (
        "tallest tale told" in client.get(wrestlers.get(name="Hex Appeal").get_absolute_url()).text
    )

    assert first.finished_at
    assert all(show.is_published for show in first.shows.all())
    given = Counter(e.kind for e in LedgerEntry.objects.standing_awards().filter(season=first))
    assert [given[kind] for kind in ("captain", "weekly", "zenith", "dunn-cup")] == [4, 5, 2, 4]
    assert progress_of(first).unconfirmed == []
    assert Outcome.objects.exclude(voided_at=None).get().match.outcomes.live().get().is_roll
    states = [show.state for show in second.shows.exclude(week=None)]
    assert states == ["published", "published", "locked", "announced", "draft", "draft"]
    rolled, announced = second.shows.filter(week__in=(3, 4))
    assert not undecided_matches(rolled)
    assert announced.sheet_deadline > now + timedelta(days=4)
    assert not Match.objects.exclude(failure="")

    assert rules_of(first) == rules_of(second) == []
    try_out = second.shows.get(kind="special", state="published")
    for outcome in Outcome.objects.filter(match__show=try_out):
        assert {RefereeDrawn, Dealt} <= set(map(type, outcome.transcript.result.events))
        assert outcome.bout["rules"]["arena"]
        assert "heel" in [one.get("alignment") for side in outcome.bout["sides"] for one in side]
    assert try_out.matches.count() == 3
    assert "Steel Chair" in client.get("/rules/", {"show": try_out.pk}).text

    dates = list(LogEntry.objects.order_by("pk").values_list("at", flat=True))
    assert dates == sorted(dates)
    assert dates[0] < now - timedelta(weeks=11) < dates[-1] <= now

    handler = Handler.objects.get(username="demo-handler")
    captain = second.memberships.get(is_captain=True, wrestler__handler=handler).wrestler
    assert announced.matches.filter(entrants__wrestler=captain).exists()
    for person in Handler.objects.filter(username__startswith="demo-"):
        assert person.notices.filter(read_at=None).count() < 10
        client.force_login(person)
        assert "Nothing just now" not in client.get("/").text


def test_the_demos_writing_follows_the_dice():
    built_or_copied(fill_demo)
    published = Piece.objects.published()
    kinds = Counter(piece.kind for piece in published.filter(promo=None))
    assert kinds == {"story": 5, "scene": 1, "promo": 1, "news": 1, "page": 2}
    assert {promo.match.show.week for promo in MatchPromo.objects.published()} == {2, 3, 4}
    for story in published.filter(kind="story"):
        fall = story.match.outcomes.live().get().transcript.result.falls[-1]
        assert Wrestler.objects.get(name=fall.winner).finisher in story.body
        assert fall.loser in story.body
        assert ("taps out" in story.body) == (story.match.won_by(fall.by) == "submission")
    draft = Piece.objects.get(handed_in_at=None)
    assert (draft.show.state, draft.authors.get().username) == ("locked", "demo-handler")
    feud = Feud.objects.get()
    assert feud.matches.exists()
    assert feud.pieces.exists()
    assert Comment.objects.count() == 5
    assert not WrittenEntry.objects.filter(text__contains="“”").exists()
    assert history_of(Belt.objects.get(name__contains="Double Act")).lineage.current.team
    belt = Belt.objects.earliest("pk")
    assert history_of(belt).holders
    assert belt.stakes.count() >= 3


def test_teams_that_finish_level_play_off_for_the_cup():
    season = Season.current()
    season.win_points = dict.fromkeys(season.win_points, 0)
    season.tie_breaks = []
    season.save()
    fill_demo()
    assert season.shows.get(kind="playoff").is_published
    assert Wrestler.objects.filter(cups=1).count() == 4


def test_the_printed_logins_work_until_new_ones_are_printed():
    first = built_or_copied(fill_demo)
    assert roles_of(first) == ["commissioner", "booker", "handler"]
    assert sum(person.has_usable_password() for person in Handler.objects.all()) == 3
    close_account(handler=Handler.objects.get(username="demo-handler"))
    assert roles_of(reset_demo_logins()) == ["commissioner", "booker"]
    assert roles_of(first) == [None] * 3
