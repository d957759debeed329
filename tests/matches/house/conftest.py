from hashlib import sha256
from itertools import count

import pytest

from matches.shows import sealing


@pytest.fixture(autouse=True)
def _seeded_secrets(monkeypatch):
    """So that every run rolls the same matches."""
    numbers = count()
    monkeypatch.setattr(sealing, "fresh_secret", lambda: sha256(b"%d" % next(numbers)).hexdigest())
