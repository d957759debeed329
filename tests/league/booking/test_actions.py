"""Booking a week, absences and captains' orders."""

import pytest

from league.booking import orders
from league.booking.absences import declare_absence, withdraw_absence
from league.booking.actions import EditedByHand, book_week, fingerprint
from league.booking.facts import history_for, week_of
from league.booking.proposal import propose
from legion.core.models import LogEntry, Notice
from legion.core.refusals import NotAllowed, Refusal
from matches.shows.card import change_match, move_match
from matches.shows.models import Entrant
from roster.accounts.models import Role
from roster.wrestlers.models import Wrestler
from tests.support.leagues import Fed
from tests.wording import Says

pytestmark = pytest.mark.django_db


def book(fed, week, **options):
    show = fed.week(week)
    book_week(**{"actor": fed.booker, "show": show, **options})
    return show


def bill(show):
    return [str(match) for match in show.matches.all()]


def told(handler):
    return list(Notice.objects.filter(recipient=handler).values_list("subject", flat=True))


def away(fed, name, week):
    declare_absence(actor=fed[name].handler, wrestler=fed[name], show=fed.week(week))


def call_out(fed, challenger, opponent, week=1):
    return orders.issue_challenge(
        actor=fed["A1"].handler,
        show=fed.week(week),
        challenger=fed[challenger],
        opponent=fed[opponent],
    )


def test_an_absence_is_covered_by_a_loan_and_the_notes_are_kept(fed):
    fed.sign("Free")
    away(fed, "B2", 1)
    show = book(fed, 1)
    loan = Entrant.objects.get(on_loan=True)
    assert (loan.name, loan.team) == ("Free", fed.teams["B"])
    assert show.proposed_card.notes == [Says("Free", "on loan", "Team B"), Says("B2", "absent")]


def test_the_zenith_is_everyone_on_a_team_who_is_not_absent(fed):
    fed.sign("Free")
    away(fed, "A2", 6)
    under, match = book(fed, 6).matches.all()
    assert under.is_exhibition
    assert under.entrants.first().name == "Free"
    assert (match.type, [e.name for e in match.entrants.all()]) == ("zenith", ["A1", "B1", "B2"])


def test_rematches_are_counted_from_public_cards_alone(fed):
    fed.show(1, "A1 v B1", "A2 v B2", until="announced")
    fed.show(3, "A1 v B2", until="draft")
    assert sum(history_for(fed.week(4)).wrestlers_met.values()) == 2
    pairs = {frozenset(title.split(" vs. ")) for title in bill(book(fed, 4))}
    assert pairs == {frozenset({"A1", "B2"}), frozenset({"A2", "B1"})}


def test_roulette_can_be_drawn_again_from_its_recorded_seed():
    show = book(Fed(4, 3), 3)
    drawn = propose(week_of(show, show.booking_seed)).matches
    saved = [[e.wrestler_id for e in match.entrants.all()] for match in show.matches.all()]
    assert saved == [[one.id for one in match.wrestlers] for match in drawn]


def test_a_redraw_is_logged_as_own_interest_and_a_double_click_is_not_one(fed):
    player = fed["A2"].handler
    player.role = Role.BOOKER
    player.save()
    first = book(fed, 3)
    assert book(fed, 3).booking_seed == first.booking_seed
    seen = fingerprint(first)
    second, again = (book(fed, 3, actor=player, replacing=seen) for _ in range(2))
    assert first.booking_seed != second.booking_seed == again.booking_seed
    entry = LogEntry.objects.get(summary__startswith="redrew")
    assert entry.own_interest
    assert first.booking_seed in entry.summary


def test_emptying_the_card_does_not_hide_a_redraw(fed):
    book(fed, 3).matches.all().delete()
    book(fed, 3)
    assert LogEntry.objects.filter(summary__startswith="redrew").count() == 1


def test_a_card_edited_by_hand_is_replaced_only_as_it_was_seen(fed):
    show = book(fed, 1)
    seen = fingerprint(show)
    move_match(actor=fed.booker, match=show.matches.last(), position=1)
    for options in ({}, {"seed": "x"}, {"replacing": seen, "discard_edits": True}):
        with pytest.raises(EditedByHand):
            book(fed, 1, **options)
    book(fed, 1, replacing=fingerprint(show), discard_edits=True)
    assert fed.week(1).proposed_card.fingerprint == fingerprint(show) != seen


def test_booking_is_refused_with_its_cause(fed):
    with pytest.raises(NotAllowed):
        book(fed, 1, actor=fed["A1"].handler)
    fed.show(1, "A1 v B1", until="announced")
    with pytest.raises(Refusal, match="announced"):
        book(fed, 1)
    away(fed, "B1", 2)
    away(fed, "B2", 2)
    with pytest.raises(Refusal, match="free to meet"):
        book(fed, 2)


