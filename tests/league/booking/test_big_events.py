"""A whole show on one page, and finishes in the booker's words."""

from datetime import date
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from legion.core.models import LogEntry, Notice
from matches.results.models import Outcome
from matches.shows.actions import lock_show, publish_show
from matches.shows.card import add_match
from matches.shows.finishes import word_finish
from matches.shows.models import Match, Show
from matches.shows.schedule import Bill, bill_show
from matches.stories.discord.wording import messages_for
from matches.stories.models import Post
from matches.stories.outline import turning_points
from matches.titles.actions import create_belt, set_stakes
from tests.support.leagues import roll_now
from tests.support.tabs import Tab

SAVE = "Save the show"
CLIMB = "retrieving the briefcase"
BILL = Bill("Winter War", "The Old <Baths>", "No way down.", date(2031, 1, 4))


@pytest.fixture
def staff(fed):
    client = Client()
    client.force_login(fed.booker)
    return client


def slot(fed, prefix, line_up="", **fields):
    for number, side in enumerate(filter(None, line_up.split(" v ")), start=1):
        fields[f"side-{number}"] = [fed[name].pk for name in side.split()]
    return {f"{prefix}-{name}": value for name, value in fields.items()}


def edit(staff, show):
    return Tab(staff, reverse("show-title", args=[show.pk]))


def card_of(show):
    return [str(match) for match in show.matches.all()]


def test_three_matches_and_two_belts_are_one_form_that_saves_once_or_not_at_all(fed, staff):
    world = create_belt(actor=fed.booker, name="World", size=1)
    tag = create_belt(actor=fed.booker, name="Tag", size=2)
    ladder = {"stipulation": "Ladder", "finish": f"By {CLIMB}.", "belts": world.pk, "position": 3}
    typed = vars(BILL) | slot(fed, "new1", "A1 v B1", **ladder) | slot(fed, "new2", "A2 v B2")
    tab, logged = Tab(staff, reverse("show-add")), LogEntry.objects.count()
    tab.press(SAVE, **typed, **slot(fed, "new3", "A1 A2 v B1 B2", belts=world.pk))
    assert "Match 3</a>: A match for the World needs one wrestler" in tab.text
    assert not Show.objects.filter(kind="special")
    assert (Match.objects.count(), LogEntry.objects.count()) == (0, logged)

    forms = tab.forms
    for _ in range(2):
        tab.forms, tab.address = forms, reverse("show-add")
        assert tab.press(SAVE, **{"new3-belts": tag.pk}).moved_on
    show = Show.objects.get(kind="special")
    assert Bill.of(show) == BILL
    assert list(show.matches.values_list("type", "stipulation", "finish", "stakes__belt")) == [
        ("singles", "", "", None),
        ("tag", "", "", tag.pk),
        ("singles", "Ladder", CLIMB, world.pk),
    ]
    other = Tab(staff, reverse("show-add")).press(SAVE, title=BILL.title)
    assert "being booked already" in other.text


def test_adding_an_empty_show_again_keeps_what_was_said_of_it(staff):
    for typed in (vars(BILL), {"title": BILL.title}):
        Tab(staff, reverse("show-add")).press(SAVE, **typed)
    assert Bill.of(Show.objects.get(kind="special")) == BILL


def test_buttons_add_places_and_keep_what_was_typed(fed, staff):
    show = fed.show(1, "A1 v B1", until="draft")
    tab = edit(staff, show).press("Add another match", venue="Pier", **slot(fed, "new1", "A2 v B2"))
    assert (tab["venue"], tab["new3-stipulation"], card_of(show)) == ("Pier", "", ["A1 vs. B1"])
    tab.press(SAVE, **slot(fed, "new3", "A1 v A2 v B1", position=1))
    assert card_of(show) == ["A1 vs. A2 vs. B1", "A1 vs. B1", "A2 vs. B2"]


def test_an_older_tab_changes_only_what_it_touched(fed, staff):
    show = fed.show(1, "A1 v B1", "A2 v B2", until="announced")
    one, two = (f"match{match.pk}" for match in show.matches.all())
    first, second, third, idle = (edit(staff, show) for _ in range(4))
    first.press(SAVE, venue="Pier", **slot(fed, one, "A1 v B2"), **slot(fed, "new1", "A2 v B1"))
    assert second.press(SAVE, title="Riot", **slot(fed, two, is_removed=True)).moved_on
    assert third.press(SAVE, **slot(fed, one, "B1 v B2")).asks
    told = Notice.objects.count()
    assert idle.press(SAVE).moved_on
    assert Notice.objects.count() == told
    assert card_of(show) == ["A1 vs. B2", "A2 vs. B1"]
    assert Bill.of(fed.week(1)) == Bill("Riot", "Pier")


