from league.lab.models import Charge, Interest, Run, Step
from league.lab.runs import start_run
from league.lab.studies.match_odds import MATCH_ODDS, match_odds_inputs
from legion.engine.bout_json import bout_to_json
from matches.results.models import Outcome
from matches.stories.writers import claim_match
from roster.accounts.actions import close_account
from roster.wrestlers.careers import hand_over
from tests.support.bouts import bout_of


def claimed(fed, line_up, until):
    match = fed.show(1, line_up, until=until).matches.get()
    claim_match(actor=fed["A1"].handler, match=match)
    return match, fed["A1"].handler


def test_a_former_handler_loses_their_claim_and_with_it_the_embargoed_result(fed, handler):
    match, former = claimed(fed, "A1 v B1", "rolled")
    assert Outcome.objects.visible_to(former).exists()
    hand_over(actor=fed.booker, wrestler=fed["A1"], to=handler, reason="Cover")
    assert not Outcome.objects.visible_to(former).exists()
    claim_match(actor=handler, match=match)
    assert list(match.writers.all()) == [handler]


def test_one_who_still_has_a_wrestler_in_the_match_keeps_it(fed):
    match, former = claimed(fed, "A1 A2 v B1 B2", "rolled")
    hand_over(actor=fed.booker, wrestler=fed["A2"], to=former, reason="A second")
    hand_over(actor=fed.booker, wrestler=fed["A1"], to=None, reason="One is enough")
    assert list(match.writers.all()) == [former]


def test_a_published_match_keeps_its_writer(fed):
    match, former = claimed(fed, "A1 v B1", "published")
    hand_over(actor=fed.booker, wrestler=fed["A1"], to=None, reason="Left")
    assert list(match.writers.all()) == [former]


def test_a_closed_account_takes_its_lab_runs_but_not_those_that_others_asked_for(handler, booker):
    def ask(matches, *askers):
        inputs = match_odds_inputs(bout_to_json(bout_of("Ann", "Bo")), matches)
        return [start_run(actor=one, study=MATCH_ODDS, inputs=inputs) for one in askers][-1]

    ask(10, handler)
    kept = {ask(20, handler, booker), ask(30, handler, None)}
    close_account(handler=handler)
    assert set(Run.objects.all()) == set(Run.objects.running()) == kept
    assert {step.run for step in Step.objects.all()} == kept
    assert not any(rows.objects.filter(handler=handler).exists() for rows in (Interest, Charge))
