from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from league.entries import actions as entries
from legion.core.models import Notice
from legion.core.tasks import mail_notice
from legion.ops.tasks import sweep
from matches.results import corrections
from matches.results.models import Outcome
from matches.shows import actions as shows
from matches.shows.models import Show
from matches.stories.models import Piece
from matches.stories.reminders import remind_of_deadlines
from roster.accounts.models import Handler
from tests.support.leagues import roll_now
from tests.wording import Says

NOW = datetime(2027, 3, 1, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _stopped_clock(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: NOW)


def reminded(show, **hours_away):
    """Set deadlines, and say who is newly reminded."""
    times = {f"{kind}_deadline": NOW + timedelta(hours=n) for kind, n in hours_away.items()}
    Show.objects.filter(pk=show.pk).update(**times)
    before = list(Notice.objects.values_list("pk", flat=True))
    remind_of_deadlines()
    new = Notice.objects.exclude(pk__in=before)
    return sorted(new.values_list("recipient__username", flat=True))


def test_those_on_the_card_are_reminded_once_for_each_time_in_their_own_zone(fed):
    show = fed.show(1, "A1 v B1", "A1 v B2", until="announced")
    Handler.objects.filter(username="a1").update(time_zone="Asia/Tokyo")
    Handler.objects.filter(username="b2").update(wants_reminders=False)
    assert reminded(show, sheet=25) == []
    assert reminded(show, sheet=23) == ["a1", "b1"]
    assert fed["A1"].handler.notices.first().subject.endswith("Tue 2 Mar 2027, 20:00 JST")
    assert fed["B1"].handler.notices.first().subject.endswith("Tue 2 Mar 2027, 11:00 UTC")
    assert reminded(show, sheet=23) == []
    assert reminded(show, sheet=22) == ["a1", "b1"]
    assert reminded(show, sheet=0) == []


@pytest.mark.parametrize("until", ["draft", "locked", "published"])
def test_only_an_open_announced_card_has_a_sheet_deadline(fed, until):
    assert reminded(fed.show(1, "A1 v B1", until=until), sheet=3) == []


def test_writers_are_reminded_until_their_story_is_in(fed):
    show = fed.show(1, "A1 v B1", "A2 v B2", "A1 v B2", until="rolled")
    for match, name in zip(show.matches.all(), ("A1", "A2", "B2"), strict=True):
        writer = fed[name].handler
        match.writers.add(writer)
        if name != "B2":
            handed_in_at = NOW if name == "A1" else None
            Piece.objects.create(
                kind="story", show=show, match=match, started_by=writer, handed_in_at=handed_in_at
            )
    assert reminded(show, writing=5) == ["a2", "b2"]
    author = fed["B1"].handler
    Piece.objects.create(kind="promo", show=show, started_by=author).authors.add(author)
    assert reminded(show, writing=5) == ["b1"]


def a_zenith(fed):
    booking = fed.booking("A1 v B1 v A2 v B2", "zenith")
    show = fed.show(fed.season.shows.get(kind="zenith").week, booking, until="announced")
    match = show.matches.get()
    entries.save_entry(actor=fed["A1"].handler, match=match, wrestler=fed["A1"], text="Mine.")
    return show, match


def test_zenith_entrants_are_reminded_until_they_enter_or_entries_close(fed):
    show, match = a_zenith(fed)
    assert reminded(show, sheet=1, writing=5) == ["a2", "b1", "b2"]
    entries.close_entries(actor=fed.booker, match=match, reason="Everyone is in")
    assert reminded(show, writing=6) == []


def test_a_reminder_is_mailed_by_the_sweep_but_not_after_its_deadline(
    mail_server, fed, monkeypatch
):
    show = fed.show(1, "A1 v B1", until="announced")
    Handler.objects.filter(username="a1").update(email="a1@example.org")
    Show.objects.filter(pk=show.pk).update(sheet_deadline=NOW + timedelta(hours=1))
    sweep()
    assert mail_server[0].subject == Says("sheet deadline", "Week 1")
    notice = fed["A1"].handler.notices.first()
    Notice.objects.filter(pk=notice.pk).update(mail_due_at=NOW)
    monkeypatch.setattr(timezone, "now", lambda: NOW + timedelta(hours=2))
    mail_notice(notice.pk)
    assert len(mail_server) == 1


def mail_to(name, sent):
    return [
        (m.subject, m.body.rpartition("\n\n")[0]) for m in sent if m.to == [f"{name}@a.example"]
    ]


@pytest.fixture
def sent(mail_server, fed):
    for handler in Handler.objects.all():
        Handler.objects.filter(pk=handler.pk).update(email=f"{handler.username}@a.example")
    return mail_server


def test_winner_loser_and_writer_get_the_same_mail_and_outsiders_none(sent, fed):
    show = fed.show(1, "A1 v B1", until="announced")
    match = show.matches.get()
    match.writers.add(fed["A2"].handler)
    sent.clear()
    roll_now(actor=fed.booker, show=show)
    corrections.enter_ruling(
        actor=fed.booker, match=match, by=Outcome.By.FORFEIT, against=0, reason="Walked out"
    )
    shows.publish_show(actor=fed.booker, show=show)
    assert [subject for subject, _ in mail_to("a1", sent)] == [
        "[Ringside] A1 vs. B1 has been rolled",
        "[Ringside] There is a decision on A1 vs. B1",
        f"[Ringside] {show} is out",
    ]
    assert mail_to("a1", sent) == mail_to("b1", sent) == mail_to("a2", sent)
    assert "Walked out" not in str(mail_to("a1", sent))
    assert mail_to("b2", sent) == []


def test_the_mail_does_not_say_who_won_the_zenith(sent, fed):
    show, match = a_zenith(fed)
    entries.close_entries(actor=fed.booker, match=match)
    entries.name_winners(actor=fed.booker, match=match, winners=[fed["A1"]])
    shows.publish_show(actor=fed.booker, show=show)
    assert fed["A1"].hp > fed["B1"].hp
    assert mail_to("a1", sent) == mail_to("b1", sent) != []
