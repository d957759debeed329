from hashlib import sha256

import pytest

from league.booking.absences import declare_absence
from league.booking.actions import book_week, fingerprint
from league.booking.clashes import review_card
from league.entries.actions import save_entry
from league.knockouts.actions import running, ties
from league.knockouts.models import Knockout
from league.knockouts.tournaments import tournament_of
from league.seasons.rollover import roll_over, undo_rollover
from legion.core.models import LogEntry, Notice
from legion.core.refusals import NotAllowed, Refusal
from matches.results.corrections import enter_written_result, void_match
from matches.results.models import Score
from matches.shows.actions import announce_show, lock_show, publish_show
from matches.shows.card import change_match, remove_match
from matches.shows.line_ups import substitute
from matches.shows.schedule import add_special
from roster.accounts.models import Role
from roster.wrestlers.models import Wrestler
from tests.league import playing as weeks
from tests.league.knockouts.playing import play, rule, start, ties_on, waiting, winner_of
from tests.league.playing import last_log
from tests.support.leagues import Fed, roll_now
from tests.support.waiting import tasks_of
from tests.wording import Says

SEMI_FINALS = [("Iron Cup: Semi-final 1", "A1 vs. B2"), ("Iron Cup: Semi-final 2", "B1 vs. A2")]


def order(knockout):
    return [entrant.wrestler.name for entrant in knockout.entrants.all()]


def book(fed, week):
    show = fed.week(week)
    book_week(actor=fed.booker, show=show, replacing=fingerprint(show))
    return show


def walk_over(fed, cup, tie, winner):
    running.give_walkover(
        actor=fed.booker, knockout=cup, tie=tie, winner=fed[winner], reason="Injured"
    )


def test_a_cup_is_seeded_by_the_published_table(fed):
    weeks.play(fed, 1, "B2 v A1", "B1 v A2")
    weeks.play(fed, 2, "B2 v A2")
    fed.show(3, "A2 v A1", until="rolled")
    assert order(start(fed, seeding="table")) == ["B2", "B1", "A1", "A2"]
    assert [
        notice.subject
        for notice in Notice.objects.filter(link=Knockout.objects.get().get_absolute_url())
    ] == [Says("You have", "Iron Cup")] * 4


def test_a_draw_follows_from_the_seed_in_the_public_log(fed):
    cup = start(fed, seeding="drawn")
    assert last_log().held_for == ""
    seed = last_log().summary.split()[-1]
    lots = {w.name: sha256(f"{seed} {w.pk}".encode()).hexdigest() for w in Wrestler.objects.all()}
    assert order(cup) == sorted(lots, key=lots.get)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"names": "A1", "name": "Solo"}, "2 to 128 entrants, and this has 1"),
        ({"names": "A1 B1 " * 65, "name": "Huge"}, "this has 130"),
        ({"names": "A1 B1 A1", "name": "Twice"}, "A1 is entered twice"),
        ({"name": "IRON  cup"}, "already has a cup called"),
        ({"name": " "}, "name is needed"),
        ({"name": "Odd", "seeding": "vibes"}, "isn't a way to seed"),
    ],
)
def test_a_bad_cup_is_refused(fed, options, words):
    start(fed)
    with pytest.raises(Refusal, match=words):
        start(fed, **options)


def test_only_staff_start_a_cup_and_only_with_the_rule_on(fed):
    cup = {
        "season": fed.season,
        "name": "X",
        "entrants": [fed["A1"], fed["B1"]],
        "seeding": "given",
    }
    with pytest.raises(Refusal, match="doesn't use the house rule"):
        running.start_cup(actor=fed.booker, **cup)
    fed.turn_on("cups")
    with pytest.raises(NotAllowed):
        running.start_cup(actor=fed["A1"].handler, **cup)


def test_booking_the_weeks_plays_the_cup_and_leaves_the_tables_alone(fed):
    fed.turn_on("time_limits", time_limit=500)
    cup = start(fed)
    for week in (1, 2):
        show = book(fed, week)
        review = review_card(show, list(show.matches.all()))
        assert not any(review.by_match[m.pk] for m in show.matches.exclude(cup_tie=""))
        assert not any("twice" in clash for found in review.by_match.values() for clash in found)
        announce_show(actor=fed.booker, show=show)
        roll_now(actor=fed.booker, show=show)
        publish_show(actor=fed.booker, show=show)
    assert ties_on(fed.week(1)) == SEMI_FINALS
    final = show.matches.last()
    assert final.cup_tie == "Iron Cup: Final"
    assert winner_of(cup) == Score.objects.get(outcome__match=final, verdict="won").entrant.name
    limits = [m.outcomes.get().transcript.bout.rules.house.time_limit for m in show.matches.all()]
    assert [limit is None for limit in limits] == [False, True]
    assert Score.objects.counted().count() == 8
    assert not any(
        Score.objects.exclude(outcome__match__cup_tie="").values_list("points", flat=True)
    )


