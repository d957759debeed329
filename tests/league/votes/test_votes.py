from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from league.awards.honours import confirm_season_awards, honours_of
from league.awards.weekly import give_weekly_award, withdraw_weekly_award
from league.home.to_dos import for_viewer
from league.house_rules.actions import change_house_rules
from league.seasons.past_results import PastResult, enter_past_results
from league.seasons.rollover import roll_over, undo_rollover
from league.votes.actions import cast_ballot, close_every_vote, close_vote, move_closing_time
from league.votes.agenda import choices_in, vote_named, votes_of
from league.votes.models import Ballot, Vote
from legion.core.models import LogEntry
from legion.core.refusals import NotAllowed, Refusal
from legion.core.timeline import keep_time
from legion.engine.progression import Award
from legion.ops.backups.download import Unsealed
from matches.shows import actions as shows
from roster.accounts.actions import close_account
from roster.accounts.models import Role
from roster.seasons.models import Season
from roster.wrestlers.careers import hand_over
from roster.wrestlers.models import LedgerEntry, Wrestler
from tests.league.fans import browser_of, finish, vote, win
from tests.league.test_own_data import column, download
from tests.support.api import Api, failure, ok
from tests.support.leagues import Fed
from tests.support.people import make_wrestler
from tests.support.queries import queries_for


@pytest.fixture
def fed(db):
    fed = Fed(weeks=["challenge", "challenge"])
    fed.turn_on("votes")
    return fed


def play(fed, week):
    show = fed.show(week, "A1 v B1", "A2 v B2", until="announced")
    finish(fed, show, "A1", "B2")
    return show


@pytest.fixture
def show(fed):
    return play(fed, 1)


@pytest.fixture
def last_show(fed, show):
    return play(fed, 2)


def holders(award=Award.WEEKLY):
    entries = LedgerEntry.objects.standing_awards().filter(kind=award)
    return sorted(entries.values_list("wrestler__name", flat=True))


def close(fed, key="week-1", actor=None):
    close_vote(actor=actor or fed.booker, season=fed.season, key=key)
    return {total.wrestler.name: total.votes for total in vote_named(fed.season, key).count}


def run_out_of_time():
    Vote.objects.update(closes_at=timezone.now())


def tasks(person):
    return [task.button for task in for_viewer(person, Season.current())]


def test_a_vote_opens_on_publishing_and_is_announced_once(fed):
    show = fed.show(1, "A1 v B1", until="rolled")
    assert votes_of(fed.season) == []
    shows.publish_show(actor=fed.booker, show=show)
    assert [one.key for one in votes_of(fed.season) if one.takes_ballots] == ["week-1"]
    assert "Vote" in tasks(fed["A2"].handler)
    assert "Give the award" not in tasks(fed.booker)
    assert fed["A2"].handler.notices.filter(subject__startswith="Vote for").count() == 1


def test_the_clock_counts_it_and_gives_the_hp_once(fed, show):
    before = fed["B1"].hp
    vote(fed, "week-1", A1="B2", A2="B1", B1="A1")
    vote(fed, "week-1", A1="B1")
    run_out_of_time()
    with pytest.raises(Refusal, match="has closed"):
        vote(fed, "week-1", B2="A1")
    keep_time()
    keep_time()
    assert close(fed) == {"B1": 2, "A1": 1}
    assert (holders(), fed["B1"].hp) == (["B1"], before + 3)
    assert LogEntry.objects.filter(summary__endswith="B1 won with 2 votes", actor=None).count() == 1
    assert not Ballot.objects.exists()


def test_one_ballot_each_for_handlers_with_a_wrestler_and_never_for_their_own(fed, show, handler):
    make_wrestler("Second", fed["A1"].handler)
    with pytest.raises(NotAllowed):
        cast_ballot(actor=handler, season=fed.season, key="week-1", wrestler=fed["A1"])
    with pytest.raises(Refusal, match="is yours"):
        vote(fed, "week-1", A1="A1")
    fed.sign("Unbooked")
    with pytest.raises(Refusal, match="isn't in the running"):
        vote(fed, "week-1", A1="Unbooked")
    vote(fed, "week-1", A1="B1", Unbooked="B2")
    vote(fed, "week-1", A1="B2")
    assert close(fed) == {"B2": 2}


def test_a_hand_over_returns_a_ballot_for_ones_own_and_makes_no_second_voter(fed, show):
    vote(fed, "week-1", A1="B1", B1="A2", B2="A2")
    taker = fed["A1"].handler
    hand_over(actor=fed.booker, wrestler=fed["B1"], to=taker, reason="Leaving")
    assert taker.notices.filter(subject__startswith="Vote again").exists()
    assert "Vote" in tasks(taker)
    assert close(fed) == {"A2": 1}


def test_the_count_itself_passes_over_a_ballot_for_ones_own(fed, show):
    vote(fed, "week-1", A1="B1")
    Wrestler.objects.filter(name="B1").update(handler=fed["A1"].handler)
    assert close(fed) == {}