def test_saving_a_match_unchanged_tells_nobody(fed):
    match = fed.show(1, "A1 v B1", until="announced").matches.get()
    for _ in range(2):
        change_match(actor=fed.booker, match=match, booking=fed.booking("A1 v B2"))
    assert sum("changed" in subject for subject in told(fed["A1"].handler)) == 1
    assert LogEntry.objects.filter(summary__startswith="changed").count() == 1


def test_staff_hear_once_of_an_absence_from_an_announced_card(fed):
    away(fed, "A2", 1)
    fed.show(1, "A1 v B1", until="announced")
    away(fed, "A1", 1)
    away(fed, "A1", 1)
    assert told(fed.booker) == [Says("A1", "absent", fed.week(1))]


def test_only_the_handler_or_logged_staff_change_an_absence_and_only_until_the_lock(fed):
    absence = {"wrestler": fed["A2"], "show": fed.week(1)}
    with pytest.raises(NotAllowed):
        declare_absence(actor=fed["A1"].handler, **absence)
    declare_absence(actor=fed.booker, **absence)
    withdraw_absence(actor=fed["A2"].handler, **absence)
    assert LogEntry.objects.filter(summary__startswith="marked A2").count() == 1
    assert not fed.week(1).absences.exists()
    fed.show(1, "A1 v B1", until="locked")
    with pytest.raises(Refusal, match="too late"):
        away(fed, "A1", 1)


def test_an_accepted_challenge_is_booked_and_a_withdrawn_one_frees_both(fed):
    orders.withdraw_challenge(actor=fed["A1"].handler, challenge=call_out(fed, "A2", "B2"))
    challenge = call_out(fed, "A2", "B1")
    assert call_out(fed, "A2", "B1") == challenge
    with pytest.raises(NotAllowed):
        orders.answer_challenge(actor=fed["A1"].handler, challenge=challenge, accept=True)
    for _ in range(2):
        orders.answer_challenge(actor=fed["B1"].handler, challenge=challenge, accept=True)
    assert sum("accepted" in subject for subject in told(fed["A1"].handler)) == 1
    assert Says("A2", "challenges", "B1", fed.week(1)) in told(fed["B1"].handler)
    fed.show(4, "A2 v B1", until="announced")
    assert "A2 vs. B1" in bill(book(fed, 1))


def test_a_challenge_is_refused_with_its_cause():
    fed = Fed(2, 4)
    Wrestler.objects.filter(name="B4").update(handler=fed["A2"].handler)
    away(fed, "B3", 1)
    declined = call_out(fed, "A3", "B2")
    orders.answer_challenge(actor=fed["B1"].handler, challenge=declined, accept=False)
    call_out(fed, "A1", "B1")
    for challenge, why in {
        ("A2", "A3"): "same team",
        ("A2", "B4"): "same handler",
        ("A2", "B1"): "B1 is already in a challenge",
        ("A2", "B3"): "B3 is absent",
        ("A3", "B2"): "declined",
        ("A2", "B2", 2): "isn't a Challenge week",
    }.items():
        with pytest.raises(Refusal, match=why):
            call_out(fed, *challenge)


def test_a_stale_challenge_holds_nobody_up(fed):
    challenge = call_out(fed, "A1", "B1")
    orders.answer_challenge(actor=fed["B1"].handler, challenge=challenge, accept=True)
    away(fed, "B1", 1)
    call_out(fed, "A1", "B2")
    notes = book(fed, 1).proposed_card.notes
    assert Says("dropped", "B1", "absent") in notes
    assert Says("A1 vs. B2", "no answer") in notes


def test_pairs_are_the_captains_or_the_logged_commissioners_until_the_announcement(commissioner):
    fed = Fed(2, 4)

    def pair(actor, *names):
        pairs = [tuple(fed[name] for name in two.split()) for two in names]
        orders.set_pairs(actor=actor, show=fed.week(2), team=fed.teams["A"], pairs=pairs)

    for outsider in (fed["B1"].handler, fed["A2"].handler, fed.booker):
        with pytest.raises(NotAllowed):
            pair(outsider, "A1 A2")
    with pytest.raises(Refusal, match=r"A1 .*twice.*B1 .*active member"):
        pair(fed["A1"].handler, "A1 A2", "A1 B1")
    pair(commissioner, "A4 A1")
    assert LogEntry.objects.filter(summary__startswith="set the pairs").count() == 1
    assert "A4 & A1" in " ".join(bill(book(fed, 2)))
    fed.show(2, "A1 v B1", until="announced")
    with pytest.raises(Refusal, match="orders are closed"):
        pair(commissioner, "A1 A2")