def test_a_locked_card_takes_only_finishes(fed, staff):
    show = fed.show(1, "A1 v B1", until="announced")
    late = edit(staff, show)
    lock_show(actor=fed.booker, show=show)
    late.press(SAVE, title="Riot", **slot(fed, "new1", "A2 v B2"))
    assert "is locked" in late.text
    assert (late["title"], fed.week(1).title) == ("Riot", "")
    tab = edit(staff, show)
    assert "side-1" in late.text
    assert "side-1" not in tab.text
    tab.press(SAVE, **slot(fed, f"match{show.matches.get().pk}", finish=CLIMB))
    assert show.matches.get().finish == CLIMB


def test_the_page_costs_no_more_queries_for_a_longer_card(fed, staff):
    show, counts = fed.show(1, "A1 v B1", until="draft"), []
    for _ in range(3):
        add_match(actor=fed.booker, show=show, booking=fed.booking("A2 v B2"))
        with CaptureQueriesContext(connection) as asked:
            edit(staff, show)
        counts.append(len(asked))
    assert counts[1] == counts[2]


def test_the_bill_goes_wherever_the_show_does(fed, staff, client):
    show = fed.show(1, "A1 v B1", until="announced")
    Show.objects.update(publish_at="2031-01-05T00:00Z")
    bill_show(actor=fed.booker, show=show, bill=BILL)
    read = client.get(f"/api/v1/shows/{show.pk}/").json()
    assert [read[key] for key in ("name", "week", "date")] == ["Winter War", 1, "2031-01-04"]
    assert "The Old &amp;lt;Baths" in client.get(reverse("feed")).text
    for address in (reverse("feed"), reverse("calendar"), show.get_absolute_url()):
        text = client.get(address).text.replace("\r\n ", "")
        assert "Saturday 4 January 2031" in text
        assert BILL.blurb in text
        assert "Week 1: Winter" not in text


def test_an_upgrade_tells_calendars_of_the_weeks_whose_names_it_changes(fed):
    Show.objects.filter(week=1).update(title="Riot", calendar_changes={"out": [2, ""]})
    untitled = fed.week(2).calendar_changes
    import_module("matches.migrations.0005_big_events").tell_calendars(apps, None)
    counts = {key: count for key, (count, _) in fed.week(1).calendar_changes.items()}
    assert counts == {"sheets": 1, "writing": 1, "out": 3}
    assert fed.week(2).calendar_changes == untitled


def test_a_worded_finish_is_secret_with_the_result_and_then_told_everywhere(fed, client):
    show = fed.show(1, "A1 v B1", until="announced")
    match, belt = show.matches.get(), create_belt(actor=fed.booker, name="World", size=1)
    set_stakes(actor=fed.booker, match=match, belts=[belt])
    roll_now(actor=fed.booker, show=show)
    pages = [one.get_absolute_url() for one in (show, match, belt, fed["A1"])]
    pages.append(f"/api/v1/matches/{match.pk}/")
    word_finish(actor=fed.booker, match=match, finish=CLIMB)
    assert [page for page in pages if CLIMB in client.get(page).text] == []
    assert LogEntry.objects.get(summary__startswith="worded").held_for

    publish_show(actor=fed.booker, show=show)
    assert [page for page in pages if CLIMB in client.get(page).text] == pages
    assert Notice.objects.filter(body__contains=CLIMB)
    roll = match.outcomes.get()
    result = client.get(pages[-1]).json()["result"]
    assert (result["by"], result["finish"]) == (roll.transcript.result.by, CLIMB)
    assert f"ends it by {CLIMB}." in client.get(pages[-1]).json()["recap"]
    assert turning_points(roll.transcript, CLIMB)[-1].endswith(f"ends it by {CLIMB}.")


def test_only_a_decisive_ending_is_reworded():
    match = Match(finish=CLIMB)
    reworded = {by for by in Outcome.By.values if match.won_by(by) != by}
    assert reworded == {"pinfall", "submission", "decision"}


def test_discords_bar_is_as_wide_whether_or_not_the_finish_came_off(fed):
    show = fed.show(1, "A1 v B1")
    word_finish(actor=fed.booker, match=show.matches.get(), finish=f"`||{CLIMB} at last")

    def bar():
        told = str(messages_for(Post(show=fed.week(1), kind=Post.Kind.RESULTS)))
        return told.replace("\\xa0", " ").split("Finish: ||`")[1].split("`||")[0]

    climbed = bar()
    Outcome.objects.update(by="disqualification")
    assert climbed.endswith(f"{CLIMB} at last")
    assert bar() == "disqualification".ljust(len(climbed), ".")


def test_the_editor_says_who_is_a_free_agent(client, fed):
    fed.sign("Drifter")
    show = fed.show(1, "A1 v Drifter", until="draft")
    client.force_login(fed.booker)
    page = client.get(reverse("show-card", args=[show.pk])).text
    assert page.count('<span class="team">Free agent</span>') == 1
