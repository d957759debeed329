from collections import Counter

import pytest
from django.contrib.auth import authenticate

from legion.core.models import LogEntry
from legion.engine.moves import catalogue
from legion.ops.demo import fill_demo, reset_demo_logins
from roster.accounts import close_account
from roster.characters import sheet_problems
from roster.models import Application, Handler, LedgerEntry, Season, Wrestler

pytestmark = pytest.mark.django_db


def roles_of(lines):
    logins = (line.split()[:2] for line in lines[1:])
    people = (authenticate(username=name, password=password) for name, password in logins)
    return [person and person.role for person in people]


def test_the_demo_has_a_legal_roster_and_work_waiting():
    fill_demo()
    wrestlers = Wrestler.objects.bookable()
    assert sorted(Counter(w.handler_id for w in wrestlers).values()) == [1] * 12 + [2, 2]
    assert wrestlers.filter(handler__role="booker").count() == 1
    assert not [p for w in wrestlers for p in sheet_problems(w, Season.current(), points=14)]
    others = Wrestler.objects.exclude(kind="wrestler")
    assert sorted(other.kind for other in others) == ["announcer", "manager"]
    assert len(set(Application.objects.get(state="submitted").moves) - set(catalogue())) == 1
    assert Application.objects.get(state="changes").note
    unread = Handler.objects.get(username="demo-handler").notices.filter(read_at=None)
    assert unread.get().subject.startswith("Sir Reginald Invincible")
    assert not LedgerEntry.objects.standing_awards()
    assert not LogEntry.objects.filter(own_interest=True)


def test_the_printed_logins_work_until_new_ones_are_printed():
    first = fill_demo()
    assert roles_of(first) == ["commissioner", "booker", "handler"]
    assert sum(person.has_usable_password() for person in Handler.objects.all()) == 3
    close_account(handler=Handler.objects.get(username="demo-handler"))
    assert roles_of(reset_demo_logins()) == ["commissioner", "booker"]
    assert roles_of(first) == [None] * 3
