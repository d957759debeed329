import socket

import pytest


@pytest.fixture
def closed_port():
    """A loopback port that is ours and refuses every connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
