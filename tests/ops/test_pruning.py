"""A site that is left for years."""

import os
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from legion.core import tidying
from legion.core.models import League, Notice
from legion.ops import failures, pruning
from legion.ops.models import Failure
from legion.ops.tasks import sweep
from matches.exhibitions import actions as exhibitions
from matches.exhibitions.actions import book_exhibition
from matches.results.models import Outcome
from matches.results.tasks import roll_match
from matches.shows.models import Match
from matches.stories.models import Post
from matches.stories.pictures import upload_picture
from matches.titles.models import Belt
from roster.accounts.models import Handler, Invitation
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler
from tests.league.lab.sweeping import few_matches
from tests.support.bouts import bout_of
from tests.support.lab import finish_all
from tests.support.pictures import upload
from tests.support.queries import queries_of

__all__ = ["few_matches"]

pytestmark = pytest.mark.django_db
HOUR = timedelta(hours=1)


@pytest.fixture(autouse=True)
def _pruning_is_due(monkeypatch, settings, tmp_path):
    monkeypatch.setattr(pruning, "_next_pruning", 0)
    settings.MEDIA_ROOT = tmp_path


def test_rows_go_once_they_are_past_their_time_and_not_before(booker):
    def rows(over):
        def ago(kept_for):
            return timezone.now() - kept_for - over

        spent, failed = ago(tidying.SPENT_KEPT_FOR), ago(failures.KEPT_FOR)
        return [
            Notice.objects.create(recipient=booker, created_at=ago(tidying.NOTICES_KEPT_FOR)),
            Invitation.objects.create(made_by=booker, expires_at=spent),
            Post.objects.create(kind="test", state=Post.State.SENT, stale_at=spent),
            Failure.objects.create(job=str(over), first_at=failed, last_at=failed),
        ]

    rows(HOUR)
    young = rows(-HOUR)
    sweep()
    assert [type(row).objects.get() for row in young] == young


def test_only_the_latest_of_visitors_exhibitions_stay(fed, monkeypatch):
    monkeypatch.setattr(exhibitions, "MOST_EXHIBITIONS_KEPT", 2)
    on_a_show = fed.show(1, fed.booking("A1 v B1", is_exhibition=True)).matches.get()
    visitors = [
        book_exhibition(bout=bout_of("Ann", "Bo"), visitor="test", form_token=token)
        for token in "abcd"
    ]
    for match in visitors:
        roll_match(match.pk)
    sweep()
    kept = {on_a_show, *visitors[2:]}
    assert set(Match.objects.all()) == {outcome.match for outcome in Outcome.objects.all()} == kept


def test_a_picture_goes_only_if_it_is_this_leagues_and_long_unused(fed):
    def file(path, days_old):
        if not default_storage.exists(path):
            default_storage.save(path, ContentFile(b"picture"))
        when = (timezone.now() - timedelta(days=days_old)).timestamp()
        os.utime(default_storage.path(path), (when, when))
        return path

    Handler.objects.update(joined_at=timezone.now() - timedelta(days=100))
    Wrestler.objects.filter(name="A1").update(portrait="portraits/worn.webp")
    League.objects.update_or_create(pk=1, defaults={"logo": "league/a", "banner": "league/b"})
    fed.season.shows.update(poster="posters/up")
    Belt.objects.create(name="Gold", size=1, picture="emblems/belt")
    Team.objects.update(picture="emblems/team")
    kept = [
        file("emblems/belt", 50),
        file("emblems/team", 50),
        file("league/a", 50),
        file("posters/up", 50),
        file("league/b", 50),
        file("portraits/worn.webp", 50),
        file(upload_picture(actor=fed.booker, file=upload(), alt="A poster").path, 50),
        file("pictures/being-saved.webp", 0),
        file("pictures/older-than-the-league.webp", 200),
    ]
    folders = ("emblems", "league", "pictures", "portraits", "posters")
    strays = [file(f"{folder}/stray.webp", 50) for folder in folders]
    sweep()
    assert [path for path in (*kept, *strays) if default_storage.exists(path)] == kept


@pytest.mark.usefixtures("few_matches")
def test_an_idle_sweep_only_reads_and_asks_no_more_as_history_grows(fed):
    def idle_sweep():
        for _ in range(3):
            sweep()
            finish_all()
        return queries_of(sweep)

    fed.show(1, "A1 v B1")
    early = idle_sweep()
    for week in (2, 3):
        fed.show(week, "A1 v B1", "A2 v B2")
    later = idle_sweep()
    # An action, which would take the league's lock, shows here as a savepoint.
    reads = ("SELECT", "DECLARE")  # the second is a cursor on PostgreSQL
    assert [query for query in later if not query.startswith(reads)] == []
    assert len(later) == len(early)
    assert not Failure.objects.exists()
