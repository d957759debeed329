import pytest

from legion.core.models import League


@pytest.fixture
def mail_server(settings, transactional_db, mailoutbox):
    """Mail is set up, and tasks run as changes commit. Returns the messages that were sent."""
    settings.EMAIL_HOST = "127.0.0.1"
    League(pk=1, name="Ringside", address="https://league.example").save()
    return mailoutbox