def test_booking_again_neither_loses_nor_doubles_a_tie(fed):
    start(fed)
    show = book(fed, 1)
    first, second = show.matches.exclude(cup_tie="")
    change_match(actor=fed.booker, match=first, booking=fed.booking("A1 v B2", stipulation="Cage"))
    remove_match(actor=fed.booker, match=second)
    assert ties_on(book(fed, 1)) == SEMI_FINALS
    assert (show.matches.count(), show.matches.first().stipulation) == (4, "Cage")
    assert ties_on(book(fed, 2)) == []


def test_a_tie_can_be_moved_to_any_open_show_or_taken_off(fed):
    cup = start(fed)
    special = add_special(actor=fed.booker, season=fed.season, title="Cup Night")
    for show in (special, fed.week(2), fed.week(2)):
        ties.book_tie(actor=fed.booker, knockout=cup, tie=1, show=show)
    assert "Week 2: Synergy is booked" not in waiting(fed.booker)
    assert [ties_on(one) for one in (special, book(fed, 1))] == [[], SEMI_FINALS[1:]]
    assert ties_on(book(fed, 2)) == SEMI_FINALS[:1]
    assert fed.week(2).matches.count() == 2
    ties.unbook_tie(actor=fed.booker, knockout=cup, tie=1)
    assert ties_on(fed.week(2)) == []
    with pytest.raises(Refusal, match="Final isn't waiting"):
        ties.book_tie(actor=fed.booker, knockout=cup, tie=3, show=special)


def test_an_embargoed_result_reaches_no_card(fed):
    start(fed)
    show = play(fed, 1, "A1", "A2", publish=False)
    assert ties_on(book(fed, 2)) == []
    publish_show(actor=fed.booker, show=show)
    assert Says("1 cup tie", "due", "Week 2") in [task.text for task in tasks_of(fed.booker)]
    ties.book_due_ties(actor=fed.booker, show=fed.week(2))
    assert ties_on(fed.week(2)) == [("Iron Cup: Final", "A1 vs. A2")]
    assert "cup tie" not in waiting(fed.booker)


def test_a_draw_and_a_no_contest_are_replayed(fed):
    cup = start(fed, "A1 B1")
    play(fed, 1, "draw")
    assert ties_on(play(fed, 2, "no-contest")) == [("Iron Cup: Final, replay", "A1 vs. B1")]
    assert winner_of(cup) is None
    play(fed, 3, "B1")
    assert winner_of(cup) == "B1"
    rule(fed, fed.week(1).matches.get(), "A1")
    assert (winner_of(cup), len(tournament_of(cup).overtaken)) == ("A1", 2)


def test_a_correction_after_the_next_round_is_booked_replaces_that_tie(fed):
    start(fed)
    semi_final = play(fed, 1, "A1", "A2").matches.first()
    announce_show(actor=fed.booker, show=book(fed, 2))
    rule(fed, semi_final, "B2")
    assert "correction" not in waiting(fed.booker)
    assert ties_on(fed.week(2)) == [("Iron Cup: Final", "B2 vs. A2")]


def told_of_the_cup(person):
    notices = person.notices.filter(subject__contains="Iron Cup").order_by("pk")
    return [one.subject for one in notices if not one.subject.startswith("You have")]


def test_a_correction_gives_an_overtaken_tie_to_the_right_pair_before_the_clock_locks_it(fed):
    start(fed)
    semi_final = play(fed, 1, "A1", "A2").matches.first()
    show = book(fed, 2)
    show.matches.exclude(cup_tie="").update(stipulation="Cage", position=0)
    announce_show(actor=fed.booker, show=show)
    void_match(actor=fed.booker, match=semi_final, reason="Wrong list", roll_again=False)
    assert (told_of_the_cup(fed.booker), ties_on(show)) == ([], [("Iron Cup: Final", "A1 vs. A2")])
    rule(fed, semi_final, "B2")
    for _ in range(2):
        assert told_of_the_cup(fed.booker) == [Says("correction", "card", fed.week(2))]
    assert ties_on(show) == [("Iron Cup: Final", "B2 vs. A2")]
    final = show.matches.first()
    assert (final.stipulation, final.seals.count()) == ("Cage", 1)
    assert Says("B2 vs. A2", "added") in [one.subject for one in fed["B2"].handler.notices.all()]


