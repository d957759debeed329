from datetime import timedelta

import pytest
from django.utils import timezone

from legion.core.models import League
from legion.ops.tasks import sweep
from matches.stories.discord import actions
from tests.support.discord import ADDRESS


@pytest.fixture
def connected(channel, fed, commissioner):
    League(pk=1, name="Ringside", address="https://league.example").save()
    actions.connect(actor=commissioner, address=ADDRESS)


@pytest.fixture
def wait(monkeypatch):
    """Move the clock on, and sweep."""

    def move_on(seconds):
        later = timezone.now() + timedelta(seconds=seconds)
        monkeypatch.setattr(timezone, "now", lambda: later)
        sweep()

    return move_on
