"""A small league with something of everything, and each release's sample backup of it.

`python -m tests.backups.sample` writes tests/data/backups/RELEASE.zip.
"""

import subprocess
import tempfile
from importlib.metadata import version
from io import BytesIO
from pathlib import Path

from tests.support.server import LEGION, manage, user_environment

SAMPLES = Path(__file__).parent.parent / "data" / "backups"
USERNAME, PASSWORD = "demo-commissioner", "turnbuckle-42"
AWKWARD_TEXT = "“Ünïcode” 🤼 \\n \\u0041 100%s\r\n\ttabs\u2028' \" -- ;"
ON_SQLITE = {"DATABASE_URL": "", "REDIS_URL": "", "EMAIL_URL": ""}


def call(data, function, env=None):
    """Runs a function of this package in a process that has that league open."""
    module, root = function.rpartition(".")[0], str(Path(__file__).parent.parent.parent)
    code = f"import sys; sys.path.append({root!r}); import tests.backups.{module}"
    command = f"{code}; tests.backups.{function}()"
    return manage(data, "shell", "-v0", "-c", command, env=ON_SQLITE | (env or {}))


def fill_quickly():
    """Two teams, a card and two pictures."""
    from legion.serving.database import prepare_database
    from tests.support.leagues import Fed

    prepare_database(demo=False)
    fed = Fed()
    fed.show(1, "A1 v B1", until="locked")
    _add_pictures(fed.booker)


def _add_pictures(handler):
    from matches.stories.pictures import upload_picture
    from roster.wrestlers.models import Wrestler
    from roster.wrestlers.portraits import change_portrait, checked_portrait
    from tests.support.pictures import picture_bytes

    change_portrait(Wrestler.objects.first(), checked_portrait(BytesIO(picture_bytes())))
    upload_picture(actor=handler, file=BytesIO(picture_bytes(colour="blue")), alt="A belt")


def fill():
    """The demo, and values that are easily lost."""
    from django.db.models import JSONField, Value

    from league.lab.models import Run
    from legion.core.models import LogEntry
    from legion.serving.database import prepare_database
    from roster.accounts.invitations import invite
    from roster.accounts.models import Handler
    from roster.accounts.tokens import make_token
    from roster.wrestlers.ledger import enter_revocation
    from roster.wrestlers.models import LedgerEntry
    from tests.backups import sample_office

    prepare_database(demo=True)
    commissioner = Handler.objects.get(username=USERNAME)
    commissioner.set_password(PASSWORD)
    commissioner.save()
    _add_pictures(commissioner)
    sample_office.fill(commissioner)
    invite(actor=commissioner)
    make_token(handler=commissioner, name="Ring bot", read_only=True)
    LogEntry.objects.create(summary=AWKWARD_TEXT)
    for key, result in {"sql-null": None, "json-null": Value(None, JSONField())}.items():
        inputs = {"z": [0.1, 2**62, None], "a": AWKWARD_TEXT}
        Run.objects.create(key=key, inputs=inputs, result=result, state=Run.State.DONE)
    Run.objects.create(pk=5_000, key="deleted", inputs={}).delete()
    award = LedgerEntry.objects.filter(hp__gt=0).exclude(source="").last()
    assert enter_revocation(award, note="A row that refers to its own table.")


def prove_that_it_works():
    from django.conf import settings
    from django.test import Client

    from league.lab.models import Run
    from legion.core.models import LogEntry
    from matches.results.models import Outcome
    from matches.stories.models.pictures import Upload
    from roster.wrestlers.models import Wrestler
    from tests.backups import sample_office
    from tests.backups.files import verifies

    client = Client(SERVER_NAME="localhost")
    assert client.login(username=USERNAME, password=PASSWORD)
    portrayed = Wrestler.objects.exclude(portrait="").get()
    assert Path(settings.MEDIA_ROOT, portrayed.portrait.name).is_file()
    for path in (
        "/",
        "/log/",
        portrayed.get_absolute_url(),
        Upload.objects.get().get_absolute_url(),
    ):
        assert client.get(path).status_code == 200, path
    sample_office.prove_that_it_works(client)
    rolls = Outcome.objects.published().filter(kind="roll")
    assert len(rolls) > 20
    assert all(verifies(client, roll) for roll in rolls)
    assert LogEntry.objects.filter(summary=AWKWARD_TEXT).exists()
    assert Run.objects.get(result__isnull=True).key == "sql-null"
    assert Run.objects.get(result=None).key == "json-null"
    assert Run.objects.create(key="next", inputs={}).pk == 5_001


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        call(data, "sample.fill")
        command = [LEGION, "backup", SAMPLES / f"{version('legion')}.zip", "--data", data]
        subprocess.run(command, env=user_environment(ON_SQLITE), check=True)