@pytest.mark.parametrize("result", ["draw", "B2"])
def test_an_overtaken_tie_that_cannot_be_played_that_week_comes_off(fed, result):
    start(fed)
    semi_final = play(fed, 1, "A1", "A2").matches.first()
    show = book(fed, 2)
    declare_absence(actor=fed.booker, wrestler=fed["B2"], show=show)
    rule(fed, semi_final, result)
    assert ties_on(show) == []
    assert fed.booker.notices.first().body == Says("A1 vs. A2", "taken off")


def test_a_win_is_told_once_it_is_published_and_again_if_it_is_corrected(fed):
    start(fed, "A1 B1")
    show = play(fed, 1, "A1", publish=False)
    people = [fed["A1"].handler, fed["B1"].handler, fed.booker, fed["A2"].handler]
    assert not any(map(told_of_the_cup, people))
    publish_show(actor=fed.booker, show=show)
    won = Says("Iron Cup", "been won")
    assert list(map(told_of_the_cup, people)) == [[Says("A1", "won")], [won], [won], []]
    rule(fed, show.matches.get(), "B1")
    assert told_of_the_cup(fed["B1"].handler) == [won, Says("B1", "won")]
    assert told_of_the_cup(fed.booker) == [won, Says("new winner", "correction")]


def test_a_correction_after_the_final_reopens_it_until_it_is_put_back(fed):
    cup = start(fed)
    semi_final = play(fed, 1, "A1", "A2").matches.first()
    play(fed, 2, "A2")
    void_match(actor=fed.booker, match=semi_final, reason="Wrong list", roll_again=False)
    assert (winner_of(cup), tournament_of(cup).unbooked) == (None, [])
    rule(fed, semi_final, "B2")
    assert [tie.name for tie in tournament_of(cup).unbooked] == ["Final"]
    rule(fed, semi_final, "A1")
    assert winner_of(cup) == "A2"


def test_a_tie_takes_no_substitute(fed):
    start(fed, "A1 B1")
    show = book(fed, 1)
    announce_show(actor=fed.booker, show=show)
    tie = {"actor": fed.booker, "match": show.matches.exclude(cup_tie="").get()}
    with pytest.raises(Refusal, match="line-up is the bracket's"):
        change_match(booking=fed.booking("A1 v B2"), **tie)
    with pytest.raises(Refusal, match="no substitutes"):
        substitute(outgoing=fed["B1"], incoming=fed["B2"], reason="Ill", **tie)


def test_an_absence_holds_a_tie_and_a_retirement_asks_for_a_walkover(fed):
    cup = start(fed)
    fed.sign("Spare")
    declare_absence(actor=fed.booker, wrestler=fed["A2"], show=fed.week(1))
    Wrestler.objects.filter(name="B2").update(status="retired")
    show = book(fed, 1)
    assert ties_on(show) == []
    assert show.proposed_card.notes[-2:] == [
        Says("Semi-final 1", "walkover", "B2", "no longer active"),
        Says("Semi-final 2", "waits", "A2", "absent"),
    ]
    assert "Semi-final 1 can't be played" in waiting(fed.booker)
    walk_over(fed, cup, 1, "A1")
    assert "Semi-final" not in waiting(fed.booker)
    assert ties_on(book(fed, 2)) == SEMI_FINALS[1:]


def test_a_walkover_is_logged_clears_the_card_and_can_be_taken_back(fed):
    cup = start(fed)
    fed.booker = fed["A1"].handler
    fed.booker.role = Role.BOOKER
    fed.booker.save()
    show = book(fed, 1)
    walk_over(fed, cup, 1, "A1")
    entry = last_log()
    assert entry.summary == Says("A1", "walkover", "B2", "Iron Cup: Semi-final 1")
    assert (entry.own_interest, entry.reason, entry.held_for) == (True, "Injured", "")
    assert fed["B2"].handler.notices.filter(subject__contains="walkover").exists()
    walk_over(fed, cup, 2, "B1")
    assert ties_on(book(fed, 1)) == [("Iron Cup: Final", "A1 vs. B1")]
    running.withdraw_walkover(actor=fed.booker, knockout=cup, tie=1, reason="Fit after all")
    assert ties_on(show) == []
    assert [tie.number for tie in tournament_of(cup).unbooked] == [1]


