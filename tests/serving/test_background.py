"""The queue, the sweep and the health check."""

import pytest
from celery import Celery
from django.db import connection, transaction

from legion.core.queue import send_on_commit
from legion.ops import health, tasks


@pytest.mark.django_db(transaction=True)
def test_a_task_is_sent_after_a_commit_and_never_after_a_rollback(monkeypatch):
    swept = []
    monkeypatch.setattr(tasks, "SWEEPERS", (lambda: swept.append(True),))
    with transaction.atomic():
        send_on_commit(tasks.sweep)
        transaction.set_rollback(True)
    with transaction.atomic():
        send_on_commit(tasks.sweep)
        assert swept == []
    assert swept == [True]


@pytest.mark.django_db(transaction=True)
def test_a_broker_that_is_down_is_logged_and_not_raised(closed_port, caplog):
    with Celery(
        broker=f"redis://127.0.0.1:{closed_port}/0", set_as_current=False, fixups=[]
    ) as app:
        app.conf.broker_transport_options = {"max_retries": 0}
        send_on_commit(app.signature("matches.results.tasks.roll_match"), 1)
    assert "Could not queue matches.results.tasks.roll_match" in caplog.text


@pytest.mark.django_db
def test_one_sweeper_failing_does_not_stop_the_next(monkeypatch, caplog):
    swept = []

    def faulty():
        raise ValueError("Broken.")

    monkeypatch.setattr(tasks, "SWEEPERS", (faulty, lambda: swept.append(True)))
    tasks.sweep()
    assert swept == [True]
    assert "faulty failed" in caplog.text


def test_everything_on_the_schedule_is_a_task(settings):
    scheduled = {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()}
    assert tasks.sweep.name in scheduled
    assert scheduled <= set(tasks.sweep.app.tasks)


@pytest.mark.django_db
def test_health_names_the_parts_that_are_not_ready(client, monkeypatch):
    assert client.get("/healthz").status_code == 200
    monkeypatch.setitem(health.vital_signs, "worker", lambda: False)
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE django_migrations RENAME TO mislaid")
    response = client.get("/healthz")
    assert (response.status_code, response.text) == (503, "not ready: database, worker\n")
