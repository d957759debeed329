import pytest
from django.urls import reverse

from matches.stories.pages import set_required_reading
from roster.applications.models import Application
from tests.roster.applications.conftest import typed
from tests.support.review import submitted
from tests.support.stories import write


@pytest.fixture
def rules(booker):
    page = write(booker, kind="page", title="Locker room rules")
    set_required_reading(actor=booker, page=page, is_required=True)
    return page


def test_the_form_keeps_the_draft_until_the_box_is_ticked(client, rules):
    for ticked in ({}, {"has_read": rules.pk + 1}):
        reply = client.post(reverse("apply"), typed(**ticked))
        assert rules.title in reply.context["form"].non_field_errors()[0]
        assert Application.objects.get().state == Application.State.DRAFT
    checked = client.post(reverse("apply"), typed(has_read=rules.pk, do="check"))
    assert f'name="has_read" value="{rules.pk}" checked' in checked.text
    client.post(reverse("apply"), typed(has_read=rules.pk))
    assert Application.objects.get().state == Application.State.SUBMITTED


def test_the_action_that_the_api_calls_asks_for_no_tick(handler, rules):
    assert submitted("Hopeful", handler).state == Application.State.SUBMITTED