def test_once_its_show_locks_a_tie_can_not_be_escaped(fed):
    cup = start(fed, "A1 B1")
    show = book(fed, 1)
    announce_show(actor=fed.booker, show=show)
    lock_show(actor=fed.booker, show=show)
    with pytest.raises(Refusal, match="Rule a forfeit"):
        walk_over(fed, cup, 1, "A1")
    with pytest.raises(Refusal, match="Publish it first"):
        running.call_off_cup(actor=fed.booker, knockout=cup, reason="Bored")
    with pytest.raises(Refusal, match="can't be changed"):
        ties.book_tie(actor=fed.booker, knockout=cup, tie=1, show=fed.week(2))


def test_calling_off_clears_the_cards_and_frees_the_name(fed):
    cup = start(fed)
    show = book(fed, 1)
    running.call_off_cup(actor=fed.booker, knockout=cup, reason="Wrong field")
    assert (ties_on(show), ties_on(book(fed, 1))) == ([], [])
    with pytest.raises(Refusal, match="has been called off"):
        walk_over(fed, cup, 1, "A1")
    assert start(fed) != cup


def test_a_cup_that_outlasts_the_weeks_is_finished_on_an_extra_show(db):
    fed = Fed(weeks=["challenge"])
    start(fed)
    assert Says("Iron Cup", "1 more show") in [task.text for task in tasks_of(fed.booker)]
    play(fed, 1, "A1", "B1")
    add_special(actor=fed.booker, season=fed.season, title="Cup Night")
    assert "more show" not in waiting(fed.booker)
    assert "could go on Cup Night" in waiting(fed.booker)


def test_weeks_that_were_skipped_are_not_counted_as_left(fed):
    weeks.play(fed, 5, "A1 v B1")
    start(fed)
    assert "needs 1 more show" in waiting(fed.booker)


def test_a_final_in_a_zenith_week_is_rolled_before_the_zenith(db):
    fed = Fed(weeks=["zenith"])
    cup = start(fed, "A1 B1")
    show = book(fed, 1)
    final, zenith = show.matches.all()
    assert (final.cup_tie, zenith.type) == ("Iron Cup: Final", "zenith")
    announce_show(actor=fed.booker, show=show)
    roll_now(actor=fed.booker, show=show)
    save_entry(actor=fed["A2"].handler, match=zenith, wrestler=fed["A2"], text="Up the ladder.")
    enter_written_result(actor=fed.booker, match=zenith, winning_sides=[1])
    publish_show(actor=fed.booker, show=show)
    assert winner_of(cup) in ("A1", "B1")


def test_turning_cups_off_holds_them_and_loses_nothing(fed):
    cup = start(fed)
    play(fed, 1, "A1", "B1")
    fed.turn_on(has_cups=False)
    assert (ties_on(book(fed, 2)), tournament_of(cup).state) == ([], "paused")
    fed.turn_on("cups")
    assert ties_on(book(fed, 2)) == [("Iron Cup: Final", "A1 vs. B1")]


def test_rollover_leaves_a_cup_unfinished_and_its_undo_loses_no_running_cup(fed, commissioner):
    cup, old = start(fed), fed.season
    fed.season = roll_over(actor=commissioner, season=old, also_returning=Wrestler.objects.all())
    assert tournament_of(cup).state == "unfinished"
    later = start(fed)
    with pytest.raises(Refusal, match="Call it off first"):
        undo_rollover(actor=commissioner, season=old)
    running.call_off_cup(actor=fed.booker, knockout=later, reason="Too soon")
    undo_rollover(actor=commissioner, season=old)
    assert (list(Knockout.objects.all()), tournament_of(cup).state) == ([cup], "running")
    assert not LogEntry.objects.filter(link=later.get_absolute_url()).exists()


def test_ties_added_to_a_booked_card_open_it_and_only_a_final_closes_it(fed):
    start(fed)
    first = fed.show(1, "A1 v B1", until="draft")
    ties.book_due_ties(actor=fed.booker, show=first)
    assert [str(match) for match in first.matches.all()] == ["A1 vs. B2", "B1 vs. A2", "A1 vs. B1"]
    play(fed, 1, "A1", "B1", "A1")
    second = fed.show(2, "A2 v B2", until="announced")
    ties.book_due_ties(actor=fed.booker, show=second)
    assert [match.cup_tie for match in second.matches.all()] == ["", "Iron Cup: Final"]
