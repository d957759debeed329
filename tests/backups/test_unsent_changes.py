"""A download doesn't show what an applicant has typed and not sent."""

import pytest

from roster.applications.actions import save_application
from roster.applications.review import request_changes
from tests.backups.files import members
from tests.backups.test_download import downloaded
from tests.support.review import submitted


@pytest.mark.usefixtures("own_folder")
def test_only_the_commissioners_own_unsent_changes_are_in_it(client, commissioner, handler):
    for writer in (handler, commissioner):
        application = submitted(writer.username, writer)
        request_changes(actor=commissioner, application=application, note="More")
        save_application(actor=writer, application=application, fields={"promo": f"By {writer}"})
    held = b"".join(members(downloaded(client, commissioner)).values())
    assert b"By commissioner" in held
    assert b"By handler" not in held
