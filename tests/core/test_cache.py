import pytest
from django.core.cache import cache, caches
from django.db import transaction

from league.lab.runs import prune_runs
from league.lab.turns import recover_lost_steps
from legion.core.actions import action, private_action
from legion.core.cache import cached, current_edition, renew_edition
from legion.core.models import League
from legion.core.refusals import Refusal


@pytest.fixture
def _forget_on_direct_writes():
    """Here only the site itself may empty the cache."""


@pytest.fixture(autouse=True)
def _named(transactional_db):
    rename("First")


@action
def rename(name, *, then=lambda: None):
    League(pk=1, name=name).save()
    then()


@cached
def names():
    return list(League.objects.values_list("name", flat=True))


def test_a_value_is_kept_until_an_action_writes(django_assert_num_queries):
    names().append("A caller's own business")
    with django_assert_num_queries(1):
        assert names() == ["First"]
    rename("Second")
    assert names() == ["Second"]


def test_a_private_action_is_no_change_unless_it_calls_a_public_one():
    edition = current_edition()
    prune_runs()
    recover_lost_steps()
    assert current_edition() == edition
    private_action(lambda: rename("Second"))()
    assert current_edition() != edition


def test_an_action_sees_its_own_changes_and_a_refused_one_leaves_none():
    def refuse():
        raise Refusal(*names())

    names()
    with pytest.raises(Refusal, match="Never"):
        rename("Never", then=refuse)
    assert names() == ["First"]


def test_a_change_outside_any_action_can_renew_the_edition():
    names()
    with transaction.atomic():
        League.objects.update(name="Restored")
        renew_edition()
    assert names() == ["Restored"]


def test_what_was_worked_out_during_a_change_is_not_kept():
    @cached
    def overtaken():
        name = League.current().name
        if name == "First":
            rename("Second")
            names()
        return name

    assert [overtaken(), overtaken()] == ["First", "Second"]


def test_a_row_that_was_read_before_a_change_misleads_nobody_else():
    name_of = cached(lambda league: league.name)
    old = League.current()
    rename("Second")
    assert [name_of(old), name_of(League.current())] == ["First", "Second"]


def test_memory_is_bounded_and_keeps_what_is_in_use(monkeypatch):
    monkeypatch.setattr(caches["default"], "most_bytes", 100_000)
    worked_out = []

    @cached
    def filler(number, size=5_000):
        worked_out.append(number)
        return "x" * size

    for number in range(60):
        filler(number)
        filler(0)
    filler(60, 100_000)
    assert 50_000 < cache.size <= 100_000
    filler(0)
    filler(1)
    assert worked_out == [*range(61), 1]


def test_an_argument_that_could_be_mistaken_for_another_is_refused():
    with pytest.raises(TypeError, match="QuerySet"):
        cached(list)(League.objects.all())
