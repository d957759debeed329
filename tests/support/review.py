from django.utils import timezone

from legion.core.text import name_key
from roster.applications.models import Application
from tests.support.people import sheet_fields


def submitted(name, handler, **fields):
    sent = {"state": "submitted", "submitted_at": timezone.now(), "name_key": name_key(name)}
    return Application.objects.create(handler=handler, **sheet_fields(name) | sent | fields)
