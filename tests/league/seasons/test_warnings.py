"""What staff are told before it is too late."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from league.awards.finish import end_season_early
from league.draft.captains import name_captains
from league.draft.picks import start_draft
from league.draft.survival import enter_placing
from league.house_rules.actions import add_try_out
from league.seasons.checklist import checklist
from league.seasons.settings import change_settings
from league.votes.actions import close_every_vote
from matches.shows.actions import announce_show
from matches.shows.card import set_card
from matches.shows.models import Show
from matches.shows.schedule import add_special
from roster.seasons.models import Season
from tests.league.knockouts.playing import start
from tests.support.people import make_handler, make_wrestler
from tests.support.waiting import tasks_of
from tests.wording import Says, lines_of


def before_rolling(person, show):
    url = reverse("show-roll", args=[show.pk])
    (text,) = (task.text for task in tasks_of(person) if task.url == url)
    return text


def test_only_the_first_weekly_roll_says_that_it_locks_the_rules(fed):
    first, second = (fed.show(week, "A1 v B1", until="announced") for week in (1, 2))
    assert before_rolling(fed.booker, first) == Says("locks", "season's rules")
    fed.show(3, "A1 v B1", until="rolled")
    assert before_rolling(fed.booker, second).endswith("Rolling locks its sheets.")


def test_an_extra_show_says_that_it_locks_settings_unless_it_is_a_try_out(fed, commissioner):
    act = {"actor": commissioner, "season": fed.season}
    extra = add_special(**act, title="Extra")
    try_out = add_try_out(**act, title="Trial", rules=["stamina"])
    for show in (extra, try_out):
        set_card(actor=commissioner, show=show, bookings=[fed.booking("A1 v B1")])
        announce_show(actor=commissioner, show=show)
    assert "settings can't change" in before_rolling(fed.booker, extra)
    assert before_rolling(fed.booker, try_out).endswith("Rolling locks its sheets.")


def test_a_new_league_is_not_asked_to_lay_out_its_weeks(commissioner):
    weeks = [step for step in checklist(Season.current()) if step.title.startswith("Week")]
    assert [step.note for step in weeks] == [""] * 6


def test_a_booker_is_asked_to_name_the_captains_and_start_the_draft(commissioner, booker):
    act = {"actor": commissioner, "season": Season.current()}
    change_settings(**act, team_count=2, team_size=2)
    four = [make_wrestler(f"W{number}", make_handler(f"w{number}")) for number in range(4)]
    asked = []
    enter_placing(**act, wrestlers=four)
    for step in (name_captains, start_draft):
        asked += [task.text.split(".")[0] for task in tasks_of(booker)]
        step(**act)
    assert (asked, tasks_of(booker)) == (["Name the captains", "Draft the teams"], [])


def test_the_backups_page_names_house_rules_only_to_a_league_with_some(fed, commissioner, client):
    client.force_login(commissioner)
    assert "sealed bids" not in client.get(reverse("backups")).text
    fed.turn_on("bids")
    assert "sealed bids" in client.get(reverse("backups")).text


def test_many_flagged_handlers_make_one_task(fed, commissioner):
    fed.turn_on("check_ins")
    for week in (1, 2):
        fed.show(week, "A1 v B1", "A2 v B2", until="locked")
    flags = [task.text for task in tasks_of(commissioner) if task.button == "Look into it"]
    assert flags == [Says("4 handlers", "check-ins")]


def test_a_show_with_times_says_that_the_clock_will_see_to_it(fed):
    fed.show(1, "A1 v B1", until="rolled")
    show = fed.show(2, "A1 v B1", until="announced")
    tomorrow = timezone.now() + timedelta(days=1)
    Show.objects.filter(week=1).update(publish_at=tomorrow)
    Show.objects.filter(week=2).update(sheet_deadline=tomorrow, rolls_on_lock=True)
    assert "rolls by itself" in before_rolling(fed.booker, show)
    (publishing,) = (task for task in tasks_of(fed.booker) if task.button == "Publish")
    assert "goes out by itself" in publishing.text


def test_a_cup_that_the_season_cannot_finish_is_warned_of(fed, commissioner, client):
    client.force_login(commissioner)
    start(fed)
    fed.show(4, "A1 v B1")
    form = client.get(f"/seasons/{fed.season.pk}/knockouts/start/").text
    assert Says("2 shows", "4 entrants") in lines_of(form)
    rollover = client.get(reverse("rollover", args=[fed.season.pk])).text
    assert Says("Iron Cup", "no winner") in lines_of(rollover)


def test_staff_are_not_asked_for_awards_that_handlers_are_voting_on(fed, commissioner, client):
    fed.turn_on("votes")
    fed.show(1, "A1 v B1")
    act = {"actor": commissioner, "season": fed.season}
    end_season_early(**act, reason="Summer")
    client.force_login(commissioner)
    asks = ("Handlers are voting on", "To confirm", "Weekly awards to give")

    def office():
        page = client.get(reverse("office")).text
        return [words in page for words in asks]

    assert office() == [True, False, False]
    close_every_vote(**act)
    assert office() == [False, True, True]
