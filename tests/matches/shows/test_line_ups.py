import pytest

from legion.core.models import LogEntry
from legion.core.refusals import NotAllowed, Refusal
from legion.engine import proof
from legion.ops.tasks import sweep
from matches.results.corrections import void_match
from matches.results.models import Outcome
from matches.results.published_sheets import last_published_sheets
from matches.shows import actions as shows
from matches.shows.line_ups import file_list, give_lucky_word, substitute
from roster.applications.review import remove_wrestler
from roster.teams.models import Membership
from roster.wrestlers.editing import edit_bio
from roster.wrestlers.models import LedgerEntry, Wrestler
from tests.support.leagues import roll_now


def wish(fed, match, name, word):
    give_lucky_word(actor=fed[name].handler, match=match, wrestler=fed[name], word=word)


def swap(fed, match, out, into):
    substitute(actor=fed.booker, match=match, outgoing=fed[out], incoming=fed[into], reason="Ill")


def test_a_lucky_word_is_its_handlers_own_until_the_lock(fed):
    show = fed.show(1, "A1 v B1", until="announced")
    match = show.matches.get()
    wish(fed, match, "A1", " four  leaves ")
    with pytest.raises(NotAllowed):
        give_lucky_word(actor=fed.booker, match=match, wrestler=fed["A1"], word="mine")
    with pytest.raises(Refusal, match="limit is 60"):
        wish(fed, match, "B1", "x" * 61)
    with pytest.raises(Refusal, match="isn't in this match"):
        wish(fed, match, "B2", "hello")
    shows.lock_show(actor=fed.booker, show=show)
    with pytest.raises(Refusal, match="until it locks"):
        wish(fed, match, "B1", "late")
    assert match.seals.get().words == ["four leaves", ""]


def test_a_substitute_after_the_lock_brings_only_their_own_sheet(fed):
    fed.sign("Free")
    show = fed.show(1, "A1 v B1", until="announced")
    match = show.matches.get()
    wish(fed, match, "A1", "gone")
    wish(fed, match, "B1", "kept")
    shows.lock_show(actor=fed.booker, show=show)
    before = match.seals.get()
    Wrestler.objects.update(finisher="New")
    swap(fed, match, "A1", "Free")
    after = match.seals.get()
    roll_now(actor=fed.booker, show=show)

    outcome, newcomer = Outcome.objects.get(), match.entrants.get(side=0)
    assert [w.finisher for w in outcome.transcript.bout.wrestlers] == ["New", "The End"]
    assert (newcomer.name, newcomer.team, newcomer.on_loan) == ("Free", fed.teams["A"], True)
    assert (after.commitment, after.words) == (before.commitment, ["", "kept"])
    assert before.posted_code != after.posted_code == proof.lock_code(after.secret, outcome.bout)
    assert LogEntry.objects.get(summary__startswith="replaced A1 with Free").reason == "Ill"


def test_a_substitute_is_new_to_the_match_and_comes_before_any_roll(fed):
    show = fed.show(1, "A1 v B1", until="announced")
    match = show.matches.get()
    with pytest.raises(Refusal, match="in this match already"):
        swap(fed, match, "A1", "B1")
    swap(fed, match, "A1", "A2")
    assert not match.entrants.get(side=0).on_loan
    roll_now(actor=fed.booker, show=show)
    void_match(actor=fed.booker, match=match, reason="Oops", roll_again=False)
    with pytest.raises(Refusal, match="are fixed"):
        swap(fed, match, "A2", "A1")


def test_a_filed_list_is_for_one_match_and_is_logged_once_without_its_moves(fed):
    show = fed.show(1, "A1 v B1", until="locked")
    match, own = show.matches.get(), fed["A1"].strategy_list
    filing = {"actor": fed.booker, "match": match, "wrestler": fed["A1"], "reason": "By post"}
    with pytest.raises(Refusal, match="3 entries"):
        file_list(strategy=own[:3], **filing)
    before = match.seals.get().posted_code
    file_list(strategy=own[::-1], **filing)
    file_list(strategy=own[::-1], **filing)
    assert match.seals.get().posted_code != before
    roll_now(actor=fed.booker, show=show)
    assert Outcome.objects.get().transcript.bout.wrestlers[0].strategy == own[::-1]
    assert fed["A1"].strategy_list == own
    entry = LogEntry.objects.get(summary__startswith="filed")
    assert not any(move.name in entry.summary for move in own)


@pytest.mark.parametrize("stage", ["announced", "locked"])
def test_renaming_or_retiring_a_booked_wrestler_breaks_nothing(fed, client, stage):
    show = fed.show(1, "A1 v B1", until=stage)
    Wrestler.objects.filter(name="A1").update(name="Ace", name_key="ace", status="inactive")
    Wrestler.objects.filter(name="B1").update(status="retired", handler=None)
    roll_now(actor=fed.booker, show=show)
    shows.publish_show(actor=fed.booker, show=show)
    assert all(score.dealt + score.taken for score in Outcome.objects.get().scores.all())
    assert client.get(show.matches.get().get_absolute_url()).status_code == 200
    assert last_published_sheets()[fed["A1"].pk].name == "Ace"


def test_an_approval_can_be_undone_only_without_a_match(fed):
    fed.show(1, "A1 v B1")
    with pytest.raises(Refusal, match="has a match"):
        remove_wrestler(actor=fed.booker, wrestler=fed["A1"], reason="A mistake")
    pk = fed["A2"].pk
    remove_wrestler(actor=fed.booker, wrestler=fed["A2"], reason="A mistake")
    assert [place.wrestler.name for place in Membership.objects.filter(team__number=1)] == ["A1"]
    assert not LedgerEntry.objects.filter(wrestler=pk).exists()


def test_exhibitions_use_only_the_last_published_sheet(fed, client):
    for week, stage in enumerate(["published", "published", "rolled"], start=1):
        Wrestler.objects.update(finisher=f"Week {week}")
        fed.show(week, "A1 v B1" if week < 3 else "A1 v B2", until=stage)
    sheets = last_published_sheets()
    assert [(s.name, s.finisher) for s in sheets.values()] == [("A1", "Week 2"), ("B1", "Week 2")]

    def pick(name):
        return client.post("/exhibition/", {"pick1": f"roster-{fed[name].pk}", "pick2": "oph"})

    assert "pick1" in pick("B2").context["form"].errors
    example = pick("B2").context["form"].examples["oph"].name
    Wrestler.objects.filter(name="A1").update(name=example)
    assert client.get(pick("A1").url).context["card"].title == f"{example} vs. {example} (example)"


def test_a_new_ring_name_reaches_open_cards_and_no_others(fed):
    stages = ["published", "locked", "announced", "draft"]
    cards = [fed.show(week, "A1 v B1", until=stage) for week, stage in enumerate(stages, start=1)]
    edit_bio(actor=fed.booker, wrestler=fed["A1"], fields={"name": "Ace"}, reason="A new gimmick")
    sweep()
    billed = [str(show.matches.get()) for show in cards]
    assert billed == ["A1 vs. B1", "A1 vs. B1", "Ace vs. B1", "Ace vs. B1"]