def test_closing_an_account_removes_its_ballot(fed, show):
    vote(fed, "week-1", A1="B1")
    close_account(handler=fed["A1"].handler)
    assert not Ballot.objects.exists()


def test_nobody_else_sees_a_ballot_or_a_running_count(fed, show, commissioner):
    client, pk = browser_of(commissioner), fed.season.pk
    pages = ["/", "/log/", show.get_absolute_url(), reverse("api-show-award", args=[show.pk])]
    pages += [reverse(name, args=[pk]) for name in ("votes", "api-votes", "season-awards")]
    pages += [reverse(name, args=[pk, "week-1"]) for name in ("vote", "api-vote")]

    def on_view():
        lines = [line for page in pages for line in client.get(page).text.splitlines()]
        return [line for line in lines if "csrf" not in line]

    before = on_view()
    vote(fed, "week-1", A1="B1", A2="B1")
    assert on_view() == before
    assert list(Unsealed(commissioner).rows(Ballot)) == []


def test_a_handlers_download_has_their_own_ballot_alone(fed, show, client):
    vote(fed, "week-1", A1="B1", A2="B2")
    assert column(download(client, fed["A1"].handler)["ballots"], "wrestler__name") == ["B1"]


def test_staff_wait_for_the_count_and_overrule_it_only_with_a_reason(fed, show):
    give = {"actor": fed.booker, "show": show, "wrestler": fed["A1"]}
    with pytest.raises(Refusal, match="Close the vote first"):
        give_weekly_award(**give)
    vote(fed, "week-1", A1="B1")
    with pytest.raises(Refusal, match="Close the vote first"):
        withdraw_weekly_award(actor=fed.booker, show=show, reason="None")
    close(fed)
    with pytest.raises(Refusal, match="reason"):
        give_weekly_award(**give)
    give_weekly_award(**give, reason="It was copied")
    assert holders() == ["A1"]
    assert LogEntry.objects.latest("pk").summary.endswith("overruling the vote")
    assert "Staff overruled" in browser_of(None).get(Vote.objects.get().get_absolute_url()).text


def test_the_booker_breaks_a_tie_in_one_click(fed, show):
    vote(fed, "week-1", A1="B1", A2="B2")
    run_out_of_time()
    keep_time()
    assert holders() == []
    assert "Give the award" in tasks(fed.booker)
    assert fed.booker.notices.get().subject.endswith("B2 tied on 1 vote")
    offered = ok(Api(fed.booker).get(f"shows/{show.pk}/award/"))["candidates"]
    assert [one["name"] for one in offered] == ["B1", "B2"]
    with pytest.raises(Refusal, match="didn't win the vote"):
        give_weekly_award(actor=fed.booker, show=show, wrestler=fed["A1"])
    give_weekly_award(actor=fed.booker, show=show, wrestler=fed["B2"])
    assert holders() == ["B2"]


def test_with_no_votes_the_booker_gives_it_as_usual(fed, show):
    assert close(fed) == {}
    give_weekly_award(actor=fed.booker, show=show, wrestler=fed["A2"])
    assert holders() == ["A2"]


def test_closing_early_for_ones_own_wrestler_is_marked(fed, show):
    boss = fed["B1"].handler
    boss.role = Role.BOOKER
    boss.save()
    vote(fed, "week-1", A1="B1")
    close(fed, actor=boss)
    assert LogEntry.objects.get(summary__contains=" early: ").own_interest


def test_the_closing_time_can_move_within_limits(fed, show):
    move = {"actor": fed.booker, "season": fed.season, "key": "week-1"}
    for days in (-1, 31):
        with pytest.raises(Refusal, match="next 30 days"):
            move_closing_time(**move, closes_at=timezone.now() + timedelta(days=days))
    later = timezone.now() + timedelta(days=9)
    move_closing_time(**move, closes_at=later)
    assert Vote.objects.get().closes_at == later
    assert LogEntry.objects.latest("pk").summary.startswith("extended the vote")


def test_a_past_week_has_no_vote(fed):
    results = [PastResult(fed.booking("A1 v B1"), [0])]
    enter_past_results(actor=fed.booker, show=fed.week(1), results=results)
    assert votes_of(fed.season) == []


def test_the_seasons_votes_decide_its_awards(fed, last_show, commissioner):
    # With no draft there are no last picks, and so no vote for Fourth Man.
    assert [one.key for one in votes_of(fed.season)][2:] == ["mvp", "iron-man", "top-falls"]
    assert len(choices_in(vote_named(fed.season, "mvp"))) == 4
    with pytest.raises(Refusal, match="Close the vote first"):
        confirm_season_awards(actor=commissioner, season=fed.season, winners={Award.MVP: []})
    with pytest.raises(NotAllowed):
        close(fed, "mvp")
    vote(fed, "mvp", A1="B1")
    vote(fed, "iron-man", A1="B1", B1="A2")
    run_out_of_time()
    keep_time()
    assert (holders(Award.MVP), holders(Award.IRON_MAN)) == (["B1"], [])
    confirm_season_awards(actor=commissioner, season=fed.season)
    assert (holders(Award.MVP), holders(Award.IRON_MAN)) == (["B1"], ["A2", "B1"])

    win(fed, last_show, "A2")
    fed.turn_on(has_votes=False)
    assert not any(honour.is_in_doubt for honour in honours_of(fed.season))
    with pytest.raises(Refusal, match="as the vote has it"):
        confirm_season_awards(
            actor=commissioner, season=fed.season, winners={Award.MVP: [fed["A1"]]}
        )


