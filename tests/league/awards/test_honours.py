import pytest
from django.urls import reverse

from league.awards.cup import award_cup, book_playoff, keep_cup
from league.awards.finish import end_season_early
from league.awards.honours import confirm_season_awards, honours_of
from league.awards.progress import progress_of
from legion.core.refusals import NotAllowed, Refusal
from legion.engine.progression import Award
from matches.results.corrections import enter_ruling, void_match
from matches.results.models import Score
from matches.shows import actions as shows
from roster.wrestlers.awards import give_award, revoke_award
from tests.league.playing import last_log, overturn, play, waiting
from tests.support.leagues import Fed, roll_now


@pytest.fixture
def fed(db):
    return Fed(weeks=["challenge"])


@pytest.fixture
def asking(fed, commissioner):
    return {"actor": commissioner, "season": fed.season}


def nominees(fed):
    return {h.award.value: [w.name for w in h.nominees] for h in honours_of(fed.season)}


def hp(fed):
    return [fed[name].hp for name in ("A1", "A2", "B1", "B2")]


def test_nominees_come_from_published_results_and_ties_share(db, commissioner):
    fed = Fed(size=3, weeks=["challenge"])
    for pick, name in enumerate(["A2", "B2", "B3", "A3"], start=1):
        fed[name].memberships.update(pick=pick)
    written = [fed.booking(one, is_written=True) for one in ("A2 v B2", "A2 v B3", "A3 v B2")]
    show = fed.show(1, "A1 v B1", *written, until="rolled")
    for match in show.matches.filter(is_written=True):
        enter_ruling(actor=fed.booker, match=match, by="forfeit", against=1, reason="Absent")
    assert not any(nominees(fed).values())
    shows.publish_show(actor=fed.booker, show=show)
    fall = Score.objects.get(verdict="won", outcome__kind="roll").entrant.name
    expected = {"mvp": ["A2"], "iron-man": ["A1", "B1"], "fourth-man": ["A3"], "top-falls": [fall]}
    assert nominees(fed) == expected
    for _ in range(2):
        confirm_season_awards(actor=commissioner, season=fed.season)
    assert [fed[name].hp for name in ("A2", "A3", "B2", fall)] == [66, 66, 60, 72]
    assert progress_of(fed.season).unconfirmed == []


def test_nothing_is_given_until_the_season_is_over_or_ended_early(db, commissioner):
    fed = Fed()
    asking = {"actor": commissioner, "season": fed.season}
    play(fed, 1, "A1 v B1")
    for give in (confirm_season_awards, award_cup, book_playoff):
        with pytest.raises(Refusal, match=r"5 weeks.* publish"):
            give(**asking)
        with pytest.raises(NotAllowed):
            give(actor=fed.booker, season=fed.season)
    end_season_early(reason="Exams", **asking)
    assert last_log().reason == "Exams"
    award_cup(**asking)
    assert hp(fed) == [68, 68, 60, 60]


def test_the_commissioner_names_others_with_a_reason(fed, asking, client):
    play(fed, 1, "A1 v B1")
    confirm_season_awards(**asking)
    client.force_login(asking["actor"])
    url = reverse("season-award", args=[fed.season.pk, "mvp"])
    data = {"winners": [fed["B1"].pk, fed["B2"].pk]}
    assert "Say why MVP" in client.post(url, data).text
    client.post(url, data | {"reason": "They carried the season"})
    confirm_season_awards(**asking)
    assert hp(fed) == [60, 60, 66, 66]
    assert progress_of(fed.season).in_doubt == []


def test_awards_given_and_revoked_by_hand_are_the_same_awards(fed, asking):
    play(fed, 1, "A1 v B1")
    by_hand = {"actor": asking["actor"], "reason": "By hand"}
    for name in ("A1", "B2"):
        give_award(wrestler=fed[name], award=Award.MVP, form_token=name, **by_hand)
    confirm_season_awards(winners={Award.MVP: [fed["A1"]]}, **asking)
    assert hp(fed) == [66, 60, 60, 60]
    revoke_award(entry=fed["A1"].ledger.get(kind="mvp"), **by_hand)
    assert Award.MVP in progress_of(fed.season).unconfirmed


@pytest.mark.parametrize("keep", [True, False])
def test_a_correction_puts_awards_in_doubt_until_they_are_decided_again(fed, asking, client, keep):
    match = play(fed, 1, "A1 v B1").matches.get()
    confirm_season_awards(**asking)
    award_cup(**asking)
    url = reverse("season-awards", args=[fed.season.pk])
    assert "In doubt" not in client.get(url).text
    overturn(fed, match)
    assert hp(fed) == [74, 68, 60, 60]
    assert client.get(url).text.count("In doubt") == 2
    assert "MVP & Dunn Cup in doubt" in waiting(asking["actor"])
    winners = {Award.MVP: [fed["A1" if keep else "B1"]]}
    confirm_season_awards(winners=winners, reason="On reflection", **asking)
    if keep:
        keep_cup(reason="It has been engraved", **asking)
    else:
        award_cup(**asking)
    assert progress_of(fed.season).in_doubt == []
    assert hp(fed) == ([74, 68, 60, 60] if keep else [60, 60, 74, 68])
    assert (fed["A2"].cups, fed["B2"].cups) == ((1, 0) if keep else (0, 1))


def run_playoff(fed, asking, **ruling):
    show = book_playoff(**asking)
    assert book_playoff(**asking) == show
    shows.announce_show(actor=fed.booker, show=show)
    roll_now(actor=fed.booker, show=show)
    match = show.matches.get()
    if ruling:
        enter_ruling(actor=fed.booker, match=match, reason="Ruled", **ruling)
    with pytest.raises(Refusal, match="share first place"):
        award_cup(**asking)
    shows.publish_show(actor=fed.booker, show=show)
    return match


def test_level_teams_play_off_until_a_published_winner_stands(fed, asking):
    play(fed, 1, "A1 v B1", "B2 v A2")
    drawn = run_playoff(fed, asking, by="draw")
    assert str(drawn) == "A1 & A2 vs. B2 & B1"
    void_match(actor=fed.booker, match=run_playoff(fed, asking), reason="Slip", roll_again=False)
    assert len(progress_of(fed.season).level_teams) == 2
    run_playoff(fed, asking, by="forfeit", against=0)
    with pytest.raises(Refusal, match="needs no playoff"):
        book_playoff(**asking)
    for _ in range(2):
        award_cup(**asking)
    assert hp(fed) == [60, 60, 68, 68]


@pytest.mark.parametrize(("teams", "kind"), [(2, "singles"), (3, "three-way"), (5, "battle-royal")])
def test_the_playoff_fits_the_teams(db, commissioner, teams, kind):
    fed = Fed(teams=teams, size=1)
    end_season_early(actor=commissioner, season=fed.season, reason="Test")
    assert book_playoff(actor=commissioner, season=fed.season).matches.get().type == kind
