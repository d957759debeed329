"""Whoever wins, everybody gets the same e-mail: a subject can be read over a shoulder."""

from collections import Counter
from itertools import count

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Concat

from league.knockouts.actions.ties import book_due_ties
from league.pick_em.actions import make_picks
from legion.core.models import League, Notice
from legion.core.tasks import mail_notice
from legion.ops.tasks import sweep
from matches.results.corrections import enter_ruling, enter_written_result, void_match
from matches.results.models import Seal
from matches.shows.actions import announce_show, lock_show, publish_show
from matches.titles.actions import create_belt, crown, set_stakes
from roster.accounts.models import Handler
from tests.league.knockouts.playing import start
from tests.support.leagues import Fed, roll_now, work_the_queue


def test_no_mail_depends_on_a_result_that_is_not_out(db, settings, mailoutbox, monkeypatch):
    fed = Fed(teams=3, size=2)
    staff = {"actor": fed.booker}
    fed.turn_on("pick_em", "votes", "records")
    start(fed, "A1 B1 A2 B2")
    show = fed.show(1, "C1 v C2", fed.booking("A1 v B2 v C1", "zenith"), until="draft")
    title_match, zenith = show.matches.all()
    belt = create_belt(name="World", size=1, **staff)
    crown(belt=belt, holders=[fed["C1"]], reason="Moved in", **staff)
    set_stakes(match=title_match, belts=[belt], **staff)
    book_due_ties(show=show, **staff)
    tie = show.matches.exclude(cup_tie="").first()
    announce_show(show=show, **staff)
    make_picks(actor=fed["A2"].handler, show=show, picks={title_match.pk: fed["C1"].pk})
    settings.EMAIL_HOST = "127.0.0.1"
    League(pk=1, address="https://league.example").save()
    Handler.objects.update(email=Concat(F("username"), Value("@example.org")))

    def mail():
        sweep()
        mailoutbox.clear()
        for notice in Notice.objects.exclude(mail_due_at=None):
            mail_notice(notice.pk)
        return Counter((one.to[0], one.subject, one.body) for one in mailoutbox)

    def play(side):
        """The dice, and each decision of staff, differ with `side`."""
        secrets = count(side * 100)
        monkeypatch.setattr("matches.shows.sealing.fresh_secret", lambda: f"{next(secrets):064x}")
        with transaction.atomic():
            Seal.objects.all().delete()
            lock_show(show=show, **staff)
            roll_now(show=show, **staff)
            dice = [match.outcomes.get().winning_sides for match in (title_match, tie)]
            enter_written_result(match=zenith, winning_sides=[side], note=f"For {side}", **staff)
            void_match(match=tie, reason=f"{side} lost", roll_again=True, **staff)
            work_the_queue(show)
            enter_ruling(match=title_match, by="forfeit", against=side, reason=f"{side}", **staff)
            before = mail()
            publish_show(show=show, **staff)
            after = mail()
            transaction.set_rollback(True)
        return dice, before, after

    (dice, before, after), (other_dice, other_before, other_after) = play(0), play(1)
    assert dice != other_dice
    assert any("has been rolled" in subject for _, subject, _ in before)
    assert before == other_before
    assert after == other_after