def test_with_no_votes_the_figures_nominate(fed, last_show, commissioner):
    close_every_vote(actor=commissioner, season=fed.season)
    confirm_season_awards(actor=commissioner, season=fed.season)
    assert holders(Award.MVP) == ["A1", "B2"]


def test_the_rollover_waits_for_the_count_and_its_undo_opens_no_vote(fed, last_show, commissioner):
    vote(fed, "mvp", A1="B1")
    with pytest.raises(Refusal, match=r"vote.* rolling over"):
        roll_over(actor=commissioner, season=fed.season)
    client = browser_of(commissioner)
    assert "close the votes" in client.get(reverse("rollover", args=[fed.season.pk])).text
    client.post(reverse("votes-close", args=[fed.season.pk]))
    roll_over(actor=commissioner, season=fed.season, also_returning=[fed["B1"]])
    assert fed["B1"].hp == 60 + 6 // 2
    undo_rollover(actor=commissioner, season=fed.season)
    assert all(one.is_counted for one in votes_of(fed.season))
    assert holders(Award.MVP) == ["B1"]


def test_turning_the_rule_off_counts_what_is_open_and_opens_no_more(fed, show, commissioner):
    vote(fed, "week-1", A1="B1")
    change_house_rules(actor=commissioner, season=fed.season, has_votes=False)
    assert holders() == ["B1"]
    play(fed, 2)
    assert [one.key for one in votes_of(fed.season)] == ["week-1"]
    assert "B1" in browser_of(None).get(reverse("votes", args=[fed.season.pk])).text


def test_with_the_rule_off_there_is_no_trace(fed):
    fed.turn_on(has_votes=False)
    show, client, pk = play(fed, 1), browser_of(fed.booker), fed.season.pk
    for url in ("/", show.get_absolute_url()):
        assert not [sql for sql in queries_for(client, url) if "league_vote" in sql]
    for url in ("/", show.get_absolute_url(), reverse("season-awards", args=[pk])):
        assert "vote" not in client.get(url).text.lower()
    for url in (reverse("votes", args=[pk]), reverse("api-vote", args=[pk, "week-1"])):
        assert client.get(url).status_code == 404


def test_one_ballot_paper_leads_to_the_next(fed, last_show):
    client, pk = browser_of(fed["A1"].handler), fed.season.pk
    cast = reverse("vote-cast", args=[pk, "week-1"])
    assert "A1 is yours" in client.post(cast, {"wrestler": fed["A1"].pk}).text
    assert client.post(cast, {"wrestler": fed["B1"].pk}).url == reverse("vote", args=[pk, "week-2"])
    client.post(cast)
    assert not Ballot.objects.exists()


def test_voting_through_the_api(fed, show):
    api, path = Api(fed["A1"].handler), f"seasons/{fed.season.pk}/votes/week-1/"
    chosen = {"id": fed["B1"].pk, "name": "B1"}
    assert chosen in ok(api.get(path))["candidates"]
    assert failure(api.put(f"{path}ballot/", {"wrestler": fed["A1"].pk}))[2] == ["wrestler"]
    cast = ok(api.put(f"{path}ballot/", {"wrestler": chosen["id"]}))
    assert (cast["open"], cast["ballot"], cast["totals"]) == (True, chosen, [])
    assert ok(api.get(f"shows/{show.pk}/award/"))["state"] == "in-vote"
    later = f"{timezone.now() + timedelta(days=9):%Y-%m-%dT%H:%M:%SZ}"
    assert ok(Api(fed.booker).put(f"{path}time/", {"closes_at": later}))["closes_at"] == later
    ok(Api(fed.booker).post(f"{path}close/"))
    [counted] = ok(api.get(f"seasons/{fed.season.pk}/votes/"))["votes"]
    assert (counted["ballot"], counted["totals"]) == (None, [{"wrestler": chosen, "votes": 1}])


def test_more_votes_take_no_more_queries(db):
    fed, counts = Fed(), []
    fed.turn_on("votes")
    client = browser_of(fed["A1"].handler)
    for weeks in ([1], [2, 3]):
        for week in weeks:
            play(fed, week)
            vote(fed, f"week-{week}", A1="B1", B1="A1")
            close(fed, f"week-{week}")
        counts.append(len(queries_for(client, reverse("votes", args=[fed.season.pk]))))
    assert counts[0] == counts[1]
