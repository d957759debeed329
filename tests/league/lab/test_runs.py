"""Running studies: the cache, taking turns, stopping, recovery and the quota."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.template.loader import render_to_string
from django.urls import reverse

from league.lab import quota, runs, tasks, turns
from league.lab.models import Charge, Run, Step
from league.lab.quota import work_left
from league.lab.runs import find_run, find_runs, prune_runs, start_run, stop_run
from league.lab.studies import steps
from league.lab.studies.study import Job, Study
from league.lab.tasks import resume_runs, take_step
from legion.core.refusals import NotAllowed, TooOften
from tests.support.lab import finish, finish_all

pytestmark = pytest.mark.django_db


def divide(arguments):
    return {"share": 60 // arguments["by"]}


def sharing(inputs):
    first = yield [Job(divide, {"by": by}, 100) for by in inputs["by"]]
    yield []
    second = yield [Job(divide, {"by": answer["share"]}, 100) for answer in first]
    return {"shares": [answer["share"] for answer in (*first, *second)]}


SHARING = Study("sharing", sharing, lambda inputs: inputs.get("most", 200 * len(inputs["by"])))


@pytest.fixture(autouse=True)
def _catalogue(monkeypatch):
    monkeypatch.setattr(steps, "STUDIES", (SHARING,))


@pytest.fixture
def sent(monkeypatch):
    messages = []
    monkeypatch.setattr(tasks, "send_on_commit", messages.append)
    return messages


def ask(actor, *by, **more):
    return start_run(actor=actor, study=SHARING, inputs={"by": list(by), **more})


def take(steps):
    for _ in range(steps):
        take_step()


def age(rows, field, **time):
    rows.update(**{field: F(field) - timedelta(**time)})


def test_a_run_gives_the_studys_answer_and_leaves_no_steps(handler):
    run = finish(ask(handler, 2, 3, 4))
    assert run.result == SHARING.complete(run.inputs) == {"shares": [30, 20, 15, 2, 3, 4]}
    assert (run.percent, Step.objects.count()) == (100, 0)


@pytest.mark.django_db(transaction=True)
def test_the_messages_sent_are_enough_to_finish(handler):
    assert Run.objects.get(pk=ask(handler, 2, 3, 4).pk).is_done


def test_steps_go_on_the_labs_queue_and_rolls_do_not():
    route = take_step.app.amqp.router.route
    assert route({}, take_step.name)["queue"].name == "lab"
    assert route({}, "matches.results.tasks.roll_match")["queue"].name == "celery"


def test_a_question_asked_again_is_free_and_seen_only_by_those_who_asked(
    handler, booker, commissioner
):
    run = finish(ask(handler, 2, most=200))
    again = start_run(actor=booker, study=SHARING, inputs={"most": 200, "by": [2]})
    assert again == run
    assert again.is_done
    assert work_left(booker) == quota.DAILY_WORK == work_left(handler) + 200
    seen = [list(Run.objects.visible_to(one)) for one in (handler, booker, commissioner, None)]
    assert seen == [[run], [run], [], []]
    assert find_runs(SHARING, [{"by": [3]}, run.inputs]) == [None, run]
    assert find_run(Study("other", sharing, len), run.inputs) is None


def test_a_quick_question_overtakes_a_long_one_and_the_sites_own(handler, booker):
    long = ask(booker, *range(1, 40))
    sites = [ask(None, 1, by) for by in range(1, 30)]
    take(4)
    quick = ask(handler, 2)
    take(20)  # its five steps, with the site's turns and the long run's between them
    assert list(Run.objects.filter(state="done")) == [quick]
    assert Run.objects.get(pk=long.pk).work_done > 0
    assert Run.objects.filter(pk__in=[run.pk for run in sites]).exclude(served_at=None).count() > 5


def test_stopping_refunds_what_was_not_done_and_drops_a_late_answer(handler):
    run = ask(handler, 2, 3, 4)
    assert work_left(handler) == quota.DAILY_WORK - 600
    take(2)
    in_hand = turns.claim_step()
    stop_run(actor=handler, run=run)
    assert (run.state, work_left(handler)) == ("stopped", quota.DAILY_WORK - 100)
    assert turns.claim_step() is None
    again = ask(handler, 2, 3, 4)
    turns.record_answer(in_hand, {"share": 1})
    assert finish(again).result == SHARING.complete(run.inputs)
    assert work_left(handler) == quota.DAILY_WORK - 700


def test_a_run_stops_only_when_nobody_wants_it(handler, booker, commissioner):
    run, sites = ask(handler, 2), ask(None, 3)
    ask(booker, 2), ask(handler, 3)
    with pytest.raises(NotAllowed):
        stop_run(actor=commissioner, run=run)
    stop_run(actor=handler, run=run)
    stop_run(actor=handler, run=sites)
    assert run.is_running
    assert sites.is_running
    stop_run(actor=booker, run=run)
    assert run.state == "stopped"


def test_a_study_that_raises_fails_its_run_at_no_cost(handler, rf):
    run = ask(handler, 2, 0)
    finish_all()
    run.refresh_from_db()
    assert (run.state, work_left(handler)) == ("failed", quota.DAILY_WORK)
    assert "by zero" in render_to_string("lab/progress.html", {"run": run})
    assert ask(None, 2, 0).state == "failed"
    assert ask(handler, 2, 0).is_running


def test_a_dead_workers_step_is_done_again_and_counted_once(handler, sent):
    run = ask(handler, 2, 3)
    take(1)
    held = turns.claim_step()
    finish_all()
    sent.clear()
    resume_runs()
    assert sent == []
    age(Step.objects, "taken_at", seconds=61)
    resume_runs()
    assert sent == [take_step]
    take(1)
    turns.record_answer(held, {"share": 1})
    assert (finish(run).result, run.work_done) == (SHARING.complete(run.inputs), 400)


def test_lost_messages_are_sent_again_once_the_workers_are_idle(handler, sent):
    ask(handler, 2, 3)
    take(1)
    sent.clear()
    age(Step.objects, "sent_at", seconds=11)
    resume_runs()
    assert sent == []
    age(Run.objects, "served_at", seconds=11)
    resume_runs()
    resume_runs()
    assert sent == [take_step] * 2


def test_the_quota_refuses_clearly_and_starts_again_each_day(handler, commissioner):
    run = ask(handler, 2, most=quota.DAILY_WORK - 50)
    with pytest.raises(TooOften, match=r"200 matches.* 50 left"):
        ask(handler, 3)
    assert list(Run.objects.all()) == [run]
    with pytest.raises(TooOften, match="a whole day's allowance"):
        ask(handler, 3, most=quota.DAILY_WORK + 1)
    assert ask(commissioner, 3, most=quota.DAILY_WORK + 1).is_running
    age(Charge.objects, "made_at", days=1)
    assert work_left(handler) == quota.DAILY_WORK


def test_a_handler_has_only_so_many_runs_at_once(handler):
    first, *_ = [ask(handler, by) for by in (1, 2, 3)]
    with pytest.raises(TooOften, match="3 questions running"):
        ask(handler, 4)
    stop_run(actor=handler, run=first)
    assert ask(handler, 4).is_running


def test_pruning_keeps_what_was_asked_lately_and_gives_no_work_back(handler, monkeypatch):
    monkeypatch.setattr(runs, "MOST_HANDLERS_RUNS_KEPT", 1)
    first, _, sites = finish(ask(handler, 1)), finish(ask(handler, 2)), finish(ask(None, 3))
    ask(handler, 1)
    running, left = ask(handler, 4), work_left(handler)
    prune_runs()
    assert (set(Run.objects.all()), work_left(handler)) == ({first, sites, running}, left)
    age(Run.objects, "asked_at", days=31)
    prune_runs()
    assert set(Run.objects.all()) == {sites, running}


def test_progress_is_polled_quickly_then_slowly_and_reloads_the_page_at_the_end(client, handler):
    client.force_login(handler)
    run = ask(handler, 2, 3)
    take(2)
    path = reverse("run-progress", args=[run.pk])
    early = client.get(path, {"looks": "0"}).text
    assert "25%" in early
    assert "every 80ms" in early
    assert "?looks=1" in early
    for looks in ("39", "9" * 5_000, "\0"):
        assert "every 1s" in client.get(path, {"looks": looks}).text
    finish(run)
    assert client.get(path).headers["HX-Refresh"] == "true"


@pytest.mark.parametrize(
    ("back", "lands"), [("/lab/?a=1", "/lab/?a=1"), ("//example.com/", "/"), ("word", "/")]
)
def test_stop_goes_back_to_the_page_that_it_was_on(client, handler, back, lands):
    client.force_login(handler)
    reply = client.post(reverse("stop-run", args=[ask(handler, 2).pk]), {"back": back})
    assert (reply.url, Run.objects.get().state) == (lands, "stopped")
